// Starts the page.

import { App } from "./app.js";
import { byId } from "./dom.js";
import { database } from "./state/database.js";
import { Store } from "./state/store.js";
import { learn, switchLanguage } from "./words.js";

/** @param {Site} site */
function start(site) {
  learn(site.words);
  const store = new Store(site.tools.en, site.textLimit, window, database);
  const app = new App(site, store);
  byId("language").onclick = () => {
    switchLanguage();
    app.reword();
  };
  addEventListener("popstate", () => store.arrive());
  // Leaving by a link must not lose the last keystrokes from the history.
  addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) store.address.flush();
  });
  addEventListener("pagehide", () => store.leave());
  addEventListener("visibilitychange", () => store.leave());
  return store.start().then(() => app.editor.restore());
}

if (!document.documentElement.hasAttribute("data-halted")) {
  document.documentElement.toggleAttribute("data-started");
  fetch(new URL("site.json", import.meta.url))
    .then((response) => response.json())
    .then(start, () => dispatchEvent(new Event("unstarted")));
}
