// What the engine makes of one decision. It asks as it is looked at, and deepens as it goes.
import { ask } from "../engine/ask.js";
import { Latest } from "../engine/latest.js";
import { get, watch } from "../library/store.js";
import { beforeRoll, MONEY, withRoll } from "../table/spot.js";
import { h } from "../ui/dom.js";
import { controls, link, plain, segments } from "../ui/fields.js";
import { caution, problem } from "../ui/notices.js";
import { signed, spoken, t } from "../words/words.js";
import { DEPTH, ERROR } from "./grading.js";
import { rolling, rollOut, rolloutId, stopRollout } from "./rollouts.js";
import { actionOf, cubeTable, moveTable, rollMap, scoreGrid } from "./tables.js";
import { whyBetter } from "./why.js";

const MOVES_SHOWN = 5;
const [FIRST_TRIALS, MOST_TRIALS] = [1296, 16 * 1296];
/** Each is shown as it comes. The last is a review's, which settles a doubt by short rollouts. */
const METHODS = [{ depth: 0 }, { depth: DEPTH }, { effort: "normal" }];

/**
 * @typedef {object} Subject
 * @property {Spot} spot
 * @property {View} view
 * @property {{move: string, after: Spot | null, illegal?: string | null} | null} [played]
 */

/**
 * @typedef {object} Found
 * @property {{moves: RankedMove[]}} [analyse]
 * @property {CubeResult} [cube]
 * @property {Chances} [evaluate]
 * @property {{rolls: RollRow[]}} [rolls]
 * @property {{scores: (CubeVerdict & {away: Pair})[]}} [scores]
 * @property {{moves: string[], replies: Replies[]}} [compare]
 */

export class Findings {
  /** @type {Subject | null} */
  subject = null;
  tab = "moves";
  /** @type {Found} The replies so far, by command. */
  #found = {};
  /** @type {Shelves["rollouts"] | undefined} */
  #rollout;
  /** @type {Error | null} */
  #error = null;
  /** The move that the player chose to see, by the position that it leads to. */
  #picked = "";
  #showsAll = false;
  /** The next of METHODS for the cube. Depth 0 would only flicker. */
  #cubeStage = 1;
  #judging = new Latest((error) => this.#fail(error));
  #explaining = new Latest((error) => this.#fail(error));

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    watch((shelf) => shelf === "rollouts" && this.#readRollout());
  }

  /** Those that were rolled out come first. */
  get moves() {
    const [rolled, searched] = [this.#rollout?.moves, this.#found.analyse?.moves ?? []];
    if (!rolled) return searched;
    return [
      ...rolled,
      ...searched.filter(({ move }) => !rolled.some((each) => each.move === move)),
    ];
  }

  get cube() {
    return this.#rollout?.cube ?? this.#found.cube;
  }

  get played() {
    const played = this.subject?.played;
    if (!played || played.illegal) return undefined;
    return this.moves.find(({ seen }) => seen.after === played.after?.position);
  }

  /** @returns {RankedMove | undefined} */
  get shown() {
    return (
      this.moves.find(({ seen }) => seen.after === this.#picked) ?? this.played ?? this.moves[0]
    );
  }

  /** @returns {Scene} The arrows of the move that is shown. */
  get scene() {
    const [{ shown }, [best]] = [this, this.moves];
    if (!shown || shown === best) return { steps: shown?.seen.steps, tone: "best" };
    if (shown !== this.played || shown.loss < ERROR) return { steps: shown.seen.steps };
    return { steps: shown.seen.steps, tone: "wrong", better: best.seen.steps };
  }

  /** The right play or cube action, for a picture. */
  get answer() {
    const [[best], { cube }] = [this.moves, this];
    /** @type {Scene} */
    const scene = { steps: best?.seen.steps, tone: "best" };
    if (best)
      return { scene, caption: `${t("hintIs", spoken(best.move))} (${signed(best.equity)})` };
    return cube?.available ? { scene, caption: t("hintIs", t(actionOf(cube)[0])) } : null;
  }

  get whiteWins() {
    const win = (this.shown ?? this.cube?.evaluation ?? this.#found.evaluate)?.win;
    return win === undefined ? null : this.subject?.spot.seat ? 1 - win : win;
  }

  get tabs() {
    const { dice, stakes, doubled } = this.subject?.spot ?? {};
    if (dice) return ["moves", "why"];
    if (doubled) return ["cube", "scores"];
    return stakes && stakes.cube_limit !== 1
      ? ["cube", "rolls", "scores"]
      : ["rolls", "cube", "scores"];
  }

  /** @param {Subject | null} subject */
  begin(subject) {
    const wasFirst = this.tab === this.tabs[0];
    [this.subject, this.#found, this.#rollout, this.#error] = [subject, {}, undefined, null];
    [this.#picked, this.#showsAll, this.#cubeStage] = ["", false, 1];
    if (wasFirst || !this.tabs.includes(this.tab)) [this.tab] = this.tabs;
    this.#explaining.stop();
    this.#judging.run(async (signal) => {
      if (!subject) return;
      await this.#readRollout();
      const { spot, played } = subject;
      if (!spot.dice) {
        await this.#find("evaluate", { ...beforeRoll(spot), depth: 1 }, signal);
        return this.#explain();
      }
      const include = played && !played.illegal ? [played.move] : [];
      for (const method of METHODS)
        await this.#find("analyse", { ...withRoll(spot), include, ...method }, signal);
      this.#explain();
    });
  }

  /** @param {RankedMove} move */
  pick(move) {
    this.#picked = move.seen.after;
    this.#explain();
  }

  /** @type {(command: keyof Found, fields: object, signal: AbortSignal) => Promise<void>} */
  async #find(command, fields, signal) {
    signal.throwIfAborted();
    const reply = await ask(command, fields, { signal });
    this.#found[command] = reply;
    this.changed();
  }

  /** @param {Error} error */
  #fail(error) {
    this.#error = error;
    this.changed();
  }

  async #readRollout() {
    const { subject } = this;
    const rollout = subject && (await get("rollouts", rolloutId(subject.spot)));
    if (!rollout || subject !== this.subject) return;
    this.#rollout = rollout;
    this.#explain();
  }

  /** The best move, and the one that it is compared with. */
  get #pair() {
    const { moves, shown, played } = this;
    const rival = [shown, played, moves[1]].find((move) => move && move !== moves[0]);
    return rival ? [moves[0], rival] : [];
  }

  /** Asks for what the open tab still lacks. */
  #explain() {
    this.changed();
    this.#explaining.run(async (signal) => {
      if (!this.subject) return;
      const [{ spot }, found, pair] = [this.subject, this.#found, this.#pair];
      const [fields, moves] = [beforeRoll(spot), pair.map(({ move }) => move)];
      if (this.tab === "rolls" && !found.rolls)
        await this.#find("rolls", { ...fields, depth: 1 }, signal);
      if (this.tab === "scores" && !found.scores) await this.#find("scores", fields, signal);
      const cube = { ...fields, stakes: spot.stakes ?? MONEY };
      for (; this.tab === "cube" && this.#cubeStage < METHODS.length; this.#cubeStage++)
        await this.#find("cube", { ...cube, ...METHODS[this.#cubeStage] }, signal);
      const hasReplies = pair.length > 0 && !pair.some(({ seen }) => seen.view.pips.includes(0));
      if (this.tab === "why" && hasReplies && String(found.compare?.moves) !== String(moves))
        await this.#find("compare", { ...withRoll(spot), moves, depth: 1 }, signal);
    });
  }

  /** @param {{play?: (move: RankedMove) => unknown, roll?: (dice: Pair) => unknown, more?: Children}} hooks */
  render({ play, roll, more }) {
    if (!this.subject) return null;
    const { spot, view, played } = this.subject;
    const { rolls, scores, compare } = this.#found;
    const [{ cube, shown }, pair] = [this, this.#pair];
    const isCompared = String(compare?.moves) === String(pair.map(({ move }) => move));
    /** @type {Record<string, () => Children>} */
    const bodies = {
      moves: () =>
        shown && [
          this.#moveRows(view, shown),
          controls(play && plain(t("playOn"), () => play(shown)), this.#rolloutButton()),
        ],
      why: () =>
        shown &&
        (pair.length
          ? whyBetter(pair, isCompared ? compare?.replies : undefined, view)
          : t("noChoice")),
      rolls: () => rolls && rollMap(rolls.rolls, roll),
      cube: () =>
        cube && [
          cubeTable(cube, spot, view, played?.move),
          controls(more, cube.available && this.#rolloutButton()),
        ],
      scores: () => scores && scoreGrid(scores.scores, spot.seat),
    };
    /** @param {string} tab */
    const open = (tab) => {
      this.tab = tab;
      this.#explain();
    };
    return h(
      "section",
      { class: "card stack findings" },
      segments(
        t("analyse"),
        this.tabs.map((tab) => [tab, t(`tab.${tab}`)]),
        this.tab,
        open,
      ),
      problem(this.#error, spot.seat) ?? caution(this.moves[0] ?? this.#found.evaluate),
      bodies[this.tab]() ?? (!this.#error && h("p", { class: "help thinking" }, t("thinking"))),
    );
  }

  /** @type {(view: View, shown: RankedMove) => Children} */
  #moveRows(view, shown) {
    const { moves, played } = this;
    const listed = moves.filter(
      (move, index) => this.#showsAll || index < MOVES_SHOWN || move === played || move === shown,
    );
    const showAll = () => {
      this.#showsAll = true;
      this.changed();
    };
    return [
      moveTable(listed, view, shown, played, (move) => this.pick(move)),
      listed.length < moves.length && link(t("showAll", moves.length), showAll),
    ];
  }

  #rolloutButton() {
    const spot = /** @type {Subject} */ (this.subject).spot;
    if (rolling?.id === rolloutId(spot)) {
      const stop = () => {
        stopRollout();
        this.changed();
      };
      return plain([t("stop"), h("progress", { value: rolling.done / rolling.trials })], stop, {
        "aria-label": t("stop"),
      });
    }
    const done = this.#rollout?.trials ?? 0;
    const trials = Math.min(Math.max(FIRST_TRIALS, 4 * done), MOST_TRIALS);
    const include = [...new Set([this.shown, this.played].flatMap((each) => each?.move ?? []))];
    const begin = () => {
      rollOut(spot, include, trials, this.changed).then(this.changed, (error) => this.#fail(error));
      this.changed();
    };
    return (
      done < MOST_TRIALS &&
      (!spot.dice || this.moves.length > 1) &&
      plain(t(done ? "rollOutMore" : "rollOut"), begin)
    );
  }
}
