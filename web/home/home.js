// The home page: what Stackwise is, the charts, a box for any paste or file, the tools and the manual.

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
    "Look up a range, solve a spot, review your hands or split the prizes. Everything runs on this device, with no account.",
  );
  fill(
    byId("home"),
    h(
      "div",
      { class: "welcome" },
      h(
        "div",
        {},
        heading,
        h("p", { class: "pitch" }, pitch),
        chartLinks(app.site.tools[language]),
      ),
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

/**
 * Most people come for a chart, so each format is one tap away.
 * @param {Tool[]} tools
 */
function chartLinks(tools) {
  const charts = tools.find(({ name }) => name === "charts");
  const links = (charts?.fields.find(({ name }) => name === "format")?.choices ?? []).map(
    ([format, label]) => h("a", { href: `#/charts?format=${format}` }, label),
  );
  const title = h("h2", {}, say("Look up a chart"));
  return h("section", { class: "formats" }, title, h("div", {}, ...links));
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
