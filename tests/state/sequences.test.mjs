// Seeded random visits. Whatever is done, the user's own last input in each tool stays within reach.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { readLink } from "../../web/state/link.js";
import { Device, TOOLS } from "./browser.mjs";

const SEEDS = Number(process.env.SEEDS ?? 100);
const STEPS = 50;

function randomOf(seed) {
  let state = seed + 1;
  return (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return choices[Math.floor((state / 2 ** 32) * choices.length)];
  };
}

async function visit(seed, log) {
  const [pick, device] = [randomOf(seed), new Device()];
  const anyTool = () => pick(TOOLS).name;
  let tab = await device.open(`#/${anyTool()}`);
  /** What the form held after the user's last edit in each tool. */
  const inputs = new Map();
  const edit = (act) => {
    const [before, last] = [tab.fields, tab.store.steps.last];
    act(`text ${log.length}`);
    const isEdit = tab.store.steps.last !== last || !isDeepStrictEqual(tab.fields, before);
    if (isEdit) inputs.set(tab.store.tool.name, tab.fields);
  };
  const inTool = {
    type: () => edit((text) => tab.type(pick(["stacks", "stacks", "gamma"]), text)),
    choose: () => edit(() => tab.type("method", pick(["random", "exact"]))),
    typeHidden: () => edit((text) => tab.type("trials", text)),
    typePrivate: () => edit((text) => tab.type("hands", `secret ${text}`.repeat(pick([1, 2000])))),
    paste: () => edit((text) => tab.store.paste("stacks", text.repeat(pick([1, 1, 1, 4000])))),
    read: () =>
      tab.store.draft.unread?.length &&
      edit((text) => tab.store.finishPaste("stacks", { fields: { stacks: text } })),
    example: () => tab.store.chooseExample(pick([0, 1])),
    carry: () => tab.store.change({ tool: anyTool(), fields: { stacks: `carried ${log.length}` } }),
    look: () => tab.store.look({ player: pick(["1", "2", ""]) }),
    stop: () => tab.store.draft.source === "link" && tab.store.finishEarly({ trials: "7" }),
    undoAndRedo: () => {
      const [{ tool, steps }, before] = [tab.store, tab.fields];
      if (!steps.last || steps.last.from) return;
      tab.store.retrace("undo");
      tab.store.retrace("redo");
      assert.deepEqual([tab.store.tool, tab.fields], [tool, before]);
    },
  };
  const anywhere = {
    switch: () => tab.follow(`#/${anyTool()}`),
    home: () => tab.follow("#/"),
    link: () => tab.follow(`#/${anyTool()}?stacks=theirs${log.length}&method=random`),
    badLink: () => tab.follow(`#/${anyTool()}?stacks=%E5%B1`),
    back: () => tab.travel(pick([-1, -1, -2])),
    forward: () => tab.travel(1),
    wait: () => tab.wait(pick([100, 400, 5000])),
    reload: async () => {
      const [{ tool }, before] = [tab.store, tab.fields];
      const isKnown = !tab.store.problems.length;
      await tab.reload();
      if (isKnown) assert.deepEqual([tab.store.tool, tab.fields], [tool, before]);
    },
    closeAndReturn: async () => {
      await tab.close();
      tab = await device.open(`#/${anyTool()}`);
    },
    backAndForward: async () => {
      await tab.settle();
      const { scenario, link, draft, problems } = tab.store;
      if (!tab.index || problems.length || draft.unread?.length) return;
      assert.deepEqual((await readLink(tab.hash, 8e6)).fields, link.fields);
      await tab.travel(-1);
      await tab.travel(1);
      assert.equal(tab.store.scenario.tool, scenario.tool);
      assert.deepEqual({ ...tab.fields, hands: "" }, { ...draft.fields, hands: "" });
    },
  };
  while (log.length < STEPS) {
    const actions = { ...anywhere, ...(tab.store.tool && inTool) };
    log.push(pick(Object.keys(actions)));
    await actions[log.at(-1)]();
    assert.doesNotMatch(JSON.stringify(tab.entries), /secret/);
  }
  for (const [tool, fields] of inputs) {
    await tab.follow(`#/${tool}`);
    if (tab.store.isAwayFromOwn) tab.store.show(null);
    assert.deepEqual(tab.fields, fields);
  }
  assert.deepEqual(tab.troubles, []);
  await tab.close();
  return inputs.size;
}

test("the user's last input in each tool is at most one tap away", async () => {
  let checked = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const log = [];
    checked += await visit(seed, log).catch((error) => {
      throw new Error(`Seed ${seed}, after ${log.join(" ")}: ${error.message.slice(0, 600)}`);
    });
  }
  assert.ok(checked > 2 * SEEDS);
});
