// A saved review's page: the totals, a viewer that steps through it, and the worst mistakes.
import { seatBar, who } from "../board/seats.js";
import { button, h, patch, revealCurrent, row, select, table } from "../ui/dom.js";
import { dashed, rate, signed, spoken, t } from "../words/words.js";
import { equityGraph } from "./charts.js";
import { choiceTable, mistakeCard, stepBadge, stepBoard } from "./decision.js";
import { methodLine, remarks, termsLine, totalsCard } from "./totals.js";

const WORST_SHOWN = 3;

/** @typedef {{step: Step, game: SavedGame, index: number}} Stop */

export class ReviewViewer {
  /**
   * @param {SavedReview} review
   * @param {(stop: Stop) => void} moved
   */
  constructor(review, moved) {
    this.review = review;
    this.moved = moved;
    /** @type {Stop[]} */
    this.stops = review.games
      .flatMap((game) => game.steps.map((step) => ({ step, game })))
      .map((stop, index) => ({ ...stop, index }));
    this.current = 0;
    this.shown = this.stops[0]?.step.played ?? 0;
    this.whose = "";
    this.viewer = h("section", { id: "viewer" });
  }

  render() {
    const { names, score, notes, warnings, players, winner } = this.review;
    const cards = players.map((totals, seat) =>
      totalsCard(
        [
          who(seat, names[seat]),
          " ",
          winner === seat && h("span", { class: "badge best" }, t("winner")),
        ],
        totals,
      ),
    );
    this.draw();
    return h(
      "div",
      { class: "stack" },
      h(
        "header",
        {},
        h("p", { class: "eyebrow" }, termsLine(this.review)),
        h(
          "h1",
          {},
          h("bdi", {}, names[0]),
          " ",
          h("span", { class: "score" }, dashed(score)),
          " ",
          h("bdi", {}, names[1]),
        ),
        h("p", { class: "muted" }, notes.join(" · ")),
      ),
      h("section", { class: "pair" }, cards),
      remarks(warnings),
      this.stops.length ? this.viewer : h("p", { class: "card" }, t("nothingToJudge")),
      this.worst(),
      this.results(),
      methodLine(this.review),
    );
  }

  /** @param {number} seat Its mistakes, the worst first. */
  mistakes(seat) {
    return this.stops
      .filter(({ step }) => step.player === seat && step.grade)
      .sort((a, b) => b.step.loss - a.step.loss);
  }

  /** @param {number | undefined} index */
  go(index) {
    if (index === undefined || !this.stops[index]) return;
    this.current = index;
    this.show(this.stops[index].step.played);
    this.moved(this.stops[index]);
  }

  /** @param {number} choice */
  show(choice) {
    this.shown = choice;
    this.draw();
  }

  /**
   * The next stop of a kind. Jumps wrap round at the ends; single steps do not.
   * @param {string} kind
   * @param {number} by
   */
  find(kind, by) {
    if (kind === "step") return this.stops[this.current + by]?.index;
    const count = this.stops.length;
    for (let distance = 1; distance <= count; distance++) {
      const { step, game, index } = this.stops[(this.current + by * distance + count) % count];
      const isWanted = this.whose === "" || Number(this.whose) === step.player;
      if (
        kind === "game"
          ? game.steps[0] === step
          : isWanted && (step.grade === kind || step.grade === "blunder")
      )
        return index;
    }
    return undefined;
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || !this.viewer.isConnected) return;
    // A letter of another alphabet is known by its place on the keyboard.
    const key = (/^[a-z]+$/i.test(event.key) ? event.key : event.code.slice(3)).toLowerCase();
    const jump = new Map([
      ["b", "blunder"],
      ["e", "error"],
      ["g", "game"],
    ]).get(key);
    if (jump) this.go(this.find(jump, event.shiftKey ? -1 : 1));
    else if (key === "arrowleft" || key === "arrowright")
      this.go(this.find("step", key === "arrowleft" ? -1 : 1));
    else if (key === "m") this.show(this.shown ? 0 : this.stops[this.current].step.played);
    else return;
    event.preventDefault();
  }

  draw() {
    if (!this.stops.length) return;
    const { step, game } = this.stops[this.current];
    const { names } = this.review;
    const stops = this.stops.filter((stop) => stop.game === game);
    const bars = [1, 0].map((seat) => seatBar(step.view, seat, step.stakes, names[seat]));
    patch(
      this.viewer,
      this.gameButtons(game),
      h(
        "div",
        { class: "table" },
        h("div", { id: "board" }, bars[0], stepBoard(step, this.shown), bars[1]),
        this.controls(),
      ),
      this.verdict(step, game),
      this.graph(stops),
      this.moveList(stops),
      h("p", { class: "keys muted" }, t("keys")),
    );
    for (const list of this.viewer.querySelectorAll("#games, .scroll")) revealCurrent(list);
  }

  /** @param {SavedGame} current */
  gameButtons(current) {
    const firsts = this.stops.filter(({ step, game }) => game.steps[0] === step);
    const label = (/** @type {SavedGame} */ game) =>
      `${t("gameNumber", game.number)} · ${dashed(game.score)}`;
    return h(
      "nav",
      { id: "games", "aria-label": t("games") },
      firsts.map(({ game, index }) =>
        button(label(game), () => this.go(index), { "aria-current": game === current && "true" }),
      ),
    );
  }

  controls() {
    /** @type {(label: string, kind: string, by: number, name?: string) => HTMLElement} */
    const jump = (label, kind, by, name) =>
      button(label, () => this.go(this.find(kind, by)), {
        class: "button",
        disabled: this.find(kind, by) === undefined,
        "aria-label": name,
      });
    const [first, second] = this.review.names;
    const whose = select(
      t("whose"),
      [
        ["", t("anyone")],
        [0, first],
        [1, second],
      ],
      this.whose,
      (value) => {
        this.whose = value;
        this.draw();
      },
    );
    return h(
      "div",
      { class: "controls" },
      jump("←", "step", -1, t("previous")),
      jump("→", "step", 1, t("next")),
      jump(t("nextError"), "error", 1),
      jump(t("nextBlunder"), "blunder", 1),
      whose,
    );
  }

  /**
   * @param {Step} step
   * @param {SavedGame} game
   */
  verdict(step, game) {
    const luck = step.luck === null ? "" : ` · ${t("luck")} ${signed(step.luck, 2)}`;
    const held = Object.entries(step.held ?? {}).map(
      ([name, equity]) => `${t(name)} ${signed(equity)}`,
    );
    return h(
      "div",
      { id: "verdict", class: "card", "aria-live": "polite" },
      h(
        "p",
        { class: "muted context" },
        t("gameTurn", game.number, step.turn + 1) + luck,
        stepBadge(step),
      ),
      h(
        "h3",
        { class: "context" },
        h(
          "span",
          {},
          who(step.player, this.review.names[step.player]),
          " · ",
          step.dice ? dashed(step.dice) : t("cube"),
        ),
      ),
      step.illegal && h("p", { class: "problem" }, t(`why.${step.illegal}`)),
      choiceTable(step, this.shown, (index) => this.show(index)),
      held.length > 0 && h("p", { class: "muted" }, `${t("beforeRoll")} ${held.join(", ")}`),
      h("code", {}, step.id),
    );
  }

  /** @param {Stop[]} stops */
  graph(stops) {
    const points = stops.map(({ step }) => ({
      equity: step.choices[step.played].equity * (step.player ? -1 : 1),
      grade: step.grade,
    }));
    const plot = equityGraph(points, this.current - stops[0].index, (at) =>
      this.go(stops[at].index),
    );
    return h(
      "figure",
      { class: "card graph" },
      h("figcaption", { class: "muted" }, t("equityOf", this.review.names[0])),
      plot,
    );
  }

  /** @param {Stop[]} stops */
  moveList(stops) {
    const items = stops.map(({ step, index }) =>
      h(
        "button",
        {
          class: `seat${step.player} ${step.grade ?? ""}`,
          "aria-current": index === this.current && "true",
          onclick: () => this.go(index),
        },
        h("b", {}, step.dice?.join("")),
        h("span", {}, spoken(step.choices[step.played].name)),
        step.illegal ? h("em", {}, t("illegal")) : step.grade && h("em", {}, step.loss.toFixed(3)),
      ),
    );
    const heads = this.review.names.map((name, seat) =>
      h("div", { class: "head" }, who(seat, name)),
    );
    return h(
      "div",
      { class: "card moves" },
      h(
        "div",
        { class: "scroll" },
        heads,
        items,
        h("p", { class: "muted" }, this.result(stops[0].game)),
      ),
    );
  }

  /** @param {SavedGame} game */
  result({ winner, points, ending }) {
    const outcome =
      winner === null ? [t("unfinished")] : [who(winner, this.review.names[winner]), ` +${points}`];
    return [...outcome, " ", ending && h("span", { class: "muted" }, t(`ending.${ending}`))];
  }

  /** @param {number} index */
  link(index) {
    /** @param {Event} event */
    const follow = (event) => {
      event.preventDefault();
      this.go(index);
      this.viewer.scrollIntoView();
    };
    return { href: `#${index + 1}`, onclick: follow };
  }

  worst() {
    const stops = [0, 1].flatMap((seat) => this.mistakes(seat).slice(0, WORST_SHOWN));
    const cards = stops.map(({ step, game, index }) =>
      mistakeCard(step, this.review.names[step.player], game.number, this.link(index)),
    );
    return (
      cards.length > 0 &&
      h("section", { class: "worst" }, h("h2", {}, t("worst")), h("div", { class: "cards" }, cards))
    );
  }

  results() {
    const firsts = new Map(
      this.stops
        .filter(({ step, game }) => game.steps[0] === step)
        .map(({ game, index }) => [game, index]),
    );
    const rows = this.review.games.map((game) => {
      const first = firsts.get(game);
      return row([
        first === undefined ? game.number : h("a", this.link(first), game.number),
        dashed(game.score),
        this.result(game),
        ...game.pr.map(rate),
      ]);
    });
    const headings = [t("game"), t("score"), t("result"), who(0, "PR"), who(1, "PR")];
    return h(
      "section",
      {},
      h("h2", {}, t("games")),
      h("div", { class: "card" }, table(headings, rows, "results")),
    );
  }
}
