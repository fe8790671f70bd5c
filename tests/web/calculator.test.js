// Keys, pace and games.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as runner from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { DESKTOP, PHONE, ROOT, eventually, useSite } from "./site.js";

const { test } = runner;
const { visit } = useSite(runner);
const keys = (names) => names.split(" ").map((name) => `Key ${name}`);
const COUNTER = `#listing=${encodeURIComponent("КИП4 БП 00")}`;

test("keys work by click and from the keyboard", async (t) => {
  const tab = await visit(t);
  await tab.press(...keys("6 В↑ 7 ×"));
  await tab.shows("42.");
  for (const key of ["8", "Enter", "1", ".", "5", "NumpadMultiply"]) await tab.page.keyboard.press(key);
  await tab.shows("12.");
  await tab.photograph("desktop");
});

test("on a phone the keys fill the width, and quick or overlapping taps each count once", async (t) => {
  const tab = await visit(t, PHONE);
  const places = [];
  for (const key of keys("1 1 2 3 3 7 Сx")) places.push(await tab.centre(key));
  assert.ok(places[6].x - places[5].x > 260 && places[6].y < PHONE.viewport.height);
  for (const place of places.slice(0, 4)) await tab.pressAt(place);
  const [thumb, otherThumb] = [{ ...places[4], id: 1 }, { ...places[5], id: 2 }];
  await tab.touch("touchStart", thumb);
  await tab.touch("touchStart", thumb, otherThumb);
  await tab.touch("touchEnd");
  await tab.shows("112337.");
  await tab.photograph("phone");

  await tab.press("More", "Registers");
  await eventually(() => "the keys' page to close", async () => !(await tab.peek("Key 7")));
  await tab.shows("112337.");
  await tab.photograph("phone-registers");
});

test("the hunter's shot is read from the running display", async (t) => {
  const tab = await visit(t);
  const names = ["hunter.json", "hunter.mk61", "hunter.en.md", "hunter.ru.md"];
  const files = Object.fromEntries(names.map((name) => [name, readFileSync(join(ROOT, "programs", name), "utf8")]));
  // With this chance, the first move brings the bear into the sights.
  files["hunter.json"] = files["hunter.json"].replace('"random"', "0.3452111");
  await tab.openFiles(files);
  await tab.find("Cartridges");
  await tab.press("Turbo", ...keys("1 /−/ В↑ 2 /−/ С/П"));
  await tab.shows("55555555.");
  await tab.photograph("hunter");

  await tab.press("Turbo", ...keys("0 С/П"));
  const seen = new Map();
  await eventually(() => `the shot to end, after ${[...seen]}`, async () => {
    const display = await tab.display();
    const number = display.replace(".", "").split(" ")[0];
    if (/^\d{3,5}$/.test(number)) seen.set(number, (seen.get(number) ?? 0) + 1);
    return seen.size > 0 && display === "10.";
  });
  const [[number]] = [...seen].sort((one, other) => other[1] - one[1]);
  await tab.press("Turbo", ...keys([...number, "С/П"].join(" ")));
  await tab.find(/^A hit!/);
});

test("real time keeps true, and a tab that slept does not race", async (t) => {
  const tab = await visit(t, DESKTOP, COUNTER);
  await tab.press("Key С/П");
  await eventually(() => "the run to begin", async () => (await tab.calculatorSeconds()) > 1);
  const [start, began] = [await tab.calculatorSeconds(), Date.now()];
  await sleep(8000);
  const drift = (await tab.calculatorSeconds()) - start - (Date.now() - began) / 1000;
  assert.ok(Math.abs(drift) < 2, `${drift} s`);

  // A browser stops the scripts of a tab that stays hidden, as a debugger does.
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send("Debugger.enable");
  const [before, fellAsleep] = [await tab.calculatorSeconds(), Date.now()];
  await devtools.send("Debugger.pause");
  await sleep(6000);
  await devtools.send("Debugger.disable");
  await sleep(1000);
  const passed = (await tab.calculatorSeconds()) - before;
  assert.ok(passed < (Date.now() - fellAsleep) / 1000 - 4, `${passed} s`);
});

test("the ROM comes from a server and stays, and the chips in turbo can be stopped", async (t) => {
  const tab = await visit(t, DESKTOP, COUNTER);
  await tab.installRom();
  await tab.reload();
  await tab.find("K145 chips");
  await tab.press("Turbo", "Key С/П");
  await eventually(() => "an hour's work", async () => (await tab.calculatorSeconds()) > 3600);
  await tab.press("Key С/П", "Key П→x", "Key 4");
  await eventually(() => "a count on the display", async () => Number.parseFloat(await tab.display()) > 1000);
});
