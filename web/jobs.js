// Runs the game's jobs in workers, and its chores on timers. `src/jobs/workers.rs` calls the methods of `Jobs`.

/** More jobs than this wait their turn. */
const MAX_WORKERS = 6;
const MAX_IDLE_WORKERS = 3;
/** How long a job that nobody waits for may take to stop, before its worker is ended. */
const GRACE_MILLISECONDS = 400;

/**
 * A busy worker hears no message, but it can fetch. So a job goes on while its `flag`, the address of
 * an empty blob, can be fetched.
 * @typedef {{entry: number, work: number, input: Uint8Array, files: [string, object][], flag: string}} Order
 * @typedef {{order: Order, done: number, updates: Uint8Array[], result?: Uint8Array, failure?: string}} Job
 * @typedef {{worker: Worker, job?: Job}} Slot
 */

const newFlag = () => URL.createObjectURL(new Blob(["1"]));

export class Jobs {
  /** @type {Map<number, Job>} */
  #jobs = new Map();
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Map<number, {work: () => number | undefined, handle?: number}>} */
  #timers = new Map();
  #lastId = 0;
  /** It is never lowered, so a worker can tell a stop from a browser that fetches no blobs. */
  #controlFlag = newFlag();
  #module;
  #storage;
  #host;

  /**
   * @param {WebAssembly.Module} module
   * @param {import("./storage.js").Storage} storage
   * @param {import("./host.js").Host} host
   */
  constructor(module, storage, host) {
    this.#module = module;
    this.#storage = storage;
    this.#host = host;
  }

  /**
   * @param {number} entry
   * @param {number} work
   * @param {Uint8Array} input
   * @param {string[]} paths
   */
  start(entry, work, input, paths) {
    const files = paths.flatMap((path) => this.#storage.entriesAt(path.replace(/\/$/, "")));
    const job = { order: { entry, work, input, files, flag: newFlag() }, done: 0, updates: [] };
    this.#jobs.set(++this.#lastId, job);
    this.#waiting.push(job);
    this.#shareOut();
    return this.#lastId;
  }

  /** @param {number} id */
  done(id) {
    return this.#job(id).done;
  }

  /** @param {number} id */
  nextUpdate(id) {
    return this.#job(id).updates.shift();
  }

  /** @param {number} id */
  result(id) {
    const { result, failure } = this.#job(id);
    if (failure !== undefined) throw failure;
    return result;
  }

  /** @param {number} id */
  stop(id) {
    URL.revokeObjectURL(this.#job(id).order.flag);
  }

  /** @param {number} id */
  forget(id) {
    const job = this.#job(id);
    this.stop(id);
    this.#jobs.delete(id);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    const end = () => this.#slots.filter((slot) => slot.job === job).forEach((slot) => this.#end(slot));
    setTimeout(end, GRACE_MILLISECONDS);
  }

  /** @param {() => number | undefined} work */
  addTimer(work) {
    this.#timers.set(++this.#lastId, { work });
    return this.#lastId;
  }

  /**
   * @param {number} id
   * @param {number | undefined} milliseconds
   */
  setTimer(id, milliseconds) {
    const timer = this.#timers.get(id);
    if (!timer || milliseconds === undefined) return;
    clearTimeout(timer.handle);
    timer.handle = setTimeout(() => this.setTimer(id, timer.work()), Math.ceil(milliseconds));
  }

  /** @param {number} id */
  removeTimer(id) {
    clearTimeout(this.#timers.get(id)?.handle);
    this.#timers.delete(id);
  }

  /** @param {number} id */
  #job(id) {
    return /** @type {Job} */ (this.#jobs.get(id));
  }

  /** The oldest idle worker is preferred, as it holds what earlier jobs have learnt. */
  #shareOut() {
    while (this.#waiting.length > 0) {
      const slot = this.#slots.find((slot) => !slot.job) ?? this.#newSlot();
      if (!slot) return;
      const { order } = (slot.job = /** @type {Job} */ (this.#waiting.shift()));
      slot.worker.postMessage(order, [order.input.buffer]);
    }
    const spare = this.#slots.filter((slot) => !slot.job).at(MAX_IDLE_WORKERS);
    if (spare) this.#end(spare);
  }

  #newSlot() {
    if (this.#slots.length >= MAX_WORKERS) return undefined;
    /** @type {Slot} */
    const slot = { worker: new Worker(new URL("worker.js", import.meta.url), { type: "module" }) };
    slot.worker.onmessage = ({ data }) => this.#hear(slot, data);
    slot.worker.onerror = ({ message }) => this.#hear(slot, { failure: message ?? "its worker could not be loaded" });
    slot.worker.postMessage({ module: this.#module, controlFlag: this.#controlFlag });
    this.#slots.push(slot);
    return slot;
  }

  /**
   * @param {Slot} slot
   * @param {{done?: number, update?: Uint8Array, result?: Uint8Array, failure?: string}} news
   */
  #hear(slot, { update, ...news }) {
    if (!slot.job) return;
    Object.assign(slot.job, news);
    if (update) slot.job.updates.push(update);
    if (news.failure !== undefined) {
      this.#host.tell({ warning: `A fault in Omenfall stopped this work: ${news.failure}` });
      this.#end(slot);
    } else if (news.result) {
      slot.job = undefined;
      this.#shareOut();
      this.#host.wake();
    }
  }

  /** @param {Slot} slot */
  #end(slot) {
    slot.worker.terminate();
    slot.job = undefined;
    this.#slots = this.#slots.filter((other) => other !== slot);
    this.#shareOut();
  }
}
