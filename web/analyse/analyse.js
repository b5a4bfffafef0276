// The Analyse tab, in which positions, games and reviews all open.
import { cubeOf, who } from "../board/seats.js";
import { Latest } from "../engine/latest.js";
import { judging, listeners } from "../library/judge.js";
import { badge } from "../report/totals.js";
import { DicePicker } from "../table/dice.js";
import { spotFields } from "../table/spot.js";
import { Stage } from "../table/stage.js";
import { addressOf, visit } from "../ui/address.js";
import { openMenu } from "../ui/dialog.js";
import { h, range } from "../ui/dom.js";
import { plain, tool } from "../ui/fields.js";
import { problem } from "../ui/notices.js";
import { signed, spoken, t } from "../words/words.js";
import { Analysis, spotIn } from "./analysis.js";
import { keepPosition, questionText, share } from "./dialogs.js";
import { lineList } from "./lines.js";
import { SetUp } from "./setting_up.js";

export class AnalyseTab {
  stage = new Stage("analyse");
  element = this.stage.element;
  address = "#analyse";
  analysis = new Analysis(() => this.draw());
  picker = new DicePicker();
  /** @type {SetUp | null} */
  setUp = null;
  /** @type {{text: string, error: Error} | null} What was pasted and not understood, to be corrected. */
  typed = null;

  constructor() {
    listeners.add(() => this.analysis.awaited && this.draw());
    document.addEventListener("keydown", (event) => this.key(event));
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    [this.setUp, this.typed, this.picker.first] = [null, null, null];
    this.analysis.open(fields);
  }

  leave() {
    this.analysis.close();
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    const { analysis } = this;
    const isTaken =
      event.target instanceof Element && event.target.closest("input, select, dialog");
    if (!this.element.isConnected || this.setUp || isTaken || event.defaultPrevented) return;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    /** @type {Record<string, () => unknown>} By place on the keyboard, whatever its alphabet. */
    const actions = {
      ArrowLeft: () => analysis.back(),
      ArrowRight: () => analysis.forward(),
      KeyF: () => this.flip(),
      KeyE: () => this.toMistake(),
      KeyB: () => this.toMistake("blunder"),
    };
    if (!actions[event.code]) return;
    event.preventDefault();
    actions[event.code]();
  }

  flip() {
    this.analysis.bottom = 1 - this.analysis.bottom;
    this.analysis.noteAddress();
    this.draw();
  }

  /** @param {string} [grade] */
  toMistake(grade) {
    const { match, gameTurn } = this.analysis;
    match?.goTo(match.nextMistake(gameTurn?.id, match.game.me, grade));
  }

  edit() {
    const { cursor, described } = this.analysis;
    this.setUp = described && new SetUp(cursor.spot, described, () => this.draw());
    this.draw();
  }

  draw() {
    if (!this.element.isConnected) return;
    const { analysis, stage, setUp } = this;
    const { cursor, described, match, mover, findings, bottom, study, awaited, error } = analysis;
    if (awaited)
      return stage.say([t("judging"), h("progress", { value: judging.get(awaited)?.share })]);
    if (!described)
      return stage.say([
        problem(error),
        error && plain(t("start"), () => visit("#analyse?position=start")),
      ]);
    if (setUp)
      return stage.show(
        setUp.showing(bottom, (spot) =>
          spot ? analysis.beginAt(spot) : this.enter(new URLSearchParams()),
        ),
      );
    const { spot } = cursor;
    stage.show({
      view: mover.now?.view ?? described.view,
      scene: { bottom, dice: spot.dice, ...findings.scene, ...mover.scene },
      stakes: spot.stakes,
      offer: spot.doubled ? described.after_take?.cube : null,
      names: match?.names,
      whiteWins: findings.whiteWins,
      hands: mover.now && mover,
      editTerms: () => this.edit(),
      status: problem(error, spot.seat) ?? mover.complaint ?? this.status(described),
      actions: this.actions(),
      panel: this.panel(described),
      list: [
        match?.render(study.game, analysis.gameTurn, (turn) => analysis.goTo(turn)),
        lineList(study, cursor, (turn) => analysis.goTo(turn)),
      ],
    });
  }

  /** @param {Described} described */
  status(described) {
    const { spot, turn } = this.analysis.cursor;
    if (described.outcome !== null) return t("gameOver");
    if (!turn)
      return spot.dice || spot.doubled
        ? questionText(spot)
        : `${questionText(spot)}. ${t("pickDice")}`;
    const luck = turn.luck != null && h("small", {}, `${t("luck")} ${signed(turn.luck, 2)}`);
    const verdict =
      turn.loss !== undefined &&
      badge({ ...turn, loss: turn.loss }, this.analysis.findings.moves.length === 1);
    return [h("span", {}, who(turn.player, spoken(turn.move)), luck), verdict];
  }

  actions() {
    const { analysis } = this;
    const { match, cursor, mover, findings, study, gameTurn } = analysis;
    const mistake = match?.nextMistake(gameTurn?.id, match.game.me);
    return [
      tool("menu", t("more"), () => this.menu()),
      tool("flip", t("flip"), () => this.flip()),
      match
        ? plain(t("nextError"), () => this.toMistake(), { disabled: !mistake })
        : plain(t("edit"), () => this.edit()),
      tool("back", t("previous"), () => analysis.back(), {
        class: "button tool wide",
        disabled: !mover.hasBegun && !study.find(cursor.parent),
      }),
      tool("forward", t("next"), () => analysis.forward(), {
        class: "button tool wide",
        disabled: !(cursor.turn ? cursor.turn.after : findings.shown),
      }),
    ];
  }

  menu() {
    const { analysis } = this;
    const { cursor, study, match, described } = analysis;
    const isOwn = study.own.some(({ id }) => id === (cursor.turn?.id ?? cursor.parent));
    const canPlay = described?.outcome === null && !cursor.spot.doubled;
    return openMenu(t("analyse"), [
      [() => this.share(), t("share")],
      [() => this.keep(), t("keepPosition")],
      canPlay && [() => visit(addressOf("play", spotFields(cursor.spot))), t("playFromHere")],
      isOwn && [() => analysis.deleteLine(), t("deleteLine")],
      match && [() => match.report(), t("report")],
      match && [() => this.edit(), t("edit")],
      [() => visit(addressOf("analyse", { position: "long start" })), t("startOf.long")],
      [
        () => visit(addressOf("analyse", { position: "backgammon start" })),
        t("startOf.backgammon"),
      ],
    ]);
  }

  keep() {
    const { cursor, described, address } = this.analysis;
    if (described) keepPosition(cursor.spot, described.view, address);
  }

  share() {
    const { cursor, described, findings, bottom, match } = this.analysis;
    if (!described) return;
    const { spot } = cursor;
    const cube = cubeOf(spot.stakes, spot.seat, spot.doubled ? described.after_take?.cube : null);
    const picture = {
      view: described.view,
      scene: { bottom, dice: spot.dice, cube },
      stakes: spot.stakes,
      names: match?.names,
    };
    share(spot, described, picture, findings.answer);
  }

  /** @param {Described} described */
  panel(described) {
    const { analysis, picker } = this;
    const { cursor, findings, saved } = analysis;
    const { dice, seat, doubled } = cursor.spot;
    const roll = (/** @type {Pair | null} */ chosen) => analysis.roll(chosen);
    const throwDice = () =>
      roll(
        /** @type {Pair} */ (
          range(1, 2)
            .map(() => 1 + Math.floor(6 * Math.random()))
            .sort()
            .reverse()
        ),
      );
    return [
      described.outcome === null &&
        !doubled &&
        h(
          "div",
          { class: cursor.turn?.loss === undefined ? "rolling" : "rolling aside" },
          picker.render(dice, seat, roll, () => this.draw()),
          tool("shuffle", t("randomRoll"), throwDice),
          tool("close", t("noDice"), () => roll(null), { disabled: !dice }),
        ),
      findings.render({
        play: (move) => analysis.play(move),
        roll,
        more: this.cubeActions(described),
      }),
      saved?.comment && h("p", { class: "card comment" }, saved.comment),
      this.positionBox(),
      this.typedFault(seat),
    ];
  }

  /** @param {number} seat A miscount may be meant, and the engine has written it out in full. */
  typedFault(seat) {
    /** @type {Trouble | undefined} */
    const error = this.typed?.error;
    const position = error?.code === "miscount" && String(error.values?.position);
    const open = () =>
      visit(addressOf("analyse", { position, seat, bottom: this.analysis.bottom }));
    return [problem(error, seat), position && plain(t("openAnyway"), open)];
  }

  /** @param {Described} described */
  cubeActions({ after_take: taken }) {
    const { analysis } = this;
    const { spot } = analysis.cursor;
    if (!taken) return null;
    if (!spot.doubled)
      return plain(t("do.double"), () => analysis.act("double", { ...spot, doubled: true }));
    return [
      plain(t("do.take"), () => analysis.act("take", { ...spot, doubled: false, stakes: taken })),
      plain(t("do.drop"), () => analysis.act("drop", null)),
    ];
  }

  /** Pasted text brings its own stakes or none, and its first side is the one that is on roll now. */
  positionBox() {
    const { analysis } = this;
    const { position, seat } = analysis.cursor.spot;
    /** @param {any} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const text = event.target.elements[0].value.trim();
      const reading = new Latest((error) => {
        this.typed = { text, error };
        this.draw();
      });
      const fields = new URLSearchParams({ position: text, seat: String(seat) });
      reading.run(async (signal) => analysis.beginAt(await spotIn(fields, signal)));
    };
    const box = {
      type: "text",
      value: this.typed?.text ?? position,
      enterkeyhint: "go",
      spellcheck: "false",
      autocapitalize: "off",
    };
    return h(
      "form",
      { class: "position", onsubmit },
      h(
        "label",
        {},
        h("span", {}, t(`paste${seat}`)),
        h("input", { ...box, onfocus: (/** @type {any} */ { target }) => target.select() }),
      ),
      tool("star", t("keepPosition"), () => this.keep(), {
        "aria-pressed": String(Boolean(analysis.saved)),
      }),
      tool("share", t("share"), () => this.share()),
    );
  }
}
