// The Analyse tab: a position, which the address holds, beside what the engine makes of it.
import { Analysis } from "./analysis.js";
import { drawBoard, seatBar, TONES } from "./board.js";
import { button, fill, h } from "./dom.js";
import { controls, dicePicker, ruleFields, toggle } from "./fields.js";
import { saveDiagram } from "./files.js";
import { PointedBoard } from "./pointing.js";
import { ask, Latest, notice } from "./service.js";
import { ERASER, edited, recounted, stakesFields, swapped } from "./setup.js";
import { t } from "./words.js";

/** @param {Question} question */
export function analyseAddress({ position, seat, dice, stakes }) {
  const fields = {
    position,
    seat: String(seat),
    ...(dice && { dice: dice.join("") }),
    ...(stakes && { stakes: JSON.stringify(stakes) }),
  };
  return `#analyse?${new URLSearchParams(fields)}`;
}

export class AnalyseTab {
  element = h("div", { class: "split" });
  table = h("div");
  /** @type {Question} */
  question = { position: "start", seat: 0, stakes: null, dice: null };
  /** @type {{view: View, rules: Rules, outcome?: number | null, doubt?: string} | null} */
  described = null;
  /** @type {Error | null} */
  error = null;
  /** @type {Pair} */
  dice = [0, 0];
  /** @type {number | null} What a click on the board does: a seat, ERASER, or nothing. */
  brush = null;
  isSettingsOpen = false;
  /** Text that was pasted and not yet understood, kept so that it can be corrected. */
  typed = "";

  /** @param {(question: Question) => void} playFrom */
  constructor(playFrom) {
    this.playFrom = playFrom;
    this.board = new PointedBoard({
      press: (point, seat, erases) => this.place(point, seat, erases),
    });
    this.analysis = new Analysis({
      moved: () => this.drawTable(),
      roll: (dice) => this.go({ dice }),
      play: ({ seen }) =>
        this.go({
          position: seen.after,
          seat: 1 - this.question.seat,
          stakes: swapped(this.question.stakes),
          dice: null,
        }),
    });
    this.loading = new Latest((error) => {
      this.error = error;
      this.analysis.begin(null);
      this.draw();
    });
  }

  get address() {
    return analyseAddress(this.question);
  }

  /** @param {URLSearchParams} fields */
  enter(fields) {
    this.loading.run(async (signal) => {
      const [position, seat, dice] = [
        fields.get("position") ?? "start",
        Number(fields.get("seat") === "1"),
        fields.get("dice") ?? "",
      ];
      this.described ??= await ask("position", { position: "start" }, { signal });
      const found = await ask("position", { position, seat }, { signal });
      const stakes = fields.has("stakes") ? JSON.parse(fields.get("stakes") ?? "") : found.stakes;
      this.take(found, {
        seat,
        stakes,
        dice: /^[1-6]{2}$/.test(dice) ? [Number(dice[0]), Number(dice[1])] : found.dice,
      });
    });
  }

  leave() {
    this.loading.stop();
    this.analysis.begin(null);
  }

  /** @param {Partial<Question>} changes A step that the Back button takes back. */
  go(changes) {
    location.hash = analyseAddress({ ...this.question, ...changes });
  }

  /** @type {(found: any, rest: Omit<Question, "position">) => void} */
  take(found, rest) {
    [this.described, this.error, this.question] = [
      found,
      null,
      { ...rest, position: found.position },
    ];
    [this.dice, this.typed] = [rest.dice ?? [0, 0], ""];
    history.replaceState(null, "", this.address);
    this.analysis.begin(
      found.outcome === null ? { question: this.question, view: found.view } : null,
    );
    this.draw();
  }

  /**
   * A board that may be half built. It is shown at once, whatever the server then says of it.
   * @type {(view: View, rules?: Rules, changes?: Partial<Question>) => void}
   */
  setUp(view, rules = this.described?.rules ?? { game: "long" }, changes = {}) {
    [this.question, this.typed] = [{ ...this.question, ...changes }, ""];
    const { seat, stakes, dice } = this.question;
    this.described = { view: { ...view, on_roll: seat }, rules };
    this.analysis.begin(null);
    this.loading.run(async (signal) => {
      this.take(
        await ask("position", { points: view.points, bar: view.bar, seat, rules }, { signal }),
        { seat, stakes, dice },
      );
    });
  }

  /** @type {(point: number, seat: number, erases: boolean) => void} */
  place(point, seat, erases) {
    if (this.brush === null || !this.described) return;
    const { view, rules } = this.described;
    this.setUp(edited(view, rules.checkers ?? 15, { point, seat }, erases ? ERASER : this.brush));
  }

  /** @param {Rules} rules */
  start(rules) {
    this.loading.run(async (signal) =>
      this.take(await ask("position", { position: "start", rules }, { signal }), {
        ...this.question,
        seat: 0,
      }),
    );
  }

  /** @returns {[View, import("./board.js").Drawing]} */
  picture() {
    const { shown, showsAfter, moves, tab } = this.analysis;
    const view = /** @type {View} */ (this.described?.view);
    const move = tab === "moves" && this.brush === null ? shown : undefined;
    if (move && showsAfter) return [move.seen.view, { last: move.seen.steps }];
    return [
      view,
      {
        dice: this.question.dice,
        arrows: move?.seen.steps,
        tone: move === moves[0] ? TONES.best : TONES.plain,
      },
    ];
  }

  drawTable() {
    if (!this.described) return;
    const [view, drawing] = this.picture();
    const stakes =
      view.on_roll === this.question.seat ? this.question.stakes : swapped(this.question.stakes);
    const [top, bottom] = [1, 0].map((seat) => seatBar(view, seat, stakes));
    fill(
      this.table,
      top,
      this.board.show(view, { ...drawing, buttons: this.brush !== null }),
      bottom,
    );
  }

  draw() {
    if (!this.described) return fill(this.element, notice(this.error));
    const { view, rules, outcome, doubt } = this.described;
    this.drawTable();
    this.analysis.draw();
    const trouble =
      notice(this.typed ? null : (this.error ?? doubt), view.on_roll) ??
      (outcome ? h("p", { class: "notice" }, t("gameOver")) : null);
    return fill(
      this.element,
      h("div", { class: "stack" }, this.table, trouble, this.tools(view, rules)),
      h("div", { class: "stack tall" }, this.turn(view), this.analysis.element),
      h("div", { class: "stack" }, this.settings(view, rules)),
    );
  }

  /** @type {(view: View, rules: Rules) => HTMLElement[]} */
  tools(view, rules) {
    /** @param {number | null} brush */
    const use = (brush) => () => {
      this.brush = brush;
      this.draw();
    };
    if (this.brush !== null) {
      const empty = recounted(
        { ...view, points: view.points.map(() => 0), bar: [0, 0] },
        rules.checkers ?? 15,
      );
      return [
        controls(
          [0, 1, ERASER].map((brush) =>
            toggle(
              t(brush === ERASER ? "erase" : `seat${brush}`),
              brush === this.brush,
              use(brush),
            ),
          ),
        ),
        controls(
          button(t("start"), () => this.start(rules)),
          button(t("clear"), () => this.setUp(empty)),
          button(t("editDone"), use(null), { class: "primary" }),
        ),
        h("p", { class: "help" }, t("editHelp")),
      ];
    }
    const save = (/** @type {"svg" | "png"} */ kind) =>
      button(kind.toUpperCase(), () => saveDiagram(drawBoard(...this.picture()), kind), {
        "aria-label": t("save", kind.toUpperCase()),
      });
    return [
      controls(
        button(t("edit"), use(0)),
        button(t("playFromHere"), () => this.playFrom(this.question), {
          disabled: !this.analysis.subject,
        }),
        save("svg"),
        save("png"),
      ),
    ];
  }

  /** @param {View} view */
  turn(view) {
    const { seat, stakes, dice } = this.question;
    /** @param {number} other */
    const giveTurn = (other) =>
      other !== seat && this.setUp(view, undefined, { seat: other, stakes: swapped(stakes) });
    /** @param {Pair} chosen */
    const roll = (chosen) => {
      this.dice = chosen;
      if (chosen.includes(0)) this.draw();
      else this.setUp(view, undefined, { dice: chosen });
    };
    return [
      controls(
        [0, 1].map((each) => toggle(t(`onRoll${each}`), each === seat, () => giveTurn(each))),
        toggle(t("noDice"), !dice, () => this.setUp(view, undefined, { dice: null })),
      ),
      dicePicker(this.dice, roll),
    ];
  }

  /** @type {(view: View, rules: Rules) => Child[]} */
  settings(view, rules) {
    /** @param {Rules} next */
    const setRules = (next) =>
      next.game === rules.game && next.checkers === rules.checkers
        ? this.setUp(view, next)
        : this.start(next);
    const fields = [
      ...ruleFields(rules, setRules),
      ...stakesFields(this.question.stakes, view.on_roll, (stakes) =>
        this.setUp(view, rules, { stakes }),
      ),
    ];
    const details = h(
      "details",
      {
        class: "card",
        open: this.isSettingsOpen,
        ontoggle: () => (this.isSettingsOpen = details.open),
      },
      h("summary", {}, t("settings")),
      h("div", { class: "fields" }, fields),
    );
    const text = h("input", {
      type: "text",
      value: this.typed || this.question.position,
      "aria-label": t("paste"),
      placeholder: t("paste"),
      "data-key": "paste",
      onfocus: () => text.select(),
    });
    /** @param {Event} event */
    const load = (event) => {
      event.preventDefault();
      this.typed = text.value;
      const hasStakes = /[:=]\S{12}/.test(text.value); // An ID brings its own.
      this.go({
        position: text.value.trim(),
        seat: 0,
        dice: null,
        ...(hasStakes && { stakes: null }),
      });
    };
    return [
      details,
      h("form", { class: "controls", onsubmit: load }, text, h("button", {}, t("load"))),
      this.typed && notice(this.error),
    ];
  }
}
