// A worker, as the engine's own thread sees it.
import { fault, NardyError } from "./errors.js";
import { onAbort } from "./signals.js";

/** @import { Tasks } from "./tasks.js" */

/** Without shared memory nothing can interrupt a worker. One that is not wanted has this long. */
const GRACE_MS = 1000;

export class Thread {
  isAlive = true;
  /** @type {object | null} The job that it has started. */
  job = null;
  /** @type {Set<string>} The weights that it has been sent. */
  weights = new Set();

  #worker;
  /** @type {((message: any) => void) | null} Of the task in hand. */
  #listener = null;

  constructor(/** @type {Host} */ host, /** @type {WebAssembly.Module} */ module) {
    this.#worker = host.spawn(
      (message) => this.#listener?.(message),
      (error) => this.end(error),
    );
    this.#worker.post(module);
  }

  get isBusy() {
    return this.#listener !== null;
  }

  /**
   * Rejects as soon as `signal` aborts, though the worker is busy until the task ends.
   * @template {keyof Tasks} Task
   * @param {Task} task
   * @param {Parameters<Tasks[Task]>} inputs
   * @param {Wishes} wishes
   * @returns {Promise<Awaited<ReturnType<Tasks[Task]>>>}
   */
  run(task, inputs, { signal, onNews }) {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (!this.isAlive) throw fault("InternalError", "internal", "a worker has ended");
      this.#worker.post({ task, inputs });
      this.#worker.hold(true);
      const unwatch = onAbort(signal, reject);
      this.#listener = (message) => {
        if (message.news) return signal.aborted || onNews?.(JSON.parse(message.news));
        unwatch();
        this.#listener = null;
        this.#worker.hold(false);
        if ("value" in message) return resolve(message.value);
        this.end();
        reject(new NardyError(message.fault ?? crashed(message.crash)));
      };
    });
  }

  /** @returns {Promise<void>} Once a task that nobody waits for has ended, or else the worker. */
  abandon() {
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.end(), GRACE_MS);
      const listener = this.#listener;
      this.#listener = (message) => {
        listener?.(message);
        if (this.isBusy) return;
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** @param {Fault} [cause] What its task fails with. */
  end(cause = crashed("it was ended")) {
    if (!this.isAlive) return;
    this.isAlive = false;
    this.#worker.terminate();
    this.#listener?.({ fault: cause });
  }
}

/** @param {string} cause */
export const crashed = (cause) => fault("InternalError", "internal", `a worker failed: ${cause}`);
