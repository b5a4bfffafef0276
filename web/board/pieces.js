// Checkers, dice and the cube. Colours are attributes, so that a board saves as it is.
import { range, svg } from "../ui/dom.js";
import { t } from "../words/words.js";
import { BAR, COLUMN, countAt, HEIGHT, OFF, RADIUS, SIDE, STACK, WIDTH } from "./layout.js";

export const PAINTS = [
  { face: "#fdf9f0", rim: "#8f7c60", ring: "#e7dcc5", ink: "#2e251c" },
  { face: "#2f2b2a", rim: "#0c0a0a", ring: "#4d4745", ink: "#fdf9f0" },
];
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // Cells of a 3 by 3 grid.

/** @typedef {import("./layout.js").Layout} BoardLayout */

/** @type {(x: number, y: number, size: number, fill: string, text: string | number) => SVGElement} */
export const boldText = (x, y, size, fill, text) =>
  svg("text", { x, y: y + 0.36 * size, "font-size": size, "font-weight": 700, fill }, text);

/** @type {(seat: number, at: Pair, count?: number) => Children} */
export function checker(seat, [cx, cy], count = 0) {
  const { face, rim, ring, ink } = PAINTS[seat];
  return [
    count <= STACK && svg("circle", { cx, cy: cy + 1.5, r: RADIUS, fill: "#000", opacity: 0.22 }),
    svg("circle", { cx, cy, r: RADIUS - 0.6, fill: face, stroke: rim }),
    count > STACK
      ? boldText(cx, cy, 19, ink, count)
      : svg("circle", { cx, cy, r: RADIUS - 8, fill: "none", stroke: ring, "stroke-width": 2.5 }),
  ];
}

/** @type {(seat: number, at: Pair) => SVGElement} A checker that is borne off, seen from its edge. */
function slab(seat, [x, y]) {
  const { face: fill, rim: stroke } = PAINTS[seat];
  return svg("rect", { x: x - 15, y: y - 5.5, width: 30, height: 11, rx: 3, fill, stroke });
}

/** @param {BoardLayout} layout Each checker is named by its seat, point and height. */
export function checkers(layout) {
  return [0, 1].flatMap((seat) =>
    range(OFF, BAR).flatMap((point) =>
      range(1, countAt(layout.view, point, seat)).map((height) => {
        const at = layout.centre(point, seat, height);
        const shape = point === OFF ? slab(seat, at) : checker(seat, at, height);
        return svg("g", { "data-checker": `${seat}.${point}.${height}` }, shape);
      }),
    ),
  );
}

/** @type {(face: number, seat: number, at: Pair) => SVGElement[]} It is 40 wide. */
export function die(face, seat, [x, y]) {
  const { face: fill, rim, ink } = PAINTS[seat];
  const pips = [...PIPS[face]]
    .map(Number)
    .map((cell) => `M${x + 10.5 * ((cell % 3) - 1)} ${y + 10.5 * (Math.floor(cell / 3) - 1)}h0`);
  return [
    svg("rect", { x: x - 20, y: y - 20, width: 40, height: 40, rx: 8, fill, stroke: rim }),
    svg("path", { d: pips.join(""), stroke: ink, "stroke-width": 7.6, "stroke-linecap": "round" }),
  ];
}

/** @type {(layout: BoardLayout, roll: Pair, left?: number[]) => SVGElement} Played dice are dim. */
export function thrownDice({ view, bottom }, roll, left) {
  const faces = left && left.length > 2 ? left : roll;
  const unplayed = [...(left ?? faces)];
  const middle = WIDTH / 2 + (view.on_roll === bottom ? 3.5 : -3.5) * COLUMN;
  const drawn = faces.map((face, index) => {
    const x = middle + 48 * (index - (faces.length - 1) / 2);
    const isLeft = unplayed.includes(face) && unplayed.splice(unplayed.indexOf(face), 1);
    return svg("g", { opacity: isLeft ? 1 : 0.35 }, die(face, view.on_roll, [x, HEIGHT / 2]));
  });
  return svg("g", { class: "dice" }, drawn);
}

/**
 * In the middle of the frame, beside its owner, or on offer in the field.
 * @type {(layout: BoardLayout, cube: Cube) => SVGElement}
 */
export function doublingCube(layout, { value, owner, isOffered }) {
  let [x, y] = [SIDE / 2, HEIGHT / 2];
  if (isOffered) x = WIDTH / 2 + (layout.view.on_roll === layout.bottom ? 3.5 : -3.5) * COLUMN;
  else if (owner !== null) {
    const tray = layout.base(OFF, owner);
    [x, y] = [WIDTH - tray.x, tray.y + 20 * tray.way];
  }
  const size = isOffered ? 48 : 36;
  const box = { x: x - size / 2, y: y - size / 2, width: size, height: size, rx: 7 };
  return svg(
    "g",
    { class: "cube", role: "img", "aria-label": `${t("cube")} ${value}` },
    svg("rect", { ...box, fill: "#f6cf62", stroke: "#8a6414" }),
    boldText(x, y, size * (value > 99 ? 0.36 : 0.58), "#3a2a06", value),
  );
}
