// One instance of the WebAssembly module. ../module.cpp describes its functions.
import { causeOf, fault } from "./errors.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Core {
  /** @type {Map<string, Uint8Array>} */
  weights = new Map();
  /** @type {(line: string) => void} Gets each line of progress or partial results. */
  onNews = () => {};

  #module;
  /** @type {any} Null after a crash. */
  #exports = null;
  /** @type {Uint8Array[]} */
  #inputs = [];
  #output = new Uint8Array();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** Older browsers let a page's own thread make an instance only in this way. */
  async start() {
    this.#adopt(await WebAssembly.instantiate(this.#module, this.#imports()));
    return this;
  }

  /** @type {(name: string, text: string) => Opened} */
  open(name, text) {
    return JSON.parse(this.#text("open", name, text));
  }

  advance() {
    this.#call("advance");
  }

  reply() {
    return this.#text("reply");
  }

  /** @returns {Shard} */
  nextTrials() {
    return JSON.parse(this.#text("next_trials"));
  }

  /** @param {Shard} shard */
  play(shard) {
    return new BigInt64Array(this.#call("play", JSON.stringify(shard)).buffer);
  }

  /** @param {BigInt64Array} sums */
  add(sums) {
    this.#call("add", new Uint8Array(sums.buffer));
  }

  /** @param {Uint8Array} bytes */
  sha256(bytes) {
    return this.#text("sha256", bytes);
  }

  /** @type {(name: string, ...inputs: (string | Uint8Array)[]) => string} */
  #text(name, ...inputs) {
    return decoder.decode(this.#call(name, ...inputs));
  }

  /** @type {(name: string, ...inputs: (string | Uint8Array)[]) => Uint8Array} */
  #call(name, ...inputs) {
    try {
      if (!this.#exports) this.#adopt(new WebAssembly.Instance(this.#module, this.#imports()));
      this.#inputs = inputs.map((each) => (typeof each === "string" ? encoder.encode(each) : each));
      this.#exports[name]();
      return this.#output;
    } catch (error) {
      this.#exports = null;
      // The module makes a reply of every exception, unless it lacks the memory even for that.
      throw error instanceof WebAssembly.RuntimeError
        ? fault("InternalError", "internal", `internal error: ${causeOf(error)}`)
        : fault("InternalError", "out_of_memory", "out of memory");
    }
  }

  /** @param {WebAssembly.Instance} instance */
  #adopt(instance) {
    this.#exports = instance.exports;
    this.#exports._initialize();
  }

  /** @returns {WebAssembly.Imports} */
  #imports() {
    // The memory's buffer is replaced whenever it grows.
    /** @type {(at: number, size: number) => Uint8Array<ArrayBuffer>} */
    const bytes = (at, size) => new Uint8Array(this.#exports.memory.buffer, at, size);
    const view = () => new DataView(this.#exports.memory.buffer);

    /** @type {Record<string, (at: number, size: number) => unknown>} */
    const host = {
      input_size: () => this.#inputs[0].length,
      read_input: (at) => {
        const [input] = this.#inputs.splice(0, 1);
        bytes(at, input.length).set(input);
      },
      write_output: (at, size) => {
        this.#output = bytes(at, size).slice();
      },
      tell: (at, size) => this.onNews(decoder.decode(bytes(at, size))),
      find_weights: (at, size) => {
        const file = this.weights.get(decoder.decode(bytes(at, size)));
        this.#inputs = file ? [file] : [];
        return Boolean(file);
      },
    };

    // The C library gets a clock, entropy for dice with no seed, and an empty environment.
    /** @type {Record<string, (...numbers: number[]) => number>} */
    const system = {
      clock_time_get: (_clock, _precision, at) => {
        view().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      random_get: (at, size) => {
        crypto.getRandomValues(bytes(at, size));
        return 0;
      },
      environ_sizes_get: (countAt, sizeAt) => {
        view().setUint32(countAt, 0, true);
        view().setUint32(sizeAt, 0, true);
        return 0;
      },
      environ_get: () => 0,
    };
    return {
      host,
      env: { emscripten_notify_memory_growth: () => {} },
      wasi_snapshot_preview1: system,
    };
  }
}
