// Locks on files, such as a draft's, which other tabs can see and which end with this one.

export class Locks {
  /** @type {Map<string, () => void>} Each with the way to give it up. */
  #ours = new Map();
  /** @type {Set<string | undefined>} As they stood at the last look. */
  #theirs = new Set();
  /** @type {Set<string | undefined>} Ours, until the browser has let go of them. */
  #published = new Set();
  #tellOtherTabs;

  /** @param {() => void} tellOtherTabs */
  constructor(tellOtherTabs) {
    this.#tellOtherTabs = tellOtherTabs;
  }

  async look() {
    const locks = await navigator.locks?.query().catch(() => undefined);
    const held = (locks?.held ?? []).map((lock) => lock.name);
    this.#theirs = new Set(held.filter((name) => !this.#published.has(name)));
  }

  /** @param {string} path */
  take(path) {
    if (this.#ours.has(path) || this.#theirs.has(path)) return false;
    let release = () => {};
    const released = new Promise((resolve) => (release = () => resolve(undefined)));
    this.#ours.set(path, release);
    // Most locks are given up before the game yields, and no other tab needs to hear of those.
    queueMicrotask(() => this.#ours.get(path) === release && this.#publish(path, released));
    return true;
  }

  /** @param {string} path */
  release(path) {
    this.#ours.get(path)?.();
    this.#ours.delete(path);
  }

  /**
   * @param {string} path
   * @param {Promise<unknown>} released
   */
  async #publish(path, released) {
    const hold = () => {
      this.#tellOtherTabs();
      return released;
    };
    this.#published.add(path);
    await navigator.locks?.request(path, hold).catch(() => {});
    this.#published.delete(path);
    this.#tellOtherTabs();
  }
}
