// The chips in the page, beside the native reference engine. Usage: node tests/web/speed.js [MK61]

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateRawSync } from "node:zlib";

import { DESKTOP, PHONE, ROM, ROOT, Tab, launchChromium, serve } from "./site.js";

const MK61 = process.argv[2] ?? join(ROOT, "target/release/mk61");
const SECONDS_A_CYCLE = 0.00168;
const ROUNDS = 2;
/** Programs that never stop. */
const PROGRAMS = {
  functions: readFileSync(join(ROOT, "benches/functions.mk61"), "utf8").replace(/С\/П\s*$/, "БП 00"),
  arithmetic: "ИП1 1 + П1 ИП1 × 7 ÷ К[x] П2 ИП1 ИП2 - Fx<0 00 БП 00",
};

/** Nanoseconds of processor time a cycle. */
function reference(listing) {
  const folder = mkdtempSync(join(tmpdir(), "mk61-"));
  writeFileSync(join(folder, "loop.mk61"), listing);
  const options = ["--engine", "reference", "--rom", ROM, "--keys", "С/П", "--limit", "1000", "--json"];
  const timed = ["-c", 'TIMEFORMAT=%U; time "$@" 2>/dev/null', "-", MK61, "run", join(folder, "loop.mk61")];
  const { stdout, stderr } = spawnSync("bash", [...timed, ...options], { env: { ...process.env, LC_NUMERIC: "C" } });
  rmSync(folder, { recursive: true });
  return (Number(String(stderr)) * 1e9) / JSON.parse(stdout).cycles;
}

/** Nanoseconds a cycle, of the page's thread and of the wall clock, and the longest wait for the page in ms. */
async function inPage(tab) {
  const devtools = await tab.page.context().newCDPSession(tab.page);
  await devtools.send("Performance.enable");
  const read = async () => {
    const cycles = (await tab.calculatorSeconds()) / SECONDS_A_CYCLE;
    const { metrics } = await devtools.send("Performance.getMetrics");
    return { cycles, thread: metrics.find(({ name }) => name === "ThreadTime").value, wall: performance.now() / 1e3 };
  };
  await tab.press("Key С/П");
  await sleep(2000);
  const start = await read();
  const longestWait = await tab.page.evaluate(async () => {
    let longest = 0;
    for (const end = performance.now() + 8000; performance.now() < end; ) {
      const asked = performance.now();
      await new Promise((resolve) => setTimeout(resolve, 10));
      longest = Math.max(longest, performance.now() - asked - 10);
    }
    return longest;
  });
  const end = await read();
  await tab.press("Key С/П");
  const each = (clock) => ((end[clock] - start[clock]) * 1e9) / (end.cycles - start.cycles);
  return { thread: each("thread"), wall: each("wall"), longestWait };
}

/** Pac-Man's moves a second on the chips, which it counts in its autosave. */
async function pacMansPace(tab) {
  const moves = async () => {
    const time = await tab.page.evaluate(() => dispatchEvent(new Event("pagehide")) && performance.now());
    const [header, contents] = (await tab.stored("autosave.json")).split(/\n(.*)/s);
    const json = header.endsWith("deflate") ? inflateRawSync(Buffer.from(contents, "base64")) : contents;
    return [JSON.parse(json).program.stops.at(-1).number, time / 1e3];
  };
  await tab.find(/^Ready! Swipe/);
  await tab.swipe(await tab.centre("Board"), -70, 0);
  // This also lets the chips warm up.
  await sleep(2500);
  const [first, began] = await moves();
  await sleep(4000);
  const [last, ended] = await moves();
  return (last - first) / (ended - began);
}

const [site, browser] = [await serve(), await launchChromium()];
console.log(`Chromium ${browser.version()}`);
for (const [name, listing] of Object.entries(PROGRAMS)) {
  const profile = await browser.newContext({ locale: "en-GB", ...DESKTOP });
  const tab = await Tab.open(profile, `${site.url}#listing=${encodeURIComponent(listing)}`);
  await tab.installRom();
  await tab.press("Turbo");
  for (let round = 0; round < ROUNDS; round++) {
    const native = reference(listing);
    const { thread, wall, longestWait } = await inPage(tab);
    const beside = (page) => `${page.toFixed(0)} ns (${(native / page).toFixed(1)} times)`;
    const figures = `reference ${native.toFixed(0)} ns, page's thread ${beside(thread)}, wall clock ${beside(wall)}`;
    console.log(`${name}: ${figures}, longest wait ${longestWait.toFixed(0)} ms`);
  }
  await profile.close();
}
const FEW_FRAMES = "window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 250)";
for (const [frames, script] of [["every frame", ""], ["four frames a second", FEW_FRAMES]]) {
  const profile = await browser.newContext({ locale: "en-GB", ...PHONE });
  const tab = await Tab.open(profile, site.url);
  await tab.installRom();
  await tab.page.goto(`${site.url}#pacman`);
  await tab.page.evaluate(`void (${script || 0})`);
  console.log(`Pac-Man on the chips, with ${frames}: ${(await pacMansPace(tab)).toFixed(1)} moves a second`);
  await profile.close();
}
await browser.close();
site.close();
