// Dialogs, menus and passing messages.
import { t } from "../words/words.js";
import { h, patch } from "./dom.js";
import { link, plain, tool } from "./fields.js";

const TOAST_MS = 8000;

/** @typedef {{close: () => void, redraw: () => void}} Dialog */

/**
 * @param {string} title
 * @param {(dialog: Dialog) => Children} content
 * @returns {Promise<unknown>} It settles once the dialog has closed.
 */
export function openDialog(title, content) {
  const element = document.body.appendChild(h("dialog", { "aria-label": title }));
  const close = () => element.close();
  const redraw = () => {
    const head = h(
      "header",
      { class: "context" },
      h("h2", {}, title),
      tool("close", t("shut"), close),
    );
    patch(element, h("div", { class: "stack" }, head, content({ close, redraw })));
  };
  redraw();
  element.addEventListener("mousedown", ({ target }) => target === element && close());
  element.showModal();
  return new Promise((resolve) => element.addEventListener("close", resolve)).then(() =>
    element.remove(),
  );
}

/**
 * @template T
 * @param {string} title
 * @param {[T, string][]} options
 * @returns {Promise<T | undefined>}
 */
export async function choose(title, options) {
  /** @type {T | undefined} */
  let chosen;
  await openDialog(title, ({ close }) => {
    const buttons = options.map(([value, words]) =>
      plain(words, () => {
        chosen = value;
        close();
      }),
    );
    return h("div", { class: "menu" }, buttons);
  });
  return chosen;
}

/** @type {(title: string, items: ([() => unknown, string] | false | null | undefined)[]) => Promise<unknown>} */
export async function openMenu(title, items) {
  const action = await choose(
    title,
    items.filter((item) => Array.isArray(item)),
  );
  return action?.();
}

/** @type {(text: string, undo?: () => unknown) => void} */
export function toast(text, undo) {
  document.querySelector(".toast")?.remove();
  const takeBack = () => {
    element.remove();
    undo?.();
  };
  const element = h(
    "p",
    { class: "toast", role: "alert" },
    text,
    undo && link(t("restore"), takeBack),
  );
  document.body.append(element);
  setTimeout(() => element.remove(), undo ? TOAST_MS : TOAST_MS / 2);
}
