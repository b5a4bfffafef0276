// A board as SVG. It draws the view that it is given, and knows no rule.
import { range, svg } from "../ui/dom.js";
import { t } from "../words/words.js";
import { arrows, TONES } from "./arrows.js";
import {
  BAR,
  COLUMN,
  countAt,
  HEIGHT,
  Layout,
  MARGIN,
  numberFor,
  OFF,
  RADIUS,
  SIDE,
  WIDTH,
} from "./layout.js";
import { checkers, doublingCube, PAINTS, thrownDice } from "./pieces.js";

export const BOARD_ATTRIBUTES = {
  viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
  class: "board",
  "font-family": "Segoe UI, Roboto, Helvetica, Arial, sans-serif",
  "text-anchor": "middle",
  "stroke-linecap": "round",
  "stroke-linejoin": "round",
};

/** @type {(view: View, scene: Scene, title?: string) => SVGElement} A board that takes no input. */
export function drawBoard(view, scene, title) {
  const layout = new Layout(view, scene.bottom ?? 0);
  return svg(
    "svg",
    { ...BOARD_ATTRIBUTES, role: "img", "aria-label": t("board") },
    title && svg("title", {}, title),
    wood(layout, scene),
    checkers(layout),
    marks(layout, scene),
  );
}

/** @type {(layout: Layout, scene: Scene) => Children[]} What lies under the checkers. */
export function wood(layout, { numbering = layout.view.on_roll }) {
  const { view, bottom } = layout;
  const field = { y: MARGIN, width: 6 * COLUMN, height: HEIGHT - 2 * MARGIN, fill: "#ecdbb6" };
  return [
    svg("rect", { width: WIDTH, height: HEIGHT, rx: 12, fill: "#513524" }),
    [SIDE, SIDE + 7 * COLUMN].map((x) => svg("rect", { ...field, x, rx: 2 })),
    [0, 1].map((seat) => {
      const { x, ...tray } = layout.area(OFF, seat);
      return svg("rect", { ...tray, x: x + 4, width: COLUMN - 8, rx: 4, fill: "#7a573e" });
    }),
    range(1, 24).map((point) => {
      const { x, y, way } = layout.base(point, 0);
      const d = `M${x - 20} ${y}h40l-18 ${way * 184}q-2 ${way * 7} -4 0z`;
      const label = { x, y: y - way * 11 + 5, "font-size": 14, fill: "#e9d7b9", class: "number" };
      return [
        svg("path", { d, fill: numberFor(view, point, bottom) % 2 ? "#b4663f" : "#cfb27f" }),
        svg("text", label, numberFor(view, point, numbering)),
      ];
    }),
    [0, 1].map((seat) => homeMark(layout, seat)),
  ];
}

/** @type {(layout: Layout, seat: number) => SVGElement} A line of a side's colour along its home. */
function homeMark(layout, seat) {
  const { x, y, way } = layout.base(layout.view.tracks[seat][1], seat);
  const inwards = x > WIDTH / 2 ? -1 : 1;
  const d = `M${x - 16 * inwards} ${y - way * (MARGIN - 4)}h${inwards * (5 * COLUMN + 32)}`;
  return svg("path", { d, stroke: seat ? "#17110d" : PAINTS[0].ring, "stroke-width": 2.5 });
}

/** @type {(layout: Layout, scene: Scene) => Children[]} What lies over the checkers. */
export function marks(
  layout,
  { cube, dice, diceLeft, last, better, steps, tone, chosen, lit = [] },
) {
  const { view } = layout;
  /** @type {(point: number, more: number) => Record<string, number>} */
  const top = (point, more) => {
    const seat = view.on_roll;
    const [cx, cy] = layout.centre(point, seat, countAt(view, point, seat) + more);
    return { cx, cy };
  };
  const target = { class: "lit", r: RADIUS - 4, fill: TONES.best, "fill-opacity": 0.4 };
  return [
    cube && doublingCube(layout, cube),
    dice && thrownDice(layout, dice, diceLeft),
    last && arrows(layout, last, "last"),
    better && arrows(layout, better, "better"),
    steps && arrows(layout, steps, tone ?? "plain"),
    chosen != null &&
      svg("circle", {
        ...top(chosen, 0),
        r: RADIUS,
        fill: "none",
        stroke: TONES.best,
        "stroke-width": 4,
      }),
    lit.map((point) =>
      svg("circle", { ...top(point, 1), ...target, stroke: TONES.best, "stroke-width": 2.5 }),
    ),
  ];
}

/** @type {(layout: Layout, scene: Scene) => SVGElement[]} For keyboards and screen readers. */
export function pointButtons(layout, { numbering = layout.view.on_roll, lit = [] }) {
  const { view } = layout;
  return layout.places().map(({ point, seat }) => {
    const isPoint = point !== OFF && point !== BAR;
    const name = isPoint ? t("point", numberFor(view, point, numbering)) : t(point ? "bar" : "off");
    const held = (isPoint ? [0, 1] : [seat]).filter((each) => countAt(view, point, each));
    const counts = held.map((each) => `${t(`seat${each}`)} ${countAt(view, point, each)}`);
    return svg("rect", {
      ...layout.area(point, seat),
      "data-point": point,
      "data-seat": seat,
      "aria-label": [name, ...counts].join(", "),
      role: "button",
      tabindex: held.includes(view.on_roll) || lit.includes(point) ? 0 : -1,
      fill: "transparent",
    });
  });
}
