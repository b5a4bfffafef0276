// A study as a list of moves, with each variation set in under the move that it replaces.
import { turnButton, turnList } from "../table/turns.js";
import { h } from "../ui/dom.js";
import { t } from "../words/words.js";
import { ROOT } from "./study.js";

/** @type {(study: import("./study.js").Study, cursor: Cursor, open: (turn: Turn) => unknown) => HTMLElement} */
export function lineList(study, cursor, open) {
  /** @param {Turn} turn */
  const item = (turn) =>
    turnButton(turn, turn.before.dice, turn.id === cursor.turn?.id, () => open(turn));
  /** @param {Children} content */
  const variation = (content) => h("div", { class: "variation" }, content);
  /** Where the next move will go. */
  const pending = h(
    "p",
    { class: "turn", "aria-current": "true", "data-turn": `${cursor.parent}+` },
    h("b", { class: `chip seat${cursor.spot.seat}` }, cursor.spot.dice?.join("")),
    "…",
  );
  /** @type {(parent: string) => Children[]} */
  const following = (parent) => {
    const [main, ...others] = study.after(parent);
    const isHere = !cursor.turn && cursor.parent === parent;
    if (!main) return isHere && parent !== ROOT ? [pending] : [];
    const variations = others.map((turn) => variation([item(turn), following(turn.id)]));
    return [item(main), variations, isHere && variation(pending), following(main.id)];
  };
  return turnList(following(ROOT), t("noMovesYet"));
}
