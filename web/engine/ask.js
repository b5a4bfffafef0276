// How the page asks the engine: a command and its fields in, a result out.
import { replyTo } from "./door.js";

/** The engine's objection, or with the code "offline" its silence. */
export class Refusal extends Error {
  /** @param {Trouble} trouble */
  constructor({ type, code, values, message }) {
    super(message);
    this.type = type;
    this.code = code;
    this.values = values;
  }

  /** Whether what was sent is to blame, so that sending it again is of no use. */
  get isOfInput() {
    return /^(Parse|Invalid|Illegal)/.test(this.type ?? "");
  }
}

/**
 * @param {string} command
 * @param {object} fields
 * @param {{signal?: AbortSignal, news?: (line: any) => void}} options `news` gets each line with
 *   `progress` or `partial`.
 * @returns {Promise<any>}
 */
export async function ask(command, fields, { signal, news } = {}) {
  const { result, error } = await replyTo(command, fields, { signal, news });
  signal?.throwIfAborted();
  if (error) throw new Refusal(error);
  return result;
}
