// Setting a position up by hand. Whether the result is a position is for the engine to say.
import { BAR, countAt, OFF } from "../board/layout.js";
import { who } from "../board/seats.js";
import { h, range } from "../ui/dom.js";
import { controls, plain, segments } from "../ui/fields.js";
import { t } from "../words/words.js";

const ERASER = -1;

/** @implements {Hands} */
export class Editor {
  /** What a press does: a seat's checker more, or with ERASER one less. */
  brush = 0;

  /**
   * @param {View} view
   * @param {number} checkers Of each side.
   * @param {(view: View) => unknown} changed
   */
  constructor(view, checkers, changed) {
    this.view = view;
    this.checkers = checkers;
    this.changed = changed;
  }

  /** @param {Place} place */
  lift({ point, seat }) {
    const holder = point === OFF || point === BAR ? seat : Number(this.view.points[point - 1] < 0);
    return countAt(this.view, point, holder) ? holder : null;
  }

  /** @type {(from: Place, to: Place) => Promise<void>} */
  async drop(from, to) {
    const seat = this.lift(from);
    const isTaken =
      to.point !== OFF &&
      to.point !== BAR &&
      seat !== null &&
      countAt(this.view, to.point, 1 - seat);
    if (seat !== null && !isTaken) this.#shift(seat, from.point, to.point);
  }

  /**
   * Where there is a head, it supplies the checkers and takes them back, as on a real board.
   * @type {(place: Place, erases: boolean) => void}
   */
  press(place, erases) {
    const [{ view, brush }, { point }, holder] = [this, place, this.lift(place)];
    /** @param {number} seat */
    const headOf = (seat) => {
      const [head] = view.tracks[seat];
      return view.has_head && point !== head && countAt(view, head, seat) ? head : OFF;
    };
    if (point === OFF) return;
    if (erases || brush === ERASER || (holder === 1 - brush && point !== BAR)) {
      if (holder !== null) this.#shift(holder, point, headOf(holder));
    } else if (countAt(view, point, brush) < this.checkers)
      this.#shift(brush, view.off[brush] ? OFF : headOf(brush), point);
  }

  /** @type {(seat: number, from: number, to: number) => void} */
  #shift(seat, from, to) {
    const points = [...this.view.points];
    /** @type {Pair} */
    const bar = [this.view.bar[0], this.view.bar[1]];
    for (const [point, count] of [
      [from, -1],
      [to, 1],
    ]) {
      if (point === BAR) bar[seat] += count;
      else if (point !== OFF) points[point - 1] += seat ? -count : count;
    }
    this.#set(points, bar);
  }

  /** @type {(points: number[], bar: Pair) => void} What is not on the board is borne off. */
  #set(points, bar) {
    const view = { ...this.view, points, bar };
    const [white, black] = [0, 1].map((seat) =>
      range(1, BAR).reduce((left, point) => left - countAt(view, point, seat), this.checkers),
    );
    /** @type {View} */
    const counted = { ...view, off: [Math.max(white, 0), Math.max(black, 0)] };
    this.view = counted;
    this.changed(this.view);
  }

  /** @param {{start: () => unknown, giveTurn: (seat: number) => unknown, redraw: () => void}} hooks */
  render({ start, giveTurn, redraw }) {
    /** @param {number} brush */
    const use = (brush) => {
      this.brush = brush;
      redraw();
    };
    const clear = () =>
      this.#set(
        this.view.points.map(() => 0),
        [0, 0],
      );
    return h(
      "section",
      { class: "card stack" },
      segments(
        t("brush"),
        [
          [0, who(0)],
          [1, who(1)],
          [ERASER, t("eraser")],
        ],
        this.brush,
        use,
      ),
      segments(
        t("onRoll"),
        [0, 1].map((seat) => [seat, t(`onRoll${seat}`)]),
        this.view.on_roll,
        giveTurn,
      ),
      controls(plain(t("start"), start), plain(t("clear"), clear)),
      h("p", { class: "help" }, t("editHelp")),
    );
  }
}
