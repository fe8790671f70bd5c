// Files and links.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as runner from "node:test";
import { deflateRawSync } from "node:zlib";

import { DESKTOP, Tab, eventually, serve, useSite } from "./site.js";

const { test } = runner;
const using = useSite(runner);
const { visit } = using;

const WITH_CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };

async function copiedLink(tab) {
  await tab.page.evaluate(() => navigator.clipboard.writeText(""));
  await tab.press("File", "Copy a link to this program");
  return eventually(() => "a link", () => tab.page.evaluate(() => navigator.clipboard.readText()));
}

test("a file opens from the picker, after a bad one, and its export downloads", async (t) => {
  const tab = await visit(t);
  await tab.openFiles({ "bad.txt": "00 Fx^2\n01 Fnonsense\n02 С/П" });
  await tab.find(/Line 2: /);
  await tab.openFiles({ "квадрат.txt": "Fx^2 С/П" });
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
  await friend.type("4", "2");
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

test("with no clipboard, as over plain HTTP, the link is shown and nothing says that it was copied", async (t) => {
  const profile = await using.profile(t);
  await profile.addInitScript("delete Navigator.prototype.clipboard");
  const tab = await Tab.open(profile, `${using.site.url}#hunter`);
  await tab.press("File", "Copy a link to this program");
  assert.equal(await tab.page.getByLabel("Copy the link from here").inputValue(), `${using.site.url}#hunter`);
  await tab.photograph("link-by-hand");
  assert.ok(!(await tab.peek(/is on the clipboard/)));
  await tab.page.getByRole("button", { name: "Close" }).click();
  assert.ok(!(await tab.page.isVisible("dialog")));
});

test("the picker opens within the click", async (t) => {
  const tab = await visit(t);
  await tab.page.evaluate(() => {
    HTMLInputElement.prototype.click = () => (window.openedIn = window.event?.type ?? "the background");
  });
  await tab.press("File", /^Open…/);
  assert.equal(await eventually(() => "the picker", () => tab.page.evaluate(() => window.openedIn)), "pointerup");
});

test("a link opens a program of the collections, which then needs no server", async (t) => {
  const site = await serve();
  t.after(site.close);
  const tab = await Tab.open(await using.profile(t), `${site.url}#mkpro:action/cowboy`);
  const isOpen = () => eventually(() => "Cowboy in the title", async () => /^Cowboy/.test(await tab.page.title()));
  await isOpen();
  await tab.photograph("collections");
  site.close();
  await tab.page.goto(`${site.url}#hunter`);
  await tab.press("Open the link");
  await tab.find("Cartridges");
  await tab.page.goto(`${site.url}#mkpro:action/cowboy`);
  await tab.press("Open the link");
  await isOpen();
});

test("Python that is nested too deeply is refused, and does not overflow the browser's stack", async (t) => {
  const source = `print(${"(".repeat(3000)}1${")".repeat(3000)})`;
  const tab = await visit(t, DESKTOP, `#v1:deep.py=${deflateRawSync(source).toString("base64url")}&end`);
  await tab.find(/nested|brackets/);
  assert.equal((await tab.state()).state, "running");
});
