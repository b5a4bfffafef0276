// A player's own mistakes, to be decided again.
import { analyseAddress } from "./analyse.js";
import { seatBar, TONES } from "./board.js";
import { button, fill, h } from "./dom.js";
import { controls } from "./fields.js";
import { Mover } from "./mover.js";
import { ask, Latest, notice } from "./service.js";
import { dashed, spoken, t } from "./words.js";

const GOOD_ENOUGH = 0.02; // A review calls nothing less an error.

/** @type {(step: Step) => Question} */
export const questionOf = ({ position, view, stakes, dice }) => ({
  position,
  seat: view.on_roll,
  stakes,
  dice,
});

export class Quiz {
  element = h("div", { id: "quiz" });
  /** @type {Step[]} */
  steps = [];
  /** @type {Step[]} */
  missed = [];
  index = 0;
  /** @type {{loss: number | null, best: {name: string, steps: Pair[]}} | null} A null loss gave up. */
  verdict = null;
  /** @type {Error | null} */
  error = null;

  /** @param {() => void} close */
  constructor(close) {
    this.close = close;
    this.mover = new Mover((error) => this.failed(error ?? null));
    this.work = new Latest((error) => this.failed(error));
  }

  /** @param {Error | null} error */
  failed(error) {
    this.error = error;
    this.draw();
  }

  /** @param {Step[]} steps */
  begin(steps) {
    [this.steps, this.missed, this.index, this.verdict] = [steps, [], 0, null];
    this.pose(0);
  }

  /** @param {number} index */
  pose(index) {
    this.work.run(async (signal) => {
      const step = this.steps[index];
      await this.mover.begin(step?.dice ? questionOf(step) : null, signal);
      [this.index, this.verdict, this.error] = [index, null, null];
      this.draw();
    });
  }

  /** @type {(step: Step, loss: number | null, best?: {name: string, steps: Pair[]}) => void} */
  mark(step, loss, best = step.choices[0]) {
    this.verdict = { loss, best };
    if (loss === null || loss >= GOOD_ENOUGH) this.missed.push(step);
    this.mover.begin(null);
    this.draw();
  }

  /** @param {Step} step A play that the review did not list is judged afresh. */
  check(step) {
    const made = this.mover.now?.move;
    this.work.run(async (signal) => {
      /** @type {{moves: RankedMove[]}} */
      const { moves } = await ask(
        "analyse",
        { ...questionOf(step), include: [made?.move] },
        { signal },
      );
      const mine = moves.find(({ seen }) => seen.after === made?.seen.after);
      const listed = step.choices.find(
        ({ name, depth }) => name === mine?.seen.name && depth === step.choices[0].depth,
      );
      if (listed) this.mark(step, step.choices[0].equity - listed.equity);
      else this.mark(step, mine?.loss ?? 0, moves[0].seen);
    });
  }

  /** @returns {HTMLElement} */
  draw() {
    const step = this.steps[this.index];
    const back = button(t("backToReview"), this.close);
    if (!step) {
      const again =
        this.missed.length > 0 &&
        button(t("drillAgain"), () => this.begin(this.missed), { class: "primary" });
      return fill(
        this.element,
        h(
          "div",
          { class: "card stack" },
          h("h2", {}, t("drillDone", this.steps.length - this.missed.length, this.steps.length)),
          controls(again, back),
        ),
      );
    }
    const [top, bottom] = [1, 0].map((seat) => seatBar(step.view, seat, step.stakes));
    const board = this.mover.show(step.view, {
      dice: step.dice,
      arrows: this.verdict?.best.steps,
      tone: TONES.best,
    });
    const panel = h(
      "div",
      { class: "stack" },
      h("h2", {}, t("question", this.index + 1, this.steps.length)),
      h(
        "p",
        { class: "status" },
        `${t(`seat${step.player}`)}. `,
        step.dice
          ? t("findMove", dashed(step.dice))
          : t(step.player === step.view.on_roll ? "findCube" : "findTake"),
      ),
      this.verdict ? this.answer(step, this.verdict) : this.choices(step),
      this.mover.refusal &&
        h("p", { class: "notice problem", role: "alert" }, t(`why.${this.mover.refusal}`)),
      notice(this.error),
      controls(back),
    );
    return fill(
      this.element,
      h("div", { class: "split" }, h("div", {}, top, board, bottom), panel),
    );
  }

  /** @param {Step} step */
  choices(step) {
    const undo = () => {
      this.mover.undo();
      this.draw();
    };
    const cubes = [...step.choices].sort((a, b) => a.name.localeCompare(b.name));
    const answers = step.dice
      ? [
          button(t("answer"), () => this.check(step), {
            class: "primary",
            disabled: !this.mover.now?.move,
          }),
          button(t("undo"), undo, { disabled: this.mover.stages.length < 2 }),
        ]
      : cubes.map(({ name, equity }) =>
          button(t(name), () => this.mark(step, step.choices[0].equity - equity)),
        );
    return controls(
      answers,
      button(t("showAnswer"), () => this.mark(step, null)),
    );
  }

  /** @type {(step: Step, verdict: NonNullable<Quiz["verdict"]>) => HTMLElement[]} */
  answer(step, { loss, best }) {
    const name = spoken(best.name);
    const isRight = loss !== null && loss < GOOD_ENOUGH;
    const words =
      loss === null
        ? t("hintIs", name)
        : isRight
          ? `${t("right")} ${t("hintIs", name)}`
          : t("wrong", loss.toFixed(3), name);
    return [
      h("p", { class: `notice ${isRight ? "" : "doubt"}`, role: "alert" }, words),
      h("p", { class: "muted" }, t("inGame", spoken(step.choices[step.played].name))),
      h("a", { href: analyseAddress(questionOf(step)) }, t("toAnalyse")),
      controls(button(t("onward"), () => this.pose(this.index + 1), { class: "primary" })),
    ];
  }
}
