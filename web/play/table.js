// A game in progress on the stage: what it says, its buttons, hints and a look back.
import { ask } from "../engine/ask.js";
import { Latest } from "../engine/latest.js";
import { BLUNDER, lossOf } from "../findings/grading.js";
import { namesOf } from "../library/games.js";
import { DicePicker } from "../table/dice.js";
import { beforeRoll, spotFields } from "../table/spot.js";
import { turnButton, turnList } from "../table/turns.js";
import { addressOf, visit } from "../ui/address.js";
import { choose, openMenu, toast } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plain, primary, segments, tool } from "../ui/fields.js";
import { explained, notice, problem } from "../ui/notices.js";
import { dashed, t } from "../words/words.js";
import { Session, saveRecord, spotOfState } from "./session.js";

const ANSWERS = ["drop", "reject", "beaver", "double", "take", "accept"];

export class Table {
  /** @type {{index: number, view: View} | null} An earlier turn that is being looked at. */
  past = null;
  /** @type {{move: string, loss: number} | null} A blunder that the player has been warned of. */
  warning = null;
  /** @type {number | null} */
  whiteWins = null;
  isIllegal = false;
  starter = 0;
  picker = new DicePicker();
  #asking = new Latest((error) => toast(explained(error)));
  #gauging = new Latest(() => {});

  /**
   * @param {Game} game
   * @param {import("../findings/findings.js").Findings} hint
   * @param {{redraw: () => void, again: (options: Options) => unknown}} hooks
   */
  constructor(game, hint, hooks) {
    this.hint = hint;
    this.redraw = hooks.redraw;
    this.again = hooks.again;
    this.session = new Session(game, hooks.redraw, () => this.#advanced());
    this.bottom = this.session.options.level ? this.session.options.colour : 0;
  }

  stop() {
    for (const each of [this.session, this.#asking, this.#gauging]) each.stop();
    this.hint.begin(null);
  }

  #advanced() {
    const { state, options, isBusy } = this.session;
    [this.past, this.warning, this.isIllegal, this.picker.first] = [null, null, false, null];
    this.#asking.stop();
    this.hint.begin(null);
    this.redraw();
    if (!state || !options.gauge || (isBusy && state.dice)) return;
    this.#gauging.run(async (signal) => {
      const { win } = await ask("evaluate", beforeRoll(spotOfState(state)), { signal });
      this.whiteWins = state.over ? Number(state.winner === 0) : state.view.on_roll ? 1 - win : win;
      this.redraw();
    });
  }

  /** @returns {import("../table/stage.js").Showing | null} */
  showing() {
    const { session, past, hint, bottom } = this;
    const { state, mover, options, game, isBusy } = session;
    if (!state) return null;
    const shared = {
      names: namesOf(game),
      whiteWins: options.gauge ? this.whiteWins : undefined,
      list: this.#moveList(state),
    };
    const numbering = options.level ? bottom : undefined;
    if (past) {
      const { stakes, dice, steps } = state.history[past.index];
      const scene = { bottom, dice, steps };
      return {
        ...shared,
        view: past.view,
        scene,
        stakes,
        status: t("lookingBack"),
        actions: this.#pastActions(past.index),
        panel: null,
      };
    }
    const main = this.#mainAction(state);
    return {
      ...shared,
      view: mover.now?.view ?? state.view,
      scene: {
        bottom,
        numbering,
        dice: state.dice,
        ...(hint.shown ? hint.scene : { last: state.last_steps }),
        ...mover.scene,
      },
      stakes: state.stakes,
      offer: state.offer,
      hands: mover.now && !isBusy ? mover : null,
      pressDice: isBusy ? null : main?.[1],
      banner: state.over && this.#result(state),
      status: problem(session.error, state.view.on_roll) ?? mover.complaint ?? this.#status(state),
      actions: session.isStuck
        ? primary(t("retry"), () => session.act())
        : this.#actions(state, main),
      panel: hint.render({ play: ({ move }) => session.act({ action: "play", move }) }),
    };
  }

  /** @param {GameState} state */
  #status({ to_act: seat, dice, offer, over, score, resignation }) {
    const { options, mover, isBusy, game } = this.session;
    const [names, { level }] = [namesOf(game), options];
    if (this.warning && this.warning.move === mover.now?.move?.move)
      return notice(t("blunderWarning", this.warning.loss.toFixed(3)), "doubt");
    if (over) return `${names.join(" \u2013 ")}: ${dashed(score)}`;
    if (this.isIllegal) return t("illegalHelp");
    if (dice && mover.now?.move && !mover.hasBegun) return t("cannotMove", dashed(dice));
    if (isBusy) return level && seat !== options.colour ? t("thinking") : "";
    if (resignation) return t("resignationOffered", resignation.worth);
    if (offer) return t("offered", names[1 - (seat ?? 0)], offer);
    if (level) return dice ? t("yourMove", dashed(dice)) : t("yourRoll");
    if (seat !== null) return t(dice ? "toMove" : "enterRoll", names[seat], dashed(dice ?? []));
    const starters = /** @type {[number, string][]} */ (
      [0, 1].map((each) => [each, t(`starts${each}`)])
    );
    return segments(t("opening"), starters, this.starter, (starter) => {
      this.starter = starter;
      this.redraw();
    });
  }

  /** @param {GameState} state */
  #result({ winner, points, margin, ending, match_over, view }) {
    const { options, game } = this.session;
    const word =
      ending === "bear_off" &&
      margin > 1 &&
      (margin > 2 ? "tripleWin" : view.has_head ? "mars" : "gammon");
    const isMine = options.level > 0 && winner === options.colour;
    return [
      word && h("h2", {}, `${t(word)}!`),
      h("p", {}, isMine ? t("youWon", points) : t("wonBy", namesOf(game)[winner ?? 0], points)),
      match_over && h("p", { class: "muted" }, t("matchOver")),
    ];
  }

  /** @type {(state: GameState) => [string, () => unknown] | null} A press on the dice does it too. */
  #mainAction(state) {
    const { session } = this;
    const { now } = session.mover;
    if (this.isIllegal && now)
      return [
        t("confirm"),
        () => session.act({ action: "play", steps: now.steps, accept_illegal: true }),
      ];
    if (now?.move) {
      const { move } = now;
      return [
        t(this.warning?.move === move.move ? "playAnyway" : "confirm"),
        () => this.#confirm(state, move),
      ];
    }
    const mayRoll = session.options.level > 0 && state.actions.includes("roll");
    return mayRoll ? [t("do.roll"), () => session.act({ action: "roll" })] : null;
  }

  /** @type {(state: GameState, play: Play) => void} */
  #confirm(state, play) {
    const { session } = this;
    const { move } = play;
    this.#asking.run(async (signal) => {
      const isChecked = session.options.warns && this.warning?.move !== move;
      const loss = isChecked ? await lossOf(spotOfState(state), play, signal) : 0;
      if (session.mover.now?.move !== play) return; // It was taken back meanwhile.
      this.warning = loss >= BLUNDER ? { move, loss } : null;
      if (this.warning) this.redraw();
      else session.act({ action: "play", move });
    });
  }

  /** @type {(state: GameState, main: [string, () => unknown] | null) => Children} */
  #actions(state, main) {
    const { session } = this;
    const { isBusy: disabled, options } = session;
    const menu = tool("menu", t("more"), () => this.#menu(state));
    const undo = tool("undo", t("undo"), () => session.undo(), {
      disabled: disabled || !session.canUndo,
    });
    if (state.over) return [menu, undo, this.#afterGame(state)];
    const answers = (
      disabled ? [] : ANSWERS.filter((action) => state.actions.includes(action))
    ).map((action) =>
      (["take", "accept"].includes(action) ? primary : plain)(t(`do.${action}`), () =>
        session.act({ action }),
      ),
    );
    if (!options.level && state.actions.includes("roll")) {
      const player = state.to_act === null ? this.starter : null;
      const enter = (/** @type {Pair} */ dice) => session.act({ action: "roll", dice, player });
      return [
        menu,
        undo,
        answers,
        this.picker.render(null, state.to_act ?? this.starter, enter, this.redraw),
      ];
    }
    const advise = () => {
      this.hint.begin(this.hint.subject ? null : { spot: spotOfState(state), view: state.view });
      if (state.dice) session.mover.restart();
      this.redraw();
    };
    const isAnswering = answers.length > 0 && !main;
    return [
      menu,
      undo,
      tool("hint", t("hint"), advise, {
        disabled,
        "aria-pressed": String(Boolean(this.hint.subject)),
      }),
      answers,
      !isAnswering &&
        primary(main?.[0] ?? t("confirm"), () => main?.[1](), { disabled: disabled || !main }),
    ];
  }

  /** @param {GameState} state Against the engine, each game for points is one of its own. */
  #afterGame({ actions, record }) {
    const { options, game } = this.session;
    const review = () =>
      visit(addressOf("analyse", { game: game.id, number: record.games.length - 1 }));
    if (actions.includes("next_game") && (record.length || !options.level))
      return [
        plain(t("review"), review),
        primary(t("do.next_game"), () => this.session.act({ action: "next_game" })),
      ];
    return [plain(t("playAgain"), () => this.again(options)), primary(t("review"), review)];
  }

  /** @param {GameState} state Resign is here, well away from the main button. */
  #menu(state) {
    const { session } = this;
    const { game, options, isBusy } = session;
    const flip = () => {
      this.bottom = 1 - this.bottom;
      this.redraw();
    };
    const allowIllegal = () => {
      this.isIllegal = true;
      session.allowIllegal();
      this.redraw();
    };
    const here = {
      game: game.id,
      number: state.record.games.length - 1,
      ...(!state.over && spotFields(spotOfState(state))),
      after: "last",
    };
    return openMenu(t("play"), [
      [() => visit("#play?new"), t("newGame")],
      [() => visit(addressOf("analyse", here)), t("toAnalyse")],
      [flip, t("flip")],
      !options.level && state.actions.includes("play") && [allowIllegal, t("illegalStood")],
      [() => saveRecord(game, "mat"), t("save", ".mat")],
      [() => saveRecord(game, "json"), t("save", ".json")],
      !isBusy && state.actions.includes("resign") && [() => this.#resign(), t("resign")],
    ]);
  }

  #resign() {
    this.#asking.run(async () => {
      const offers = await this.session.resignations();
      const fields = await choose(
        t("resignSure"),
        offers.map(({ fields, worth }) => [fields, t("resignFor", worth)]),
      );
      if (fields) this.session.act(fields);
    });
  }

  /** @param {GameState} state */
  #moveList({ history }) {
    const current = this.past?.index ?? history.length - 1;
    const items = history.map((entry, index) =>
      turnButton({ ...entry, id: String(index) }, entry.dice, index === current, () =>
        this.#lookBack(entry, index),
      ),
    );
    return turnList(items, t("moveHelp"));
  }

  /** @type {(entry: HistoryEntry, index: number) => void} */
  #lookBack({ position, on_roll: seat }, index) {
    this.#asking.run(async (signal) => {
      this.past = { index, view: (await ask("position", { position, seat }, { signal })).view };
      this.redraw();
    });
  }

  /** @param {number} keep */
  #pastActions(keep) {
    const present = () => {
      this.past = null;
      this.redraw();
    };
    return [
      plain(t("undoToHere"), () => this.session.act({ action: "undo", keep }), {
        disabled: this.session.isBusy,
      }),
      primary(t("backToGame"), present),
    ];
  }
}
