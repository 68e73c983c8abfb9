// A range as other programs write it.

import { HANDS, RANKS } from "./file.js";

/** @typedef {{ hands: string[], percent: number, isTop: boolean }} Run */

/** The pairs, and then each rank's suited and offsuit hands, from the best kicker down. */
const LINES = [
  HANDS.filter((hand) => hand.length === 2),
  ...[..."so"].flatMap((kind) =>
    [...RANKS].map((rank) => HANDS.filter((hand) => hand[0] === rank && hand[2] === kind)),
  ),
];

/** @type {Record<string, { name: string, write: (runs: Run[]) => string }>} */
export const NOTATIONS = {
  pio: {
    name: "PioSOLVER",
    write: (runs) =>
      runs.flatMap(({ hands, percent }) => hands.map((hand) => weighed(hand, percent))).join(","),
  },
  gtoplus: {
    name: "GTO+",
    write: (runs) =>
      [...new Set(runs.map(({ percent }) => percent))]
        .sort((one, other) => other - one)
        .map((weight) => {
          const hands = runs.filter(({ percent }) => percent === weight).map(span);
          const tag = weight.toFixed(1);
          return weight === 100 ? hands.join(",") : `[${tag}]${hands.join(",")}[/${tag}]`;
        })
        .join(","),
  },
  hrc: {
    name: "HoldemResources",
    write: (runs) =>
      runs
        .flatMap((run) => {
          const { hands, percent, isTop } = run;
          if (percent < 100) return hands.map((hand) => weighed(hand, percent));
          return isTop && hands.length > 1 ? `${hands.at(-1)}+` : span(run);
        })
        .join(" "),
  },
};

/**
 * To the nearest percent. An empty range is "".
 * @param {string} notation
 * @param {number[]} weights in the order of `HANDS`
 */
export function rangeText(notation, weights) {
  /** @type {Run[]} */
  const runs = [];
  for (const line of LINES) {
    for (const [place, hand] of line.entries()) {
      const [percent, last] = [Math.round(100 * weights[HANDS.indexOf(hand)]), runs.at(-1)];
      if (place && last?.percent === percent) last.hands.push(hand);
      else runs.push({ hands: [hand], percent, isTop: !place });
    }
  }
  return NOTATIONS[notation].write(runs.filter(({ percent }) => percent));
}

/** @param {Run} run */
function span({ hands }) {
  return hands.length > 1 ? `${hands[0]}-${hands.at(-1)}` : hands[0];
}

/**
 * @param {string} hand
 * @param {number} percent
 */
function weighed(hand, percent) {
  return percent === 100 ? hand : `${hand}:${percent / 100}`;
}
