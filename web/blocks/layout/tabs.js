// Named tabs. Python builds only the open one, and for print all of them.

import { button, h, patch } from "../../dom.js";

/** @type {Record<string, (index: number, count: number) => number>} */
const MOVES = {
  ArrowLeft: (index, count) => (index + count - 1) % count,
  ArrowRight: (index, count) => (index + 1) % count,
  Home: () => 0,
  End: (_, count) => count - 1,
};

/**
 * @param {Actions} actions
 * @param {ListMaker} listIn
 * @returns {Container<Tabs>}
 */
export function tabs(actions, listIn) {
  const bar = h("div", { class: "tab-list", role: "tablist", onkeydown: press });
  const body = h("div", { class: "tab-body" });
  /** @type {Map<string, { element: HTMLElement, title: HTMLElement, list: BlockDrawer }>} */
  const panels = new Map();
  /** @type {Tabs} */
  let shown;
  let centred = "";
  bar.onscroll = markEdges;
  const sizes = new ResizeObserver(centre);
  sizes.observe(bar);

  function markEdges() {
    bar.classList.toggle("more-before", bar.scrollLeft > 4);
    bar.classList.toggle("more-after", bar.scrollWidth - bar.clientWidth - bar.scrollLeft > 4);
  }

  /** On a phone the tabs keep to one line, and the open one shows its neighbours. */
  function centre() {
    const tab = bar.querySelector('[aria-selected="true"]')?.getBoundingClientRect();
    const line = bar.getBoundingClientRect();
    if (tab) bar.scrollLeft += (tab.left + tab.right - line.left - line.right) / 2;
    markEdges();
  }

  /** @param {string} key */
  function open(key) {
    // A shorter tab must not make the page so short that it scrolls.
    const room = innerHeight - body.getBoundingClientRect().top;
    body.style.setProperty("--room", `${Math.min(room, body.offsetHeight)}px`);
    drawBar(key);
    actions.run({ focus: { [shown.id]: key } });
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const index = [...bar.children].indexOf(/** @type {Element} */ (event.target));
    const next = event.altKey ? undefined : MOVES[event.key]?.(index, shown.tabs.length);
    if (next === undefined) return;
    event.preventDefault();
    open(shown.tabs[next].key);
    /** @type {HTMLElement} */ (bar.children[next]).focus({ preventScroll: true });
  }

  /** @param {string} opened */
  function drawBar(opened) {
    const keys = shown.tabs.map(({ key, title }) =>
      button(title, () => open(key), {
        role: "tab",
        "data-tab": key,
        "aria-selected": String(key === opened),
        tabindex: key === opened ? 0 : -1,
      }),
    );
    patch(bar, ...keys);
    const drawn = [opened, ...shown.tabs.map(({ title }) => title)].join();
    if (drawn !== centred) requestAnimationFrame(centre);
    centred = drawn;
  }

  /** @param {string} key */
  function addPanel(key) {
    const [title, blocks] = [h("h2", { class: "tab-title" }), h("div", { class: "blocks" })];
    const element = h("div", { role: "tabpanel" }, title, blocks);
    const panel = { element, title, list: listIn(blocks) };
    panels.set(key, panel);
    return panel;
  }

  /** @param {string[]} kept */
  function dropPanels(kept) {
    for (const [key, { element, list }] of panels) {
      if (kept.includes(key)) continue;
      list.draw([]);
      element.remove();
      panels.delete(key);
    }
  }

  return {
    element: h("section", {}, bar, body),
    update(block) {
      shown = block;
      bar.hidden = !block.tabs.length;
      drawBar(block.open);
      const built = block.tabs.filter(({ blocks }) => blocks);
      dropPanels(built.map(({ key }) => key));
      for (const [place, { key, title, blocks }] of built.entries()) {
        const panel = panels.get(key) ?? addPanel(key);
        if (body.children[place] !== panel.element)
          body.insertBefore(panel.element, body.children[place] ?? null);
        panel.title.textContent = title;
        panel.element.setAttribute("aria-label", title);
        panel.element.classList.toggle("closed", key !== block.open);
        panel.list.draw(blocks ?? [], block.isPartial);
      }
    },
    remove() {
      sizes.disconnect();
      dropPanels([]);
    },
  };
}
