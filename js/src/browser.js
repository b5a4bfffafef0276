// The package in a page or a worker. Bundlers know `new Worker(new URL(...))` only as written here.
import { loadEngine } from "./engine.js";
import { fault } from "./errors.js";
import { crashed } from "./thread.js";

export { NardyError } from "./errors.js";

const unavailable = () =>
  fault("InternalError", "engine_unavailable", "the engine's worker could not be fetched");

/** @type {Host} */
const host = {
  get cores() {
    return navigator.hardwareConcurrency;
  },

  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.arrayBuffer();
  },

  spawn(onMessage, onFailure) {
    const worker = new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onMessage(data);
    worker.onerror = ({ message }) => onFailure(message ? crashed(message) : unavailable());
    return {
      post: (message) => worker.postMessage(message),
      hold: () => {},
      terminate: () => worker.terminate(),
    };
  },
};

export const Engine = {
  /** @param {{workers?: number}} [options] */
  load: (options) => loadEngine(host, options),
};
