/** One piece of work at a time: beginning another stops the last. */
export class Latest {
  #controller = new AbortController();

  /** @param {(error: Error) => void} failed */
  constructor(failed) {
    this.failed = failed;
  }

  /** @param {(signal: AbortSignal) => Promise<unknown>} work */
  async run(work) {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.failed(/** @type {Error} */ (error));
    }
  }

  stop() {
    this.#controller.abort();
  }
}

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<void>} */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
