// A table. Python sends one page of it, and does the paging, searching and exporting.

import { button, h, patch, swatch } from "../../dom.js";
import { say } from "../../words.js";
import { rich, setRich } from "../poker/cards.js";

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
  const foot = h("div", { class: "foot" }, caption, pager, exports);

  /**
   * The pager turns at once, without waiting for the rows, so that two quick taps turn two pages.
   * @param {Paging | null} paging
   */
  function drawPager(paging) {
    /** @param {string} page */
    const turnTo = (page) => {
      if (paging && page !== "all") drawPager({ ...paging, page: Number(page) });
      look({ [`${id}.page`]: page });
    };
    patch(pager, ...(paging ? pages(paging, turnTo) : []));
  }

  return {
    element: h("section", {}, h("div", { class: "title" }, title, search), body, foot),
    update(block) {
      id = block.id;
      setRich(title, block.title);
      setRich(caption, block.caption);
      search.hidden = !block.paging;
      if (search !== document.activeElement) search.value = block.paging?.search ?? "";
      patch(body, cellsOf(block, block.title, actions.run));
      drawPager(block.paging);
    },
  };
}

/**
 * @param {Cells} table
 * @param {string} name
 * @param {Actions["run"]} [run]
 */
export function cellsOf(table, name, run) {
  const { columns, rows, totals, highlight, commands, stacked, keeps_minor } = table;
  const kinds = columns.map(
    ({ numeric, minor }) => `${numeric ? "number" : "words"}${minor ? " minor" : ""}`,
  );
  /**
   * @param {string[]} texts
   * @param {number} row -1 for the totals
   */
  function line(texts, row) {
    const command = commands?.[row];
    const cells = texts.map((text, index) => {
      const { fractions, colours } = columns[index];
      const hasBar = !stacked && Boolean(fractions?.[row]);
      const contents = [swatch(colours?.[row] ?? null, "tint"), ...rich(text)];
      const isHeading = !index && text !== "";
      return h(
        isHeading ? "th" : "td",
        {
          class: hasBar ? `${kinds[index]} share` : kinds[index],
          scope: isHeading && "row",
          "data-label": keeps_minor && columns[index].minor && columns[index].label,
          style: hasBar && barOf(columns[index], row),
        },
        // The button is for the keyboard; its click goes on to the row.
        ...(command && !index
          ? [h("button", { type: "button", class: "link" }, ...contents)]
          : contents),
      );
    });
    const onclick = command && (() => !isSelecting() && run?.(command));
    const marks = { class: command && "tappable", "aria-current": row === highlight && "true" };
    return h(
      "tr",
      { ...marks, onclick },
      ...cells,
      stacked && h("td", {}, row >= 0 && stackOf(columns, row)),
    );
  }
  const labels = columns.map(({ label }, index) =>
    h(label ? "th" : "td", { class: kinds[index], scope: label !== "" && "col" }, ...rich(label)),
  );
  return h(
    "table",
    {
      "aria-label": name || null,
      class: keeps_minor && "two-lines",
      style: `--columns: ${columns.length + (stacked ? 2 : 0)}`,
    },
    h("thead", {}, h("tr", {}, ...labels, stacked && h("th", { scope: "col" }, stacked))),
    h("tbody", {}, ...rows.map(line)),
    totals && h("tfoot", {}, line(totals, -1)),
  );
}

/**
 * @param {Column} column
 * @param {number} row
 */
function barOf({ bar, fractions }, row) {
  return `--colour: ${bar}; --share: ${fractions?.[row] ?? 0}`;
}

/**
 * @param {Column[]} columns
 * @param {number} row
 */
function stackOf(columns, row) {
  const parts = columns.filter(({ fractions }) => fractions?.[row]);
  const name = parts
    .map(({ label, fractions }) => `${label} ${Math.round(100 * Number(fractions?.[row]))}%`)
    .join(", ");
  const bars = parts.map((column) => h("span", { style: barOf(column, row) }));
  return (
    name && h("div", { class: "stacked", role: "img", "aria-label": name, title: name }, ...bars)
  );
}

/** A drag that selects some of a table's text ends in a click too. */
function isSelecting() {
  const selection = getSelection();
  const isOnButton = document.activeElement?.matches("td button, th button");
  return (
    !isOnButton &&
    selection?.type === "Range" &&
    selection.anchorNode?.parentElement?.closest("tbody")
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
