// A tree of moves: a reviewed game or none, with the player's own lines. The library keeps each
// move of a line apart, so two tabs can add to one tree.
import { ask } from "../engine/ask.js";
import { all, change, markDeleted, newId } from "../library/store.js";
import { deciderOf, keyOf, passedOn, spotOf } from "../table/spot.js";

export const ROOT = "";

/** @param {Decision} decision A cube that was rightly held is not worth a stop. */
const isShown = ({ played, grade }) => played.name !== "no double" || Boolean(grade);

/** @param {Pick<Decision, "turn" | "kind">} decision */
export const turnIdOf = ({ turn, kind }) => `${turn}.${kind}`;

/** @type {(decisions: Decision[]) => Promise<Turn[]>} */
export async function gameLine(decisions) {
  const shown = decisions.filter(isShown);
  /** @type {Turn[]} */
  const turns = [];
  for (const [index, decision] of shown.entries()) {
    const { player, played, grade, loss, illegal, luck, in_doubt } = decision;
    const [before, next] = [spotOf(decision), shown[index + 1]];
    // A beaver is answered within the same turn, and so is its answer.
    const id =
      turnIdOf(decision) +
      (decision.kind === "take" && shown[index - 1]?.kind === "take" ? index : "");
    const after = next ? { ...spotOf(next), dice: null } : await lastSpot(before, decision);
    const parent = turns.at(-1)?.id ?? ROOT;
    turns.push({
      id,
      parent,
      player,
      before,
      after,
      move: played.name,
      grade,
      loss,
      illegal,
      luck,
      in_doubt,
      equity: played.equity,
    });
  }
  return turns;
}

/** @type {(spot: Spot, decision: Decision) => Promise<Spot | null>} */
async function lastSpot(spot, { position, dice, played }) {
  const reply = dice && (await ask("check", { position, dice, move: played.name }));
  return reply?.legal ? passedOn(spot, reply.after) : null;
}

export class Study {
  /** @type {Turn[]} The player's own, in the order made. */
  own = [];
  /** The write of the last move that was added. */
  saving = Promise.resolve(true);

  /**
   * @param {string} id
   * @param {Turn[]} game
   */
  constructor(id, game = []) {
    this.id = id;
    this.game = game;
  }

  async load() {
    const lines = (await all("lines", `${this.id}/`)).filter(({ deleted }) => !deleted);
    this.own = lines.sort((a, b) => a.added - b.added);
  }

  /** @param {string | null} id */
  find(id) {
    return this.game.find((turn) => turn.id === id) ?? this.own.find((turn) => turn.id === id);
  }

  /** @param {string} parent The game's move comes first. */
  after(parent) {
    return [...this.game, ...this.own].filter((turn) => turn.parent === parent);
  }

  /** @type {(parent: string, before: Spot, move: string, after: Spot | null) => Turn} */
  add(parent, before, move, after) {
    const known = this.after(parent).find(
      (turn) =>
        keyOf(turn.before) === keyOf(before) &&
        (before.dice ? turn.after?.position === after?.position : turn.move === move),
    );
    if (known) return known;
    const turn = {
      id: `${this.id}/${newId()}`,
      parent,
      player: deciderOf(before),
      before,
      move,
      after,
    };
    this.own.push(turn);
    this.saving = change("lines", turn.id, () => ({ ...turn, added: Date.now() }));
    return turn;
  }

  /** @param {Turn} turn With all that follows it. The result takes the deletion back. */
  async remove(turn) {
    /** @type {(turn: Turn) => string[]} */
    const idsFrom = ({ id }) => [id, ...this.after(id).flatMap(idsFrom)];
    const ids = idsFrom(turn);
    await markDeleted("lines", ids, true);
    await this.load();
    return () => markDeleted("lines", ids, false);
  }
}
