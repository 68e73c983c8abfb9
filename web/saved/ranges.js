// The user's own ranges.

import { Collection } from "../state/collections.js";
import { say } from "../words.js";

/** @typedef {{ name: string, text: string, games: Game[] }} OwnRange `30%` suits both games */
/** @typedef {{ id: string, value: OwnRange }} RangeItem */

const LONGEST_LINE = 100;

/** @type {Collection<OwnRange>} */
export const RANGES = new Collection("ranges", 1, ({ name, text, games }) =>
  typeof name === "string" && typeof text === "string" && Array.isArray(games)
    ? { name, text, games }
    : null,
);

/** @param {OwnRange} range */
export function lineOfRange({ text, games }) {
  const start = text.slice(0, LONGEST_LINE);
  return games.includes("holdem") ? start : `${say("Omaha")} · ${start}`;
}
