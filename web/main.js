// Loads the game, gives it the page's services as `omenfall`, and starts it.

import { GAME_BYTES } from "./build.js";
import * as cover from "./cover.js";
import { Database } from "./database.js";
import { Host, isPlayersView } from "./host.js";
import { adaptInput, resumeSoundOnInput } from "./input.js";
import { Jobs } from "./jobs.js";
import { Storage } from "./storage.js";

/** @returns {string | undefined} What this browser lacks. */
function lack() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) return "a newer browser";
  const context = document.createElement("canvas").getContext("webgl2");
  if (!context) return "WebGL 2, which this browser lacks or has turned off";
  context.getExtension("WEBGL_lose_context")?.loseContext();
}

/**
 * The game is stored gzipped, under a name that no host knows, so that it is small on any host.
 * @returns {Promise<WebAssembly.Module>}
 */
async function download() {
  const response = await fetch(new URL("omenfall.data", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(chunk, out) {
      cover.showProgress((bytes += chunk.length), GAME_BYTES);
      out.enqueue(chunk);
    },
  });
  const code = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(code, { headers: { "Content-Type": "application/wasm" } }));
}

async function start() {
  const storage = new Storage();
  const host = new Host(storage);
  const database = new Database(storage, host);
  const [module] = await Promise.all([download(), database.open(), host.followLink()]);
  globalThis.omenfall = { storage, host, jobs: new Jobs(module, storage, host) };
  adaptInput();
  // The game's bindings look for the audio API as they load.
  resumeSoundOnInput();
  const game = await import("./omenfall.js");
  await game.default({ module_or_path: module });
  game.play(isPlayersView);
  // Only now, so that the worker's copy comes from the browser's cache, and not down the line again.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}

const needed = lack();
if (needed) {
  cover.showFailure(`Omenfall needs ${needed}.`, "");
} else {
  start().catch((error) => cover.showFailure("The game could not be loaded.", error.message));
}
