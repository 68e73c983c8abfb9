// The tools by job: a row of links on a wide screen, and a menu on a narrow one.

import { byId, fill, h } from "../dom.js";
import { say } from "../words.js";

const [nav, menu] = [byId("tools"), byId("menu")];

/**
 * The listed tools under the name of each job, in the order of the tools themselves.
 * @param {Tool[]} tools
 */
export function byJob(tools) {
  const jobs = {
    play: say("Play a tournament"),
    run: say("Run a tournament"),
    study: say("Study"),
  };
  return Object.entries(jobs)
    .map(([key, job]) => ({
      job,
      members: tools.filter(({ group, listed }) => listed && group === key),
    }))
    .filter(({ members }) => members.length);
}

/**
 * @param {Tool[]} tools
 * @param {Tool | null} current null on the home page
 */
export function drawNavigation(tools, current) {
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
