// Where the analysis board stands: a position or a game, a place in its tree, and the findings there.
import { ask, Refusal } from "../engine/ask.js";
import { Latest } from "../engine/latest.js";
import { Findings } from "../findings/findings.js";
import { reviewOf } from "../library/judge.js";
import { get, newId, watch } from "../library/store.js";
import { Mover } from "../table/mover.js";
import { keyOf, passedOn, spotFields } from "../table/spot.js";
import { addressOf, noteAddress, visit } from "../ui/address.js";
import { toast } from "../ui/dialog.js";
import { prefer, preferred } from "../ui/preferences.js";
import { t } from "../words/words.js";
import { OpenMatch } from "./match.js";
import { gameLine, ROOT, Study } from "./study.js";

/** @type {(spot: Spot, signal: AbortSignal) => Promise<Described>} */
const describe = ({ position, seat, dice, stakes, doubled }, signal) =>
  ask("position", { position, seat, dice, stakes, doubled: doubled || null }, { signal });

/** @type {(turn: Turn) => Cursor} */
const cursorOn = (turn) => ({ parent: turn.parent, turn, spot: turn.before });

export class Analysis {
  study = new Study(newId());
  /** @type {OpenMatch | null} */
  match = null;
  /** @type {Cursor} */
  cursor = {
    parent: ROOT,
    turn: null,
    spot: { position: "start", seat: 0, stakes: null, dice: null },
  };
  /** Where it is going. It gets there once the engine has answered, and quick keys each take a step. */
  #target = this.cursor;
  /** @type {Described | null} */
  described = null;
  /** @type {SavedPosition | undefined} */
  saved;
  /** @type {Error | null} */
  error = null;
  /** The id of a game whose review is awaited. */
  awaited = "";
  bottom = 0;
  #work = new Latest((error) => {
    [this.error, this.awaited, this.#target] = [error, "", this.cursor];
    this.changed();
  });

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.findings = new Findings(changed);
    this.mover = new Mover(() => {
      const made = this.mover.hasBegun && this.mover.now?.move;
      if (made) this.play(made);
      changed();
    });
    watch(async (shelf) => {
      if (shelf === "lines") await this.study.load();
      else if (shelf === "positions") await this.#readComment();
      else return;
      changed();
    });
  }

  /** It holds the position too, so that it opens for somebody who lacks the study. */
  get address() {
    const { cursor, match, study, bottom } = this;
    const source = match
      ? { game: match.game.id, number: match.index }
      : { study: study.own.length > 0 && study.id };
    return addressOf("analyse", {
      ...spotFields(cursor.spot),
      ...source,
      turn: cursor.turn?.id,
      after: !cursor.turn && cursor.parent,
      bottom,
    });
  }

  /** The game's own move that the cursor is on, or that its line left the game at. */
  get gameTurn() {
    const { study, cursor } = this;
    let turn = cursor.turn ?? study.find(cursor.parent);
    while (turn && !study.game.includes(turn)) turn = study.find(turn.parent);
    return turn;
  }

  /** @param {URLSearchParams} fields An address that names nothing opens the last one. */
  open(fields) {
    const given = fields.size ? fields : new URLSearchParams(preferred("analysis") ?? "");
    this.#work.run(async (signal) => {
      const isSameGame = this.match && this.match.game.id === given.get("game");
      await this.#openStudy(given, signal);
      if (given.has("bottom")) this.bottom = Number(given.get("bottom") === "1");
      else if (this.match && !isSameGame) this.bottom = this.match.game.me ?? 0;
      const turn = this.study.find(given.get("turn"));
      const parent =
        given.get("after") === "last"
          ? this.study.game.at(-1)
          : this.study.find(given.get("after"));
      const [first] = this.study.game;
      if (turn) return this.#show(cursorOn(turn), signal);
      if (first && !given.has("position")) return this.#show(cursorOn(first), signal);
      const spot = await spotIn(given, signal);
      if (!given.has("bottom") && !this.match) this.bottom = spot.seat;
      return this.#show({ parent: parent?.id ?? ROOT, turn: null, spot }, signal);
    });
  }

  /** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<void>} */
  async #openStudy(fields, signal) {
    const game = await get("games", fields.get("game") ?? "");
    if (!game && fields.has("game") && !fields.has("position"))
      throw new Refusal({ code: "no_such_game", message: "" });
    this.awaited = game?.id ?? "";
    const review = game && (await reviewOf(game));
    const index = Math.min(Number(fields.get("number")) || 0, (review?.games.length ?? 1) - 1);
    const study = review
      ? new Study(`${game.id}.${index}`, await gameLine(review.games[index]?.decisions ?? []))
      : new Study(fields.get("study") ?? newId());
    await study.load();
    signal.throwIfAborted();
    [this.study, this.match, this.awaited] = [
      study,
      review ? new OpenMatch(game, review, index) : null,
      "",
    ];
  }

  close() {
    this.#work.stop();
    this.findings.begin(null);
  }

  /** @type {(cursor: Cursor, signal: AbortSignal) => Promise<void>} */
  async #show(cursor, signal) {
    this.#target = cursor;
    await this.study.saving; // A move that the board has made outlives a reload.
    const described = await describe(cursor.spot, signal);
    const { spot } = cursor;
    const isOpen = described.outcome === null;
    if (spot.dice && isOpen) await this.mover.begin(spot, signal);
    else this.mover.end();
    [this.cursor, this.described, this.error, this.saved] = [cursor, described, null, undefined];
    this.findings.begin(isOpen ? { spot, view: described.view, played: cursor.turn } : null);
    this.noteAddress();
    this.changed();
    await this.#readComment();
    if (this.saved) this.changed();
  }

  noteAddress() {
    noteAddress(this.address);
    prefer("analysis", this.address.split("?")[1]);
  }

  async #readComment() {
    const saved = await get("positions", keyOf(this.cursor.spot));
    this.saved =
      saved && !saved.deleted && saved.id === keyOf(this.cursor.spot) ? saved : undefined;
  }

  /** @param {Cursor} cursor */
  go(cursor) {
    this.#work.run((signal) => this.#show(cursor, signal));
  }

  /** @param {Turn} turn */
  goTo(turn) {
    this.go(cursorOn(turn));
  }

  /** @param {Turn} turn */
  goPast(turn) {
    const [next] = this.study.after(turn.id);
    if (next) this.goTo(next);
    else this.go(turn.after ? { parent: turn.id, turn: null, spot: turn.after } : cursorOn(turn));
  }

  back() {
    const turn = this.study.find(this.#target.parent);
    if (this.mover.hasBegun && this.#target === this.cursor) this.mover.undo();
    else if (turn) this.goTo(turn);
  }

  /** Along the line, or at its end by the move that is shown. */
  forward() {
    const [{ turn }, { shown }] = [this.#target, this.findings];
    if (turn) this.goPast(turn);
    else if (shown && this.#target === this.cursor) this.play(shown);
  }

  /** @param {Pair | null} dice */
  roll(dice) {
    const { parent, spot } = this.#target;
    const rolled = { ...spot, dice };
    const known = this.study.after(parent).find(({ before }) => keyOf(before) === keyOf(rolled));
    this.go(known ? cursorOn(known) : { parent, turn: null, spot: rolled });
  }

  /** @param {Play} play */
  play({ move, seen }) {
    this.act(move, passedOn(this.cursor.spot, seen.after));
  }

  /** @type {(move: string, after: Spot | null) => void} A play or a cube action joins the study. */
  act(move, after) {
    const { parent, spot } = this.cursor;
    if (this.#target === this.cursor) this.goPast(this.study.add(parent, spot, move, after));
  }

  async deleteLine() {
    const turn = this.cursor.turn ?? this.study.find(this.cursor.parent);
    if (!turn) return;
    toast(t("deleted"), await this.study.remove(turn));
    const [other] = this.study.after(turn.parent);
    this.go(other ? cursorOn(other) : { ...cursorOn(turn), turn: null });
  }

  /** @param {Spot} spot Another position begins another study; the Back button returns to this one. */
  beginAt(spot) {
    visit(addressOf("analyse", { ...spotFields(spot), bottom: this.bottom }));
  }
}

/** @type {(fields: URLSearchParams, signal: AbortSignal) => Promise<Spot>} */
export async function spotIn(fields, signal) {
  const request = {
    position: fields.get("position") ?? "start",
    dice: fields.get("dice"),
    doubled: fields.has("doubled") || null,
    stakes: stakesIn(fields),
  };
  const { position, player, stakes, dice, doubled } = await ask("position", request, { signal });
  return { position, seat: player ?? Number(fields.get("seat") === "1"), stakes, dice, doubled };
}

/** @param {URLSearchParams} fields Undefined leaves an ID its own stakes. */
function stakesIn(fields) {
  const text = fields.get("stakes");
  try {
    return text === null ? undefined : JSON.parse(text);
  } catch {
    throw new Refusal({ code: "link_damaged", message: "" });
  }
}
