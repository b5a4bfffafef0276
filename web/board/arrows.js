// A move as arrows.
import { range, svg } from "../ui/dom.js";
import { BAR, countAt, HEIGHT, OFF } from "./layout.js";
import { boldText } from "./pieces.js";

export const TONES = {
  plain: "#1c7ed6",
  best: "#15924b",
  better: "#15924b",
  wrong: "#d6362b",
  last: "#6d5f4e",
};

/** @param {Tone} tone These stand beside the move that is being looked at. */
const isFaint = (tone) => tone === "last" || tone === "better";

/**
 * Like steps share an arrow with their number on it, and each arrow has a bow of its own, so that
 * the four of a double do not hide one another. The tone "last" is of a move that has been made.
 * @type {(layout: import("./layout.js").Layout, steps: Pair[], tone: Tone) => SVGElement}
 */
export function arrows(layout, steps, tone) {
  const isMade = tone === "last";
  const seat = isMade ? 1 - layout.view.on_roll : layout.view.on_roll;
  const heights = range(OFF, BAR).map((point) => countAt(layout.view, point, seat));
  for (const [from, to] of isMade ? steps : [])
    [heights[from], heights[to]] = [heights[from] + 1, heights[to] - 1];
  /** @type {Map<string, {start: Pair, end: Pair, times: number}>} */
  const distinct = new Map();
  for (const [from, to] of steps) {
    const start = layout.centre(from, seat, heights[from]--);
    const end = layout.centre(to, seat, ++heights[to]);
    const like = distinct.get(`${from}/${to}`) ?? { start, end, times: 0 };
    distinct.set(`${from}/${to}`, { ...like, times: like.times + 1 });
  }
  const drawn = [...distinct.values()].map((each, index) => arrow(each, index, tone));
  return svg(
    "g",
    { class: isFaint(tone) ? tone : "arrows", opacity: isFaint(tone) ? 0.65 : 0.95 },
    drawn,
  );
}

/** @type {(arrow: {start: Pair, end: Pair, times: number}, index: number, tone: Tone) => SVGElement} */
function arrow({ start, end, times }, index, tone) {
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const [middle, length] = [[start[0] + dx / 2, start[1] + dy / 2], Math.hypot(dx, dy)];
  const inwards = Math.sign(dx * (HEIGHT / 2 - middle[1])) || 1;
  const bow = (inwards * (28 + 0.1 * length + 14 * index)) / length;
  const bend = [middle[0] - dy * bow, middle[1] + dx * bow];
  const [out, back] = [start, end].map(([x, y]) => Math.atan2(bend[1] - y, bend[0] - x));
  /** @type {(from: Pair, angle: number) => string} */
  const beside = ([x, y], angle) => `${x + 15 * Math.cos(angle)} ${y + 15 * Math.sin(angle)}`;
  const head = `M${beside(end, back + 0.5)}L${end} ${beside(end, back - 0.5)}`;
  const line = { d: `M${beside(start, out)}Q${bend} ${end}${head}`, fill: "none" };
  const [cx, cy] = [(middle[0] + bend[0]) / 2, (middle[1] + bend[1]) / 2];
  const width = isFaint(tone) ? 3 : 5.5;
  return svg(
    "g",
    {},
    svg("path", { ...line, stroke: "#fff", "stroke-width": width + 3 }),
    svg("path", { ...line, stroke: TONES[tone], "stroke-width": width }),
    times > 1 && [
      svg("circle", { cx, cy, r: 14, fill: TONES[tone], stroke: "#fff", "stroke-width": 1.5 }),
      boldText(cx, cy, 15, "#fff", `×${times}`),
    ],
  );
}
