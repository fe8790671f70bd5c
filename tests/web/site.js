// Serves dist/ on loopback and works it in headless Chromium, as a user would.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const ROM = resolve(ROOT, process.env.MK61_ROM || "../shared/rom/mk61.rom");
const COLLECTIONS = resolve(ROOT, process.env.MK61_COLLECTIONS || "../shared/collections");
export const DESKTOP = { viewport: { width: 1100, height: 760 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** A script that counts the modules that the page compiles from now on, in `window.modules`. */
export const COUNT_MODULES = `{
  const instantiate = window.WebAssembly.instantiate;
  window.modules = 0;
  window.WebAssembly.instantiate = (...given) => instantiate(...given).then((made) => (window.modules++, made));
}`;

const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png" };
const PATIENCE_MS = 90_000;

export function launchChromium(flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  // Even a headless Chromium looks for WebGL on the X server that this names, and has none if that is gone.
  const env = { ...process.env, DISPLAY: undefined };
  return chromium.launch({ env, executablePath: process.env.CHROMIUM || candidates.find(existsSync), args: flags });
}

/** The site in a folder, with the ROM and the collections beside it. `rewrite(name, text)` may change any text file on the way. */
export async function serve() {
  const site = { rewrite: (name, text) => text };
  const server = createServer((request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.slice(FOLDER.length) || "index.html";
    const collected = path.match(/^\/collections\/(.*)/)?.[1];
    const file = collected ? join(COLLECTIONS, collected) : path === "/roms/mk61.rom" ? ROM : join(ROOT, "dist", name);
    if (!existsSync(file)) return response.writeHead(404).end();
    let body = readFileSync(file);
    if (/\.(html|js)$/.test(name)) {
      const ownRom = String(body).replace(/(name="MK61_ROM_URL" content=")[^"]*/, "$1/roms/mk61.rom?raw=true");
      const ownCollections = ownRom.replace(/(name="MK61_COLLECTIONS_URL" content=")[^"]*/, "$1/collections");
      body = site.rewrite(name, ownCollections);
    }
    response.writeHead(200, { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  site.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  site.close = () => server.close().closeAllConnections();
  return site;
}

/** Asks until the answer is truthy, and gives it. */
export async function eventually(what, ask) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(40)) {
    const answer = await ask();
    if (answer) return answer;
  }
  assert.fail(`never happened: ${await what()}`);
}

export class Tab {
  static async open(context, url) {
    const tab = new Tab();
    tab.page = await context.newPage();
    tab.page.setDefaultTimeout(PATIENCE_MS);
    tab.page.on("pageerror", (error) => console.error(error));
    await tab.page.goto(url);
    await tab.ready();
    tab.isTouched = await tab.page.evaluate(() => navigator.maxTouchPoints > 0);
    return tab;
  }

  /** What `index.html` shows, and why. */
  state() {
    return this.page.evaluate(() => ({ state: document.body?.dataset.state, cause: document.getElementById("cause")?.textContent }));
  }

  async ready() {
    await eventually(() => "the end of loading", async () => !["loading", undefined, null].includes((await this.state()).state));
    const { state, cause } = await this.state();
    assert.equal(state, "running", cause);
    await this.find(/./);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async controls() {
    const controls = await this.page.evaluate(() => window.mk61.controls());
    return controls.map((control) => ({ ...control, name: control.name ?? control.value ?? "" }));
  }

  /** The newest control whose name is this text or matches this pattern, if there is one now. */
  async peek(name) {
    return (await this.controls()).findLast((it) => (name.test ? name.test(it.name) : it.name === name));
  }

  find(name) {
    const shown = async () => `${name} among ${(await this.controls()).map((it) => it.name).filter(Boolean).join(" | ")}`;
    return eventually(shown, () => this.peek(name));
  }

  async centre(name) {
    // A menu or a dialog finds its place in its first frames.
    await this.find(name);
    await this.frames(3);
    const [x, y, width, height] = (await this.find(name)).place;
    return { x: x + width / 2, y: y + height / 2 };
  }

  async frames(count) {
    for (let frame = 0; frame < count; frame++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async press(...names) {
    for (const name of names) await this.pressAt(await this.centre(name));
  }

  /** A game takes a tap that follows a new control at once for a slip. */
  async answer(...names) {
    for (const name of names) {
      await this.find(name);
      await sleep(700);
      await this.press(name);
    }
  }

  pressAt({ x, y }) {
    return this.isTouched ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  /** Sends a touch event with these fingers down. */
  async touch(type, ...touchPoints) {
    this.devtools ??= await this.page.context().newCDPSession(this.page);
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** A quick stroke of one finger. */
  async swipe({ x, y }, across, down) {
    await this.touch("touchStart", { x, y });
    for (const part of [0.3, 0.7, 1]) await this.touch("touchMove", { x: x + across * part, y: y + down * part });
    await this.touch("touchEnd");
  }

  /** The number above this caption in the Game panel. */
  async gauge(caption) {
    await this.find(caption);
    const controls = await this.controls();
    const isOver = ([left, top, across], [x, y, width]) => Math.abs(left + across / 2 - x - width / 2) < 3 && y - top > 5 && y - top < 25;
    const captions = controls.filter((it) => it.name === caption);
    return Number(controls.find((it) => /^-?\d+$/.test(it.name) && captions.some(({ place }) => isOver(it.place, place)))?.name);
  }

  async display() {
    return (await this.find(/^(Display|Индикатор)$/)).value?.trim();
  }

  /** The calculator's own time, from the status bar. */
  async calculatorSeconds() {
    const { name } = await this.find(/^\d+:\d\d:\d\d$/);
    return name.split(":").reduce((seconds, part) => seconds * 60 + Number(part), 0);
  }

  shows(digits) {
    return eventually(
      async () => `${digits} on the display, which has ${await this.display()}`,
      async () => (await this.display()) === digits,
    );
  }

  /** Presses through to a file picker, and picks files given as names and contents. */
  async pick(names, files, whileItIsOpen = () => {}) {
    const picker = this.page.waitForEvent("filechooser");
    await this.press(...names);
    const described = Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
    const chooser = await picker;
    await whileItIsOpen();
    await chooser.setFiles(described);
  }

  openFiles(files, whileItIsOpen) {
    return this.pick(["File", /^Open…/], files, whileItIsOpen);
  }

  async installRom() {
    await this.press("Get the ROM…", "Download");
    await eventually(() => "the ROM in storage", () => this.stored("mk61.rom"));
  }

  /** The record that has reached the database. */
  stored(name) {
    const read = (key) =>
      new Promise((resolve) => {
        indexedDB.open("mk61").onsuccess = ({ target: { result: database } }) => {
          database.transaction("files").objectStore("files").get(key).onsuccess = (event) => resolve(event.target.result);
          database.close();
        };
      });
    return this.page.evaluate(read, `/mk61/${name}`);
  }

  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Leaves a picture in target/screenshots, to be looked at. */
  async photograph(name) {
    mkdirSync(join(ROOT, "target/screenshots"), { recursive: true });
    await this.frames(3);
    await this.page.screenshot({ path: join(ROOT, `target/screenshots/${name}.png`) });
  }
}

/** Gives `visit(t, screen, fragment)`, which opens the site in a fresh profile that lasts for the test `t`. */
export function useSite({ before, after }) {
  const using = {};
  before(async () => Object.assign(using, { site: await serve(), browser: await launchChromium() }));
  after(async () => {
    await using.browser.close();
    using.site.close();
  });
  using.profile = async (t, screen = DESKTOP) => {
    const context = await using.browser.newContext({ locale: "en-GB", colorScheme: "dark", ...screen });
    t.after(() => context.close());
    return context;
  };
  using.visit = async (t, screen = DESKTOP, fragment = "") => Tab.open(await using.profile(t, screen), using.site.url + fragment);
  return using;
}
