// The rows that choose a chart and a spot in it.

import { say } from "../words.js";
import { spotFor, spotsOf } from "./spots.js";
import { lineOf } from "./words.js";

/**
 * @param {string} label
 * @param {Command} command
 * @param {Partial<Button>} [more]
 * @returns {Button}
 */
export function choice(label, command, more) {
  return { label, command, detail: "", colour: null, selected: false, shortcut: "", ...more };
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Buttons["layout"]} layout
 * @param {Button[]} buttons
 * @returns {Block}
 */
export function choices(id, title, layout, buttons) {
  return { kind: "buttons", id, title, layout, buttons };
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Block[]} blocks
 * @returns {Block}
 */
export function group(id, title, blocks, side_by_side = false) {
  return { kind: "group", id, title, blocks, side_by_side };
}

/**
 * @param {ChartSpot} spot
 * @returns {Command}
 */
export function goTo(spot) {
  return { focus: { spot: spot.key, sheet: "", after: "" } };
}

/**
 * @param {Tool} tool
 * @param {Texts} chosen the format and the depth
 */
export function tablePickers(tool, chosen) {
  return tool.fields.map(({ name, choices: options }) => {
    const buttons = options.map(([key, label]) => {
      const edit = { kind: "set", fields: { ...chosen, [name]: key }, focus: { after: "" } };
      return choice(name === "depth" ? key : label, { edit }, { selected: key === chosen[name] });
    });
    return choices(name, name === "depth" ? say("Stack in BB") : say("Game"), "switch", buttons);
  });
}

/**
 * @param {ChartFile} chart
 * @param {ChartSpot} spot
 * @param {boolean} isSheet
 */
export function spotPickers(chart, spot, isSheet) {
  const seats = chart.seats.map((name, seat) => {
    const isOwn = seat === spot.seat;
    const next = isOwn ? spot : spotFor(chart, spot, seat);
    return choice(name, goTo(next), { selected: isOwn && !isSheet });
  });
  const seatRow = choices("seat", say("You"), "switch", seats);
  if (isSheet) return [seatRow];
  const own = spotsOf(chart, spot.seat);
  const opponents = [null, ...chart.seats.keys()].flatMap((seat) => {
    const first = own.find(({ against }) => against === seat);
    const name = seat === null ? say("None") : chart.seats[seat];
    return first ? choice(name, goTo(first), { selected: seat === spot.against }) : [];
  });
  const lines = own
    .filter(({ against, line }) => against === spot.against && line.length)
    .map((each) => choice(lineOf(chart, each), goTo(each), { selected: each === spot }));
  return [
    seatRow,
    choices("against", say("Facing"), "switch", opponents),
    ...(lines.length ? [choices("line", say("After"), "menu", lines)] : []),
  ];
}
