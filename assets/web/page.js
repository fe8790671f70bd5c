// Loads the program, starts it on the canvas and tells it when the tab goes away.

import { canvas, claimTabNumber, showMessage } from "./host.js";
import init, { controls, save, start, wake } from "./mk61.js";
import { leaveChangesBehind, openStorage } from "./storage.js";

const progress = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/** The window's shortcuts that a browser would otherwise act on too. */
const OUR_KEYS = /^(F[1-69]|(Shift\+)?F1[01]|Ctrl\+(Digit[1-6]|Key[EM]|Enter))$/;

/** @returns {boolean} */
function hasWebGl() {
  const probe = document.createElement("canvas");
  return Boolean(probe.getContext("webgl2") ?? probe.getContext("webgl"));
}

/** @returns {Promise<Response>} The program, which moves the progress bar as it is read. */
async function download() {
  const response = await fetch(new URL("mk61_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`${response.url}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  // Not every server knows the type, and a browser compiles while downloading only if it is right.
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

/** @returns {boolean} */
function isRunning() {
  return document.body.dataset.state === "running";
}

/** @returns {boolean} Whether all the work will outlive the page. After a crash, that is what was saved before it. */
function keepWork() {
  const isSaved = !isRunning() || save();
  return leaveChangesBehind() && isSaved;
}

/** @returns {void} */
function listen() {
  // A phone may end a hidden tab without another word.
  document.addEventListener("visibilitychange", () => document.hidden && keepWork());
  addEventListener("pagehide", keepWork);
  addEventListener("beforeunload", (event) => keepWork() || event.preventDefault());
  const keepFromBrowser = (/** @type {KeyboardEvent} */ event) => {
    const held = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + (event.shiftKey ? "Shift+" : "");
    if (isRunning() && !event.altKey && OUR_KEYS.test(held + event.code)) event.preventDefault();
  };
  addEventListener("keydown", keepFromBrowser, { capture: true });
  canvas().addEventListener("webglcontextlost", () => {
    // Phones take the graphics away from a tab in the background. Once the state is saved, a reload loses nothing.
    if (isRunning() && keepWork()) location.reload();
    else if (isRunning()) showMessage("crashed", "WebGL: context lost");
  });
}

/** @returns {Promise<void>} */
async function main() {
  if (!hasWebGl()) return showMessage("no-webgl");
  // The page that had this tab's number has written its last by the time that it gives it up.
  const storage = claimTabNumber().then(() => openStorage(() => isRunning() && wake()));
  await Promise.all([init({ module_or_path: download() }), storage]);
  start();
  listen();
  // For scripts and tests, since a canvas has no elements to look for.
  Object.assign(window, { mk61: { controls: () => JSON.parse(controls()) } });
  // Plain HTTP and some private modes have no service workers. The page then works, but only online.
  navigator.serviceWorker?.register("service-worker.js").catch(() => {});
}

// `index.html` reports whatever is thrown.
main();
