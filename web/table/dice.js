// Dice outside the board: a roll in a line of text, and a row of faces to pick one from.
import { die } from "../board/pieces.js";
import { button, h, range, svg } from "../ui/dom.js";
import { dashed, t } from "../words/words.js";

/** @type {(face: number, seat: number) => SVGElement} */
const dieIcon = (face, seat) =>
  svg("svg", { viewBox: "-21 -21 42 42", class: "die" }, die(face, seat, [0, 0]));

/** @type {(dice: Pair, seat: number) => HTMLElement} */
export function rollIcon(dice, seat) {
  const faces = dice.map((face) => dieIcon(face, seat));
  return h("span", { class: "roll", role: "img", "aria-label": dashed(dice) }, faces);
}

/** Two presses make a roll. */
export class DicePicker {
  /** @type {number | null} */
  first = null;

  /** @type {(dice: Pair | null, seat: number, picked: (dice: Pair) => unknown, redraw: () => void) => HTMLElement} */
  render(dice, seat, picked, redraw) {
    const pressed = this.first ? [this.first] : (dice ?? []);
    /** @param {number} face */
    const pick = (face) => {
      const { first } = this;
      this.first = first ? null : face;
      if (first) picked([Math.max(first, face), Math.min(first, face)]);
      redraw();
    };
    const faces = range(1, 6).map((face) =>
      button(dieIcon(face, seat), () => pick(face), {
        "aria-label": t("die", face),
        "aria-pressed": String(pressed.some((each) => each === face)),
      }),
    );
    return h("div", { class: "picker", role: "group", "aria-label": t("dice") }, faces);
  }
}
