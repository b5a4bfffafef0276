// The list of moves, in which each can be pressed.
import { button, h } from "../ui/dom.js";
import { spoken, t } from "../words/words.js";

const GRADE_MARKS = new Map([
  ["error", "?"],
  ["blunder", "??"],
]);

/**
 * @param {Pick<Turn, "id" | "player" | "move" | "grade" | "loss" | "illegal">} turn
 * @param {Pair | null} dice
 * @param {boolean} isCurrent
 * @param {() => unknown} open
 */
export function turnButton({ id, player, move, grade, loss, illegal }, dice, isCurrent, open) {
  const mark = illegal ? t("illegal") : grade && `${GRADE_MARKS.get(grade)} ${loss?.toFixed(3)}`;
  const label = [
    h("b", { class: `chip seat${player}` }, dice?.join("")),
    h("span", {}, spoken(move)),
    mark && h("em", { title: grade && t(grade) }, mark),
  ];
  return button(label, open, {
    class: `turn ${illegal ? "blunder" : (grade ?? "")}`,
    "data-turn": id,
    "aria-current": isCurrent && "true",
  });
}

/** @type {(items: Children[], whenEmpty: string) => HTMLElement} */
export function turnList(items, whenEmpty) {
  const content = items.length ? items : h("p", { class: "help" }, whenEmpty);
  return h("div", { class: "card turns", role: "group", "aria-label": t("moveList") }, content);
}
