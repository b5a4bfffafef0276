// What the engine makes of one decision. It asks as it is looked at, and stops when it is left.
import { button, fill, h, select } from "./dom.js";
import { controls, toggle } from "./fields.js";
import { cubeTable, moveTable, repliesMap, rollMap, scoreGrid } from "./findings.js";
import { ask, Latest, notice } from "./service.js";
import { MONEY } from "./setup.js";
import { spoken, t } from "./words.js";

const MOVES_SHOWN = 6;
const TRIALS = 5184;
const SEARCHES = [{ depth: 0 }, { depth: 1 }, { depth: 2 }];

export class Analysis {
  element = h("div", { class: "stack", id: "findings" });
  tab = "moves";
  /** @type {RankedMove[]} */
  moves = [];
  /** @type {Record<string, any>} The replies so far, by command. */
  found = {};
  /** @type {Error | null} */
  error = null;
  /** @type {{question: Question, view: View} | null} */
  subject = null;
  /** The moves that are shown and compared with it, by their text. Empty follows the ranking. */
  picked = ["", ""];
  showsAfter = false;
  showsAll = false;
  isRollingOut = false;

  /** @param {{moved: () => void, roll: (dice: Pair) => unknown, play: (move: RankedMove) => unknown}} hooks */
  constructor(hooks) {
    this.hooks = hooks;
    /** @param {Error} error */
    const failed = (error) => this.update({ error, isRollingOut: false });
    this.judging = new Latest(failed);
    this.comparing = new Latest(failed);
  }

  /** @returns {RankedMove | undefined} */
  get shown() {
    return this.moves.find(({ move }) => move === this.picked[0]) ?? this.moves[0];
  }

  /** @returns {RankedMove | undefined} */
  get rival() {
    const others = this.moves.filter((move) => move !== this.shown);
    return others.find(({ move }) => move === this.picked[1]) ?? others[0];
  }

  /** @param {{question: Question, view: View} | null} subject */
  begin(subject) {
    this.comparing.stop();
    const tab = subject?.question.dice ? "moves" : this.tab === "moves" ? "rolls" : this.tab;
    this.update({
      subject,
      moves: [],
      found: {},
      picked: ["", ""],
      showsAfter: false,
      showsAll: false,
    });
    this.open(tab);
  }

  /** @param {Partial<Analysis>} changes */
  update(changes) {
    Object.assign(this, changes);
    this.draw();
    this.hooks.moved();
  }

  /** @param {string} tab */
  open(tab) {
    this.update({ tab, error: null, isRollingOut: false });
    this.judging.run(async (signal) => {
      if (!this.subject) return;
      const { dice, ...before } = this.subject.question;
      /** @type {(command: string, fields: object) => Promise<void>} */
      const find = async (command, fields) => {
        const reply = await ask(command, { ...before, ...fields }, { signal });
        this.update({ found: { ...this.found, [command]: reply } });
      };
      if (tab === "moves" && !this.moves[0]?.trials) {
        for (const search of SEARCHES)
          this.ranked(await ask("analyse", { ...before, dice, ...search }, { signal }));
      } else if (tab === "rolls") {
        for (const search of SEARCHES.slice(0, 2)) await find("rolls", search);
      } else if (tab === "cube") {
        await find("cube", { stakes: before.stakes ?? MONEY });
        await find("scores", {});
      }
    });
  }

  /** @param {{moves: RankedMove[]}} reply */
  ranked({ moves }) {
    this.update({ moves });
    this.compare();
  }

  compare() {
    const { shown, rival, subject } = this;
    const moves = [shown?.move, rival?.move];
    if (String(this.found.compare?.moves) === String(moves)) return;
    this.comparing.run(async (signal) => {
      // A move that ends the game has no replies.
      if (!shown || !rival || [shown, rival].some(({ seen }) => seen.view.pips.includes(0))) return;
      const compare = await ask("compare", { ...subject?.question, moves, depth: 1 }, { signal });
      this.update({ found: { ...this.found, compare } });
    });
  }

  /** @param {string[]} picked */
  pick(picked) {
    this.update({ picked });
    this.compare();
  }

  rollOut() {
    this.update({ isRollingOut: true });
    this.judging.run(async (signal) => {
      const fields = {
        ...this.subject?.question,
        include: [this.shown?.move],
        trials: TRIALS,
        partial: true,
      };
      this.ranked(
        await ask("analyse", fields, { signal, news: ({ partial }) => this.ranked(partial) }),
      );
      this.update({ isRollingOut: false });
    });
  }

  stop() {
    this.judging.stop();
    this.update({ isRollingOut: false });
  }

  draw() {
    if (!this.subject) return fill(this.element);
    const { question, view } = this.subject;
    const { rolls, cube, scores } = this.found;
    const tabs = ["moves", "rolls", "cube"].slice(question.dice ? 0 : 1);
    /** @type {Child[]} */
    const body = [];
    if (this.tab === "moves") body.push(...this.movePanel(view));
    if (this.tab === "rolls" && rolls) body.push(...rollMap(rolls.rolls, this.hooks.roll));
    if (this.tab === "cube" && cube) body.push(...cubeTable(cube, view));
    if (this.tab === "cube" && scores) body.push(...scoreGrid(scores.scores));
    return fill(
      this.element,
      controls(tabs.map((tab) => toggle(t(tab), tab === this.tab, () => this.open(tab)))),
      notice(this.error ?? this.moves[0]?.warning),
      h("div", { class: "card stack" }, body.length ? body : t("thinking")),
    );
  }

  /** @param {View} view */
  movePanel(view) {
    const { moves, shown, rival } = this;
    if (!shown) return [];
    const listed = this.showsAll ? moves : moves.slice(0, MOVES_SHOWN);
    const { compare } = this.found;
    /** @type {[string, string][]} */
    const others = moves
      .filter((move) => move !== shown)
      .map(({ move, seen }) => [move, spoken(seen.name)]);
    const isCompared = rival && String(compare?.moves) === String([shown.move, rival.move]);
    return [
      moveTable(listed, view, moves.indexOf(shown), (index) => this.pick([moves[index].move, ""])),
      listed.length < moves.length &&
        button(t("showAll", moves.length), () => this.update({ showsAll: true }), {
          class: "link",
        }),
      controls(
        toggle(t("boardAfter"), this.showsAfter, () =>
          this.update({ showsAfter: !this.showsAfter }),
        ),
        button(t("playOn"), () => this.hooks.play(shown)),
        this.isRollingOut
          ? button(t("stop"), () => this.stop(), { class: "primary" })
          : button(t("rollOut"), () => this.rollOut()),
      ),
      rival ? h("h3", {}, t("why")) : h("p", { class: "help" }, t("noChoice")),
      rival &&
        select(t("compareWith"), others, rival.move, (move) => this.pick([shown.move, move])),
      ...(isCompared
        ? repliesMap(
            compare.replies,
            [shown, rival].map(({ seen }) => spoken(seen.name)),
          )
        : []),
    ];
  }
}
