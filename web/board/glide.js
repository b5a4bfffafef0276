// Checkers glide from where the last view had them.
import { range } from "../ui/dom.js";
import { BAR, countAt, numberFor, OFF } from "./layout.js";

const [GLIDE_MS, STAGGER_MS] = [280, 130];
const MOST_GLIDING = 8; // More is another position rather than a move.

/** @typedef {import("./layout.js").Layout} Layout */

/** @type {(view: View, other: View, seat: number) => Pair[]} Points and heights, rearmost first. */
function surplus(view, other, seat) {
  return range(OFF, BAR)
    .sort((a, b) => numberFor(view, b, seat) - numberFor(view, a, seat))
    .flatMap((point) =>
      range(countAt(other, point, seat) + 1, countAt(view, point, seat)).map(
        (height) => /** @type {Pair} */ ([point, height]),
      ),
    );
}

/**
 * @param {SVGElement} layer It holds the checkers of `now`.
 * @param {Layout} before
 * @param {Layout} now
 * @param {Pair | null} hand Where a dragged checker was let go.
 */
export function glide(layer, before, now, hand) {
  if (before.bottom !== now.bottom || matchMedia("(prefers-reduced-motion)").matches) return;
  const flights = [before.view.on_roll, 1 - before.view.on_roll].flatMap((seat) => {
    const [left, came] = [
      surplus(before.view, now.view, seat),
      surplus(now.view, before.view, seat),
    ];
    return left.length === came.length ? came.map((to, at) => ({ seat, from: left[at], to })) : [];
  });
  if (flights.length > MOST_GLIDING) return;
  for (const [index, { seat, from, to }] of flights.entries()) {
    const isInHand = hand && !index;
    const start = isInHand ? hand : before.centre(from[0], seat, from[1]);
    const end = now.centre(to[0], seat, to[1]);
    const piece = layer.querySelector(`[data-checker="${seat}.${to[0]}.${to[1]}"]`);
    if (!piece) continue;
    const away = `translate(${start[0] - end[0]}px, ${start[1] - end[1]}px)`;
    layer.appendChild(piece).animate([{ transform: away }, { transform: "none" }], {
      duration: isInHand ? GLIDE_MS / 3 : GLIDE_MS,
      delay: index * STAGGER_MS,
      easing: "ease-in-out",
      fill: "backwards",
    });
  }
}
