// What the browser keeps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as runner from "node:test";

import { ROOT, Tab, eventually, useSite } from "./site.js";

const { test } = runner;
const using = useSite(runner);
const { visit } = using;

async function visitWith(t, script) {
  const profile = await using.profile(t);
  await profile.addInitScript(script);
  return Tab.open(profile, using.site.url);
}

async function saveAs(tab, name) {
  await tab.type("Control+s");
  await tab.press("Name of a new save");
  await tab.page.keyboard.type(name);
  await tab.press("Save");
}

test("a reload keeps the state, even straight after a key and with a database that is too slow", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(() => (IDBDatabase.prototype.transaction = () => ({ objectStore: () => ({ put() {}, delete() {} }) })));
  await tab.type("1", "2", "Enter", "3");
  await tab.shows("3.");
  await tab.reload();
  assert.match(await eventually(() => "the autosave", () => tab.stored("autosave.json")), /"format": ?"mk61-state"/);
  await tab.type("+");
  await tab.shows("15.");
});

test("what version 1 kept in localStorage moves to the database, and another site's data stays", async (t) => {
  const records = JSON.parse(readFileSync(join(ROOT, "tests/fixtures/storage-1.json")));
  const profile = await using.profile(t);
  const earlier = await profile.newPage();
  await earlier.goto(`${using.site.url}icon.svg`);
  await earlier.evaluate((records) => Object.assign(localStorage, records, { theirs: "1" }), records);
  const tab = await Tab.open(profile, using.site.url);
  const left = () => tab.page.evaluate(() => Object.keys(localStorage).join());
  await eventually(left, async () => (await left()) === "theirs");
  assert.equal(await tab.stored("saves/Pig.json"), records["/mk61/saves/Pig.json"]);
  await tab.reload();
  await tab.find("Cartridges");
  await tab.type("Control+s");
  await tab.press("Restore: Pig");
  await tab.find(/^Opened.*Pig/);
});

for (const [kind, script] of [["with locks", ""], ["without locks", "delete Navigator.prototype.locks"]]) {
  test(`two tabs each keep their own work, ${kind}`, async (t) => {
    const profile = await using.profile(t);
    await profile.addInitScript(script);
    const tabs = [await Tab.open(profile, using.site.url), await Tab.open(profile, using.site.url)];
    for (const [number, tab] of tabs.entries()) {
      await tab.type(`${number + 7}`);
      await tab.shows(`${number + 7}.`);
    }
    for (const [number, tab] of tabs.entries()) {
      await tab.reload();
      await tab.shows(`${number + 7}.`);
    }
    await tabs[0].page.close();
    await tabs[1].reload();
    await tabs[1].shows("8.");
  });
}

test("a save made in one tab is there in another, and far more fits than localStorage holds", async (t) => {
  const profile = await using.profile(t);
  const [first, second] = [await Tab.open(profile, using.site.url), await Tab.open(profile, using.site.url)];
  await saveAs(second, "shared");
  await eventually(() => "the save", () => second.stored("saves/shared.json"));
  await first.type("Control+s");
  await first.find("Restore: shared");
  await second.page.evaluate(async () => {
    const { writeStored } = await import(document.querySelector("script[type=module]").src.replace("page.js", "storage.js"));
    writeStored("/mk61/large", `1 1 2 text\n${"x".repeat(20 << 20)}`);
  });
  const size = () => first.stored("large").then((record) => record?.length);
  assert.ok((await eventually(() => "the large file", size)) > 20 << 20);
});

test("full storage is reported, and saving goes on once there is room", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await tab.type("5");
  await tab.find(/storage is full/);
  await tab.press("OK", "Key 6");
  await tab.shows("56.");
  await tab.page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await eventually(() => "a later autosave", () => tab.stored("autosave.json"));
  await tab.reload();
  await tab.shows("56.");
});

test("refused storage is reported, and the calculator works", async (t) => {
  const tab = await visitWith(t, () => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get });
  });
  await tab.type("5");
  await tab.find(/does not let this site store/);
  await tab.press("OK", "Key 6");
  await eventually(() => "a 6", async () => /6\.$/.test(await tab.display()));
});

for (const granted of [false, true]) {
  test(`persistent storage is asked for once there is work, and is ${granted ? "granted" : "refused aloud"}`, async (t) => {
    const tab = await visitWith(t, `StorageManager.prototype.persist = async () => (window.asked = true) && ${granted}`);
    assert.ok(!(await tab.page.evaluate(() => window.asked)));
    await tab.type("5");
    await eventually(() => "the question", () => tab.page.evaluate(() => window.asked));
    await tab.type("Control+s");
    await tab.find("Name of a new save");
    assert.equal(Boolean(await tab.peek(/has not promised/)), !granted);
    if (!granted) await tab.photograph("not-persistent");
  });
}

test("a backup moves everything to another browser", async (t) => {
  const old = await visit(t);
  await old.type("4", "2");
  await old.shows("42.");
  await saveAs(old, "answer");
  const downloading = old.page.waitForEvent("download");
  await old.press("File", "Back up everything…", "Download");
  const backup = readFileSync(await (await downloading).path());

  const tab = await visit(t);
  await tab.pick(["File", "Restore a backup…"], { "mk61-backup.zip": backup });
  await tab.shows("42.");
  await tab.reload();
  await tab.type("Control+s");
  await tab.find("Restore: answer");
});
