// Where things lie on the board. Points have white's numbers, whoever sits at the bottom.
import { range } from "../ui/dom.js";

export const [OFF, BAR] = [0, 25];
export const [COLUMN, RADIUS, STACK, SIDE, MARGIN] = [44, 20.5, 5, 44, 27];
export const [WIDTH, HEIGHT] = [2 * SIDE + 13 * COLUMN, 524];

/** @type {(view: View, point: number, seat: number) => number} */
export function countAt(view, point, seat) {
  if (point === OFF) return view.off[seat];
  if (point === BAR) return view.bar[seat];
  return Math.max(view.points[point - 1] * (seat ? -1 : 1), 0);
}

/**
 * What a seat calls a point: 24 where its track begins, and 1 where it ends.
 * @type {(view: View, point: number, seat: number) => number}
 */
export function numberFor(view, point, seat) {
  if (point === OFF || point === BAR) return point;
  const [first, last] = view.tracks[seat];
  const way = (first - last + 24) % 24 === 23 ? 1 : -1;
  return 24 - ((way * (first - point) + 24) % 24);
}

export class Layout {
  /**
   * @param {View} view
   * @param {number} bottom The seat whose home is at the bottom right.
   */
  constructor(view, bottom) {
    this.view = view;
    this.bottom = bottom;
  }

  /**
   * Where a stack begins, and whether it grows down (1) or up (-1).
   * @type {(point: number, seat: number) => {x: number, y: number, way: number}}
   */
  base(point, seat) {
    if (point === BAR) {
      const way = seat === this.bottom ? -1 : 1;
      return { x: WIDTH / 2, y: HEIGHT / 2 + 22 * way, way };
    }
    if (point === OFF) {
      const last = this.base(this.view.tracks[seat][1], seat);
      return { ...last, x: last.x < WIDTH / 2 ? SIDE / 2 : WIDTH - SIDE / 2 };
    }
    const number = numberFor(this.view, point, this.bottom);
    const column = number <= 12 ? 12 - number : number - 13;
    const x = SIDE + COLUMN * (column + (column >= 6 ? 1.5 : 0.5));
    return number <= 12 ? { x, y: HEIGHT - MARGIN, way: -1 } : { x, y: MARGIN, way: 1 };
  }

  /** @type {(point: number, seat: number, height: number) => Pair} The lowest has height 1. */
  centre(point, seat, height) {
    const { x, y, way } = this.base(point, seat);
    const shown = Math.min(Math.max(height, 1), STACK);
    return [x, y + way * (point === OFF ? 13 * height - 3 : RADIUS * (2 * shown - 1))];
  }

  /** @type {(point: number, seat: number) => {x: number, y: number, width: number, height: number}} */
  area(point, seat) {
    const { x, y, way } = this.base(point, seat);
    const height = 2 * RADIUS * STACK;
    return { x: x - COLUMN / 2, y: way > 0 ? y : y - height, width: COLUMN, height };
  }

  /** @returns {Place[]} All that can be pressed. */
  places() {
    const points = range(1, 24).map((point) => ({ point: BAR - point, seat: 0 }));
    const seats = [this.view.on_roll, 1 - this.view.on_roll];
    const both = (/** @type {number} */ point) => seats.map((seat) => ({ point, seat }));
    return [...(this.view.has_bar ? both(BAR) : []), ...points, ...both(OFF)];
  }

  /** @type {(at: Pair) => Place | undefined} A place takes its whole half of the board's height. */
  placeAt([x, y]) {
    if (y < 0 || y > HEIGHT) return undefined;
    return this.places().find(({ point, seat }) => {
      const [middle, level] = this.centre(point, seat, 1);
      return Math.abs(middle - x) <= COLUMN / 2 && level < HEIGHT / 2 === y < HEIGHT / 2;
    });
  }
}
