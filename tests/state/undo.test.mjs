// The steps to undo and redo.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Steps } from "../../web/state/undo.js";

const typed = (drafts) => ({ drafts, gesture: "stacks", isEdit: true });

test("a change after an undo leaves nothing to redo", () => {
  const steps = new Steps();
  steps.add(typed("first"), 0);
  steps.take("undo", "second");
  assert.equal(steps.undone.length, 1);
  steps.add(typed("first"), 1);
  assert.equal(steps.take("redo", "third"), undefined);
});

test("typing is one step until it pauses", () => {
  const steps = new Steps();
  const isNew = [0, 2000, 4000, 9000].map((time) => steps.add(typed(time), time));
  assert.deepEqual(isNew, [true, false, false, true]);
});
