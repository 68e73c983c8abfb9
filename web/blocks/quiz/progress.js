// The user's record in quizzes. It comes from this device's storage, which Python never sees.

import { button, h, patch } from "../../dom.js";
import { clearProgress, PROGRESS, sum, watchProgress } from "../../quiz/progress.js";
import { language, say } from "../../words.js";
import { cellsOf } from "../tables/table.js";

/** @typedef {import("../../quiz/progress.js").DayRecord} DayRecord */
/** @typedef {[label: string, played: DayRecord[], kinds: SpotKind[]]} Row */

const DAYS_LISTED = 10;

/** @returns {Widget<QuizProgress>} */
export function quizprogress() {
  const element = h("section");
  /** @type {SpotKind[]} */
  let kinds = [];

  async function draw() {
    const records = await PROGRESS.all().catch(() => []);
    const played = records.map(({ value }) => value);
    const met = kinds.filter((kind) => tallyOf(played, [kind]).answers > 0);
    const title = h("h2", {}, say("Your progress"));
    if (!met.length) {
      const hint = say("Your answers will be totalled here, and kept on this device.");
      return patch(element, title, h("p", { class: "caption" }, hint));
    }
    /** @type {Row[]} */
    const byKind = met.map((kind) => [kind[1], played, [kind]]);
    const clear = () => confirm(say("Delete all your progress on this device?")) && clearProgress();
    patch(
      element,
      title,
      tableOf(say("Kind of spot"), byKind, [say("Total"), played, met]),
      tableOf(say("Date"), byDate(played, met)),
      h(
        "p",
        { class: "caption" },
        say("Loss is the mean for one answer: in big blinds before the flop, and in pots after."),
      ),
      button(say("Delete progress"), clear, { class: "link" }),
    );
  }

  return {
    element,
    update(block) {
      kinds = block.kinds;
      draw();
    },
    remove: watchProgress(draw),
  };
}

/**
 * The latest days one by one, and earlier ones by month.
 * @param {DayRecord[]} played
 * @param {SpotKind[]} kinds
 * @returns {Row[]}
 */
function byDate(played, kinds) {
  const days = [...new Set(played.map(({ day }) => day))].sort().reverse();
  const latest = days.slice(0, DAYS_LISTED);
  const periodOf = (/** @type {string} */ day) => (latest.includes(day) ? day : day.slice(0, 7));
  return [...new Set(days.map(periodOf))].map((period) => [
    period,
    played.filter(({ day }) => periodOf(day) === period),
    kinds,
  ]);
}

/**
 * @param {string} heading
 * @param {Row[]} rows
 * @param {Row} [total]
 */
function tableOf(heading, rows, total) {
  const fractions = rows.map(([, played, kinds]) => accuracyOf(played, kinds));
  const columns = [
    { label: heading, numeric: false },
    { label: say("Answers"), numeric: true },
    { label: say("Correct"), numeric: true, bar: "var(--green)", fractions },
    { label: say("Mean loss"), numeric: true },
  ];
  const cells = { columns, rows: rows.map(textsOf), totals: total && textsOf(total) };
  return h("div", { class: "scroller", tabindex: 0 }, cellsOf(cells, heading));
}

/** @param {Row} row */
function textsOf([label, played, kinds]) {
  const [before, after] = [true, false].map((isPreflop) =>
    tallyOf(
      played,
      kinds.filter((kind) => kind[2] === isPreflop),
    ),
  );
  const losses = [
    before.answers && `${(before.lost / before.answers).toFixed(3)} BB`,
    after.answers && say("{pots} pots", { pots: (after.lost / after.answers).toFixed(3) }),
  ];
  return [
    label,
    (before.answers + after.answers).toLocaleString(language),
    `${Math.round(100 * accuracyOf(played, kinds))}%`,
    losses.filter(Boolean).join(", "),
  ];
}

/**
 * @param {DayRecord[]} played
 * @param {SpotKind[]} kinds
 */
function accuracyOf(played, kinds) {
  const { right, answers } = tallyOf(played, kinds);
  return answers && right / answers;
}

/**
 * @param {DayRecord[]} played
 * @param {SpotKind[]} kinds
 */
function tallyOf(played, kinds) {
  return sum(played.flatMap((record) => kinds.map(([key]) => record.kinds[key])));
}
