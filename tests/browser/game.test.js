// The built site, played in Chromium as a player would. `scripts/web test` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";

import { Player, Tab } from "./driver.js";

/** @param {string} path */
const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** @param {string | Buffer} text */
const linkTo = (text) => `#file=${deflateSync(text).toString("base64url")}`;

const FORD = linkTo(readFileSync(inRepository("levels/battle/ford.ron")));
const DRILL = `Battle(version: 1, name: "Drill",
    attacker: (name: "Red", commanders: [(unit: "Captain", squads: [(unit: "Pikeman", count: 6)])]),
    defender: (name: "Blue", commanders: [(unit: "Captain", squads: [(unit: "Pikeman", count: 6)])]))`;

/**
 * @param {Tab} tab
 * @param {number} count
 */
async function afterMoves(tab, count) {
  const report = await tab.until(`${count} moves`, ({ state }) => state.chess?.at_rest && state.chess.moves.length === count);
  return report.state.chess;
}

/**
 * Two people make moves such as `e2e4 e7e5`.
 * @param {Tab} tab
 * @param {string} moves
 */
async function play(tab, moves) {
  for (const move of moves.split(" ")) {
    const made = (await tab.report()).state.chess.moves.length;
    await tab.click(move.slice(0, 2), move.slice(2));
    await afterMoves(tab, made + 1);
  }
}

/** @param {Tab} tab */
async function beginHotSeat(tab) {
  await tab.choose("chess-hot-seat");
  await tab.click("level:classic", "start");
  await afterMoves(tab, 0);
}

/**
 * Every event of a replay, as it is packed in the archive.
 * @param {string} replay
 */
function eventsOf(replay) {
  const [, archive] = /archive: "(.*)"/.exec(readFileSync(replay, "utf8"));
  writeFileSync(`${replay}.zip`, Buffer.from(archive, "base64"));
  return execFileSync("unzip", ["-p", `${replay}.zip`, "rounds/*"]);
}

/**
 * The moves of each chess game in the browser, as the desktop game reads them.
 * @param {Tab} tab
 */
async function savedGames(tab) {
  await tab.downloadAll();
  const folder = tab.player.path("omenfall/saves/chess");
  const ending = (/** @type {string} */ name) => JSON.parse(tab.player.desktop("chess", "play", `${folder}/${name}`, "--json"));
  return readdirSync(folder).filter((name) => name.endsWith(".ron")).map(ending);
}

test("a battle plays behind the menu, and a key starts the sound", async (t) => {
  const player = await Player.start(t);
  await player.browser.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
      globalThis.isHeard ||= this.context.state === "running" && this.buffer.getChannelData(0).some(Boolean);
      start.apply(this, when);
    };
  });
  const tab = new Tab(await player.browser.newPage(), player);
  await tab.page.goto(`${player.site}?report`);
  await tab.until("the battle", ({ state }) => state.backdrop?.tick);
  await tab.key("Shift");
  await tab.page.waitForFunction(() => globalThis.isHeard, null, { polling: 100 });
  await tab.picture("backdrop");
});

test("a game of chess goes on after a reload, with no network, and on the desktop", async (t) => {
  const player = await Player.start(t);
  const tab = await player.open();
  await tab.picture("menu");
  await tab.choose("chess-computer");
  await tab.click("level:classic", "start", "e2", "e4");
  const before = await afterMoves(tab, 2);
  await tab.picture("chess");

  await tab.page.evaluate(() => navigator.serviceWorker.ready);
  player.stopServer();
  await tab.reload();
  await tab.click("continue");
  assert.deepEqual((await afterMoves(tab, 2)).pieces, before.pieces);
  await tab.click("g1", "f3");
  await afterMoves(tab, 4);
  await tab.click("key:Resign", "answer:true");
  await tab.text("Black wins: White has resigned.");
  await tab.click("review");
  await tab.until("a review and the best lines", ({ state }) => state.analysis?.accuracy && state.analysis.best?.length === 3);
  await tab.picture("analysis");

  const [saved, ...others] = await savedGames(tab);
  assert.deepEqual([saved.result, saved.ply, others], ["black", 5, []]);
});

test("two tabs that go on with one game keep both, and a closed tab loses nothing", async (t) => {
  const player = await Player.start(t);
  const first = await player.open();
  await beginHotSeat(first);
  await play(first, "e2e4");
  const second = await player.open();
  await second.click("continue");
  await afterMoves(second, 1);
  await play(second, "e7e5 g1f3");
  await second.page.close({ runBeforeUnload: true });
  await first.page.bringToFront();
  await play(first, "c7c5");
  await first.page.close({ runBeforeUnload: true });

  const third = await player.open();
  assert.deepEqual((await savedGames(third)).map((game) => game.ply).sort(), [3, 4]);
  await third.key("Control+o");
  await third.text("Kept in this browser");
  await third.picture("open");
});

test("two tabs that write one file in the same moment lose neither version", async (t) => {
  const player = await Player.start(t);
  const tabs = [await player.open(), await player.open()];
  // The pages stay busy until both have written, so neither can hear of the other first.
  const moment = Date.now() + 3000;
  const write = ([text, moment]) => {
    while (Date.now() < moment);
    globalThis.omenfall.storage.write("omenfall/levels/note.txt", new TextEncoder().encode(text));
  };
  await Promise.all(tabs.map((tab, number) => tab.page.evaluate(write, [`tab ${number}`, moment])));
  for (const tab of tabs) await tab.page.waitForFunction(() => omenfall.storage.list("omenfall/levels").length === 2, null, { polling: 100 });
  await tabs[1].reload();
  await tabs[1].downloadAll();
  const folder = player.path("omenfall/levels");
  const texts = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8"));
  assert.deepEqual(texts.sort(), ["tab 0", "tab 1"]);

  // The copy that gave way must not take the name back.
  await tabs[1].page.evaluate(() => omenfall.storage.remove("omenfall/levels/note.txt"));
  await tabs[0].page.waitForFunction(() => omenfall.storage.list("omenfall/levels").length === 1, null, { polling: 100 });
  await tabs[1].reload();
  assert.match(String(await tabs[1].page.evaluate(() => omenfall.storage.list("omenfall/levels"))), /note-other-tab-/);
});

test("full storage is announced, and the game is saved once there is room", async (t) => {
  const player = await Player.start(t);
  const tab = new Tab(await player.browser.newPage(), player);
  const [session, origin] = [await player.browser.newCDPSession(tab.page), new URL(player.site).origin];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.page.goto(player.address());
  await beginHotSeat(tab);
  await play(tab, "e2e4");
  await tab.text("This browser’s storage is full.");
  await tab.picture("full");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.text("everything is saved");
  await tab.reload();
  await tab.click("continue");
  await afterMoves(tab, 1);
});

test("a deletion waits for the backup made with it, and cleared storage is filled again", async (t) => {
  const player = await Player.start(t);
  const tab = await player.open();
  const [session, origin] = [await player.browser.newCDPSession(tab.page), new URL(player.site).origin];
  const stored = () =>
    tab.page.evaluate(async () => {
      const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      if ((await indexedDB.databases()).length === 0) return [];
      const database = await answer(indexedDB.open("omenfall"));
      const files = await answer(database.transaction("files").objectStore("files").getAll());
      database.close();
      return files.map((file) => file.path).filter((path) => path.endsWith(".txt"));
    });
  const untilStored = async (path) => {
    for (let tries = 0; tries < 100 && !(await stored()).includes(path); tries++) await tab.page.waitForTimeout(200);
    assert.deepEqual(await stored(), [path]);
  };
  await tab.page.evaluate(() => omenfall.storage.write("omenfall/war.txt", new Uint8Array(10)));
  await untilStored("omenfall/war.txt");

  // Only writes are refused, as when storage is full.
  await tab.page.evaluate(() => {
    globalThis.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    omenfall.storage.write("omenfall/backup.txt", new Uint8Array(10));
    omenfall.storage.remove("omenfall/war.txt");
  });
  await tab.text("This browser’s storage is full.");
  assert.deepEqual(await stored(), ["omenfall/war.txt"]);
  await tab.page.evaluate(() => void (IDBObjectStore.prototype.put = globalThis.put));
  await untilStored("omenfall/backup.txt");

  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await untilStored("omenfall/backup.txt");
});

test("blocked storage is announced, and the game goes on in memory", async (t) => {
  const player = await Player.start(t);
  await player.browser.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("The user denied permission to access the database.", "SecurityError");
    };
  });
  const tab = await player.open();
  await tab.text("This browser’s storage is blocked.");
  await beginHotSeat(tab);
  await play(tab, "e2e4");
  await tab.click("menu", "continue");
  await afterMoves(tab, 1);
  assert.deepEqual((await savedGames(tab)).map((game) => game.ply), [2]);
});

test("a seed gives the desktop's battle, and so do its link and its replay", async (t) => {
  const player = await Player.start(t);
  const outcome = JSON.parse(player.desktop("battle", "run", "ford", "--seed", "7", "--json", "--save", "desktop.ron"));
  const tab = await player.open(`${FORD}&seed=7`);
  await tab.state("battle.outcome", outcome);
  await tab.until("the armies to move", ({ state }) => state.battle.round >= 2);
  await tab.key("Space");
  await tab.picture("battle");
  await tab.click("key:Save");
  await tab.text("Saved as");
  const link = await tab.copyLink();
  await tab.downloadAll();
  await tab.page.close();

  const folder = player.path("omenfall/saves/battle");
  const replay = `${folder}/${readdirSync(folder)[0]}`;
  player.desktop("check", replay);
  assert.ok(eventsOf(replay).equals(eventsOf(player.path("desktop.ron"))));
  await (await player.open(link)).state("battle.outcome", outcome);
});

test("odds are the desktop's, and can be stopped early", async (t) => {
  const player = await Player.start(t);
  const tab = await player.open(linkTo(DRILL));
  await tab.until("the end", ({ state }) => state.battle?.outcome);
  await tab.click("key:Details", "odds", "stop");
  const { runs, seed, attacker_wins } = (await tab.until("the odds", ({ state }) => state.odds?.odds)).state.odds.odds;
  await tab.picture("odds");
  assert.ok(runs < 1000);
  writeFileSync(player.path("drill.ron"), DRILL);
  const desktop = JSON.parse(player.desktop("battle", "odds", "drill.ron", "--runs", `${runs}`, "--seed", `${seed}`, "--json"));
  assert.equal(attacker_wins, desktop.attacker_wins);
});

test("a seed gives the desktop's campaign, to the byte", async (t) => {
  const player = await Player.start(t);
  const run = (/** @type {number} */ turns) => {
    player.desktop("campaign", "run", "borderlands", "--seed", "1", "--turns", `${turns}`, "--save", `after-${turns}.ron`);
    return player.path(`after-${turns}.ron`);
  };
  const tab = await player.open();
  await tab.drop(run(0));
  for (const turn of [1, 2, 3, 4]) {
    await tab.state("campaign.turn", turn);
    await tab.click("go-on");
  }
  await tab.state("campaign.turn", 5);
  assert.ok((await tab.report()).state.campaign.fought > 0);
  await tab.downloadAll();
  const folder = player.path("omenfall/saves/campaign");
  const save = readdirSync(folder).find((name) => name.endsWith(".ron"));
  assert.ok(readFileSync(`${folder}/${save}`).equals(readFileSync(run(4))));
});

test("a player begins a campaign and plays a turn", async (t) => {
  const player = await Player.start(t);
  const tab = await player.open();
  await tab.choose("campaign-new");
  await tab.click("start", "leave-reports");
  await tab.text("End turn");
  await tab.picture("campaign");
  await tab.click("end-turn");
  const { rects } = await tab.until("an answer", ({ state, rects }) => !state.board || rects["end-turn-anyway"]);
  if (rects["end-turn-anyway"]) await tab.click("end-turn-anyway");
  await tab.state("campaign.turn", 2);
  await tab.reload();
  await tab.click("continue");
  await tab.state("campaign.turn", 2);
});

test("the war table takes a chosen, a dropped and a pasted sheet, exports, and shows the players' view", async (t) => {
  const player = await Player.start(t);
  const tab = await player.open();
  await tab.choose("war-files");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("choose-file")]);
  await chooser.setFiles(inRepository("tests/fixtures/war/muster.xlsx"));
  await tab.click("import");
  await tab.state("war.armies", 2);
  writeFileSync(player.path("more.csv"), "name,class,size,str\nLatecomers,rebels,100,20\n");
  await tab.drop(player.path("more.csv"));
  await tab.click("import");
  await tab.state("war.armies", 3);
  await tab.page.evaluate(() => navigator.clipboard.writeText("Name\tClass\tSize\tSTR\nRearguard\tArcher\t90\t70\n"));
  await tab.key("Control+v");
  await tab.click("import");
  await tab.state("war.armies", 4);

  await tab.click("page:Files");
  player.desktop("war", "import", await tab.download("export:Everything"));
  assert.equal(JSON.parse(player.desktop("war", "armies", "--json")).length, 4);

  await tab.click("page:Armies", "army:Latecomers", "send:attacker", "page:Armies", "army:Rearguard", "send:defender", "page:Battle");
  await tab.text("exact");
  await tab.picture("war");
  const [page] = await Promise.all([tab.page.waitForEvent("popup"), tab.click("players-view")]);
  const players = new Tab(page, player);
  const { texts } = await players.until("the players' view", ({ screen, texts }) => screen === "war" && texts.length > 0);
  assert.ok(!texts.some(({ text }) => text === "Settings" || text.includes("Latecomers")));
  await players.picture("players");
});

test("Dominions tables are imported from a folder", async (t) => {
  const player = await Player.start(t);
  const tab = await player.open();
  await tab.choose("battle-import");
  const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("choose-folder")]);
  await chooser.setFiles(inRepository("tests/fixtures/battle/tables"));
  await tab.text("device/1/tables");
  await tab.click("read");
  await tab.text("each did something");
  await tab.click("keep-roster");
  await tab.downloadAll();
  assert.ok(existsSync(player.path("omenfall/rosters/dominions.ron")));
});

test("links carry a position and a conquest, and a bad one is refused with its reason", async (t) => {
  const player = await Player.start(t);
  const tab = await player.open();
  const follow = (/** @type {string} */ link) => Promise.all([tab.page.waitForEvent("load"), tab.page.goto(player.address(link))]);
  await beginHotSeat(tab);
  await play(tab, "e2e4 e7e5");
  const link = await tab.copyLink();
  await follow(link);
  assert.deepEqual((await afterMoves(tab, 2)).moves, ["e2e4", "e7e5"]);

  await follow("#conquest=4711");
  await tab.click("start");
  await tab.state("conquest.seed", 4711);
  assert.equal(await tab.copyLink(), "#conquest=4711");

  await follow(link.slice(0, -20));
  await tab.text("The link cannot be opened: it is damaged");
  await follow(linkTo(`Chess(version: 1, white: {"e1": "Kingg"}, black: {"e8": "King"})`));
  await tab.until("the refusal", ({ texts }) => texts.some(({ text }) => /^link.ron:1: .*"Kingg"/.test(text)));
  await follow(linkTo(Buffer.alloc(33 << 20)));
  await tab.text("larger than the limit of 32 MB");
});

test("chess and a battle are played by touch", async (t) => {
  const player = await Player.start(t, { hasTouch: true });
  const tab = await player.open();
  await tab.choose("chess-hot-seat", "tap");
  await tab.tap("level:classic", "start", "e2");
  await tab.picture("touch-chess");
  await tab.tap("e4");
  await afterMoves(tab, 1);
  const [from, to] = [await tab.place("g8"), await tab.place("f6")];
  await tab.swipe([from], [[(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]], [to]);
  assert.deepEqual((await afterMoves(tab, 2)).moves, ["e2e4", "g8f6"]);
  await tab.page.close();

  const battle = await player.open(`${linkTo(DRILL)}&seed=1`);
  await battle.state("battle.playing", true);
  await battle.tap("key:Pause");
  const { zoom } = (await battle.state("battle.playing", false)).state.battle;
  const apart = (/** @type {number} */ half) => [[500 - half, 380], [500 + half, 380]];
  await battle.swipe(apart(120), apart(110), apart(90), apart(60));
  await battle.until("the field to shrink", ({ state }) => state.battle.zoom < 0.8 * zoom);
  await battle.tap("unit:0");
  await battle.until("a unit to be picked", ({ state }) => Number.isInteger(state.battle.selected));
  await battle.picture("touch-battle");
});
