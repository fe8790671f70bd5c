// The two large games on a phone, and Python in the workbench.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as runner from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { DESKTOP, PHONE, ROOT, eventually, useSite } from "./site.js";

const { test } = runner;
const { visit } = useSite(runner);

test("Pac-Man starts from the library, and a swipe steers it", async (t) => {
  const tab = await visit(t, PHONE);
  await tab.press("Library");
  await tab.find("Start Pac-Man");
  await tab.photograph("phone-library");
  await tab.press("Start Pac-Man");
  await tab.find(/^Ready! Swipe/);
  const board = await tab.centre("Board");
  // Left alone, it runs into a wall with fewer points than this. Only turning brings more.
  await eventually(
    async () => `a score that needs steering, and not ${await tab.gauge("Score")}`,
    async () => {
      for (const [across, down] of [[0, 70], [-70, 0]]) {
        await tab.swipe(board, across, down);
        await tab.frames(6);
      }
      return (await tab.gauge("Score")) > 80;
    },
  );
  await tab.photograph("phone-pacman");
  await tab.pressAt(board);
  await tab.find("Carry on");
});

/** Start is at the end of a form that is longer than the screen. */
async function dealAgain(tab) {
  await tab.press("New game…");
  const { x, y } = await tab.centre("Seat 3");
  await tab.page.mouse.move(x, y);
  await tab.page.mouse.wheel(0, 2000);
  await sleep(1000);
  await tab.press("Start");
  await sleep(700);
}

test("Scrabble is played by tapping, and a reload keeps the game", async (t) => {
  const tab = await visit(t, PHONE, "#scrabble");
  const words = readFileSync(join(ROOT, "programs/scrabble/words.txt"), "utf8").toUpperCase().match(/^[A-Z]{2,3}$/gm);
  const rack = async () => (await tab.controls()).filter((it) => /^Tile [A-Z]/.test(it.name));
  let word;
  await eventually(
    () => "a rack that holds a word",
    async () => {
      const prompt = await tab.find(/pick a square|is next/);
      const letters = (await rack()).map((it) => it.name[5]);
      const isHeld = (word) => new Set(word).size === word.length && [...word].every((it) => letters.includes(it));
      // The first word goes through the middle, so the person must begin.
      word = /pick a square/.test(prompt.name) && words.find(isHeld);
      if (!word) await dealAgain(tab);
      return word;
    },
  );
  const places = [];
  for (const name of ["Board", ...[...word].map((letter) => new RegExp(`^Tile ${letter}`))]) places.push(await tab.centre(name));
  await sleep(700);
  for (const place of places) await tab.pressAt(place);
  await tab.photograph("phone-scrabble");
  await tab.answer("Play", "Accept", "Let it move");
  await eventually(() => "both players to score", async () => (await tab.gauge("Player 2")) > 0);
  const score = await tab.gauge("Player 1");
  assert.ok(score >= 4, `${word} scored ${score}`);
  await tab.find(/pick a square/);
  await tab.reload();
  assert.equal(await tab.gauge("Player 1"), score);
});

test("Python is typed in the editor, compiled, and stopped at a line", async (t) => {
  const tab = await visit(t, DESKTOP);
  await tab.press("Turbo", "Registers", "Program", "Editor", "More", "New Python program", "Listing");
  await tab.page.keyboard.type("total = 0\nfor n in range(5):\ntotal += n * n\n");
  await tab.page.keyboard.press("Backspace");
  await tab.page.keyboard.type("print(total)");
  await tab.find(/of 105 steps/);
  await tab.press("Load");
  await tab.shows("30.");
  await tab.press("Breakpoint at 4", "Key В/О", "Key С/П");
  await tab.find(/^Breakpoint before line 4/);
  await tab.press("Variables");
  await tab.find("total = 30");
  await tab.photograph("python");
});
