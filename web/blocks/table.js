// A table. Python sends one page of it, and does the paging, searching and exporting.

import { button, h, refill, setText } from "../dom.js";
import { say } from "../words.js";

/**
 * @param {Actions} actions
 * @returns {Widget<Table>}
 */
export function table(actions) {
  let id = "";
  /** @param {Texts} focus */
  const look = (focus) => actions.run({ focus });
  const [title, caption] = [h("h2"), h("p", { class: "caption" })];
  const [body, pager] = [
    h("div", { class: "scroller", tabindex: 0 }),
    h("div", { class: "pager" }),
  ];
  const search = h("input", {
    type: "search",
    placeholder: say("Search"),
    "aria-label": say("Search"),
    oninput: () => look({ [`${id}.search`]: search.value, [`${id}.page`]: "" }),
  });
  const exports = h(
    "div",
    { class: "exports" },
    button(say("Copy table"), () => actions.exportTable(id, "tsv"), { class: "link" }),
    button(say("Download CSV"), () => actions.exportTable(id, "csv"), { class: "link" }),
  );
  const foot = h("div", { class: "foot" }, pager, exports);

  return {
    element: h("section", {}, h("div", { class: "title" }, title, search), body, caption, foot),
    update(block) {
      id = block.id;
      setText(title, block.title);
      setText(caption, block.caption);
      search.hidden = !block.paging;
      if (search !== document.activeElement) search.value = block.paging?.search ?? "";
      refill(body, cellsOf(block, block.title, look));
      refill(
        pager,
        ...(block.paging ? pages(block.paging, (page) => look({ [`${id}.page`]: page })) : []),
      );
    },
  };
}

/**
 * @param {Cells} cells
 * @param {string} name
 * @param {(focus: Texts) => void} [look]
 */
export function cellsOf({ columns, rows, totals, highlight, picks }, name, look) {
  const kinds = columns.map(
    ({ numeric, minor }) => `${numeric ? "number" : "words"}${minor ? " minor" : ""}`,
  );
  /**
   * @param {(string | Node)[]} texts
   * @param {boolean} [isMarked]
   */
  const line = (texts, isMarked) =>
    h(
      "tr",
      { "aria-current": isMarked && "true" },
      ...texts.map((text, index) =>
        h(
          index || !text ? "td" : "th",
          { class: kinds[index], scope: !index && text !== "" && "row" },
          text,
        ),
      ),
    );
  const lines = rows.map(([first, ...rest], row) => {
    const picker =
      picks && button(first, () => look?.({ [picks[0]]: picks[1][row] }), { class: "link" });
    return line([picker || first, ...rest], row === highlight);
  });
  const labels = columns.map(({ label }, index) =>
    h(label ? "th" : "td", { class: kinds[index], scope: label !== "" && "col" }, label),
  );
  return h(
    "table",
    { "aria-label": name || null },
    h("thead", {}, h("tr", {}, ...labels)),
    h("tbody", {}, ...lines),
    totals && h("tfoot", {}, line(totals)),
  );
}

/**
 * @param {Paging} paging
 * @param {(page: string) => void} turnTo
 */
function pages({ page, pages: last, matches, showable }, turnTo) {
  if (last === 1) return [say("Rows: {matches}", { matches })];
  /**
   * Not `disabled`, which would drop the keyboard's focus on reaching the end.
   * @param {string} symbol
   * @param {string} label
   * @param {number} target
   */
  const turner = (symbol, label, target) =>
    button(symbol, () => turnTo(String(target)), {
      "aria-label": label,
      "aria-disabled": target === page && "true",
    });
  return [
    turner("«", say("First page"), 1),
    turner("‹", say("Previous page"), Math.max(page - 1, 1)),
    h("span", {}, say("{page} / {last}", { page, last })),
    turner("›", say("Next page"), Math.min(page + 1, last)),
    turner("»", say("Last page"), last),
    showable && button(say("Show all"), () => turnTo("all"), { class: "link" }),
  ];
}
