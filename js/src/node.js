// The package in Node.
import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { loadEngine } from "./engine.js";
import { causeOf } from "./errors.js";
import { crashed } from "./thread.js";

export { NardyError } from "./errors.js";

/** @type {Host} */
const host = {
  cores: availableParallelism(),
  read: readFile,

  spawn(onMessage, onFailure) {
    // A worker would inherit the program's flags, and some of those forbid it to start.
    const worker = new Worker(new URL("./node_worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage);
    worker.on("error", (/** @type {unknown} */ error) => onFailure(crashed(causeOf(error))));
    worker.unref();
    return {
      post: (message) => worker.postMessage(message),
      hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  },
};

export const Engine = {
  /** @param {{workers?: number}} [options] */
  load: (options) => loadEngine(host, options),
};
