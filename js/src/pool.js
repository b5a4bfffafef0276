// Workers that are started as they are needed, and lent to one job at a time.
import { onAbort } from "./signals.js";
import { Thread } from "./thread.js";

/** A number of places, given out in the order in which they were asked for. */
class Lane {
  /** @type {Set<() => void>} */
  #waiting = new Set();
  #free;

  /** @param {number} places */
  constructor(places) {
    this.#free = places;
  }

  /** @type {(signal: AbortSignal) => Promise<void>} */
  async enter(signal) {
    signal.throwIfAborted();
    if (this.#free > 0) {
      this.#free--;
      return;
    }
    return new Promise((resolve, reject) => {
      const admit = () => {
        unwatch();
        resolve();
      };
      const unwatch = onAbort(signal, (reason) => {
        this.#waiting.delete(admit);
        reject(reason);
      });
      this.#waiting.add(admit);
    });
  }

  leave() {
    const [admit] = this.#waiting;
    if (this.#waiting.delete(admit)) admit();
    else this.#free++;
  }
}

export class Pool {
  #newThread;
  #lanes;
  /** @type {Set<Thread>} */
  #threads = new Set();
  /** @type {Thread[]} The one that was used last, and so is warmest, is at the end. */
  #idle = [];

  /**
   * Quick work has a lane of its own, so that a hint never waits for a rollout.
   * @param {Host} host
   * @param {WebAssembly.Module} module
   * @param {number} size The workers of each lane.
   */
  constructor(host, module, size) {
    this.size = size;
    this.#newThread = () => new Thread(host, module);
    this.#lanes = { quick: new Lane(size), slow: new Lane(size) };
  }

  /**
   * @template T
   * @param {"quick" | "slow"} lane
   * @param {AbortSignal} signal
   * @param {(thread: Thread) => Promise<T>} work
   */
  async lend(lane, signal, work) {
    await this.#lanes[lane].enter(signal);
    /** @type {Thread | undefined} */
    let thread;
    const giveBack = () => {
      if (thread) this.#idle.push(thread);
      this.#lanes[lane].leave();
    };
    try {
      signal.throwIfAborted();
      thread = this.#take();
      return await work(thread);
    } finally {
      if (thread?.isBusy) thread.abandon().then(giveBack);
      else giveBack();
    }
  }

  #take() {
    for (let thread = this.#idle.pop(); thread; thread = this.#idle.pop()) {
      if (thread.isAlive) return thread;
      this.#threads.delete(thread);
    }
    const thread = this.#newThread();
    this.#threads.add(thread);
    return thread;
  }

  close() {
    for (const thread of this.#threads) thread.end();
  }
}
