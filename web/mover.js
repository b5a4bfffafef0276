// A move that is made by hand. The server says where each checker may go, and why not.
import { countAt } from "./board.js";
import { PointedBoard } from "./pointing.js";
import { ask } from "./service.js";

export class Mover {
  /** @type {Question | null} */
  question = null;
  /** @type {Progress[]} One for each thing that the player did, for undo. */
  stages = [];
  /** @type {number | null} */
  chosen = null;
  /** The rule that the last try broke. */
  refusal = "";
  #queue = Promise.resolve();

  /** @param {(error?: Error) => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.board = new PointedBoard({
      press: (point) => this.#inTurn(() => this.press(point)),
      drop: (from, to) => this.#inTurn(() => this.move(from, to)),
      lift: (point) =>
        this.holds(point) && this.choose(point) ? (this.now?.view.on_roll ?? null) : null,
    });
  }

  /** @returns {Progress | undefined} */
  get now() {
    return this.stages[this.stages.length - 1];
  }

  /**
   * @param {Question | null} question None leaves a board that takes no input.
   * @param {AbortSignal} [signal]
   */
  async begin(question, signal) {
    [this.question, this.stages, this.chosen, this.refusal] = [question, [], null, ""];
    if (question) this.stages = [await this.#after([], signal)];
  }

  undo() {
    [this.chosen, this.refusal] = [null, ""];
    return this.stages.length > 1 && Boolean(this.stages.pop());
  }

  /** @type {(view: View, drawing: import("./board.js").Drawing) => HTMLElement} */
  show(view, drawing) {
    const now = this.now;
    if (!now) return this.board.show(view, drawing);
    const lit = this.#paths(this.chosen).map((path) => path[path.length - 1][1]);
    const begun = now.steps.length ? { arrows: [], last: [] } : {};
    return this.board.show(now.view, {
      ...drawing,
      ...begun,
      lit: [...new Set(lit)],
      chosen: this.chosen,
      diceLeft: now.dice_left,
      buttons: true,
    });
  }

  /** @param {number} point */
  holds(point) {
    return (
      this.now !== undefined &&
      point > 0 &&
      countAt(this.now.view, point, this.now.view.on_roll) > 0
    );
  }

  /** @param {number | null} point */
  choose(point) {
    [this.chosen, this.refusal] = [point, ""];
    this.changed();
    return true;
  }

  /** @param {number} point */
  async press(point) {
    const from = this.chosen;
    if (point === from) this.choose(null);
    else if (from !== null && (this.#pathTo(from, point) || !this.holds(point)))
      await this.move(from, point);
    else if (this.holds(point)) this.choose(point);
  }

  /** @type {(from: number, to: number) => Promise<void>} */
  async move(from, to) {
    const { now, question } = this;
    if (!now) return;
    const reply = await this.#after([...now.steps, ...(this.#pathTo(from, to) ?? [[from, to]])]);
    if (question !== this.question) return;
    if (reply.legal) this.stages.push(reply);
    [this.chosen, this.refusal] = [null, reply.reason ?? ""];
    this.changed();
  }

  /** @param {() => Promise<void>} work Quick clicks must each see what the last one did. */
  #inTurn(work) {
    this.#queue = this.#queue.then(work).catch((error) => this.changed(error));
  }

  /** @param {number | null} from */
  #paths(from) {
    return this.now?.paths.filter((path) => path[0][0] === from) ?? [];
  }

  /** @type {(from: number, to: number) => Pair[] | undefined} */
  #pathTo(from, to) {
    return this.#paths(from)
      .filter((path) => path[path.length - 1][1] === to)
      .sort((a, b) => a.length - b.length)[0];
  }

  /**
   * @param {number[][]} steps
   * @param {AbortSignal} [signal]
   */
  #after(steps, signal) {
    const { position, seat, dice } = this.question ?? {};
    return ask("steps", { position, seat, dice, steps }, { signal });
  }
}
