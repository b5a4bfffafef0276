// A move that is made by hand. The engine says where each checker may go, and why not.
import { countAt, numberFor, OFF } from "../board/layout.js";
import { ask } from "../engine/ask.js";
import { choose } from "../ui/dialog.js";
import { explained, notice } from "../ui/notices.js";
import { t } from "../words/words.js";

/** @type {(path: Pair[]) => number} */
const endOf = (path) => path[path.length - 1][1];

/** @type {(spot: Spot, steps: Pair[], signal?: AbortSignal) => Promise<Progress>} */
const legalSteps = ({ position, seat, dice }, steps, signal) =>
  ask("steps", { position, seat, dice, steps }, { signal });

/** @implements {Hands} */
export class Mover {
  /** @type {Progress[]} One for each thing that the player did, for undo. */
  #stages = [];
  /** @type {((steps: Pair[]) => Promise<Progress>) | null} */
  #follow = null;
  /** @type {number | null} */
  #chosen = null;
  /** Why the last try failed. */
  #refusal = "";
  #queue = Promise.resolve();

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
  }

  /** @returns {Progress | undefined} */
  get now() {
    return this.#stages.at(-1);
  }

  get hasBegun() {
    return this.#stages.length > 1;
  }

  /** What it adds to the board. @returns {Scene} */
  get scene() {
    if (!this.now) return {};
    const lit = [...new Set(this.#paths(this.#chosen).map(endOf))];
    const clear =
      this.hasBegun || lit.length ? { steps: undefined, better: undefined, last: undefined } : {};
    return { ...clear, lit, chosen: this.#chosen, diceLeft: this.now.dice_left };
  }

  get complaint() {
    return this.#refusal ? notice(this.#refusal) : null;
  }

  /** @type {(spot: Spot, signal?: AbortSignal) => Promise<void>} */
  async begin(spot, signal) {
    this.beginFrom(await legalSteps(spot, [], signal), (steps) => legalSteps(spot, steps));
  }

  /** @type {(first: Progress, follow: (steps: Pair[]) => Promise<Progress>) => void} */
  beginFrom(first, follow) {
    this.end();
    [this.#stages, this.#follow] = [[first], follow];
  }

  end() {
    [this.#stages, this.#follow, this.#chosen, this.#refusal] = [[], null, null, ""];
  }

  restart() {
    this.#stages.splice(1);
    this.#choose(null);
  }

  undo() {
    if (this.hasBegun) this.#stages.pop();
    this.#choose(null);
  }

  /** @param {Place} place */
  lift({ point }) {
    if (!this.now || !this.#holds(point)) return null;
    this.#choose(point);
    return this.now.view.on_roll;
  }

  /** @type {(from: Place, to: Place) => Promise<void>} */
  drop(from, to) {
    return this.#inTurn(() => this.#move(from.point, to.point));
  }

  /** @param {Place} place A second press on a checker plays it by the larger die. */
  press({ point }) {
    this.#inTurn(async () => {
      const from = this.#chosen;
      const paths = this.#paths(from);
      if (from === null) this.#choose(this.#holds(point) ? point : null);
      else if (point === from) await this.#playLarger(from);
      else if (paths.some((path) => endOf(path) === point) || !this.#holds(point))
        await this.#move(from, point);
      else this.#choose(point);
    });
  }

  /** @param {number} point */
  #holds(point) {
    const view = this.now?.view;
    return view !== undefined && point !== OFF && countAt(view, point, view.on_roll) > 0;
  }

  /** @type {(point: number | null, refusal?: string) => void} */
  #choose(point, refusal = "") {
    [this.#chosen, this.#refusal] = [point, refusal];
    this.changed();
  }

  /** @param {number | null} from */
  #paths(from) {
    return this.now?.paths.filter((path) => path[0][0] === from) ?? [];
  }

  /** @param {number} from */
  async #playLarger(from) {
    const view = /** @type {Progress} */ (this.now).view;
    const [farthest] = this.#paths(from)
      .filter((path) => path.length === 1)
      .map(endOf)
      .sort((a, b) => numberFor(view, a, view.on_roll) - numberFor(view, b, view.on_roll));
    if (farthest === undefined) this.#choose(null);
    else await this.#move(from, farthest);
  }

  /** @type {(from: number, to: number) => Promise<void>} */
  async #move(from, to) {
    const [now, follow] = [this.now, this.#follow];
    if (!now || !follow) return;
    const ways = this.#paths(from).filter((path) => endOf(path) === to);
    const fewest = Math.min(...ways.map((path) => path.length));
    /** @type {Pair[][]} A step that is not allowed is asked too, to learn why. */
    const tried = ways.length ? ways.filter((path) => path.length === fewest) : [[[from, to]]];
    const reply = await routeAmong(
      now,
      await Promise.all(tried.map((path) => follow([...now.steps, ...path]))),
    );
    if (now !== this.now) return;
    if (reply?.legal) this.#stages.push(reply);
    this.#choose(null, reply?.reason && t(`why.${reply.reason}`));
  }

  /** @param {() => Promise<void>} work Quick presses must each see what the last one did. */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((error) => this.#choose(null, explained(error)));
    return this.#queue;
  }
}

/**
 * Ways to one point that leave different boards are the player's choice.
 * @type {(before: Progress, replies: Progress[]) => Promise<Progress | undefined>}
 */
async function routeAmong(before, replies) {
  if (new Set(replies.map(({ view }) => String(view?.points))).size === 1) return replies[0];
  const { view } = before;
  const options = replies.map((reply) => {
    const stop = reply.steps[before.steps.length][1];
    const key = countAt(view, stop, 1 - view.on_roll) ? "viaHitting" : "via";
    return /** @type {[Progress, string]} */ ([reply, t(key, numberFor(view, stop, view.on_roll))]);
  });
  return choose(t("whichWay"), options);
}
