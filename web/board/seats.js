// Who sits at the board, and what they play for.
import { h } from "../ui/dom.js";
import { t } from "../words/words.js";

/** @type {(seat: number, name?: string) => HTMLElement} A seat's name, after its checker. */
export function who(seat, name = t(`seat${seat}`)) {
  return h("span", { class: "who" }, h("i", { class: `disc seat${seat}` }), h("bdi", {}, name));
}

/**
 * The cube from fixed seats. Stakes are always those of the side on roll.
 * @type {(stakes: Stakes | null, onRoll: number, offer?: number | null) => Cube | null}
 */
export function cubeOf(stakes, onRoll, offer = null) {
  if (!stakes || stakes.cube_limit === 1 || stakes.crawford) return null;
  const owner = stakes.owner ? Number((stakes.owner === "mine") === (onRoll === 1)) : null;
  return { value: offer ?? stakes.cube, owner, isOffered: offer !== null };
}

/** @type {(view: View, seat: number, stakes: Stakes | null) => string} Such as "3/7". */
export function scoreText(view, seat, stakes) {
  const won = stakes?.score[Number(seat !== view.on_roll)];
  if (stakes?.match_length) return `${won}/${stakes.match_length}`;
  return stakes?.score.some(Boolean) ? String(won) : "";
}

/** @param {Stakes | null} stakes What neither the cube nor the score shows. */
export function stakesText(stakes) {
  const words = [
    stakes?.match_length ? t("matchTo", stakes.match_length) : t("money"),
    (!stakes || stakes.cube_limit === 1) && t("noCube"),
    stakes?.crawford && t("crawford"),
    stakes?.jacoby && t("jacoby"),
    stakes?.beavers && t("beavers"),
  ];
  return words.filter(Boolean).join(" · ");
}

/** @type {(view: View, seat: number, stakes: Stakes | null, name?: string, more?: Children) => HTMLElement} */
export function seatBar(view, seat, stakes, name, more) {
  const score = scoreText(view, seat, stakes);
  return h(
    "div",
    { class: seat === view.on_roll ? "seat on-roll" : "seat" },
    who(seat, name),
    score && h("b", { class: "points", title: t("score") }, score),
    h("span", { class: "muted pips" }, t("pips", view.pips[seat])),
    more,
  );
}
