// The masthead and the footer. The tools are a row of links, or on a narrow screen a menu.

import { byId, fill, h } from "../dom.js";
import { showReadiness } from "../runtime/offline.js";
import { language, say, translateMarkup } from "../words.js";

const [nav, menu] = [byId("tools"), byId("menu")];

/**
 * The listed tools under the name of each job, in the order of the tools themselves.
 * @param {Tool[]} tools
 */
export function byJob(tools) {
  const jobs = {
    play: say("Play a hand"),
    review: say("Review your play"),
    study: say("Study"),
    run: say("Run a tournament"),
  };
  return Object.entries(jobs)
    .map(([key, job]) => ({
      job,
      members: tools.filter(({ group, listed }) => listed && group === key),
    }))
    .filter(({ members }) => members.length);
}

/**
 * Also shows the home page or the tool's, and words what surrounds them.
 * @param {Tool[]} tools
 * @param {(Tool & { manual?: string }) | null} current null on the home page
 */
export function drawNavigation(tools, current) {
  drawLinks(tools, current);
  const title = current?.title ?? say("Exact poker maths, free and offline");
  document.title = `${title} · Stackwise`;
  byId("manual").setAttribute("href", `manual/${current?.manual ?? "index"}.html`);
  const [lang, textContent] = language === "ja" ? ["en", "English"] : ["ja", "日本語"];
  Object.assign(byId("language"), { lang, textContent });
  translateMarkup();
  showReadiness();
  byId("page").dataset.tool = current?.name ?? "";
  byId("unstarted").hidden = true;
  byId("home").hidden = current !== null;
  byId("page").hidden = current === null;
}

/**
 * @param {Tool[]} tools
 * @param {Tool | null} current
 */
function drawLinks(tools, current) {
  /** @param {Tool} tool */
  const link = ({ name, title }) =>
    h("a", { href: `#/${name}`, "aria-current": name === current?.name && "page" }, title);
  const groups = byJob(tools).map(({ job, members }) =>
    h(
      "div",
      { role: "group", "aria-label": job },
      h("span", { "aria-hidden": "true" }, job),
      ...members.map(link),
    ),
  );
  const hadFocus = nav.contains(document.activeElement);
  fill(nav, ...groups);
  if (hadFocus) /** @type {HTMLElement | null} */ (nav.querySelector("[aria-current]"))?.focus();
  nav.setAttribute("aria-label", say("Tools"));
  menu.textContent = current?.title ?? say("Tools");
  menu.setAttribute("aria-label", current ? `${say("Tools")}: ${current.title}` : say("Tools"));
}

const isOpen = () => menu.getAttribute("aria-expanded") === "true";

function close() {
  if (isOpen() && nav.contains(document.activeElement)) menu.focus();
  menu.setAttribute("aria-expanded", "false");
}

menu.onclick = () => menu.setAttribute("aria-expanded", String(!isOpen()));
addEventListener("popstate", close);
addEventListener("keydown", ({ key }) => key === "Escape" && close());
addEventListener("click", ({ target }) => {
  const isInside = target instanceof Element && target.closest("#menu, #tools, #language");
  if (!isInside || target.closest("#tools a")) close();
});
