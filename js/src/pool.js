// Workers that are started as they are needed, and lent to one job at a time.
import { onAbort } from "./signals.js";
import { Thread } from "./thread.js";

/** An idle worker holds tens of megabytes. After so long, only the last one that was used is kept. */
const REST_MS = 30_000;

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
  /** @type {Map<Thread, any>} Each with its timer. The last to be used, and so the warmest, is last. */
  #idle = new Map();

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
      if (thread) this.#rest(thread);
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
    for (const [thread, timer] of [...this.#idle].reverse()) {
      clearTimeout(timer);
      this.#idle.delete(thread);
      if (thread.isAlive) return thread;
      this.#threads.delete(thread);
    }
    const thread = this.#newThread();
    this.#threads.add(thread);
    return thread;
  }

  /** @param {Thread} thread */
  #rest(thread) {
    const retire = () => {
      if ([...this.#idle.keys()].at(-1) === thread) return;
      thread.end();
      this.#idle.delete(thread);
      this.#threads.delete(thread);
    };
    this.#idle.set(thread, setTimeout(retire, REST_MS));
    this.#idle.get(thread).unref?.(); // Or Node would wait for it.
  }

  close() {
    for (const thread of this.#threads) thread.end();
  }
}
