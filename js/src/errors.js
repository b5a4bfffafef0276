/** A reply's `error`, thrown. Programs go by its `code` and `values`. */
export class NardyError extends Error {
  name = "NardyError";

  /** @param {Fault} fault */
  constructor({ type, code, values, message }) {
    super(message);
    this.type = type;
    this.code = code;
    this.values = values;
  }

  /** @returns {Fault} */
  toJSON() {
    return { type: this.type, code: this.code, values: this.values, message: this.message };
  }
}

/** @type {(type: string, code: string, message: string, values?: object) => NardyError} */
export const fault = (type, code, message, values = {}) =>
  new NardyError({ type, code, values: { ...values }, message });

/** @type {(error: unknown) => string} */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));
