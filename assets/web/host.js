// What the page does for the program. `src/platform/web/page.rs` imports these functions.

/** How long a tab waits for the number that it had before a reload, which the old page may still be giving up. */
const HANDOVER_MS = 4000;
/** Where there are no locks, how long the other tabs have to answer. */
const ANSWER_MS = 400;
const REMEMBERED = "mk61-tab";

let tab = 1;

/** @returns {number} This tab's number, from 1. */
export function tabNumber() {
  return tab;
}

/**
 * Takes the number that this tab had before, or else the lowest that no open tab has, and holds it until it closes.
 * @returns {Promise<void>}
 */
export async function claimTabNumber() {
  // A page served over plain HTTP has no locks.
  const tryNumber = navigator.locks ? tryLock : tryChannel;
  try {
    const former = Number(sessionStorage.getItem(REMEMBERED));
    if (former >= 1 && (await tryNumber(`mk61-tab-${former}`, true))) tab = former;
    else while (!(await tryNumber(`mk61-tab-${tab}`, false))) tab += 1;
    sessionStorage.setItem(REMEMBERED, String(tab));
  } catch {
    // Storage is refused, and the locks with it. The first save reports that.
  }
}

/**
 * @param {string} name
 * @param {boolean} mayWait
 * @returns {Promise<boolean>} Whether the lock was free.
 */
function tryLock(name, mayWait) {
  return new Promise((resolve, reject) => {
    const options = mayWait ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true };
    const holdForEver = () => new Promise(() => resolve(true));
    navigator.locks
      .request(name, options, (lock) => (lock ? holdForEver() : resolve(false)))
      .catch((error) => (error.name === "SecurityError" ? reject(error) : resolve(false)));
  });
}

/**
 * Asks whether another tab has this name, and if none answers, answers for it from now on.
 * @param {string} name
 * @returns {Promise<boolean>} Whether the name was free.
 */
function tryChannel(name) {
  return new Promise((resolve) => {
    const channel = new BroadcastChannel(name);
    const lot = Math.random();
    let mine = false;
    const claim = setTimeout(() => resolve((mine = true)), ANSWER_MS);
    channel.onmessage = ({ data: otherLot }) => {
      if (mine || otherLot > lot) {
        channel.postMessage(mine ? -1 : lot);
      } else {
        clearTimeout(claim);
        channel.close();
        resolve(false);
      }
    };
    channel.postMessage(lot);
  });
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @returns {void}
 */
export function saveAsDownload(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @returns {Promise<File[]>} The files that the user picks, which are none after Cancel. */
export function pickFiles() {
  return new Promise((resolve) => {
    const input = /** @type {HTMLInputElement} */ (document.getElementById("picker"));
    input.value = "";
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/**
 * @param {File} file
 * @param {number} mostBytes The rest is left unread.
 * @returns {Promise<Uint8Array>}
 */
export async function readFile(file, mostBytes) {
  return new Uint8Array(await file.slice(0, mostBytes).arrayBuffer());
}

/**
 * Throws an error named `BadAddress`, `Status`, `TimeoutError`, `TooLarge` or `CutShort`, or the browser's own.
 * @param {string} url
 * @param {number} milliseconds
 * @param {number} mostBytes
 * @returns {Promise<Uint8Array>}
 */
export async function fetchBytes(url, milliseconds, mostBytes) {
  /** @type {(name: string, message?: string) => Error} */
  const failure = (name, message) => Object.assign(new Error(message), { name });
  if (!isWebAddress(url)) throw failure("BadAddress");
  const signal = AbortSignal.timeout(milliseconds);
  const response = await fetch(url, { signal, credentials: "omit" });
  if (!response.ok) throw failure("Status", String(response.status));
  const reader = (response.body ?? new Blob().stream()).getReader();
  const parts = [];
  for (let size = 0; size <= mostBytes; ) {
    const { value } = await reader.read().catch(() => Promise.reject(signal.reason ?? failure("CutShort")));
    if (!value) return new Uint8Array(await new Blob(parts).arrayBuffer());
    parts.push(value);
    size += value.length;
  }
  await reader.cancel();
  throw failure("TooLarge");
}

/**
 * @param {string} url
 * @returns {boolean}
 */
function isWebAddress(url) {
  try {
    return /^https?:$/.test(new URL(url, location.href).protocol);
  } catch {
    return false;
  }
}

/** @type {(() => void)[]} */
const dueNow = [];
const nextTurn = new MessageChannel();
nextTurn.port1.onmessage = () => dueNow.shift()?.();

/**
 * @param {() => void} callback
 * @param {number} milliseconds
 * @returns {void}
 */
export function callLater(callback, milliseconds) {
  if (milliseconds > 0) {
    setTimeout(callback, milliseconds);
  } else {
    // A timeout of zero would wait 4 ms, which is a third of turbo's time.
    dueNow.push(callback);
    nextTurn.port2.postMessage(null);
  }
}

/** @type {AudioContext | undefined} */
let audio;

/**
 * Does nothing where the browser has no sound, or allows none yet.
 * @param {Int16Array} samples One channel.
 * @param {number} rate Samples a second.
 * @returns {void}
 */
export function playSound(samples, rate) {
  try {
    audio ??= new AudioContext();
    if (audio.state !== "running") wakeAudio();
    // What is started while it sleeps would all sound at once when it wakes.
    if (audio.state !== "running" && !navigator.userActivation?.isActive) return;
    const buffer = audio.createBuffer(1, samples.length, rate);
    buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 32768));
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  } catch {
    // Silence will do.
  }
}

/**
 * Safari wakes it only from within a touch, and the program plays between frames.
 * @returns {void}
 */
function wakeAudio() {
  const resume = () => void audio?.resume().catch(() => undefined);
  resume();
  addEventListener("touchend", resume, { once: true, capture: true });
}

/**
 * @param {number} milliseconds
 * @returns {void}
 */
export function vibrate(milliseconds) {
  // Before the first tap has ended, Chrome refuses and logs an error.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(milliseconds);
}

/**
 * @param {string} title
 * @returns {void}
 */
export function setTitle(title) {
  document.title = title;
}

/** @returns {Promise<string | undefined>} Nothing, if the browser or the user refuses. */
export async function readClipboard() {
  return navigator.clipboard?.readText().catch(() => undefined);
}

/**
 * Copies a link, or else shows it to be copied by hand. A page served over plain HTTP has no clipboard.
 * @param {string} link
 * @param {string} caption
 * @param {string} closing The word on the button.
 * @returns {Promise<boolean>} Whether it is on the clipboard.
 */
export async function copyLink(link, caption, closing) {
  try {
    await navigator.clipboard.writeText(link);
    return true;
  } catch {
    const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
    const [label, field, button] = ["label", "textarea", "button"].map((tag) => dialog.querySelector(tag));
    Object.assign(label ?? {}, { textContent: caption });
    Object.assign(button ?? {}, { textContent: closing });
    dialog.onclose = () => canvas().focus();
    dialog.showModal();
    Object.assign(/** @type {HTMLTextAreaElement} */ (field), { value: link }).select();
    return false;
  }
}

/** @returns {string} The page's address, with no query or fragment. */
export function siteAddress() {
  return location.origin + location.pathname;
}

/**
 * Takes the fragment out of the address, so that a reload carries on and does not open the link again.
 * @returns {string} The fragment without its `#`.
 */
export function takeFragment() {
  const fragment = location.hash.slice(1);
  if (fragment) history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}

/**
 * Covers the calculator with one of the messages in `index.html`.
 * @param {"no-webgl" | "not-loaded" | "crashed"} message
 * @param {string} [cause]
 * @returns {void}
 */
export function showMessage(message, cause = "") {
  document.body.dataset.state = message;
  /** @type {HTMLElement} */ (document.getElementById("cause")).textContent = cause;
}

/** @returns {void} */
export function showWindow() {
  document.body.dataset.state = "running";
  canvas().focus();
}

/** @returns {HTMLCanvasElement} */
export function canvas() {
  return /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
}

/**
 * @param {string} name
 * @returns {string | undefined} What stands for an environment variable: the `meta` element of that name.
 */
export function variable(name) {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? undefined;
}
