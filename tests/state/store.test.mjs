// The store's rules, one at a time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readLink, writeLink } from "../../web/state/link.js";
import { Device } from "./browser.mjs";

const LONG = "1500\n".repeat(10_000);

async function typedIn(tool, stacks, device = new Device()) {
  const tab = await device.open(`#/${tool}`);
  await tab.settle();
  tab.type("stacks", stacks);
  await tab.settle();
  return tab;
}

const earlierStacks = (tab, tool) =>
  tab.store.drafts.earlier(tool).map(({ fields }) => fields.stacks);

test("going back out of a tool leaves its last input to return to", async () => {
  const tab = await typedIn("icm", "1 2");
  await tab.follow("#/deal");
  await tab.settle();
  for (const name of ["stacks", "gamma"]) {
    tab.type(name, "7");
    await tab.settle();
  }
  while (tab.store.tool.name === "deal") await tab.travel(-1);
  await tab.follow("#/deal");
  assert.deepEqual([tab.fields.stacks, tab.fields.gamma], ["7", "7"]);
});

test("input that Back restored outlives the tab, and the later one is a tap away", async () => {
  const tab = await typedIn("icm", "first");
  tab.type("stacks", "second");
  await tab.settle();
  await tab.travel(-1);
  await tab.close();
  const next = await tab.device.open("#/icm");
  assert.equal(next.fields.stacks, "first");
  next.store.show(null);
  assert.equal(next.fields.stacks, "second");
});

test("one Back returns to the home page from the tool that took its paste", async () => {
  const tab = await new Device().open("#/");
  await tab.settle();
  tab.store.go("icm");
  await tab.settle();
  tab.store.paste("stacks", "raw");
  tab.store.finishPaste("stacks", { fields: { stacks: "1 2" } });
  await tab.settle();
  await tab.travel(-1);
  assert.equal(tab.store.tool, null);
});

test("editing someone's link keeps the input that it displaces", async () => {
  const tab = await typedIn("icm", "mine");
  await tab.follow("#/icm?stacks=theirs");
  tab.type("gamma", "0.5");
  await tab.reload();
  assert.deepEqual(earlierStacks(tab, "icm"), ["mine"]);
});

test("two tabs lose nothing of each other's, and one that only looks changes nothing", async () => {
  const first = await typedIn("icm", "one");
  const second = await typedIn("icm", LONG, first.device);
  first.store.look({ player: "2" });
  await first.reload();
  assert.equal(first.fields.stacks, "one");
  assert.equal((await first.device.open("#/icm")).fields.stacks, LONG);
  first.type("stacks", "three");
  await first.settle();
  await second.reload();
  assert.equal(second.fields.stacks, LONG);
  const [displaced] = first.store.drafts.earlier("icm");
  assert.equal((await first.store.drafts.unpacked(displaced)).fields.stacks, LONG);
});

test("an example's text goes with what it was chosen for, and the user's own stays", async () => {
  const tab = await new Device().open("#/icm");
  tab.type("method", "random");
  assert.equal(tab.fields.gamma, "0.25");
  tab.type("stacks", "1 2");
  assert.equal(tab.fields.gamma, undefined);
  tab.type("gamma", "0.3");
  tab.type("stacks", "1 2 3");
  assert.equal(tab.fields.gamma, "0.3");
  tab.store.change({ tool: "deal", fields: { stacks: "4 4" } });
  assert.equal(tab.fields.gamma, undefined);
});

test("a private text is kept until it is cleared, and then nothing of it is", async () => {
  const tab = await typedIn("review", "1 2");
  tab.type("hands", LONG);
  await tab.follow("#/review?stacks=theirs");
  tab.type("gamma", "0.5");
  await tab.close();
  const next = await tab.device.open("#/review");
  assert.equal(next.fields.hands, LONG);
  next.type("hands", "");
  await next.close();
  assert.equal(next.device.texts.size, 0);
});

test("a link to an example brings that example's private text, unless the user has one", async () => {
  const link = "#/review?stacks=9+1&method=random&trials=10";
  const tab = await new Device().open(link);
  assert.equal(tab.fields.hands, "another's");
  tab.type("hands", "mine");
  tab.type("stacks", "1 2");
  await tab.follow(link);
  assert.equal(tab.fields.hands, "mine");
});

test("a failed save and a lost long text are both reported", async () => {
  const tab = await typedIn("icm", LONG);
  tab.device.texts.clear();
  await tab.reload();
  tab.device.local.room = 10;
  tab.type("stacks", "1 2");
  await tab.settle();
  assert.deepEqual(tab.troubles, ["unrestored", "unsaved"]);
});

test("format 1 opens, and damaged storage is passed over", async () => {
  const device = new Device();
  const old = { tool: "deal", fields: { stacks: "8 2" }, focus: { player: "2" } };
  device.local.set("stackwise:1:/poker/:draft:deal", JSON.stringify(old));
  for (const damage of ["{", "7", '{"own":{"fields":{"stacks":5},"unread":3},"earlier":[null]}']) {
    device.local.set("stackwise:2:/poker/:draft:icm", damage);
    const tab = await device.open("#/icm");
    tab.type("stacks", "1");
    await tab.follow("#/deal");
    assert.deepEqual(tab.store.scenario, old);
    await tab.close();
  }
});

test("no 30 seconds have more than 100 history calls, and the last change is written", async () => {
  const tab = await new Device().open("#/icm");
  for (let step = 0; step < 3000; step++) {
    if (step % 7) tab.type("gamma", String(step));
    else tab.store.change({ fields: { stacks: String(step) } });
    if (step % 20 === 0) tab.store.address.flush();
    await tab.wait(30);
  }
  await tab.settle();
  assert.ok(tab.calls.length > 150);
  assert.ok(tab.calls.slice(100).every((time, index) => time - tab.calls[index] > 30_000));
  assert.match(tab.hash, /gamma=2999/);
});

test("every cut of a link that leaves a field is noticed, and other escaping is not", async () => {
  const state = {
    tool: "icm",
    fields: { stacks: "山 50,30", payouts: "70 30" },
    focus: { p: "12" },
  };
  const link = writeLink(state, "https://example.org/");
  const isBad = (hash) => readLink(hash, 1000).then((read) => read.isDoubtful, Boolean);
  for (let end = link.indexOf("=") + 1; end < link.length; end++) {
    assert.ok(await isBad(link.slice(0, end)), link.slice(0, end));
  }
  assert.ok(!(await isBad(link.replaceAll("+", "%20").replaceAll(",", "%2C"))));
  assert.ok(!(await isBad("#/icm?stacks=50,3")));
});

test("the status follows from the work", async () => {
  const tab = await typedIn("icm", "1 2");
  const after = (news) => {
    tab.store.report(news);
    return tab.store.status;
  };
  assert.equal(tab.store.status, "loading");
  assert.equal(after({ loading: null }), "working");
  assert.equal(after({ update: { state: "done" } }), "done");
  tab.type("stacks", "3 4");
  assert.equal(tab.store.status, "working");
  assert.equal(after({ update: { state: "error" } }), "linking");
  await tab.settle();
  assert.equal(tab.store.status, "error");
  assert.equal(after({ failure: { cause: "crash" } }), "failed");
});

test("a carried text that equals the example's is not the example's to drop", async () => {
  const gammaAfter = async (fields) => {
    const tab = await typedIn("icm", "1 2");
    tab.store.change({ tool: "deal", fields });
    await tab.settle();
    tab.type("stacks", "3 4");
    return tab.fields.gamma;
  };
  assert.equal(await gammaAfter({ stacks: "1 2", gamma: "0.25", hands: "" }), "0.25");
  assert.equal(await gammaAfter({ method: "exact" }), undefined);
});

test("a reload shows the last input, though the address was written after it began", async () => {
  const tab = await typedIn("icm", "first");
  const reloading = tab.entries[tab.index];
  tab.type("stacks", "second");
  await tab.settle();
  await tab.close();
  tab.entries[tab.index] = reloading;
  await tab.load("reload");
  assert.equal(tab.fields.stacks, "second");

  // A return to that entry from another site is a choice of it.
  await tab.close();
  tab.entries[tab.index] = reloading;
  await tab.load("back_forward");
  assert.equal(tab.fields.stacks, "first");
});

test("a reload that comes back to an address without its state still shows the paste", async () => {
  const tab = await new Device().open("#/icm?stacks=5+3");
  const { hash } = tab;
  tab.store.paste("stacks", "raw");
  await tab.settle();
  await tab.close();
  tab.entries[tab.index] = { hash, state: null };
  await tab.load("reload");
  assert.equal(tab.fields.stacks, "raw");

  // A link that this page never stood at is opened, even if it is reloaded before it has loaded.
  await tab.close();
  tab.entries[tab.index] = { hash: "#/icm?stacks=theirs", state: null };
  await tab.load("reload");
  assert.equal(tab.fields.stacks, "theirs");
});

test("a long paste outlives a reload that comes before the database has it", async () => {
  const tab = await new Device().open("#/icm");
  const { database } = tab.device;
  const { keepTexts } = database;
  database.keepTexts = () => new Promise(() => {});
  tab.store.paste("stacks", LONG);
  tab.store.leave();
  database.keepTexts = keepTexts;
  await tab.load("reload");
  assert.equal(tab.fields.stacks, LONG);
  assert.deepEqual([...tab.device.texts.values()], [LONG]);
  assert.ok(!JSON.stringify([...tab.session]).includes("1500"));
});

test("a cut link stays cut, however it is passed on, until it is edited", async () => {
  for (const stacks of ["5 3", LONG]) {
    const tab = await new Device().open(`#/icm?_crc=0&${new URLSearchParams({ stacks })}`);
    tab.store.look({ player: "2" });
    await tab.settle();
    assert.ok((await readLink(tab.hash, 8e6)).isDoubtful);
    tab.type("gamma", "0.5");
    await tab.settle();
    assert.ok(!(await readLink(tab.hash, 8e6)).isDoubtful);
  }
});
