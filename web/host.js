// The page around the game. `src/client/host/browser/page.rs` calls the methods of `Host`.

import * as cover from "./cover.js";
import { DOWNLOADS, DeviceFiles } from "./device.js";
import { readLink, writeLink } from "./links.js";

const PLAYERS_VIEW = "players";
const LINKED_FILE = "link.ron";
const query = new URLSearchParams(location.search);

/** Whether this is the war table's second window. */
export const isPlayersView = query.has(PLAYERS_VIEW);

export class Host {
  /** The game sleeps until there is input, or this is called. */
  wake = () => {};
  mayLoseWork = () => false;
  /** @type {object[]} */
  #events = [];
  #outsideChanges = 0;
  /** @type {Window | null} */
  #playersView = null;
  #storage;
  #device;

  /** @param {import("./storage.js").Storage} storage */
  constructor(storage) {
    this.#storage = storage;
    this.#device = new DeviceFiles(storage, this);
  }

  /** @param {object} event A `PageEvent` of `src/client/host/browser/events.rs`. */
  tell(event) {
    this.#events.push(event);
    this.wake();
  }

  nextEvent() {
    const event = this.#events.shift();
    return event && JSON.stringify(event);
  }

  /**
   * @param {() => void} wake
   * @param {() => void} flush Writes what waits to be saved.
   */
  connect(wake, flush) {
    this.wake = wake;
    // A tablet may end a hidden page without another word.
    document.addEventListener("visibilitychange", flush);
    addEventListener("pagehide", flush);
    addEventListener("beforeunload", (event) => {
      flush();
      if (this.mayLoseWork()) event.preventDefault();
    });
    addEventListener("pagehide", () => this.showPlayersView(false));
    // Neither of these is an event that the game's window listens for.
    for (const name of ["copy", "cut", "paste"]) addEventListener(name, wake);
    addEventListener("hashchange", () => location.hash && location.reload());
    document.getElementById("game")?.addEventListener("webglcontextlost", () => {
      flush();
      this.fail("the browser took the graphics card away");
    });
  }

  reveal() {
    // Only now, so that a link outlasts a reload after a download that failed.
    history.replaceState(null, "", location.pathname + location.search);
    cover.hide();
  }

  /** @param {string} cause */
  fail(cause) {
    cover.showFailure("Omenfall has stopped. Reload, and press Continue to go on from the last save.", cause);
  }

  userAgent() {
    return navigator.userAgent;
  }

  /** @param {string} name */
  hasSwitch(name) {
    return query.has(name);
  }

  /** @param {string} report */
  publishReport(report) {
    globalThis.omenfall.report = report;
  }

  /** Opens what the address links to, once: a reload then leads to the menu. */
  async followLink() {
    const fragment = location.hash.slice(1);
    try {
      const { file, seed, conquest } = await readLink(fragment);
      if (file) {
        this.#storage.write(LINKED_FILE, file);
        this.tell({ linkedFile: { path: LINKED_FILE, seed } });
      } else if (conquest !== null) {
        this.tell({ linkedConquest: conquest });
      }
    } catch (error) {
      this.tell({ warning: `The link cannot be opened: ${error.message}.` });
    }
  }

  /** @param {string} link */
  async share(link) {
    const address = `${location.origin}${location.pathname}#${await writeLink(JSON.parse(link))}`;
    try {
      await navigator.clipboard.writeText(address);
      this.tell({ news: "The link is on the clipboard." });
    } catch {
      prompt("Copy this link:", address);
    }
  }

  /** @param {boolean} isFolder */
  choose(isFolder) {
    this.#device.choose(isFolder);
  }

  chosen() {
    return this.#device.takeChoice();
  }

  downloads() {
    return DOWNLOADS;
  }

  noteOutsideChange() {
    this.#outsideChanges += 1;
    this.wake();
  }

  storageVersion() {
    return this.#outsideChanges;
  }

  /** @param {boolean} isWanted */
  showPlayersView(isWanted) {
    this.#playersView?.close();
    this.#playersView = null;
    if (!isWanted) return;
    const wanted = new URLSearchParams([...query, [PLAYERS_VIEW, ""]]);
    this.#playersView = open(`?${wanted}`, "", "width=1100,height=680");
    if (!this.#playersView) this.tell({ warning: "The players’ view is a new window. Allow pop-ups for this site." });
  }

  isPlayersViewOpen() {
    return this.#playersView?.closed === false;
  }
}
