// The chips in the page, beside the native reference engine. Usage: node tests/web/speed.js [MK61]

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { DESKTOP, ROM, ROOT, Tab, launchChromium, serve } from "./site.js";

const MK61 = process.argv[2] ?? join(ROOT, "target/release/mk61");
const SECONDS_A_CYCLE = 0.00168;
const ROUNDS = 3;
/** Programs that never stop. */
const PROGRAMS = {
  functions: readFileSync(join(ROOT, "benches/functions.mk61"), "utf8").replace(/С\/П\s*$/, "БП 00"),
  arithmetic: "ИП1 1 + П1 ИП1 × 7 ÷ К[x] П2 ИП1 ИП2 - Fx<0 00 БП 00",
};

/** Nanoseconds a cycle. */
function reference(listing) {
  const folder = mkdtempSync(join(tmpdir(), "mk61-"));
  writeFileSync(join(folder, "loop.mk61"), listing);
  const options = ["--engine", "reference", "--rom", ROM, "--keys", "С/П", "--limit", "2000", "--json"];
  const began = performance.now();
  const { stdout } = spawnSync(MK61, ["run", join(folder, "loop.mk61"), ...options]);
  const milliseconds = performance.now() - began;
  rmSync(folder, { recursive: true });
  return (milliseconds * 1e6) / JSON.parse(stdout).cycles;
}

/** Nanoseconds a cycle by the wall clock, while the window is drawn, and the longest wait for the page in ms. */
async function inPage(tab) {
  await tab.press("Key С/П");
  await sleep(2000);
  const [start, began] = [await tab.calculatorSeconds(), performance.now()];
  const longestWait = await tab.page.evaluate(async () => {
    let longest = 0;
    for (const end = performance.now() + 5000; performance.now() < end; ) {
      const asked = performance.now();
      await new Promise((resolve) => setTimeout(resolve, 10));
      longest = Math.max(longest, performance.now() - asked - 10);
    }
    return longest;
  });
  const cycles = ((await tab.calculatorSeconds()) - start) / SECONDS_A_CYCLE;
  const nanoseconds = ((performance.now() - began) * 1e6) / cycles;
  await tab.press("Key С/П");
  return [nanoseconds, longestWait];
}

const [site, browser] = [await serve(), await launchChromium()];
console.log(`Chromium ${browser.version()}`);
for (const [name, listing] of Object.entries(PROGRAMS)) {
  const profile = await browser.newContext({ locale: "en-GB", ...DESKTOP });
  const tab = await Tab.open(profile, `${site.url}#listing=${encodeURIComponent(listing)}`);
  await tab.installRom();
  await tab.press("Turbo");
  for (let round = 0; round < ROUNDS; round++) {
    const [native, [page, wait]] = [reference(listing), await inPage(tab)];
    const figures = `reference ${native.toFixed(0)} ns, page ${page.toFixed(0)} ns a cycle`;
    console.log(`${name}: ${figures}: ${(native / page).toFixed(1)} times; longest wait ${wait.toFixed(0)} ms`);
  }
  await profile.close();
}
await browser.close();
site.close();
