// Serves the built site as a plain host would, opens it in Chromium, clicks, and reads the game's report.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {{screen: string, frame: number, state: any, rects: Record<string, number[]>, texts: {text: string}[]}} Report */

const SITE = fileURLToPath(new URL("../../dist/web", import.meta.url));
/** The site must not count on lying at the top of its host. */
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };
/** Far longer than anything takes, so that a slow machine fails no test. */
const PATIENCE = 300_000;
/** WebGL in software, and no traffic of Chromium's own. */
const CHROMIUM_FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-background-networking",
  "--disable-component-update",
];

/** One person, with a browser profile, a folder of files, and the desktop game. */
export class Player {
  folder = mkdtempSync(join(tmpdir(), "omenfall-"));
  /** @type {string[]} What pages have thrown. */
  errors = [];
  server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    const file = pathname.slice(FOLDER.length) || "index.html";
    const bytes = pathname.startsWith(FOLDER) && (await readFile(join(SITE, file)).catch(() => false));
    response.writeHead(bytes ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(bytes || "");
  });

  /**
   * @param {import("node:test").TestContext} test
   * @param {object} [options] For Playwright.
   */
  static async start(test, options = {}) {
    const player = new Player();
    await once(player.server.listen(0, "127.0.0.1"), "listening");
    player.site = `http://127.0.0.1:${player.server.address().port}${FOLDER}`;
    player.browser = await chromium.launchPersistentContext(player.path("profile"), {
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: CHROMIUM_FLAGS,
      viewport: { width: 1024, height: 600 },
      permissions: ["clipboard-read", "clipboard-write"],
      timeout: PATIENCE,
      ...options,
    });
    player.browser.setDefaultTimeout(PATIENCE);
    player.browser.on("weberror", (error) => player.errors.push(String(error.error())));
    test.after(async () => {
      await player.browser.close();
      player.stopServer();
      rmSync(player.folder, { recursive: true });
      if (player.errors.length > 0) throw new Error(player.errors.join("\n"));
    });
    return player;
  }

  stopServer() {
    this.server.close();
    this.server.closeAllConnections();
  }

  /** @param {string} name */
  path(name) {
    return join(this.folder, name);
  }

  /**
   * Runs a command of the desktop game, and gives what it prints.
   * @param {string[]} command
   */
  desktop(...command) {
    const env = { ...process.env, OMENFALL_HOME: this.path("omenfall") };
    return execFileSync(process.env.OMENFALL ?? "omenfall", command, { cwd: this.folder, env, encoding: "utf8" });
  }

  /** With no battle behind the menu, which would only slow the test down. */
  address(fragment = "") {
    return `${this.site}?report&OMENFALL_NO_BACKDROP${fragment}`;
  }

  async open(fragment = "") {
    const tab = new Tab(await this.browser.newPage(), this);
    await tab.page.goto(this.address(fragment));
    await tab.started();
    return tab;
  }
}

export class Tab {
  /**
   * @param {Page} page
   * @param {Player} player
   */
  constructor(page, player) {
    this.page = page;
    this.player = player;
  }

  started() {
    return this.until("the game", (report) => report.screen !== "loading");
  }

  async reload() {
    await this.page.reload();
    await this.started();
  }

  /** @returns {Promise<Report | null>} */
  async report() {
    const [report, failure] = await this.page.evaluate(() => [
      globalThis.omenfall?.report ?? "null",
      document.getElementById("reload")?.hidden === false && document.getElementById("cover")?.innerText,
    ]);
    if (failure) throw new Error(failure);
    return JSON.parse(report);
  }

  /**
   * @param {string} what
   * @param {(report: Report) => unknown} isThere
   * @returns {Promise<Report>}
   */
  async until(what, isThere) {
    const deadline = Date.now() + PATIENCE;
    for (;;) {
      const report = await this.report();
      if (report && isThere(report)) return report;
      if (Date.now() > deadline) {
        throw new Error(`Waited in vain for ${what}. On screen: ${report?.texts.map(({ text }) => text).join(" | ")}`);
      }
      await sleep(100);
    }
  }

  /** @param {string} words */
  text(words) {
    return this.until(`"${words}"`, (report) => report.texts.some(({ text }) => text.includes(words)));
  }

  /**
   * @param {string} path Such as `war.armies`.
   * @param {unknown} wanted
   */
  state(path, wanted) {
    const found = (/** @type {Report} */ report) => path.split(".").reduce((part, key) => part?.[key], report.state);
    return this.until(`${path} to be ${JSON.stringify(wanted)}`, (report) => isDeepStrictEqual(found(report), wanted));
  }

  async nextFrame() {
    const { frame } = await this.until("a report", () => true);
    await this.page.evaluate(() => globalThis.omenfall.host.wake());
    await this.until("the next frame", (report) => report.frame > frame);
  }

  /**
   * The middle of a control, once it has come to rest.
   * @param {string} name
   * @returns {Promise<[number, number]>}
   */
  async place(name) {
    for (let before; ; await this.nextFrame()) {
      const rect = (await this.until(`"${name}"`, (report) => report.rects[name])).rects[name];
      if (isDeepStrictEqual(rect, before)) return [(rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2];
      before = rect;
    }
  }

  /** @param {string[]} names */
  async click(...names) {
    for (const name of names) {
      const place = await this.place(name);
      await this.page.mouse.move(...place);
      await this.nextFrame();
      await this.page.mouse.click(...place);
      await this.nextFrame();
    }
  }

  /** @param {string[]} names */
  async tap(...names) {
    for (const name of names) {
      await this.page.touchscreen.tap(...(await this.place(name)));
      await this.nextFrame();
    }
  }

  /**
   * Puts fingers down at the first places, moves them through the rest, and lifts them.
   * @param {number[][][]} steps
   */
  async swipe(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [step, fingers] of [...steps, []].entries()) {
      const type = step === 0 ? "touchStart" : fingers.length > 0 ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
      await this.nextFrame();
    }
  }

  /**
   * The game reads modifiers once in each frame, so they are held for longer than one.
   * @param {string} chord Such as `Control+o`.
   */
  async key(chord) {
    const keys = chord.split("+");
    for (const key of keys) {
      await this.page.keyboard.down(key);
      await this.nextFrame();
    }
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
  }

  /**
   * Starts the menu's entry of this name, whose first word is its mode's card.
   * @param {string} entry
   * @param {"click" | "tap"} [by]
   */
  async choose(entry, by = "click") {
    const card = `mode:${entry.split("-")[0]}`;
    const { rects } = await this.until("the menu", (report) => report.rects[card]);
    await this[by](...(rects[`menu:${entry}`] ? [] : [card]), `menu:${entry}`);
  }

  /** @param {string} file */
  async drop(file) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data });
    }
  }

  /** The fragment of the link that the top bar's button gives. */
  async copyLink() {
    await this.click("copy-link");
    await this.text("The link is on the clipboard.");
    return new URL(await this.page.evaluate(() => navigator.clipboard.readText())).hash;
  }

  /**
   * Clicks, and gives the file that is then downloaded.
   * @param {string} name
   */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(name)]);
    const file = this.player.path(download.suggestedFilename());
    await download.saveAs(file);
    return file;
  }

  /** Makes the browser's files the desktop game's folder. */
  async downloadAll() {
    await this.click("settings");
    execFileSync("unzip", ["-oq", await this.download("download-all"), "-d", this.player.folder]);
    await this.click("close");
  }

  /**
   * Keeps a screenshot, if `OMENFALL_PICTURES` names a folder for them.
   * @param {string} name
   */
  async picture(name) {
    const folder = process.env.OMENFALL_PICTURES;
    if (folder) await this.page.screenshot({ path: join(folder, `browser-${name}.png`) });
  }
}
