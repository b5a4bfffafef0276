// One request on the workers. One of them leads it, and a rollout's trials go to all that are free.
import { NardyError } from "./errors.js";
import { onAbort } from "./signals.js";

/** @import { Pool } from "./pool.js" */
/** @import { Thread } from "./thread.js" */

/** Long enough to make light of a shard's messages, and short enough to stop at its end. */
const SHARD_MS = 200;
const FIRST_SHARD = 8;

export class Job {
  #pool;
  #request;
  #weights;
  /** Aborts when the job ends for any reason, which sends its helpers home. */
  #ending = new AbortController();
  /** @type {Wishes} */
  #wishes = { signal: this.#ending.signal };

  /** @type {Shard} The trials of this round that no worker has taken. */
  #open = { first: 0, count: 0, starts: [] };
  /** @type {Set<Promise<void>>} */
  #playing = new Set();
  /** @type {BigInt64Array | null} Of the shards that the leader has not been given yet. */
  #sums = null;
  #helpers = 0;
  #gamesAShard = FIRST_SHARD;

  /**
   * @param {Pool} pool
   * @param {{name: string, text: string}} request
   * @param {Map<string, Uint8Array>} weights
   */
  constructor(pool, request, weights) {
    this.#pool = pool;
    this.#request = request;
    this.#weights = weights;
  }

  /** @type {(lane: "quick" | "slow", wishes: Wishes) => Promise<Reply>} Throws an error reply. */
  async run(lane, { signal, onNews }) {
    signal.throwIfAborted();
    const unwatch = onAbort(signal, (reason) => this.#ending.abort(reason));
    try {
      return await this.#pool.lend(lane, this.#ending.signal, (each) => this.#lead(each, onNews));
    } finally {
      unwatch();
      this.#ending.abort("ended"); // With no reason it would make an exception, and its trace.
    }
  }

  /** @type {(leader: Thread, onNews: Wishes["onNews"]) => Promise<Reply>} */
  async #lead(leader, onNews) {
    const wishes = { ...this.#wishes, onNews };
    let standing = await this.#start(leader, wishes);
    while (!standing.reply) {
      standing = await (standing.trials.count > 0
        ? this.#playRound(leader, standing.trials, wishes)
        : leader.run("advance", [], wishes));
    }
    return replyOf(leader, standing.reply);
  }

  /** @type {(thread: Thread, wishes: Wishes) => Promise<Standing>} */
  async #start(thread, wishes) {
    const unsent = new Map([...this.#weights].filter(([file]) => !thread.weights.has(file)));
    const { name, text } = this.#request;
    thread.job = this.#ending;
    const standing = await thread.run("start", [name, text, unsent], wishes);
    for (const file of unsent.keys()) thread.weights.add(file);
    return standing;
  }

  /**
   * The sums are integers, so it does not matter who plays which trials or when they are added.
   * @type {(leader: Thread, trials: Shard, wishes: Wishes) => Promise<Standing>}
   */
  async #playRound(leader, trials, wishes) {
    this.#open = trials;
    while (this.#helpers < Math.min(this.#pool.size, trials.count) - 1) this.#help();
    for (;;) {
      if (this.#open.count > 0) await this.#playShard(leader);
      if (this.#open.count === 0) await Promise.all(this.#playing);
      const sums = /** @type {BigInt64Array} */ (this.#sums);
      const isLast = this.#open.count === 0;
      this.#sums = null;
      const standing = await leader.run("add", [sums], wishes);
      if (isLast || standing.reply) return standing;
    }
  }

  /** A helper gives its worker back after each shard, so that other jobs get their turn. */
  async #help() {
    this.#helpers++;
    try {
      do {
        await this.#pool.lend("slow", this.#ending.signal, async (thread) => {
          if (this.#open.count > 0 && thread.job !== this.#ending) {
            const { reply } = await this.#start(thread, this.#wishes);
            if (reply) replyOf(thread, reply);
          }
          if (this.#open.count > 0) await this.#playShard(thread);
        });
      } while (this.#open.count > 0);
    } catch (error) {
      this.#ending.abort(error);
    }
    this.#helpers--;
  }

  /** @param {Thread} thread */
  #playShard(thread) {
    const { first, count: left, starts } = this.#open;
    // Shards shrink towards the end of a round, so that the workers finish it together.
    const share = Math.ceil(left / this.#pool.size);
    const count = Math.min(share, Math.ceil(this.#gamesAShard / starts.length));
    this.#open = { first: first + count, count: left - count, starts };

    const began = performance.now();
    const playing = thread.run("play", [{ first, count, starts }], this.#wishes).then((played) => {
      if (played.reply) replyOf(thread, played.reply);
      this.#sums = this.#sums?.map((sum, i) => sum + played.sums[i]) ?? played.sums;
      this.#playing.delete(playing);
      if (count < share) {
        const games = count * starts.length;
        this.#gamesAShard = games * Math.min(4, SHARD_MS / (performance.now() - began));
      }
    });
    this.#playing.add(playing);
    return playing;
  }
}

/** @type {(thread: Thread, text: string) => Reply} */
function replyOf(thread, text) {
  const reply = JSON.parse(text);
  if (!reply.error) return reply;
  // A memory that has filled up never shrinks, so the next job gets a new worker.
  if (reply.error.type === "InternalError") thread.end();
  throw new NardyError(reply.error);
}
