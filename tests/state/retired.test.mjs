// What was stored for `river` opens in `postflop`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readLink } from "../../web/state/link.js";
import { Device, Tab } from "./browser.mjs";

const DEFAULTS = { oop_raises: "none", ip_raises: "none", accuracy: "0.1%" };
const key = (tool, format = 2) => `stackwise:${format}:/poker/:draft:${tool}`;
const draft = (stacks, time) => ({ fields: { stacks }, source: "own", time });
const eight = (name) => [...Array(8).keys()].map((index) => draft(`${name} ${index}`));

test("a link has river's defaults written out, and keeps its own values", async () => {
  const { tool, fields } = await readLink("#/river?board=2c3d7h&ip_raises=2x&accuracy=", 1000);
  assert.deepEqual([tool, fields], ["postflop", { ...DEFAULTS, board: "2c3d7h", ip_raises: "2x" }]);
});

test("a format 1 draft moves over once", async () => {
  const device = new Device();
  device.local.set(key("river", 1), JSON.stringify({ tool: "river", fields: { stacks: "old" } }));
  const tab = await device.open("#/river");
  assert.deepEqual([tab.store.tool.name, tab.fields], ["postflop", { ...DEFAULTS, stacks: "old" }]);
  tab.type("stacks", "new");
  await tab.close();
  const next = await device.open("#/postflop");
  assert.deepEqual([next.fields.stacks, next.store.drafts.earlier("postflop")], ["new", []]);
});

test("where both tools have drafts, the later is shown and none is lost", async () => {
  for (const time of [1, 3]) {
    const device = new Device();
    const river = { own: draft("river", time), earlier: eight("river") };
    device.local.set(key("river"), JSON.stringify(river));
    const postflop = { own: draft("postflop", 2), earlier: eight("postflop") };
    device.local.set(key("postflop"), JSON.stringify(postflop));
    const tab = await device.open("#/postflop");
    assert.equal(tab.fields.stacks, time > 2 ? "river" : "postflop");
    tab.type("gamma", "0.5");
    await tab.reload();
    assert.equal(tab.store.drafts.earlier("postflop").length, 17);
  }
});

test("a history entry opens with its hidden texts", async () => {
  const tab = new Tab(new Device(), "#/river?stacks=5+3");
  tab.entries[0].state = { id: "1", source: "own", hidden: { trials: "7" } };
  await tab.load("back_forward");
  await tab.settle();
  const { hands: _, ...fields } = tab.fields;
  assert.deepEqual(fields, { ...DEFAULTS, stacks: "5 3", trials: "7" });
  assert.match(tab.hash, /^#\/postflop\?.*oop_raises=none/);
});
