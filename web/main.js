// Starts the page.

import { App } from "./app.js";
import { byId } from "./dom.js";
import { route } from "./state/router.js";
import { learn, switchLanguage } from "./words.js";

/** @param {Site} site */
function start(site) {
  learn(site.words);
  const app = new App(site);
  byId("undo").onclick = () => app.workspace.undo();
  byId("share").onclick = () => app.share();
  byId("language").onclick = () => {
    switchLanguage();
    app.refresh();
  };
  addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    const isSearch = document.activeElement?.matches("[type=search]");
    if (!isUndo || isSearch || app.workspace.isTyping || !app.workspace.canUndo) return;
    event.preventDefault();
    app.workspace.undo();
  });
  addEventListener("popstate", () => route(app.workspace, site.textLimit));
  // Leaving by the navigation must not lose the last keystrokes from the history.
  byId("tools").addEventListener("pointerdown", () => app.workspace.address.flush());
  return route(app.workspace, site.textLimit);
}

if (!document.documentElement.hasAttribute("data-halted")) {
  document.documentElement.toggleAttribute("data-started");
  fetch(new URL("site.json", import.meta.url))
    .then((response) => response.json())
    .then(start, () => dispatchEvent(new Event("unstarted")));
}
