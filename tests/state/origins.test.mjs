// Each field remembers where its text came from.

import assert from "node:assert/strict";
import { test } from "node:test";
import { leftFromExample } from "../../web/state/origins.js";
import { Device } from "./browser.mjs";

const borrowed = ({ store }) => leftFromExample(store.tool, store.draft).map(({ name }) => name);

function open(tab, hands) {
  tab.store.change({ fields: { hands }, pasted: "hands", subject: hands[0] });
}

test("a text that the user gave is theirs, though the example has the same", async () => {
  const ways = [
    (tab) => tab.type("gamma", "0.25"),
    (tab) => tab.store.paste("gamma", "0.25"),
    (tab) => tab.store.finishPaste("hands", { fields: { gamma: "0.25" } }),
  ];
  for (const give of ways) {
    const tab = await new Device().open("#/icm");
    give(tab);
    assert.deepEqual(borrowed(tab), ["stacks", "hands"]);
    await tab.reload();
    tab.type("stacks", "1 2");
    assert.equal(tab.fields.gamma, "0.25");
  }
});

test("Back, Undo and a reload restore the origins with the texts", async () => {
  const tab = await new Device().open("#/icm");
  for (const name of ["method", "gamma"]) {
    await tab.settle();
    tab.type(name, "0.5");
  }
  await tab.settle();
  await tab.travel(-1);
  await tab.reload();
  assert.deepEqual(borrowed(tab), ["stacks", "gamma", "hands"]);
  tab.type("gamma", "0.25");
  tab.store.retrace("undo");
  assert.deepEqual(borrowed(tab), ["stacks", "gamma", "hands"]);
});

test("an example's text stays an example's when it is carried", async () => {
  const tab = await new Device().open("#/icm");
  tab.store.change({ tool: "deal", fields: { stacks: "5 3", gamma: "0.250", prizes: "7" } });
  assert.deepEqual(borrowed(tab), ["stacks", "gamma", "prizes", "hands"]);
  tab.type("prizes", "8");
  tab.store.change({ tool: "review", fields: { stacks: "5 3", gamma: "0.25", prizes: "8" } });
  assert.deepEqual(borrowed(tab), ["stacks", "gamma", "hands"]);
  // "Use here" carries a saved scenario, and nothing of what is shown.
  tab.store.change({ tool: "review", fields: { stacks: "5 3" } });
  assert.deepEqual(borrowed(tab), ["gamma", "hands"]);
});

test("prizes hold for one tournament's hands, whichever were given first", async () => {
  const tab = await new Device().open("#/review");
  tab.type("prizes", "for A");
  open(tab, "A");
  open(tab, "A, and more of it");
  assert.equal(tab.fields.prizes, "for A");
  await tab.reload();
  open(tab, "B");
  assert.equal(tab.fields.prizes, undefined);

  tab.type("prizes", "for B");
  tab.type("hands", "");
  open(tab, "C");
  assert.equal(tab.fields.prizes, undefined);

  const waits = [
    () => tab.type("hands", ""),
    () => tab.store.awaitFile("hands"),
    () => tab.store.paste("hands", "unread"),
  ];
  for (const [index, wait] of waits.entries()) {
    wait();
    tab.type("prizes", `for ${index}`);
    open(tab, String(index));
    assert.equal(tab.fields.prizes, `for ${index}`);
  }
});

test("Back never shows one tournament's prizes beside another's hands", async () => {
  for (const isReloaded of [false, true]) {
    const tab = await new Device().open("#/review");
    open(tab, "A");
    tab.type("prizes", "for A");
    await tab.settle();
    open(tab, "B");
    await tab.settle();
    if (isReloaded) await tab.reload();
    await tab.travel(-1);
    assert.deepEqual(
      [tab.fields.prizes, tab.fields.hands],
      isReloaded ? [undefined, "B"] : ["for A", "A"],
    );
  }
});

test("in a draft stored without origins, only an untouched example is the example's", async () => {
  const device = new Device();
  const draft = { fields: { stacks: "5 3", gamma: "0.25", prizes: "9", hands: "A" }, example: 0 };
  const store = (tool, drafts) =>
    device.local.set(`stackwise:2:/poker/:draft:${tool}`, JSON.stringify(drafts));
  store("review", { own: { ...draft, source: "own" } });
  store("icm", { open: { ...draft, source: "example" } });
  const tab = await device.open("#/icm");
  assert.equal(borrowed(tab).length, 4);
  await tab.follow("#/review");
  tab.type("stacks", "1 2");
  open(tab, "B");
  assert.deepEqual(tab.fields, { stacks: "1 2", gamma: "0.25", hands: "B" });
});
