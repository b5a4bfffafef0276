// Asking the server, and saying in the reader's language what it objects to.
import { h } from "./dom.js";
import { t } from "./words.js";

export class Refusal extends Error {}

/**
 * @param {string} command
 * @param {object} fields
 * @param {{signal?: AbortSignal, news?: (line: any) => void}} options `news` gets the early lines.
 * @returns {Promise<any>}
 */
export async function ask(command, fields, { signal, news } = {}) {
  const response = await fetch(`v1/${command}`, {
    method: "POST",
    body: JSON.stringify(fields),
    signal,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.map((text) => JSON.parse(text))) {
      signal?.throwIfAborted();
      if (line.error) throw new Refusal(line.error.message);
      if (line.result) return line.result;
      news?.(line);
    }
  }
  throw new TypeError("the reply was cut short");
}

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

/** @type {[RegExp, string][]} The server's messages that a board can lead to. */
const FAULTS = [
  [/^too many checkers: (?:the )?(side on roll|opponent) has (\d+).* give (\d+)/, "fault.many"],
  [/^the (side on roll) has no checker left/, "fault.empty"],
  [/^both sides have borne off/, "fault.bothEmpty"],
  [/^neither side can ever move/, "fault.stuck"],
  [/^the (side on roll|opponent) has (\d+) borne off while/, "fault.miscount"],
  [/looks like long nardy/, "fault.longId"],
  [/^the network was not trained/, "untrained"],
];

/**
 * @param {Error | string | null | undefined} trouble An error, or a doubt.
 * @param {number} onRoll
 */
export function notice(trouble, onRoll = 0) {
  if (!trouble) return null;
  const isDoubt = typeof trouble === "string";
  const text =
    isDoubt || trouble instanceof Refusal
      ? translated(isDoubt ? trouble : trouble.message, onRoll)
      : t("offline");
  return h("p", { class: `notice ${isDoubt ? "doubt" : "problem"}`, role: "alert" }, text);
}

/** @type {(message: string, onRoll: number) => string} */
function translated(message, onRoll) {
  for (const [pattern, key] of FAULTS) {
    const found = pattern.exec(message);
    if (found)
      return t(key, t(`seat${found[1] === "opponent" ? 1 - onRoll : onRoll}`), ...found.slice(2));
  }
  return t(/^cannot read .*position/.test(message) ? "fault.text" : "refused", message);
}
