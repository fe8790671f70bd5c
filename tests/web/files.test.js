// Files, storage and links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as runner from "node:test";

import { DESKTOP, Tab, eventually, useSite } from "./site.js";

const { test } = runner;
const using = useSite(runner);
const { visit } = using;

const WITH_CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };

async function copiedLink(tab) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.press("File", "Copy a link to this program");
  return eventually(() => "a link", () => tab.page.evaluate(() => navigator.clipboard.readText()));
}

async function type(tab, ...keys) {
  for (const key of keys) await tab.page.keyboard.press(key);
}

test("a file opens from the picker, after a bad one, and its export downloads", async (t) => {
  const tab = await visit(t);
  await tab.openFiles({ "bad.txt": "00 Fx^2\n01 Fnonsense\n02 С/П" });
  await tab.find(/bad\.txt:2/);
  await tab.pick(["OK", "Choose a file…"], { "квадрат.txt": "Fx^2 С/П" });
  await tab.find(/квадрат/);
  await tab.press("Key 9", "Key С/П");
  await tab.shows("81.");

  const downloading = tab.page.waitForEvent("download");
  await tab.press("File", /^Export…/);
  await tab.find("Download");
  await tab.photograph("export");
  await tab.press("Download");
  const download = await downloading;
  assert.match(download.suggestedFilename(), /\.mk61$/);
  assert.match(readFileSync(await download.path(), "utf8"), /01\W+С\/П/);
});

test("a dropped Python program is compiled and run", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["total = 0\nfor n in range(11):\n    total += n * n\nprint(total)\n"], "squares.py"));
    document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  });
  await tab.shows("385.");
});

test("a reload keeps the state, even straight after a key", async (t) => {
  const tab = await visit(t);
  await type(tab, "1", "2", "Enter", "3");
  await tab.shows("3.");
  await tab.reload();
  assert.match(await tab.stored("autosave.json"), /"format": ?"mk61-state"/);
  await type(tab, "+");
  await tab.shows("15.");
});

for (const [kind, script] of [["with locks", ""], ["without locks", "delete Navigator.prototype.locks"]]) {
  test(`two tabs each keep their own work, ${kind}`, async (t) => {
    const profile = await using.profile(t);
    await profile.addInitScript(script);
    const tabs = [await Tab.open(profile, using.site.url), await Tab.open(profile, using.site.url)];
    for (const [number, tab] of tabs.entries()) {
      await type(tab, `${number + 7}`);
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

test("full storage is reported, and saving goes on once there is room", async (t) => {
  const tab = await visit(t);
  const fill = () => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {}
    }
  };
  // Any earlier, and the message about the first autosave could cover the menu.
  await tab.openFiles({ "long.txt": `; ${"words ".repeat(500)}\n5 С/П` }, () => tab.page.evaluate(fill));
  await tab.find(/storage is full/);
  await tab.page.evaluate(() => localStorage.clear());
  await eventually(() => "a later autosave", () => tab.stored("autosave.json"));
});

test("refused storage is reported, and the calculator works", async (t) => {
  const profile = await using.profile(t);
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const tab = await Tab.open(profile, using.site.url);
  await type(tab, "5");
  await tab.find(/does not let this site store/);
  await tab.press("OK", "Key 6");
  await eventually(() => "a 6", async () => /6\.$/.test(await tab.display()));
});

test("a link names a bundled program, and a reload does not start it again", async (t) => {
  const tab = await visit(t, WITH_CLIPBOARD, "#pacman");
  await tab.find("Lives");
  assert.equal(tab.page.url(), using.site.url);
  assert.match(await tab.page.title(), /^Pac-Man/);
  assert.equal(await copiedLink(tab), `${using.site.url}#pacman`);
});

test("a copied link carries a program, and asks before it replaces work", async (t) => {
  const author = await visit(t, WITH_CLIPBOARD);
  await author.openFiles({ "cube.json": '{"version": 1, "title": "Cube"}', "cube.mk61": "В↑ Fx^2 × С/П" });
  await author.find(/Cube/);
  const link = await copiedLink(author);

  const friend = await visit(t);
  await type(friend, "4", "2");
  await friend.shows("42.");
  await friend.page.goto(link);
  await friend.find("Open “Cube”?");
  await friend.photograph("link");
  await friend.press("Keep my work");
  await friend.shows("42.");
  await friend.page.goto(link.slice(0, -9));
  await friend.find(/cut short/);
  await friend.press("OK");
  await friend.page.goto(link);
  await friend.press("Open the link", "Key 3", "Key С/П");
  await friend.shows("27.");
});
