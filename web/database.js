// Keeps the player's files in IndexedDB, and in step with other tabs.
//
// A change adds the new file and deletes the one that it replaces, by id, in one transaction. It reads
// nothing first, so it can still be made as the tab closes. If two tabs replace one file at once, both
// versions are stored, and the earlier is given another name.

import { Locks } from "./locks.js";
import { HOME, isUnder } from "./storage.js";

/** @typedef {import("./storage.js").StoredFile} StoredFile */
/** @typedef {{file: StoredFile | undefined, replaces: string[], step: number, isUnderWay: boolean}} Change */

const STORE = "files";
const RETRY_MILLISECONDS = 3000;
const RESCUE = "Your games go on in this tab only: use Download my files, in Settings, before you close it.";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const answer = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class Database {
  /** @type {IDBDatabase | undefined} */
  #connection;
  /** @type {Set<Change>} Those that are not stored yet. */
  #changes = new Set();
  /** @type {Set<string>} The id of every file that this tab has had. */
  #known = new Set();
  /** Counts the steps: what the game changes in one go, such as a backup and the deletion that it guards. */
  #step = 0;
  #isFailing = false;
  #isOpening = false;
  #catchingUp = Promise.resolve();
  #otherTabs = new BroadcastChannel(HOME);
  #storage;
  #host;
  #locks;

  /**
   * @param {import("./storage.js").Storage} storage
   * @param {import("./host.js").Host} host
   */
  constructor(storage, host) {
    this.#storage = storage;
    this.#host = host;
    this.#locks = storage.locks = new Locks(() => this.#otherTabs.postMessage(null));
    storage.listeners.push((before, after) => this.#note(before, after));
    host.mayLoseWork = () => this.#changes.size > 0;
    // A tab that the browser had put to sleep may have missed messages.
    this.#otherTabs.onmessage = window.onfocus = window.onpageshow = () => this.#catchUp().catch(() => {});
    setInterval(() => (this.#connection ? this.#storeChanges() : this.open()), RETRY_MILLISECONDS);
  }

  async open() {
    if (this.#isOpening) return;
    this.#isOpening = true;
    try {
      const request = indexedDB.open(HOME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "id" });
      this.#connection = await answer(request);
      this.#connection.onclose = () => this.#loseConnection();
      await this.#catchUp();
    } catch (error) {
      // Writing beside files that could not be read might hide them.
      this.#connection = undefined;
      this.#fail(error);
    }
    this.#isOpening = false;
  }

  /** The browser may have dropped the stored files too, so all are stored again once it reopens. */
  #loseConnection() {
    this.#connection = undefined;
    const unstored = new Set(Array.from(this.#changes, (change) => change.file));
    for (const file of this.#storage.files.values()) {
      if (!unstored.has(file)) this.#note(undefined, file);
    }
  }

  /**
   * @param {StoredFile | undefined} before
   * @param {StoredFile | undefined} after
   */
  #note(before, after) {
    if (!isUnder((after ?? before)?.path ?? "", HOME)) return;
    const replaces = before ? [before.id] : [];
    const earlier = before && [...this.#changes].find((change) => change.file === before);
    if (earlier) {
      this.#changes.delete(earlier);
      replaces.push(...earlier.replaces);
      for (const change of this.#changes) if (change.step === earlier.step) change.step = this.#step;
    }
    if (after) this.#known.add(after.id);
    this.#changes.add({ file: after, replaces, step: this.#step, isUnderWay: false });
    queueMicrotask(() => this.#storeChanges());
  }

  /** A step is stored whole or not at all. One that does not fit holds up no other, such as a deletion. */
  #storeChanges() {
    this.#step++;
    for (const { step, isUnderWay } of this.#changes) {
      if (!isUnderWay) this.#store([...this.#changes].filter((change) => change.step === step));
    }
  }

  /** @param {Change[]} changes */
  #store(changes) {
    if (!this.#connection) return;
    try {
      const transaction = this.#connection.transaction(STORE, "readwrite", { durability: "strict" });
      const store = transaction.objectStore(STORE);
      for (const { file } of changes) if (file) store.put(file);
      for (const id of changes.flatMap((change) => change.replaces)) store.delete(id);
      transaction.oncomplete = () => this.#finish(changes);
      transaction.onabort = () => {
        for (const change of changes) change.isUnderWay = false;
        this.#fail(transaction.error);
      };
      transaction.commit();
      for (const change of changes) change.isUnderWay = true;
    } catch (error) {
      if (error?.name === "InvalidStateError") this.#loseConnection();
      this.#fail(error);
    }
  }

  /** @param {Change[]} changes */
  #finish(changes) {
    for (const change of changes) this.#changes.delete(change);
    this.#otherTabs.postMessage(null);
    if (this.#isFailing && this.#changes.size === 0) {
      this.#isFailing = false;
      this.#host.tell({ news: "The browser has room again, and everything is saved." });
    }
  }

  /** @param {any} error */
  #fail(error) {
    if (this.#isFailing) return;
    this.#isFailing = true;
    const state = error?.name === "QuotaExceededError" ? "full" : "blocked";
    this.#host.tell({ warning: `This browser’s storage is ${state}. ${RESCUE}` });
  }

  /** Takes in what other tabs have stored or deleted. */
  #catchUp() {
    const read = () => this.#readChanges();
    return (this.#catchingUp = this.#catchingUp.then(read, read));
  }

  async #readChanges() {
    await this.#locks.look();
    if (!this.#connection) return;
    const { files } = this.#storage;
    const unstored = new Set(Array.from(this.#changes, (change) => change.file));
    const stored = [...files].filter(([path, file]) => isUnder(path, HOME) && !unstored.has(file));
    const store = this.#connection.transaction(STORE).objectStore(STORE);
    const ids = new Set(/** @type {string[]} */ (await answer(store.getAllKeys())));
    const unknown = [...ids].filter((id) => !this.#known.has(id));
    /** @type {StoredFile[]} */
    const fresh = await Promise.all(unknown.map((id) => answer(store.get(id))));

    const gone = stored.filter(([path, file]) => !ids.has(file.id) && files.get(path) === file);
    for (const [path] of gone) files.delete(path);
    for (const file of fresh) this.#takeIn(file);
    if (gone.length + fresh.length > 0) this.#host.noteOutsideChange();
  }

  /** @param {StoredFile} file */
  #takeIn(file) {
    if (this.#known.has(file.id)) return;
    this.#known.add(file.id);
    const { files } = this.#storage;
    const rival = files.get(file.path);
    if (!rival) return void files.set(file.path, file);
    // Every tab comes to the same answer, and the file keeps its id, so all store the same thing.
    const [earlier, later] = [rival, file].sort((a, b) => a.modified - b.modified || (a.id < b.id ? -1 : 1));
    const renamed = { ...earlier, path: file.path.replace(/(\.[^./]*)?$/, `-other-tab-${earlier.id.slice(0, 4)}$1`) };
    files.set(file.path, later).set(renamed.path, renamed);
    this.#note(undefined, renamed);
  }
}
