// A worker, which runs the game's module without its window, one job at a time.

import { initSync, serve } from "./omenfall.js";
import { Storage } from "./storage.js";

/** How often a job tells the page how far it is, and asks whether to stop. */
const EXCHANGE_MILLISECONDS = 50;

const storage = new Storage();
let controlFlag = "";
let job = { flag: "", exchangedAt: 0, mustStop: false, panic: "" };

/** @param {string} flag */
function isRaised(flag) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.responseText !== "";
  } catch {
    return false;
  }
}

/** What `src/jobs/workers.rs` calls. */
const page = {
  /** @param {number} done */
  tellDone(done) {
    if (!job.mustStop && performance.now() - job.exchangedAt >= EXCHANGE_MILLISECONDS) {
      postMessage({ done });
      job.mustStop = !isRaised(job.flag) && isRaised(controlFlag);
      job.exchangedAt = performance.now();
    }
    return job.mustStop;
  },

  /** @param {Uint8Array} update */
  tellUpdate(update) {
    postMessage({ update }, { transfer: [update.buffer] });
  },

  /** @param {string} cause */
  tellPanic(cause) {
    job.panic = cause;
  },
};
globalThis.omenfall = { page, storage };

onmessage = ({ data }) => {
  try {
    if (data.module) {
      controlFlag = data.controlFlag;
      initSync({ module: data.module });
      return;
    }
    job = { flag: data.flag, exchangedAt: performance.now(), mustStop: false, panic: "" };
    storage.files = new Map(data.files);
    const result = serve(data.entry, data.work, data.input);
    storage.files.clear();
    postMessage({ result }, { transfer: [result.buffer] });
  } catch (error) {
    postMessage({ failure: job.panic || String(error) });
  }
};
