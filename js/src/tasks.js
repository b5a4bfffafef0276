// What a worker does for thread.js, one message at a time.
import { Core } from "./core.js";
import { NardyError } from "./errors.js";

/** So long may a worker go on with a review before it looks whether that is still wanted. */
const SLICE_MS = 50;

export class Tasks {
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** @type {(name: string, text: string, weights: Map<string, Uint8Array>) => Standing} */
  start(name, text, weights) {
    for (const [file, bytes] of weights) this.#core.weights.set(file, bytes);
    this.#core.open(name, text);
    this.#core.advance();
    return this.#standing();
  }

  advance() {
    const end = performance.now() + SLICE_MS;
    do this.#core.advance();
    while (!this.#core.reply() && performance.now() < end);
    return this.#standing();
  }

  /**
   * @param {Shard} shard
   * @returns The reply is empty unless the trials failed.
   */
  play(shard) {
    return { sums: this.#core.play(shard), reply: this.#core.reply() };
  }

  /** @param {BigInt64Array} sums */
  add(sums) {
    this.#core.add(sums);
    return this.#standing();
  }

  /** @type {(gzipped: BlobPart, sha256: string) => Promise<Uint8Array | null>} Null if damaged. */
  async unpack(gzipped, sha256) {
    const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
    const buffer = await new Response(stream).arrayBuffer().catch(() => new ArrayBuffer(0));
    const bytes = new Uint8Array(buffer);
    return this.#core.sha256(bytes) === sha256 ? bytes : null;
  }

  /** @returns {Standing} */
  #standing() {
    return { reply: this.#core.reply(), trials: this.#core.nextTrials() };
  }
}

/**
 * The handler of a worker's messages. The first is the module, and each later one a task.
 * @param {(message: object) => void} post
 */
export function serve(post) {
  /** @type {any} */
  let tasks;
  return async (/** @type {any} */ message) => {
    if (message instanceof WebAssembly.Module) {
      const core = new Core(message);
      core.onNews = (news) => post({ news });
      tasks = new Tasks(core);
      return;
    }
    try {
      post({ value: await tasks[message.task](...message.inputs) });
    } catch (error) {
      post(error instanceof NardyError ? { fault: error.toJSON() } : { crash: String(error) });
    }
  };
}
