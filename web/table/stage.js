// The frame that Play, Analyse and the drill share: a board between its seats, buttons and panels.
import { Board } from "../board/board.js";
import { cubeOf, seatBar, stakesText } from "../board/seats.js";
import { button, h, patch, revealCurrent } from "../ui/dom.js";
import { percent, t } from "../words/words.js";

/**
 * @typedef {object} Showing
 * @property {View} view
 * @property {Scene} scene
 * @property {Stakes | null} stakes Those of the view's side on roll.
 * @property {number | null} [offer] The value of a cube that waits for an answer.
 * @property {string[]} [names]
 * @property {number | null} [whiteWins] For the evaluation bar.
 * @property {Hands | null} [hands]
 * @property {(() => unknown) | null} [pressDice]
 * @property {() => unknown} [editTerms]
 * @property {Children} [banner] It lies over the board.
 * @property {Children} status
 * @property {Children} actions
 * @property {Children} panel
 * @property {Children} [list]
 */

export class Stage {
  #board = new Board();
  #gauge = h("div", { class: "gauge", role: "img" }, h("i"));
  #slots = {
    top: h("div", { class: "top" }),
    banner: h("div", { class: "banner" }),
    bottom: h("div", { class: "bottom" }),
    status: h("div", { class: "status", role: "status" }),
    actions: h("div", { class: "actions" }),
    panel: h("div", { class: "panel" }),
    list: h("div", { class: "list" }),
  };
  #current = "";

  /** @param {string} name */
  constructor(name) {
    const { top, banner, bottom, status, actions, panel, list } = this.#slots;
    const field = h("div", { class: "field" }, this.#gauge, this.#board.element, banner);
    const side = h("div", { class: "side" }, panel, list);
    this.element = h("div", { class: `stage ${name}` }, top, field, bottom, status, actions, side);
    // On a phone the list is far below the board, where a move that is picked must be seen.
    list.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("button, .plot")) scrollTo(0, 0);
    });
  }

  /** @param {Showing} showing */
  show({ view, scene, stakes, offer, names, whiteWins, hands, pressDice, editTerms, ...parts }) {
    const [slots, bottom] = [this.#slots, scene.bottom ?? 0];
    this.#board.show(
      view,
      { ...scene, cube: cubeOf(stakes, view.on_roll, offer) },
      hands,
      pressDice,
    );
    const terms = editTerms
      ? button(stakesText(stakes), editTerms, { class: "terms link", title: t("terms") })
      : h("span", { class: "terms muted" }, stakesText(stakes));
    patch(slots.top, seatBar(view, 1 - bottom, stakes, names?.[1 - bottom], terms));
    patch(slots.bottom, seatBar(view, bottom, stakes, names?.[bottom]));
    this.#showGauge(whiteWins, bottom);
    for (const name of /** @type {const} */ (["banner", "status", "actions", "panel", "list"]))
      patch(slots[name], parts[name]);
    const current = slots.list.querySelector("[aria-current]")?.getAttribute("data-turn") ?? "";
    if (current !== this.#current) revealCurrent(slots.list.querySelector(".turns"));
    this.#current = current;
  }

  /** @param {Children} message What there is to say while there is no board. */
  say(message) {
    patch(this.#slots.status, message);
  }

  /** @type {(whiteWins: number | null | undefined, bottom: number) => void} Null keeps the last. */
  #showGauge(whiteWins, bottom) {
    const gauge = this.#gauge;
    gauge.hidden = whiteWins === undefined;
    gauge.classList.toggle("flipped", bottom === 1);
    if (whiteWins == null) return;
    gauge.style.setProperty("--white", `${100 * whiteWins}%`);
    gauge.title = t("gauge", percent(whiteWins), percent(1 - whiteWins));
  }
}
