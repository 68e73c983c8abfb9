// A chart's actions and figures, in the words that Preflop has for them.

import { language, say } from "../words.js";

/** @param {ChartWords} action */
export function wordsFor({ word, amount = "" }) {
  const [label, verb] = {
    fold: () => [say("Fold"), say("folds")],
    check: () => [say("Check"), say("checks")],
    limp: () => [say("Limp"), say("limps")],
    call: () => [say("Call"), say("calls")],
    push: () => [say("Push"), say("pushes")],
    raise: () => [say("Raise to {amount}", { amount }), say("raises to {amount}", { amount })],
  }[word]();
  return { label, verb };
}

/**
 * What happened before a spot.
 * @param {ChartFile} chart
 * @param {ChartSpot} spot
 */
export function lineOf(chart, spot) {
  return listed(
    spot.line.map((step) =>
      say("{seat} {does}", { seat: chart.seats[step.seat], does: wordsFor(step).verb }),
    ),
  );
}

/** @param {string[]} parts */
export function listed(parts) {
  return parts.join(language === "ja" ? "、" : ", ");
}

/**
 * @param {number} share
 * @param {number} decimals
 */
export function percent(share, decimals) {
  return `${(100 * share).toFixed(decimals)}%`;
}

/** @param {number} ev */
export function signed(ev) {
  return `${ev > 0 ? "+" : ""}${ev.toFixed(2)}`;
}
