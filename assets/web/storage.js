// The data folder, in IndexedDB. `src/platform/web/storage.rs` imports these functions, and describes a record.
//
// The program reads and writes at once, as on a disk, so it works on a copy in memory, and its changes follow in the
// background. A page that is going away cannot wait for that. It leaves its last changes in `localStorage`, where the
// first release kept everything, and the next page to open moves in whatever is there.

const DATABASE = "mk61";
const STORE = "files";
const FOLDER = "/mk61/";
const RETRY_MS = 3000;
/** The record of a file that has been deleted, until the database knows. */
const REMOVED = /^1 \d+ 0 removed\n$/;

/** @type {Map<string, string>} */
const files = new Map();
/** @type {Map<string, string>} The records that the database has yet to take. */
const waiting = new Map();
const otherTabs = new BroadcastChannel("mk61-files");

/** @type {IDBDatabase | undefined} */
let database;
/** @type {string | undefined} The name of the error that stops the changes from being stored. */
let failure;
let isRefused = false;
let isWriting = false;
let onFailure = () => {};

/** @type {boolean | undefined} */
let isPersistent;
let hasAsked = false;

/**
 * Reads everything. Call it before the other functions.
 * @param {() => void} failed Called when changes that were accepted could not be stored after all.
 * @returns {Promise<void>}
 */
export async function openStorage(failed) {
  onFailure = failed;
  navigator.storage?.persisted?.().then((granted) => (isPersistent ??= granted), ignore);
  try {
    /** @type {IDBRequest[]} */
    let requests = [];
    await transact("readonly", (store) => (requests = [store.getAllKeys(), store.getAll()]));
    const [keys, records] = requests.map((request) => /** @type {string[]} */ (request.result));
    keys.forEach((key, index) => files.set(key, records[index]));
  } catch {
    // What the database holds is unknown, so nothing may be written over it.
    isRefused = true;
  }
  otherTabs.onmessage = (/** @type {MessageEvent<[string, string][]>} */ { data: changes }) => {
    for (const [key, record] of changes) if (!waiting.has(key)) apply(key, record);
  };
  for (const [key, record] of leftBehind()) {
    if (timeOf(record) < timeOf(files.get(key))) forgetLeftBehind(key, record);
    else change(key, record);
  }
}

/**
 * @param {string} prefix
 * @returns {string[]}
 */
export function storedKeys(prefix) {
  return [...files.keys()].filter((key) => key.startsWith(prefix));
}

/**
 * @param {string} key
 * @param {number} [length] How much of the record is wanted, if not all.
 * @returns {string | undefined}
 */
export function readStored(key, length) {
  return files.get(key)?.slice(0, length);
}

/**
 * Throws while storage is full or refused, and then leaves the old record.
 * @param {string} key
 * @param {string} record
 * @returns {void}
 */
export function writeStored(key, record) {
  if (isRefused || failure) throw Object.assign(new Error(), { name: failure ?? "SecurityError" });
  change(key, record);
  // This mark is for the case that the page freezes before it can write in the background.
  if (key.startsWith(`${FOLDER}unproven`)) leaveChangesBehind();
  // Some browsers ask the user, so that waits until there is work to keep.
  else if (!key.startsWith(`${FOLDER}settings`)) askToPersist();
}

/**
 * @param {string} key
 * @returns {void}
 */
export function removeStored(key) {
  if (isRefused) throw Object.assign(new Error(), { name: "SecurityError" });
  change(key, `1 ${Date.now()} 0 removed\n`);
  // The user is making room, which must not wait behind what does not fit.
  if (failure) transact("readwrite", (store) => store.delete(key)).catch(ignore);
}

/** @returns {string | undefined} The name of the error that keeps accepted changes from being stored. */
export function storageFailure() {
  return failure;
}

/** @returns {boolean} Whether the browser has promised not to clear the storage by itself. */
export function isStoragePersistent() {
  return isPersistent === true;
}

/** @returns {boolean} Whether every change will outlive the page. */
export function leaveChangesBehind() {
  const written = [];
  try {
    for (const [key, record] of isRefused ? [] : waiting) {
      const former = localStorage.getItem(key);
      localStorage.setItem(key, record);
      written.push({ key, former });
    }
    return true;
  } catch {
    // An autosave and the file beside it are of use only together.
    for (const { key, former } of written.reverse()) {
      if (former === null) localStorage.removeItem(key);
      else localStorage.setItem(key, former);
    }
    return false;
  }
}

/** @returns {void} */
function ignore() {}

/** @returns {void} */
function askToPersist() {
  if (!hasAsked && !isPersistent) navigator.storage?.persist?.().then((granted) => (isPersistent = granted), ignore);
  hasAsked = true;
}

/**
 * @param {string | undefined} record
 * @returns {number} When it was written, or 0 if it does not say.
 */
function timeOf(record) {
  return Number(record?.match(/^1 (\d+) /)?.[1] ?? 0);
}

/** @returns {[string, string][]} */
function leftBehind() {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(FOLDER));
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {string} record What the database now has for it.
 * @returns {void}
 */
function forgetLeftBehind(key, record) {
  try {
    if (timeOf(localStorage.getItem(key) ?? undefined) <= timeOf(record)) localStorage.removeItem(key);
  } catch {
    // Then nothing was left there either.
  }
}

/**
 * @param {string} key
 * @param {string} record
 * @returns {void}
 */
function apply(key, record) {
  if (REMOVED.test(record)) files.delete(key);
  else files.set(key, record);
}

/**
 * @param {string} key
 * @param {string} record
 * @returns {void}
 */
function change(key, record) {
  apply(key, record);
  waiting.set(key, record);
  // Whatever the program writes in one go is stored in one transaction.
  if (!isWriting && !isRefused) queueMicrotask(writeWaiting);
  isWriting = true;
}

/** @returns {Promise<void>} */
async function writeWaiting() {
  while (waiting.size > 0) {
    const changes = [...waiting];
    const write = () =>
      transact("readwrite", (store) => {
        for (const [key, record] of changes) REMOVED.test(record) ? store.delete(key) : store.put(record, key);
      });
    try {
      // A connection is lost while a phone sleeps, and the second try has a new one.
      await write().catch(write);
    } catch (error) {
      failure = error instanceof Error ? error.name : "UnknownError";
      onFailure();
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
      continue;
    }
    failure = undefined;
    for (const [key, record] of changes) {
      if (waiting.get(key) === record) waiting.delete(key);
      forgetLeftBehind(key, record);
    }
    otherTabs.postMessage(changes);
  }
  isWriting = false;
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => unknown} work
 * @returns {Promise<void>} Settled when all of it is done, or none.
 */
async function transact(mode, work) {
  try {
    const transaction = (database ??= await connect()).transaction(STORE, mode);
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    try {
      work(transaction.objectStore(STORE));
    } catch (error) {
      ended.catch(ignore);
      transaction.abort();
      throw error;
    }
    await ended;
  } catch (error) {
    database?.close();
    database = undefined;
    throw error;
  }
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, 1);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => {
      // Or a later release could not upgrade the database while this tab is open.
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
}
