// A position while it is set up: its checkers, who is on roll, the rules and the stakes.
import { ask } from "../engine/ask.js";
import { Latest } from "../engine/latest.js";
import { swapped } from "../table/spot.js";
import { ruleFields, stakesFields } from "../table/terms.js";
import { h } from "../ui/dom.js";
import { plain, primary } from "../ui/fields.js";
import { problem } from "../ui/notices.js";
import { t } from "../words/words.js";
import { Editor } from "./editor.js";

/** @param {View} view */
const checkersOf = ({ points, bar, off }) => ({ points, bar, off });

export class SetUp {
  /** @type {Described | null} What the engine makes of it, once it is a position. */
  #described = null;
  /** @type {Error | null} */
  #error = null;
  #work = new Latest((error) => {
    this.#error = error;
    this.changed();
  });

  /**
   * @param {Spot} spot
   * @param {Described} described
   * @param {() => void} changed
   */
  constructor({ stakes, dice }, described, changed) {
    this.stakes = stakes;
    this.dice = dice;
    this.rules = described.rules;
    this.changed = changed;
    this.#described = described;
    this.editor = new Editor(described.view, described.rules.checkers ?? 15, () => this.#check());
  }

  /** @param {object} board Fields of the command `position`. A half-built board is shown at once. */
  #check(board = checkersOf(this.editor.view)) {
    this.#described = null;
    this.changed();
    this.#work.run(async (signal) => {
      const { rules, stakes, editor } = this;
      const described = await ask(
        "position",
        { ...board, rules, stakes, seat: editor.view.on_roll },
        { signal },
      );
      [this.#described, this.#error] = [described, null];
      [editor.view, editor.checkers] = [described.view, described.rules.checkers ?? 15];
      this.changed();
    });
  }

  /** @param {number} seat */
  #giveTurn(seat) {
    if (seat !== this.editor.view.on_roll) this.stakes = swapped(this.stakes);
    this.editor.view = { ...this.editor.view, on_roll: seat };
    this.#check();
  }

  /** @param {Rules} rules */
  #setRules(rules) {
    const keepsBoard = rules.game === this.rules.game && rules.checkers === this.rules.checkers;
    this.rules = rules;
    this.#check(keepsBoard ? undefined : { position: "start" });
  }

  /** @type {(bottom: number, done: (spot: Spot | null) => unknown) => import("../table/stage.js").Showing} */
  showing(bottom, done) {
    const { editor, stakes, dice, rules } = this;
    const [{ view }, described] = [editor, this.#described];
    /** @param {Stakes | null} next */
    const setStakes = (next) => {
      this.stakes = next;
      this.#check();
    };
    const finish = () =>
      described && done({ position: described.position, seat: view.on_roll, stakes, dice });
    return {
      view,
      stakes,
      scene: { bottom },
      hands: editor,
      status: problem(this.#error, view.on_roll) ?? t("settingUp"),
      actions: [
        plain(t("cancel"), () => done(null)),
        primary(t("editDone"), finish, { disabled: !described }),
      ],
      panel: [
        editor.render({
          start: () => this.#check({ position: "start" }),
          giveTurn: (seat) => this.#giveTurn(seat),
          redraw: this.changed,
        }),
        h("section", { class: "card fields" }, stakesFields(stakes, view.on_roll, setStakes)),
        h(
          "section",
          { class: "card fields" },
          ruleFields(rules, (next) => this.#setRules(next)),
        ),
      ],
    };
  }
}
