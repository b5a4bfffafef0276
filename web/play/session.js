// A game in progress. Each action is stored before the next, and only on top of what this tab saw.
import { ask, Refusal } from "../engine/ask.js";
import { Latest, pause } from "../engine/latest.js";
import { isRunning, namesOf } from "../library/games.js";
import { judgePending } from "../library/judge.js";
import { change, get } from "../library/store.js";
import { Mover } from "../table/mover.js";
import { toast } from "../ui/dialog.js";
import { download } from "../ui/files.js";
import { explained } from "../ui/notices.js";
import { t } from "../words/words.js";

const ROLL_MS = 550; // Long enough to read a roll before it is played.
const OTHER_TAB_MS = 4000; // A tab that is silent for longer has left the game to this one.

/** @type {(state: GameState) => Spot} */
export const spotOfState = ({ position, view, stakes, dice, offer }) => ({
  position,
  seat: view.on_roll,
  stakes,
  dice,
  doubled: offer !== null,
});

/** @type {(game: Game, kind: "mat" | "json") => Promise<void>} */
export async function saveRecord(game, kind) {
  try {
    const { record } = game;
    const text =
      kind === "mat"
        ? (await ask("game", { record, mat: true, accept_illegal: true })).mat
        : JSON.stringify(record, null, 2);
    download(`${namesOf(game).join(" - ")}.${kind}`, text);
  } catch (error) {
    toast(explained(/** @type {Error} */ (error)));
  }
}

export class Session {
  /** @type {GameState | null} */
  state = null;
  /** @type {Error | null} */
  error = null;
  isBusy = true;
  #work = new Latest((error) => {
    [this.error, this.isBusy] = [error, false];
    this.changed();
  });

  /**
   * @param {Game} game
   * @param {() => void} changed Something is to be drawn again.
   * @param {() => void} advanced The game stands elsewhere.
   */
  constructor(game, changed, advanced) {
    this.game = game;
    this.changed = changed;
    this.advanced = advanced;
    this.options = /** @type {Options} */ (game.options);
    this.mover = new Mover(changed);
  }

  /** A refused action changes nothing, but after any other failure the game has to be asked again. */
  get isStuck() {
    const { error } = this;
    return error !== null && !(error instanceof Refusal && error.isOfInput);
  }

  stop() {
    this.#work.stop();
  }

  /** @param {object} fields Of the command `game`. It goes on until the player has to decide. */
  act(fields = {}) {
    if (this.isBusy && this.state) return; // A second press was meant for a turn that has gone.
    this.#work.run((signal) => this.#run(fields, signal));
  }

  /** Shows what another tab has done, and lets that tab go on. */
  async follow() {
    const stored = await get("games", this.game.id);
    if (!stored || stored.revision <= this.game.revision) return;
    this.#work.run(async (signal) => {
      this.game = stored;
      const state = await ask("game", { record: stored.record }, { signal });
      if (!(await this.#arrive(state, true, signal))) return;
      await pause(OTHER_TAB_MS, signal);
      await this.#run({}, signal);
    });
  }

  /** @type {(first: any, signal: AbortSignal) => Promise<void>} */
  async #run(first, signal) {
    [this.isBusy, this.error] = [true, null];
    this.changed();
    for (let fields = first; fields; ) {
      const isSeeded = fields.action === "engine" || (fields.action === "roll" && !fields.dice);
      const request = {
        record: this.game.record,
        seed: isSeeded ? this.game.seed : null,
        ...fields,
      };
      const state = await ask("game", request, { signal });
      if ((fields.action || fields.new) && !(await this.#store(state.record))) return this.follow();
      signal.throwIfAborted();
      fields = await this.#arrive(
        state,
        fields.action !== "undo" || this.options.level > 0,
        signal,
      );
      if (fields && state.dice)
        await pause(fields.action === "play" ? 2 * ROLL_MS : ROLL_MS, signal);
      else if (fields) await pause(ROLL_MS / 2, signal);
    }
    if (!isRunning(this.game)) judgePending();
  }

  /** @param {MatchRecord} record False if another tab has gone on since this one looked. */
  async #store(record) {
    const { id, revision } = this.game;
    let isLatest = true;
    await change("games", id, (old = this.game) => {
      isLatest = old.revision <= revision;
      return isLatest
        ? { ...old, record, revision: revision + 1, played: Date.now(), deleted: false }
        : undefined;
    });
    if (isLatest) this.game = { ...this.game, record, revision: revision + 1 };
    else toast(t("wentOnElsewhere"));
    // A browser may otherwise clear its storage when space is short, or after a week away.
    if (!revision) navigator.storage?.persist?.();
    return isLatest;
  }

  /**
   * @type {(state: GameState, goesOn: boolean, signal: AbortSignal) => Promise<object | null>}
   * What happens next by itself, if anything.
   */
  async #arrive(state, goesOn, signal) {
    const { level } = this.options;
    const isEngine = level > 0 && state.to_act === 1 - this.options.colour;
    if (state.actions.includes("play") && !isEngine)
      await this.mover.begin(spotOfState(state), signal);
    else this.mover.end();
    const onlyRolls = state.actions.includes("roll") && !state.actions.includes("double");
    let next = null;
    if (isEngine) next = { action: "engine", level };
    else if (level > 0 && onlyRolls) next = { action: "roll" };
    else if (goesOn && this.mover.now?.move)
      next = { action: "play", move: this.mover.now.move.move };
    else if (!level && goesOn && state.actions.includes("accept")) next = { action: "accept" };
    [this.state, this.isBusy] = [state, next !== null];
    this.advanced();
    return next;
  }

  /** The entry of the history that holds the player's last real decision, or -1. */
  get lastDecision() {
    const history = this.state?.history ?? [];
    return history.findLastIndex(
      ({ player, move }) => player === this.options.colour && move !== "no move",
    );
  }

  get canUndo() {
    if (this.mover.hasBegun) return true;
    return this.options.level
      ? this.lastDecision >= 0
      : Boolean(this.state?.history.length || this.state?.dice);
  }

  undo() {
    if (this.mover.hasBegun) this.mover.undo();
    else this.act({ action: "undo", keep: this.options.level ? this.lastDecision : null });
  }

  /** Lets the checkers go anywhere, for a play that broke a rule and stood. */
  allowIllegal() {
    const [{ state }, { record }] = [this, this.game];
    if (!state?.dice) return;
    /** @type {(view: View, steps: Pair[]) => Progress} */
    const progress = (view, steps) => ({
      legal: true,
      view: { ...view, on_roll: state.view.on_roll },
      steps,
      paths: [],
      dice_left: state.dice ?? [],
      move: null,
    });
    this.mover.beginFrom(progress(state.view, []), async (steps) => {
      const { view } = await ask("game", { record, action: "play", steps, accept_illegal: true });
      return progress(view, steps);
    });
  }

  /** Against the engine, the least that it accepts; in a record, every level. */
  async resignations() {
    const { level, colour } = this.options;
    const player = level ? colour : (this.state?.to_act ?? 0);
    const offers = (this.state?.resignations ?? []).map(({ points, worth }) => ({
      worth,
      fields: { action: "resign", player, points, level: level || null },
    }));
    if (!level) return offers;
    for (const offer of offers)
      if ((await ask("game", { record: this.game.record, ...offer.fields })).over) return [offer];
    return [];
  }
}
