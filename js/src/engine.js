// The package's front: a method for each command. ../types/index.d.ts documents it.
import { COMMANDS, MODULE } from "./assets.js";
import { Core } from "./core.js";
import { causeOf, fault, NardyError } from "./errors.js";
import { Job } from "./job.js";
import { Pool } from "./pool.js";
import { onAbort } from "./signals.js";
import { Weights } from "./weights.js";

const PROTOCOL_VERSION = 1;
const MOST_WORKERS = 256;

/** By the core's Pace. A request with no lane needs only the rules. */
const LANES = /** @type {const} */ ([null, "quick", "slow", "slow"]);

/** @type {(host: Host, options?: {workers?: number}) => Promise<Engine>} */
export async function loadEngine(host, { workers = Math.min(host.cores, MOST_WORKERS) } = {}) {
  if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
    const values = { field: "workers", low: 1, high: MOST_WORKERS, value: String(workers) };
    const message = `workers must be an integer from 1 to ${MOST_WORKERS}, not ${workers}`;
    throw fault("InvalidArgumentError", "out_of_range", message, values);
  }
  const bytes = await readModule(host).catch((error) => {
    const message = `the engine ${MODULE} could not be fetched: ${causeOf(error)}`;
    throw fault("InternalError", "engine_unavailable", message);
  });
  try {
    const module = await WebAssembly.compile(bytes);
    return new Engine(host, await new Core(module).start(), new Pool(host, module, workers));
  } catch (error) {
    if (error instanceof RangeError) throw fault("InternalError", "out_of_memory", "out of memory");
    const message = `nardy needs WebAssembly with SIMD and exceptions: ${causeOf(error)}`;
    throw fault("InternalError", "unsupported_browser", message);
  }
}

/** @param {Host} host Many hosts answer for a missing file with their front page. */
async function readModule(host) {
  const bytes = await host.read(MODULE);
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm")
    throw new Error("it is another file");
  return bytes;
}

class Engine {
  #core;
  #pool;
  #weights;
  #closing = new AbortController();
  /** @type {Map<AbortController, Opened["id"]>} The requests that are with the workers. */
  #running = new Map();

  /**
   * @param {Host} host
   * @param {Core} core Of this thread, for the rules.
   * @param {Pool} pool
   */
  constructor(host, core, pool) {
    this.#core = core;
    this.#pool = pool;
    this.#weights = new Weights(host, pool, this.#closing.signal);
    for (const [name, { instant }] of Object.entries(COMMANDS)) {
      /** @type {(fields?: object, options?: MethodOptions) => unknown} */
      const method = instant
        ? (fields) => this.#callNow(name, fields)
        : (fields, options) => this.#call(name, fields, options);
      Object.assign(this, { [name]: method });
    }
  }

  /** @type {(request: object | string, options?: Partial<Wishes>) => Promise<Reply>} */
  async command(request, options = {}) {
    /** @type {Opened["id"]} */
    let id = null;
    try {
      options.signal?.throwIfAborted();
      const text = typeof request === "string" ? request : textOf(request);
      const opened = this.#core.open("", text);
      id = opened.id;
      return await this.#replyTo(opened, { name: "", text }, options);
    } catch (error) {
      if (!(error instanceof NardyError)) throw error;
      return { id, version: PROTOCOL_VERSION, error: error.toJSON() };
    }
  }

  close() {
    this.#closing.abort(fault("Stopped", "closed", "the engine has been closed"));
    for (const request of this.#running.keys()) request.abort(this.#closing.signal.reason);
    this.#pool.close();
  }

  /** @type {(name: string, fields?: object) => any} */
  #callNow(name, fields = {}) {
    const text = textOf(fields);
    return this.#replyNow(this.#core.open(name, text), text).result;
  }

  /** @type {(name: string, fields?: object, options?: MethodOptions) => Promise<any>} */
  async #call(name, fields = {}, { signal, onProgress, onPartial } = {}) {
    signal?.throwIfAborted();
    const asked = Object.entries({ progress: onProgress, partial: onPartial })
      .filter(([kind, listener]) => listener && COMMANDS[name].news.includes(kind))
      .map(([kind]) => [kind, true]);
    const text = textOf(asked.length > 0 ? { ...fields, ...Object.fromEntries(asked) } : fields);
    /** @param {any} line */
    const onNews = (line) =>
      line.partial ? onPartial?.(line.partial) : onProgress?.(line.progress);
    const opened = this.#core.open(name, text);
    return (await this.#replyTo(opened, { name, text }, { signal, onNews })).result;
  }

  /** @type {(opened: Opened, text: string) => Reply} For the request that the core has open. */
  #replyNow(opened, text) {
    let line = "";
    for (; !line; line = this.#core.reply()) this.#core.advance();
    const reply = JSON.parse(line);
    if (reply.error) throw new NardyError(reply.error);
    if (opened.name === "stop") reply.result.stopped = this.#stop(JSON.parse(text).request);
    return reply;
  }

  /** @type {(opened: Opened, request: {name: string, text: string}, wishes: Partial<Wishes>) => Promise<Reply>} */
  async #replyTo(opened, request, { signal, onNews }) {
    const lane = LANES[opened.pace];
    if (!lane) return this.#replyNow(opened, request.text);

    this.#closing.signal.throwIfAborted();
    const running = new AbortController();
    /** @param {object} line */
    const tell = (line) => {
      try {
        onNews?.(line);
      } catch (error) {
        running.abort(error);
      }
    };
    const unwatch = signal && onAbort(signal, (reason) => running.abort(reason));
    this.#running.set(running, opened.id);
    try {
      return await this.#work(lane, request, { signal: running.signal, onNews: tell });
    } finally {
      this.#running.delete(running);
      unwatch?.();
    }
  }

  /**
   * Only the core knows which weights a request needs, and it says so by failing.
   * @type {(lane: "quick" | "slow", request: {name: string, text: string}, wishes: Wishes) => Promise<Reply>}
   */
  async #work(lane, request, wishes) {
    for (;;) {
      try {
        return await new Job(this.#pool, request, this.#weights.files).run(lane, wishes);
      } catch (error) {
        if (!(error instanceof NardyError && error.code === "weights_missing")) throw error;
        await this.#weights.fetch(String(error.values.file), wishes.signal);
      }
    }
  }

  /** @param {Opened["id"]} [wanted] The id of a request, or else all are stopped. */
  #stop(wanted = null) {
    const stopped = [...this.#running].filter(
      ([request, id]) => !request.signal.aborted && (wanted === null || id === wanted),
    );
    for (const [request] of stopped) {
      request.abort(fault("Stopped", "stopped", "the request was stopped"));
    }
    return stopped.map(([, id]) => id);
  }
}

/** @param {unknown} request */
function textOf(request) {
  // JSON.stringify() would write a NaN as null, which the core takes for a field left out.
  /** @type {(field: string, value: unknown) => unknown} */
  const checked = (field, value) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new RangeError(`${field} is ${value}`);
  };
  try {
    return JSON.stringify(request, checked) ?? "null";
  } catch (error) {
    throw fault("ParseError", "not_serializable", `the request is not JSON: ${causeOf(error)}`);
  }
}
