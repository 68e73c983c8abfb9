// The answers given in quizzes, totalled by day and by kind of spot.
//
// Each page load writes records of its own, one a day, so tabs and imported files simply add up.

import { clearingWarning, downloadExport, isWarningDue } from "../saved/keeping.js";
import { toast } from "../shell/toast.js";
import { Collection } from "../state/collections.js";
import { newKey } from "../state/storage.js";
import { say, today } from "../words.js";

/** @typedef {{ answers: number, right: number, lost: number }} Tally */
/** @typedef {{ day: string, kinds: Record<string, Tally> }} DayRecord */

const PAGE_LOAD = newKey();
const CHANNEL = `stackwise:progress:${location.pathname}`;
const news = new BroadcastChannel(CHANNEL);
/** The answers in one visit after which there is progress worth a warning. */
const WORTH_KEEPING = 20;
let answered = 0;
let hasWarned = false;

/** @type {Collection<DayRecord>} */
export const PROGRESS = new Collection("progress", 1, ({ day, kinds }) => {
  if (typeof day !== "string" || !/^\d{4}-\d\d-\d\d$/.test(day)) return null;
  const sound = Object.entries(kinds ?? {}).filter(([, tally]) => isTally(tally));
  return sound.length ? { day, kinds: Object.fromEntries(sound) } : null;
});

/** @param {Outcome} outcome */
export async function recordAnswer({ kind, right, lost }) {
  const day = today();
  try {
    await PROGRESS.update(`${day} ${PAGE_LOAD}`, (old) => {
      const tally = sum([old?.kinds[kind], { answers: 1, right: Number(right), lost }]);
      return { day, kinds: { ...old?.kinds, [kind]: tally } };
    });
    announceProgress();
    if (++answered === WORTH_KEEPING && (await isWarningDue("persisted"))) {
      toast(clearingWarning, { label: () => say("Export now"), act: downloadExport });
    }
  } catch {
    if (hasWarned) return;
    hasWarned = true;
    toast(() => say("Your progress is not being saved: the browser's storage is full or blocked."));
  }
}

export async function clearProgress() {
  await Promise.all((await PROGRESS.all()).map(({ id }) => PROGRESS.update(id, () => null)));
  announceProgress();
}

export function announceProgress() {
  news.postMessage(null);
}

/**
 * @param {() => void} listener hears of a change in this tab or another
 * @returns {() => void} stops listening
 */
export function watchProgress(listener) {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = listener;
  return () => channel.close();
}

/**
 * @param {(Tally | undefined)[]} tallies
 * @returns {Tally}
 */
export function sum(tallies) {
  const total = (/** @type {keyof Tally} */ key) =>
    tallies.reduce((soFar, tally) => soFar + (tally?.[key] ?? 0), 0);
  return { answers: total("answers"), right: total("right"), lost: total("lost") };
}

/** @param {Spec | null} tally */
function isTally(tally) {
  const { answers, right, lost } = tally ?? {};
  return [answers, right, lost].every((n) => Number.isFinite(n) && n >= 0) && right <= answers;
}
