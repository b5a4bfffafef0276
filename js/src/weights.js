// The networks' files, each fetched once, when a request first needs it.
import { WEIGHTS } from "./assets.js";
import { causeOf, fault } from "./errors.js";
import { onAbort } from "./signals.js";
/** @import { Pool } from "./pool.js" */

export class Weights {
  /** @type {Map<string, Uint8Array>} */
  files = new Map();

  #host;
  #pool;
  #closing;
  /** @type {Map<string, Promise<void>>} */
  #fetching = new Map();

  /**
   * @param {Host} host
   * @param {Pool} pool
   * @param {AbortSignal} closing
   */
  constructor(host, pool, closing) {
    this.#host = host;
    this.#pool = pool;
    this.#closing = closing;
  }

  /**
   * If `signal` aborts, the download goes on for the next request. One that fails is tried again.
   * @type {(file: string, signal: AbortSignal) => Promise<void>}
   */
  fetch(file, signal) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (this.files.has(file)) return resolve();
      const fetching =
        this.#fetching.get(file) ?? this.#download(file).finally(() => this.#fetching.delete(file));
      this.#fetching.set(file, fetching);
      fetching.then(resolve, reject);
      onAbort(signal, reject);
    });
  }

  /** @param {string} file */
  async #download(file) {
    const { url, sha256 } = WEIGHTS[file];
    const gzipped = await this.#host.read(url).catch((error) => {
      const message = `the weights ${url} could not be fetched: ${causeOf(error)}`;
      throw fault("WeightsError", "weights_unavailable", message, { file });
    });
    const signal = this.#closing;
    const bytes = await this.#pool.lend("quick", signal, (thread) =>
      thread.run("unpack", [gzipped, sha256], { signal }),
    );
    if (!bytes) {
      const message = `the weights ${url} are damaged: they do not match their digest`;
      throw fault("WeightsError", "weights_damaged", message, { file });
    }
    this.files.set(file, bytes);
  }
}
