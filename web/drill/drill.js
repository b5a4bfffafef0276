// The Drill tab: a player's own mistakes, to be decided again.
import { turnIdOf } from "../analyse/study.js";
import { ask } from "../engine/ask.js";
import { Latest } from "../engine/latest.js";
import { Findings } from "../findings/findings.js";
import { ERROR, lossOf } from "../findings/grading.js";
import { dateOf, namesOf } from "../library/games.js";
import { watch } from "../library/store.js";
import { Mover } from "../table/mover.js";
import { passedOn, spotOf } from "../table/spot.js";
import { Stage } from "../table/stage.js";
import { addressOf, visit } from "../ui/address.js";
import { h, patch } from "../ui/dom.js";
import { controls, plain, primary, tool } from "../ui/fields.js";
import { notice, problem } from "../ui/notices.js";
import { dashed, dayOf, spoken, t } from "../words/words.js";
import { answered, dueCards, loadDeck } from "./deck.js";

/** @typedef {import("./deck.js").Card} Card */

export class DrillTab {
  stage = new Stage("drill");
  rest = h("div", { class: "card stack empty" });
  element = h("div", {}, this.stage.element, this.rest);
  address = "#drill";
  fields = new URLSearchParams();
  /** @type {Card[]} */
  deck = [];
  /** @type {{card: Card, spot: Spot, described: Described, loss?: number | null} | null} A null loss gave up. */
  question = null;
  /** @type {Error | null} */
  error = null;
  mover = new Mover(() => this.draw());
  findings = new Findings(() => this.draw());
  #work = new Latest((error) => {
    this.error = error;
    this.draw();
  });

  constructor() {
    this.stage.element.hidden = this.rest.hidden = true;
    watch(
      (shelf) => shelf === "games" && this.element.isConnected && !this.question && this.next(),
    );
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    this.fields = fields;
    this.next();
  }

  leave() {
    this.#work.stop();
    this.findings.begin(null);
  }

  async #load() {
    const { fields } = this;
    this.deck = await loadDeck(
      fields.get("game"),
      fields.has("seat") ? Number(fields.get("seat")) : null,
    );
  }

  /** @param {Card} [early] One that is not due yet. */
  next(early) {
    this.#work.run(async (signal) => {
      await this.#load();
      const card = early ?? dueCards(this.deck)[0];
      const spot = card && spotOf(card.mistake);
      const described =
        spot &&
        (await ask(
          "position",
          { position: spot.position, seat: spot.seat, stakes: spot.stakes },
          { signal },
        ));
      if (spot?.dice) await this.mover.begin(spot, signal);
      else this.mover.end();
      this.findings.begin(null);
      [this.question, this.error] = [card ? { card, spot, described } : null, null];
      this.draw();
    });
  }

  /** @param {Play | string | null} answer A play, a cube action, or none. */
  judge(answer) {
    this.#work.run(async (signal) => {
      const { question } = this;
      if (!question) return;
      const { card, spot, described } = question;
      const play = typeof answer === "string" ? null : answer;
      const move = play?.move ?? /** @type {string | null} */ (answer);
      // A play that the review did not judge in full is judged afresh.
      const loss =
        move === null
          ? null
          : (card.mistake.losses[move] ?? (play && (await lossOf(spot, play, signal))));
      question.loss = loss;
      this.mover.end();
      const played =
        move === null ? null : { move, after: play && passedOn(spot, play.seen.after) };
      this.findings.begin({ spot, view: described.view, played });
      await answered(card, loss !== null && loss < ERROR);
      await this.#load();
      this.draw();
    });
  }

  draw() {
    const { question, stage, rest, mover, findings, error } = this;
    [stage.element.hidden, rest.hidden] = [!question, Boolean(question)];
    if (!question)
      return void patch(rest, h("h1", {}, t("drillTitle")), problem(error) ?? this.#nothingDue());
    const { card, spot, described, loss } = question;
    stage.show({
      view: mover.now?.view ?? described.view,
      scene: { bottom: card.mistake.player, dice: spot.dice, ...findings.scene, ...mover.scene },
      stakes: spot.stakes,
      offer: spot.doubled ? described.after_take?.cube : null,
      hands: mover.now && mover,
      status:
        problem(error) ?? mover.complaint ?? (loss === undefined ? prompt(spot) : verdict(loss)),
      actions: loss === undefined ? this.#answers(card, spot) : this.#onward(card),
      panel: [findings.render({}), this.#progress(card, loss !== undefined)],
    });
  }

  #nothingDue() {
    const [soonest] = this.deck.toSorted((a, b) => (a.progress?.due ?? 0) - (b.progress?.due ?? 0));
    if (!soonest)
      return [h("p", {}, t("noMistakes")), primary(t("playFirst"), () => visit("#play"))];
    return [
      h("p", {}, t("drillDone", dayOf(soonest.progress?.due ?? 0))),
      plain(t("drillAnyway"), () => this.next(soonest)),
    ];
  }

  /** @type {(card: Card, spot: Spot) => Children} */
  #answers({ mistake }, spot) {
    const { mover } = this;
    const giveUp = plain(t("showAnswer"), () => this.judge(null));
    const actions = Object.keys(mistake.losses).sort();
    if (!spot.dice)
      return [giveUp, actions.map((action) => plain(t(`do.${action}`), () => this.judge(action)))];
    const play = mover.now?.move;
    return [
      tool("undo", t("undo"), () => mover.undo(), { disabled: !mover.hasBegun }),
      giveUp,
      primary(t("answer"), () => play && this.judge(play), { disabled: !play }),
    ];
  }

  /** @param {Card} card */
  #onward({ game, mistake }) {
    const address = addressOf("analyse", {
      game: game.id,
      number: mistake.game,
      turn: turnIdOf(mistake),
      bottom: mistake.player,
    });
    return [plain(t("toAnalyse"), () => visit(address)), primary(t("onward"), () => this.next())];
  }

  /** @type {(card: Card, isAnswered: boolean) => HTMLElement} */
  #progress({ game, mistake }, isAnswered) {
    const known = this.deck.length - dueCards(this.deck).length;
    const date = dateOf(game);
    return h(
      "section",
      { class: "card stack" },
      h(
        "div",
        { class: "context" },
        h("h2", {}, t("drillTitle")),
        h("span", { class: "help" }, t("drillKnown", known, this.deck.length)),
      ),
      h("progress", { value: known, max: this.deck.length }),
      h("p", { class: "help" }, namesOf(game).join(" \u2013 "), date && ` · ${dayOf(date)}`),
      isAnswered && h("p", {}, t("inGame", spoken(mistake.played), mistake.loss.toFixed(3))),
      this.fields.has("game") && controls(plain(t("allMyMistakes"), () => visit(this.address))),
    );
  }
}

/** @param {Spot} spot */
function prompt({ dice, doubled }) {
  return dice ? t("findMove", dashed(dice)) : t(doubled ? "findTake" : "findCube");
}

/** @param {number | null} loss */
function verdict(loss) {
  if (loss === null) return notice(t("comesBack"), "doubt");
  return loss < ERROR ? notice(t("right"), "good") : notice(t("wrong", loss.toFixed(3)));
}
