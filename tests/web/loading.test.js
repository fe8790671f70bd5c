// Loading, working offline and updating.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import * as runner from "node:test";

import { COUNT_MODULES, ROM, ROOT, Tab, eventually, launchChromium, serve, useSite } from "./site.js";

const { test } = runner;
const using = useSite(runner);

test("the ROM is no part of the site", () => {
  const start = readFileSync(ROM).subarray(0, 256);
  for (const name of readdirSync(join(ROOT, "dist"), { recursive: true })) {
    const path = join(ROOT, "dist", name);
    assert.ok(statSync(path).isDirectory() || !readFileSync(path).includes(start), name);
  }
});

test("the progress bar shows, and ends full", async (t) => {
  const page = await (await using.profile(t)).newPage();
  const held = new Promise((hold) => page.route("**/*.wasm", hold));
  await page.goto(using.site.url);
  const request = await held;
  assert.ok(await page.isVisible("progress"));
  await request.continue();
  await page.waitForSelector("body[data-state=running]", { timeout: 90_000 });
  assert.equal(await page.$eval("progress", (bar) => bar.position), 1);
});

test("a browser without WebGL is told so, in its language", async (t) => {
  const browser = await launchChromium(["--disable-3d-apis"]);
  t.after(() => browser.close());
  const page = await browser.newPage({ locale: "ru-RU" });
  await page.goto(using.site.url);
  await page.getByText("Калькулятор рисуется через WebGL").waitFor();
  assert.ok(!(await page.getByText("drawn with WebGL").isVisible()));
});

test("a new version replaces the cached one, and works with the server gone", async (t) => {
  const site = await serve();
  t.after(site.close);
  const tab = await Tab.open(await using.profile(t), site.url);
  const caches = () => tab.page.evaluate(async () => (await navigator.serviceWorker.ready) && caches.keys());
  const [first] = await caches();
  const devtools = await tab.page.context().newCDPSession(tab.page);
  assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);

  site.rewrite = (name, text) => text.replace('PREFIX + "', 'PREFIX + "next ').replace("<body", "<body id=next");
  await tab.reload();
  await eventually(caches, async () => (await caches()).every((name) => name !== first));
  site.close();
  await tab.reload();
  assert.equal(await tab.page.getAttribute("body", "id"), "next");
  await tab.press("Key 7");
  await tab.shows("7.");
});

for (const [kind, crash] of [
  ["an exception", () => void setTimeout(() => null.length)],
  ["a broken promise", () => void Promise.reject(new RangeError("too deep"))],
]) {
  test(`${kind} in the page is owned up to`, async (t) => {
    const tab = await using.visit(t);
    tab.page.removeAllListeners("pageerror");
    await tab.page.evaluate(crash);
    await tab.page.getByText("a fault of its own").waitFor();
    assert.match((await tab.state()).cause, /Error/);
  });
}

test("a browser too old to read the scripts is told which will do", async (t) => {
  const site = await serve();
  t.after(site.close);
  site.rewrite = (name, text) => (name.endsWith("host.js") ? `${text} @@` : text);
  const page = await (await using.profile(t)).newPage();
  await page.goto(site.url);
  await page.getByText("at least Chrome").waitFor();
});

test("the ROM downloads without URL.canParse, and the chips' microcode is compiled", async (t) => {
  const profile = await using.profile(t);
  await profile.addInitScript(COUNT_MODULES + "; delete URL.canParse");
  const tab = await Tab.open(profile, using.site.url);
  await tab.installRom();
  await tab.press("Turbo");
  await tab.page.goto(`${using.site.url}#queens`);
  await eventually(() => "three modules", () => tab.page.evaluate(() => window.modules === 3));
  await tab.find(/^Solution 1:/);
});
