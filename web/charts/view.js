// A chart as blocks: one spot, or every seat's first-in range on a sheet.

import { say } from "../words.js";
import { handsAt } from "./file.js";
import { NOTATIONS, rangeText } from "./notations.js";
import { choice, choices, goTo, group, spotPickers, tablePickers } from "./pickers.js";
import { nearestSpot } from "./spots.js";
import { lineOf, listed, percent, signed, wordsFor } from "./words.js";

/** @typedef {{ chart: ChartFile, spot: ChartSpot, hands: ChartHand[], focus: Texts }} ChartPlace */

/** The block that compares the user's range, in pyapp/panels/range_comparison.py. */
export const COMPARISON = "my-range";

/**
 * @param {Tool} tool
 * @param {Texts} chosen the format and the depth
 * @param {ChartFile} chart
 * @param {Texts} focus
 * @param {Block | null} comparison Python's, once it has come
 * @returns {Block[]}
 */
export function chartView(tool, chosen, chart, focus, comparison) {
  const [spot, isSheet] = [nearestSpot(chart, focus.spot ?? ""), Boolean(focus.sheet)];
  const pickers = [...tablePickers(tool, chosen), ...spotPickers(chart, spot, isSheet)];
  const table = listed(
    tool.fields.map((field) => String(new Map(field.choices).get(chosen[field.name]))),
  );
  const terms = [
    table,
    chart.ante ? say("With a big-blind ante") : say("No ante"),
    say("For chips, with no rake"),
    say("Gap to equilibrium: {gap} of a big blind", { gap: percent(chart.gap, 2) }),
  ];
  return [
    group("pickers", "", pickers),
    ...(isSheet
      ? sheet(chart, spot, terms.slice(0, 2).join(" · "))
      : oneSpot({ chart, spot, hands: handsAt(chart, spot), focus }, comparison)),
    { kind: "smallprint", parts: terms },
  ];
}

/**
 * @param {string} text
 * @param {Button[]} [offers]
 * @returns {Block}
 */
export function notice(text, offers = [], tone = "info") {
  return { kind: "notice", text, tone, field: null, offers };
}

/**
 * @param {ChartPlace} place
 * @param {Block | null} comparison
 * @returns {Block[]}
 */
function oneSpot(place, comparison) {
  const { chart, spot, hands, focus } = place;
  const grid = { ...gridOf("range", "", spot, hands), pick: "hand", selected: focus.hand ?? null };
  const detail = [chosenHand(place), ...actionButtons(place), onward(place)];
  const title = say("Your range against the solution");
  const isLacking = focus.spot && focus.spot !== spot.key;
  const cautions = [
    isLacking && say("This chart does not have the spot that you chose. This is the nearest."),
    spot.is_rare && say("The solved ranges almost never lead here, so this is only a guide."),
  ];
  return [
    { kind: "headline", sentence: sentenceOf(chart, spot), figures: [] },
    ...cautions.flatMap((text) => (text ? notice(text) : [])),
    { kind: "workspace", path: [], scene: [], grid: [grid], detail },
    ...(focus.mine ? [comparison ?? group(COMPARISON, title, [notice(say("Comparing…"))])] : []),
    asText(place),
  ];
}

/**
 * @param {ChartFile} chart
 * @param {ChartSpot} spot
 */
function sentenceOf(chart, spot) {
  const played = spot.actions.slice(1).filter(({ share }) => share);
  const actions = (played.length ? played : [spot.actions[0]]).map(
    (action) => `${wordsFor(action).verb} (${percent(action.share, 1)})`,
  );
  return say("{seat}, {situation}: {actions}.", {
    seat: chart.seats[spot.seat],
    situation: spot.line.length
      ? say("after {actions}", { actions: lineOf(chart, spot) })
      : say("first in"),
    actions: listed(actions),
  });
}

/**
 * The most aggressive action comes first, as in Preflop.
 * @param {string} id
 * @param {string} title
 * @param {ChartSpot} spot
 * @param {ChartHand[]} hands
 * @returns {Block}
 */
function gridOf(id, title, spot, hands) {
  const labels = spot.actions.map((action) => wordsFor(action).label);
  const cells = hands.map(({ name, weight, mix }) => {
    const parts = labels.flatMap((label, action) =>
      mix[action] === 1 ? label : mix[action] ? `${label} (${percent(mix[action], 0)})` : [],
    );
    const plain = { value: null, figure: "", dimmed: false, command: null };
    const shares = [...mix].reverse();
    return { ...plain, key: name, label: name, shares, weight, detail: listed(parts) };
  });
  const legend = spot.actions.map(({ colour }, action) => [labels[action], colour]).reverse();
  const plain = { pick: null, selected: null, paint: null, weighted: false, shading: null };
  return { ...plain, kind: "grid", id, title, cells, legend };
}

/**
 * @param {ChartPlace} place
 * @returns {Block}
 */
function chosenHand({ spot, hands, focus }) {
  const hand = hands.find(({ name }) => name === focus.hand);
  if (!hand)
    return { kind: "smallprint", parts: [say("Tap a hand to see what it does and earns.")] };
  const verdicts = [say("best"), say("close"), say("a mistake")];
  const branches = spot.actions.map((action, taken) => ({
    label: `${wordsFor(action).label} · ${percent(hand.mix[taken], 0)}`,
    detail: `${signed(hand.evs[taken])} · ${verdicts[hand.grades[taken]]}`,
    colour: action.colour,
    best: false,
    children: [],
  }));
  const caption = hand.weight
    ? say("What each action gains over folding, in big blinds.")
    : say("The solution never gets here with this hand.");
  return { kind: "tree", id: "hand", title: hand.name, branches, caption };
}

/**
 * @param {ChartPlace} place
 * @returns {Block[]}
 */
function actionButtons({ chart, spot, focus }) {
  const buttons = spot.actions.map((action) => {
    const next = chart.spots.find(({ index }) => index === action.next);
    const command = next ? goTo(next) : { focus: { after: action.word } };
    const look = { detail: percent(action.share, 1), colour: action.colour };
    const selected = !next && focus.after === action.word;
    return choice(wordsFor(action).label, command, { ...look, selected });
  });
  const last = spot.actions[buttons.findIndex(({ selected }) => selected)];
  const why =
    last?.next === "end"
      ? say("That ends the betting before the flop.")
      : say("The chart ends here, since what follows is rare. Preflop has the whole tree.");
  return [choices("actions", "", "actions", buttons), ...(last ? [notice(why)] : [])];
}

/** @param {ChartPlace} place */
function onward({ spot, focus }) {
  const labels = {
    preflop: say("Add real stacks or prizes"),
    postflop:
      spot.actions[0].word === "check"
        ? say("Check, and solve the flop")
        : say("Call, and solve the flop"),
    equity: say("Equity of the ranges"),
  };
  const buttons = /** @type {const} */ (["preflop", ...spot.onward]).map((kind) =>
    choice(labels[kind], { edit: { kind, spot: spot.key, hand: focus.hand ?? "" } }),
  );
  const toSheet = choice(say("Every seat on one sheet"), {
    focus: { sheet: "1" },
    reveal: "pickers",
  });
  const title = say("Compare my range");
  const compare = choice(title, {
    ranges: { title, game: "holdem", key: "mine", text: focus.mine ?? "" },
    focus: {},
    reveal: COMPARISON,
  });
  return choices("onward", "", "row", [...buttons, compare, toSheet]);
}

/** @param {ChartPlace} place */
function asText({ spot, hands, focus }) {
  const notation = Object.hasOwn(NOTATIONS, focus.notation) ? focus.notation : "pio";
  const programs = Object.entries(NOTATIONS).map(([key, { name }]) =>
    choice(name, { focus: { notation: key } }, { selected: key === notation }),
  );
  const ranges = spot.actions.flatMap((action, taken) => {
    const weights = hands.map(({ weight, mix }) => weight * mix[taken]);
    const text = action.word !== "fold" && rangeText(notation, weights);
    const [id, title] = [`text-${action.word}`, wordsFor(action).label];
    return text ? { kind: "copyable", id, title, lines: [text] } : [];
  });
  return group("text", say("Range as text"), [
    choices("notation", "", "switch", programs),
    ...ranges,
  ]);
}

/**
 * @param {ChartFile} chart
 * @param {ChartSpot} from
 * @param {string} title
 * @returns {Block[]}
 */
function sheet(chart, from, title) {
  const grids = chart.spots
    .filter(({ line }) => !line.length)
    .map((spot) => {
      const name = `${spot.key} · ${percent(1 - spot.actions[0].share, 1)}`;
      return gridOf(spot.key, name, spot, handsAt(chart, spot));
    });
  const buttons = [choice(say("Print"), { print: true }), choice(say("One spot"), goTo(from))];
  return [
    { kind: "headline", sentence: say("What each seat plays when it is first in."), figures: [] },
    group("sheet", title, [
      choices("onward", "", "row", buttons),
      group("sheet-grids", "", grids, true),
    ]),
  ];
}
