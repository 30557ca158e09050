// Files that come from the player's device, by a dialog or a drop, and those that go to it.

import { isUnder } from "./storage.js";

/** What the game writes here is downloaded. */
export const DOWNLOADS = "Downloads";
/** What is brought in lies here until the page closes. */
const OPENED = "device";
/** All of it is held in memory. */
const MAX_MEGABYTES = 512;
/** Of a folder, only the tables are read: a download of Dominions data is mostly pictures. */
const WANTED_IN_FOLDER = /\.csv$/i;
/** Long enough for the browser to begin a download. */
const DOWNLOAD_MILLISECONDS = 60_000;

export class DeviceFiles {
  /** @type {string | undefined} */
  #choice;
  #picks = 0;
  #storage;
  #host;

  /**
   * @param {import("./storage.js").Storage} storage
   * @param {import("./host.js").Host} host
   */
  constructor(storage, host) {
    this.#storage = storage;
    this.#host = host;
    storage.listeners.push((_, file) => file && isUnder(file.path, DOWNLOADS) && this.#download(file));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", async (event) => {
      event.preventDefault();
      for (const path of await this.#bringIn([...(event.dataTransfer?.files ?? [])])) host.tell({ dropped: path });
    });
  }

  /** @param {boolean} isFolder */
  choose(isFolder) {
    const finish = (/** @type {string} */ path) => {
      this.#choice = path;
      this.#host.wake();
    };
    const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: isFolder });
    input.oncancel = () => finish("");
    input.onchange = async () => {
      const files = [...(input.files ?? [])];
      const [path] = await this.#bringIn(files.filter((file) => !isFolder || WANTED_IN_FOLDER.test(file.name)));
      const folder = files[0]?.webkitRelativePath.split("/")[0];
      finish(folder ? `${OPENED}/${this.#picks}/${folder}` : (path ?? ""));
    };
    this.#choice = undefined;
    input.click();
  }

  takeChoice() {
    const choice = this.#choice;
    this.#choice = undefined;
    return choice;
  }

  /**
   * @param {File[]} files
   * @returns {Promise<string[]>} Where the game finds those that could be read.
   */
  async #bringIn(files) {
    const paths = [];
    // Two picks may have one name, as mods often do, and both be wanted.
    const folder = `${OPENED}/${++this.#picks}`;
    for (const file of files) {
      const path = `${folder}/${file.webkitRelativePath || file.name}`;
      if (file.size > MAX_MEGABYTES << 20) {
        this.#host.tell({ warning: `${file.name}: the file is larger than the limit of ${MAX_MEGABYTES} MB` });
        continue;
      }
      try {
        this.#storage.write(path, new Uint8Array(await file.arrayBuffer()));
        paths.push(path);
      } catch {
        this.#host.tell({ warning: `${file.name}: cannot be read. A folder cannot be dropped, but its zip can.` });
      }
    }
    return paths;
  }

  /** @param {import("./storage.js").StoredFile} file */
  #download({ path, bytes }) {
    this.#storage.files.delete(path);
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
  }
}
