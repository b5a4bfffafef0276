// Buttons and fields.
import { t } from "../words/words.js";
import { button, h } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {(label: Children, action: () => unknown, attributes?: Record<string, any>) => HTMLElement} MakeButton */

/** @type {MakeButton} */
export const plain = (label, action, attributes) =>
  button(label, action, { class: "button", ...attributes });

/** @type {MakeButton} The one thing that a player most likely does next. */
export const primary = (label, action, attributes) =>
  button(label, action, { class: "button primary", ...attributes });

/** @type {MakeButton} */
export const link = (label, action, attributes) =>
  button(label, action, { class: "link", ...attributes });

/** @type {(name: import("./icons.js").IconName, label: string, action: () => unknown, attributes?: Record<string, any>) => HTMLElement} */
export const tool = (name, label, action, attributes) =>
  button(icon(name), action, {
    class: "button tool",
    "aria-label": label,
    title: label,
    ...attributes,
  });

/** @type {(...buttons: Children[]) => HTMLElement} */
export const controls = (...buttons) => h("div", { class: "controls" }, buttons);

/**
 * A few choices side by side, of which one holds.
 * @template T
 * @param {string} label
 * @param {[T, Children][]} options
 * @param {T} value
 * @param {(value: T) => unknown} change
 */
export function segments(label, options, value, change) {
  const buttons = options.map(([each, words]) =>
    button(words, () => change(each), { "aria-pressed": String(each === value) }),
  );
  return h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/** @type {(label: string, checked: boolean, change: (checked: boolean) => unknown) => HTMLElement} */
export function checkbox(label, checked, change) {
  const onchange = (/** @type {any} */ event) => void change(event.target.checked);
  return h("label", { class: "check" }, h("input", { type: "checkbox", checked, onchange }), label);
}

/** @type {(label: string, value: string, change: (value: string) => unknown, type?: string) => HTMLElement} */
export function textField(label, value, change, type = "text") {
  const onchange = (/** @type {any} */ event) => void change(event.target.value);
  return h("label", {}, h("span", {}, label), h("input", { type, value, onchange }));
}

/** @type {(prefix: string, values: string[]) => [string, string][]} Each value with its phrase. */
export const phrased = (prefix, values) => values.map((value) => [value, t(prefix + value)]);

/** @type {(values: number[]) => [number, string][]} */
export const numbered = (values) => values.map((value) => [value, String(value)]);
