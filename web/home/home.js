// The home page: what Stackwise is, a box for any paste or file, the tools and the manual.

import { byId, fill, h } from "../dom.js";
import { byJob, drawNavigation } from "../shell/navigation.js";
import { language, say } from "../words.js";
import { Inbox } from "./inbox.js";

/** @type {Inbox | undefined} */
let inbox;

/**
 * Draws it afresh, in the current language.
 * @param {HomeHost} app
 */
export function showHome(app) {
  drawNavigation(app.site.tools[language], null);
  inbox ??= new Inbox(app);
  const heading = h("h1", { tabindex: -1 }, say("Exact poker maths, free and offline"));
  const pitch = say(
    "What are these chips worth, and how should that change your play? Value stacks, split prizes, solve a spot or review your hands. Everything runs on this device, with no account.",
  );
  fill(
    byId("home"),
    h(
      "div",
      { class: "welcome" },
      h("div", {}, heading, h("p", { class: "pitch" }, pitch)),
      inbox.draw(),
    ),
    h("div", { class: "jobs" }, ...byJob(app.site.tools[language]).map(jobSection)),
    manualSection(app.site.manual),
  );
  if (hasBeenUsed() && document.activeElement === document.body)
    heading.focus({ preventScroll: true });
}

/** Whether a tool has been open, whose controls may have taken the keyboard's focus with them. */
function hasBeenUsed() {
  return byId("form").childElementCount > 0;
}

/** @param {{ job: string, members: Tool[] }} group */
function jobSection({ job, members }) {
  const cards = members.map(({ name, title, question }) =>
    h("li", {}, h("a", { href: `#/${name}` }, h("strong", {}, title), " ", question)),
  );
  return h("section", {}, h("h2", {}, job), h("ul", {}, ...cards));
}

/** @param {Site["manual"]} pages */
function manualSection(pages) {
  const links = Object.entries(pages).map(([name, title]) =>
    h("li", {}, h("a", { href: `manual/${name}.html`, title }, title.split(":")[0])),
  );
  return h(
    "section",
    { class: "contents" },
    h("h2", {}, say("Manual")),
    h("ul", { lang: "en" }, ...links),
  );
}
