// Saying in the reader's language what went wrong.
import { hasPhrase, t } from "../words/words.js";
import { h } from "./dom.js";

/**
 * @param {Trouble} trouble An error or a warning.
 * @param {number} onRoll The seat that its values call "mine".
 */
export function explained({ code, values = {}, message }, onRoll = 0) {
  const key = [`error.${code}`, `why.${code}`].find(hasPhrase) ?? "error.other";
  const side = t(`seat${values.side === "theirs" ? 1 - onRoll : onRoll}`);
  const text = t(key, { ...values, message, side });
  const [, game, turn] = /^game (\d+)(?:, turn (\d+))?/.exec(String(values.place)) ?? [];
  if (!game || text.includes(message)) return text;
  return `${t(turn ? "gameTurn" : "gameNumber", game, turn)}. ${text}`;
}

/** @type {(text: Children, tone?: string) => HTMLElement} */
export const notice = (text, tone = "problem") =>
  h("p", { class: `notice ${tone}`, role: "alert" }, text);

/** @type {(trouble: Trouble | null | undefined, onRoll?: number) => Child} */
export const problem = (trouble, onRoll) => trouble && notice(explained(trouble, onRoll));

/**
 * The warning that a result may have beside its figures.
 * @type {(result: Record<string, any> | null | undefined) => Child}
 */
export function caution(result) {
  if (!result?.warning) return null;
  const { warning_code: code, warning_values: values, warning: message } = result;
  return notice(explained({ code, values, message }), "doubt");
}
