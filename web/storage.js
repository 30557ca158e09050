// The game's files, in memory, so that it can read and write them without waiting.
// `src/files/storage/browser.rs` calls the methods of `Storage`.

/** The player's own files, which are the only ones that outlast the page. */
export const HOME = "omenfall";

/**
 * A file never changes: each write makes a new one, with a new id.
 * @typedef {{id: string, path: string, bytes: Uint8Array, modified: number}} StoredFile
 */

/**
 * @param {string} path
 * @param {string} folder
 */
export const isUnder = (path, folder) => path.startsWith(`${folder}/`);

export class Storage {
  /** @type {Map<string, StoredFile>} */
  files = new Map();

  /**
   * Hears of each change. A new file has no `before`, and a removed one no `after`.
   * @type {((before: StoredFile | undefined, after: StoredFile | undefined) => void)[]}
   */
  listeners = [];

  /** @type {{take(path: string): boolean, release(path: string): void} | undefined} */
  locks;

  home() {
    return HOME;
  }

  /** @param {string} path */
  stat(path) {
    const file = this.files.get(path);
    return file && Float64Array.of(file.bytes.length, file.modified);
  }

  /**
   * The files and folders directly in a folder.
   * @param {string} folder
   */
  list(folder) {
    const depth = folder.split("/").length + 1;
    const paths = [...this.files.keys()].filter((path) => isUnder(path, folder));
    return [...new Set(paths.map((path) => path.split("/", depth).join("/")))];
  }

  /**
   * The file at a path, or all those under it.
   * @param {string} top
   */
  entriesAt(top) {
    return [...this.files].filter(([path]) => path === top || isUnder(path, top));
  }

  /** @param {string} path */
  read(path) {
    return this.files.get(path)?.bytes;
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   */
  write(path, bytes) {
    this.#replace(path, { path, bytes, modified: Date.now() });
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  rename(from, to) {
    const moving = this.entriesAt(from);
    for (const [path, file] of moving) {
      const target = to + path.slice(from.length);
      this.remove(target);
      this.#replace(path, { ...file, path: target });
    }
    return moving.length > 0;
  }

  /** @param {string} path */
  remove(path) {
    const exists = this.files.has(path);
    if (exists) this.#replace(path, undefined);
    return exists;
  }

  /** @param {string} path */
  lock(path) {
    return this.locks?.take(path) ?? true;
  }

  /** @param {string} path */
  unlock(path) {
    this.locks?.release(path);
  }

  /**
   * @param {string} path
   * @param {Omit<StoredFile, "id"> | undefined} content
   */
  #replace(path, content) {
    const before = this.files.get(path);
    const after = content && { ...content, id: newId() };
    this.files.delete(path);
    if (after) this.files.set(after.path, after);
    for (const listener of this.listeners) listener(before, after);
  }
}

function newId() {
  const numbers = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(numbers, (number) => number.toString(36)).join("");
}
