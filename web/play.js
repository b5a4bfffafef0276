// The Play tab. The browser keeps the record, so neither a reload nor a new server loses a game.
import { seatBar, TONES, who } from "./board.js";
import { button, fill, h } from "./dom.js";
import { controls, dicePicker, toggle } from "./fields.js";
import { download, recall, remember } from "./files.js";
import { Mover } from "./mover.js";
import { newMatch, optionsForm, USUAL_OPTIONS } from "./new_game.js";
import { ask, Latest, notice, Refusal } from "./service.js";
import { dashed, spoken, t } from "./words.js";

const PAUSE_MS = 500; // Long enough to see the engine's roll before its move.
const BLUNDER = 0.08;
const UNDO_KEPT = 30;
const HIGHEST_LOSS = 3;

/** @typedef {import("./new_game.js").Options} Options */

export class PlayTab {
  element = h("div");
  address = "#play";
  /** @type {GameState | null} */
  state = null;
  /** @type {Options | null} Those of a new game, while they are being chosen. */
  draft = null;
  /** @type {{name: string, steps: Pair[]} | null} */
  hint = null;
  /** @type {Error | null} */
  error = null;
  /** The equity that the finished move would lose, while the player is warned of it. */
  warning = 0;
  /** @type {Pair} */
  dice = [0, 0];
  /** @type {number[]} The multiples of the cube on offer, while a resignation is weighed. */
  resignations = [];
  starter = 0;
  isBusy = false;
  hasKeyboard = false;

  /** @param {(record: object) => void} review */
  constructor(review) {
    this.review = review;
    /** @type {{options: Options, seed: number, record: object | null, earlier: object[]}} */
    this.kept = recall("game") ?? { options: USUAL_OPTIONS, seed: 0, record: null, earlier: [] };
    this.mover = new Mover((error) => this.update({ error: error ?? null, warning: 0 }));
    this.work = new Latest((error) => this.update({ error, isBusy: false }));
    for (const type of ["keydown", "pointerdown"])
      document.addEventListener(type, () => (this.hasKeyboard = type === "keydown"));
  }

  enter() {
    if (this.kept.record) this.send({});
    else this.update({ draft: this.draft ?? this.kept.options });
  }

  leave() {
    this.work.stop();
  }

  /** @param {Question} from */
  prepare(from) {
    const cube = Boolean(from.stakes) && from.stakes?.cube_limit !== 1;
    const { jacoby, beavers, match_length: length = 0 } = from.stakes ?? {};
    this.draft = { ...this.kept.options, from, cube, jacoby, beavers, length };
  }

  /** @param {Partial<PlayTab>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.draw();
  }

  /** @param {Options} options */
  begin(options) {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    [this.kept, this.state, this.draft] = [
      { options, seed, record: null, earlier: [] },
      null,
      null,
    ];
    const { from, level } = options;
    this.starter = from && !level ? from.seat : 0;
    const first =
      from && (level || from.dice) ? { action: "roll", player: this.starter, dice: from.dice } : {};
    this.send({ new: newMatch(options), ...first });
  }

  /** @param {object} fields What the player does. Undo comes back to before it. */
  act(fields) {
    this.send(fields, this.kept.record);
  }

  /**
   * Goes on until the player has something to decide.
   * @param {object} first
   * @param {object | null} before
   */
  send(first, before = null) {
    this.work.run(async (signal) => {
      this.update({
        isBusy: true,
        error: null,
        hint: null,
        warning: 0,
        dice: [0, 0],
        resignations: [],
      });
      const { options, seed } = this.kept;
      for (let fields = /** @type {object | null} */ (first); fields; before = null) {
        /** @type {GameState} */
        const state = await ask(
          "game",
          { record: this.kept.record, seed, level: options.level || null, ...fields },
          { signal },
        );
        this.kept = {
          ...this.kept,
          record: state.record,
          earlier: [...this.kept.earlier, ...(before ? [before] : [])].slice(-UNDO_KEPT),
        };
        remember("game", { ...this.kept, earlier: this.kept.earlier.slice(-3) });
        const isEngine = options.level > 0 && state.to_act === 1;
        await this.mover.begin(
          state.dice && !state.over && !isEngine ? this.questionOf(state) : null,
          signal,
        );
        fields = isEngine
          ? { action: "engine" }
          : this.isAutomatic(state)
            ? { action: "roll" }
            : null;
        this.update({ state, isBusy: Boolean(fields) });
        if (isEngine && state.dice) await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    });
  }

  /** @param {GameState} state Against the engine, a roll with no cube to think about needs no click. */
  isAutomatic({ actions }) {
    return this.kept.options.level > 0 && actions.includes("roll") && !actions.includes("double");
  }

  /** @type {(state: GameState) => Question} */
  questionOf({ position, view, stakes, dice }) {
    return { position, seat: view.on_roll, stakes, dice };
  }

  undo() {
    if (this.mover.undo()) return this.update({ warning: 0 });
    this.kept = { ...this.kept, record: this.kept.earlier.pop() ?? this.kept.record };
    return this.send({});
  }

  /** @type {(state: GameState, move: string) => void} */
  confirm(state, move) {
    if (!this.kept.options.warns || this.warning) return this.act({ action: "play", move });
    this.work.run(async (signal) => {
      /** @type {{moves: RankedMove[]}} */
      const { moves } = await ask(
        "analyse",
        { ...this.questionOf(state), include: [move] },
        { signal },
      );
      const made = this.mover.now?.move;
      if (made?.move !== move) return; // It was taken back meanwhile.
      const loss = moves.find(({ seen }) => seen.after === made.seen.after)?.loss ?? 0;
      if (loss >= BLUNDER) this.update({ warning: loss });
      else this.act({ action: "play", move });
    });
  }

  /** @param {GameState} state */
  advise(state) {
    this.work.run(async (signal) => {
      const { action, move } = await ask(
        "decide",
        { ...this.questionOf(state), doubled: state.offer !== null, level: 5 },
        { signal },
      );
      this.update({
        hint: move?.seen ?? { name: action === "roll" ? "no double" : action, steps: [] },
      });
    });
  }

  /** @param {GameState} state Finds the least that the engine takes, or all that a record allows. */
  resign(state) {
    this.work.run(async (signal) => {
      const { record, options } = this.kept;
      /** @type {number[]} */
      const resignations = [];
      for (let points = 1; points <= HIGHEST_LOSS; points++) {
        const fields = { record, level: options.level || null, ...this.resignation(state, points) };
        try {
          if ((await ask("game", fields, { signal })).done) resignations.push(points);
        } catch (error) {
          if (!(error instanceof Refusal && resignations.length)) throw error;
        }
        if (options.level && resignations.length) break;
      }
      this.update({ resignations });
    });
  }

  /** @type {(state: GameState, points: number) => {action: string, player: number, points: number}} */
  resignation(state, points) {
    const player = this.kept.options.level ? 0 : (state.to_act ?? this.starter);
    return { action: "resign", player, points };
  }

  /** @param {"mat" | "json"} kind */
  async save(kind) {
    try {
      const { record, mat } = await ask("game", { record: this.kept.record, mat: true });
      download(`match.${kind}`, kind === "mat" ? mat : JSON.stringify(record, null, 2));
    } catch (error) {
      this.update({ error: /** @type {Error} */ (error) });
    }
  }

  draw() {
    const { state, draft } = this;
    const trouble =
      this.error &&
      h(
        "div",
        { class: "stack" },
        notice(this.error),
        controls(button(t("retry"), () => this.enter())),
      );
    if (draft) {
      const cancel = this.kept.record && (() => this.update({ draft: null }));
      return fill(
        this.element,
        optionsForm(
          draft,
          (next) => this.update({ draft: next }),
          () => this.begin(draft),
          cancel,
        ),
      );
    }
    const more = button(t("newGame"), () =>
      this.update({ draft: { ...this.kept.options, from: null } }),
    );
    if (!state) return fill(this.element, trouble, this.error && controls(more));
    const names = state.record.players;
    const drawing = {
      dice: state.dice,
      last: this.hint?.steps.length ? [] : state.last_steps,
      arrows: this.hint?.steps,
      tone: TONES.best,
    };
    const view = this.mover.now?.view ?? state.view;
    const [top, bottom] = [1, 0].map((seat) => seatBar(view, seat, state.stakes, names[seat]));
    const log = h(
      "div",
      { class: "log" },
      state.history.map(({ player, dice, name }) =>
        h("p", { class: `seat${player}` }, h("b", {}, dice?.join("")), " ", spoken(name)),
      ),
    );
    fill(
      this.element,
      h(
        "div",
        { class: "split" },
        h("div", {}, top, this.mover.show(state.view, drawing), bottom),
        h(
          "div",
          { class: "stack" },
          h("p", { class: "status", role: "status" }, this.status(state)),
          this.choices(state),
          trouble,
          this.remarks(),
          h(
            "div",
            { class: "card stack" },
            h(
              "div",
              { class: "context" },
              who(0, names[0]),
              h("b", {}, dashed(state.score)),
              who(1, names[1]),
            ),
            state.history.length > 0 && log,
          ),
          controls(
            more,
            button(t("save", ".mat"), () => this.save("mat")),
            button(t("save", ".json"), () => this.save("json")),
          ),
        ),
      ),
    );
    log.scrollTop = log.scrollHeight;
    this.keepFocus();
    return this.element;
  }

  /** A button that was pressed is often gone, and the keyboard should not start again from the top. */
  keepFocus() {
    const next =
      this.element.querySelector(".controls > .primary:enabled") ??
      this.element.querySelector("[data-point]");
    queueMicrotask(() => {
      const isLost = this.hasKeyboard && !this.isBusy && document.activeElement === document.body;
      if (isLost && (next instanceof HTMLElement || next instanceof SVGElement))
        next.focus({ preventScroll: true });
    });
  }

  /** @param {GameState} state */
  status({ record: { players }, to_act: seat, dice, offer, over, winner, points, match_over }) {
    const { level } = this.kept.options;
    const name = players[seat ?? this.starter];
    if (over) {
      const won = level && !winner ? t("youWon", points) : t("wonBy", players[winner ?? 0], points);
      return match_over ? `${won} ${t("matchOver")}` : won;
    }
    if (this.isBusy) return t("thinking");
    if (this.resignations.length) return level ? t("resignMine") : t("resignSure", name);
    if (offer) return level ? t("offeredYou", players[1], offer) : t("offered", name, offer);
    if (!dice) return level ? t("yourRoll") : t("enterRoll", name);
    if (this.mover.stages[0]?.move) return t("cannotMove", dashed(dice));
    return level ? t("yourMove", dashed(dice)) : t("toPlay", name, dashed(dice));
  }

  remarks() {
    const { hint, warning, mover } = this;
    return [
      mover.refusal &&
        h("p", { class: "notice problem", role: "alert" }, t(`why.${mover.refusal}`)),
      warning > 0 &&
        h("p", { class: "notice doubt", role: "alert" }, t("blunderWarning", warning.toFixed(3))),
      hint && h("p", { class: "notice", id: "hint" }, t("hintIs", spoken(hint.name))),
    ];
  }

  /** @param {GameState} state */
  choices(state) {
    const { level } = this.kept.options;
    if (this.resignations.length)
      return controls(
        this.resignations.map((points) =>
          button(t("resignFor", points * state.stakes.cube), () =>
            this.act(this.resignation(state, points)),
          ),
        ),
        button(t("playMore"), () => this.update({ resignations: [] }), {
          class: "primary",
          "data-key": t("resign"),
        }),
      );
    const disabled = this.isBusy;
    const move = this.mover.now?.move;
    const plain = state.actions.filter(
      (action) => !["play", "resign", level ? "" : "roll"].includes(action),
    );
    const canUndo = this.mover.stages.length > 1 || this.kept.earlier.length > 0;
    return [
      !level && state.actions.includes("roll") && this.rollEntry(state),
      controls(
        this.mover.now &&
          button(
            t(this.warning ? "playAnyway" : "confirm"),
            () => move && this.confirm(state, move.move),
            { class: "primary", disabled: disabled || !move },
          ),
        !disabled &&
          plain.map((action, index) =>
            button(t(`do.${action}`), () => this.act({ action }), {
              class: !index && !state.over && "primary",
            }),
          ),
        state.over &&
          button(t("reviewGame"), () => this.review(state.record), { class: "primary" }),
        button(t("undo"), () => this.undo(), { disabled: disabled || !canUndo }),
        !state.over &&
          button(t("hint"), () => this.advise(state), {
            disabled: disabled || state.to_act === null,
          }),
        state.actions.includes("resign") &&
          button(t("resign"), () => this.resign(state), { disabled }),
      ),
    ];
  }

  /** @param {GameState} state */
  rollEntry(state) {
    const isFirst = state.to_act === null;
    /** @param {Pair} dice */
    const entered = (dice) =>
      dice.includes(0)
        ? this.update({ dice })
        : this.act({ action: "roll", dice, player: isFirst ? this.starter : null });
    const starters = [0, 1].map((starter) =>
      toggle(t(`starts${starter}`), starter === this.starter, () => this.update({ starter })),
    );
    return h(
      "div",
      { class: "stack" },
      isFirst && controls(starters),
      dicePicker(this.dice, entered),
    );
  }
}
