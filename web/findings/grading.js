// What a play loses, for the warning in a game and for the drill.
import { ask } from "../engine/ask.js";
import { withRoll } from "../table/spot.js";

/** The losses from which a review calls a decision an error, and a blunder. */
export const [ERROR, BLUNDER] = [0.02, 0.08];

/** Of the search behind the moves and the cube. */
export const DEPTH = 2;

/** @param {number} loss */
export const gradeOf = (loss) => (loss >= BLUNDER ? "blunder" : loss >= ERROR ? "error" : "best");

/** @type {(spot: Spot, play: Play, signal: AbortSignal) => Promise<number>} */
export async function lossOf(spot, { move, seen }, signal) {
  /** @type {{moves: RankedMove[]}} */
  const { moves } = await ask(
    "analyse",
    { ...withRoll(spot), include: [move], effort: "normal" },
    { signal },
  );
  return moves.find((each) => each.seen.after === seen.after)?.loss ?? 0;
}
