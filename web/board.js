// A board as SVG, with white at the bottom. Its colours are attributes, so that it saves as it is.
import { h, range, svg } from "./dom.js";
import { t } from "./words.js";

export const [OFF, BAR] = [0, 25];
export const TONES = { plain: "#0b7fd6", best: "#14994a", wrong: "#d92b20", last: "#7a6a55" };

const [COLUMN, RADIUS, STACK, SIDE, MARGIN] = [38, 17, 5, 42, 36];
const [WIDTH, HEIGHT] = [2 * SIDE + 13 * COLUMN, 468];
const PAINTS = [
  { face: "#fffaf0", rim: "#7d6b52", ring: "#e6d9c0", ink: "#33281e" },
  { face: "#38322f", rim: "#0e0c0b", ring: "#57504b", ink: "#fffaf0" },
];
const LABEL = "#f1e2c6";
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"]; // Cells of a 3 by 3 grid.

/**
 * @typedef {object} Drawing
 * @property {Pair | null} [dice]
 * @property {number[]} [diceLeft] The others are dimmed.
 * @property {Pair[]} [arrows] A move of the side on roll that is still to be made.
 * @property {string} [tone]
 * @property {Pair[]} [last] The move that led here.
 * @property {number[]} [lit]
 * @property {number | null} [chosen]
 * @property {boolean} [buttons] Whether the points can be pressed.
 * @property {string} [title]
 */

/**
 * @param {View} view
 * @param {Drawing} drawing
 */
export function drawBoard(view, drawing = {}) {
  const attributes = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    class: "board",
    role: drawing.buttons ? "group" : "img",
    "aria-label": t("board"),
    "font-family": "sans-serif",
    "text-anchor": "middle",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  return svg(
    "svg",
    attributes,
    drawing.title && svg("title", {}, drawing.title),
    wood(view),
    view.has_head && [0, 1].map((seat) => track(view, seat)),
    (drawing.lit ?? []).map((point) =>
      svg("rect", {
        ...area(view, point, view.on_roll),
        class: "lit",
        rx: 8,
        fill: TONES.best,
        opacity: 0.38,
      }),
    ),
    [0, 1].flatMap((seat) => checkers(view, seat, drawing.chosen)),
    drawing.dice && dice(view, drawing.dice, drawing.diceLeft),
    arrows(view, 1 - view.on_roll, drawing.last ?? [], TONES.last, true),
    arrows(view, view.on_roll, drawing.arrows ?? [], drawing.tone ?? TONES.plain, false),
    drawing.buttons && buttons(view),
  );
}

/**
 * A seat's name, with its checker before it.
 * @param {number} seat
 * @param {string} name
 */
export function who(seat, name = t(`seat${seat}`)) {
  return h("span", { class: "who" }, h("i", { class: `disc seat${seat}` }), h("bdi", {}, name));
}

/**
 * The line above or below a board.
 * @param {View} view
 * @param {number} seat
 * @param {Stakes | null} stakes Those of the side on roll.
 * @param {string} [name]
 */
export function seatBar(view, seat, stakes, name) {
  const onRoll = seat === view.on_roll;
  const ownsCube = stakes?.owner === (onRoll ? "mine" : "theirs");
  const score = stakes?.match_length
    ? ` · ${stakes.score[onRoll ? 0 : 1]}/${stakes.match_length}`
    : "";
  const cube = ownsCube && h("span", { class: "cube", title: t("cube") }, stakes.cube);
  return h(
    "div",
    { class: "seat" },
    who(seat, name),
    cube,
    h("span", { class: "muted" }, t("pips", view.pips[seat]) + score),
  );
}

/** @type {(view: View, point: number, seat: number) => number} */
export const countAt = (view, point, seat) =>
  point === OFF
    ? view.off[seat]
    : point === BAR
      ? view.bar[seat]
      : Math.max(view.points[point - 1] * (seat ? -1 : 1), 0);

/**
 * Where a stack begins, and which way it grows.
 * @type {(view: View, point: number, seat: number) => {x: number, y: number, way: number}}
 */
function base(view, point, seat) {
  if (point === BAR) return { x: WIDTH / 2, y: HEIGHT / 2 + (seat ? 20 : -20), way: seat ? 1 : -1 };
  if (point === OFF) {
    const last = base(view, view.tracks[seat][1], seat);
    return { ...last, x: last.x < WIDTH / 2 ? SIDE / 2 : WIDTH - SIDE / 2 };
  }
  const column = point <= 12 ? 12 - point : point - 13;
  const x = SIDE + COLUMN * (column + (column >= 6 ? 1.5 : 0.5));
  return point <= 12 ? { x, y: HEIGHT - MARGIN, way: -1 } : { x, y: MARGIN, way: 1 };
}

/** @type {(view: View, point: number, seat: number, height: number) => Pair} */
function centre(view, point, seat, height) {
  const { x, y, way } = base(view, point, seat);
  const rise =
    point === OFF ? 11 * height - 2 : RADIUS * (2 * Math.min(Math.max(height, 1), STACK) - 1);
  return [x, y + way * rise];
}

/** @type {(view: View, point: number, seat: number) => Record<string, number>} */
function area(view, point, seat) {
  const { x, y, way } = base(view, point, seat);
  const height = 2 * RADIUS * STACK + 8;
  return { x: x - COLUMN / 2, y: way > 0 ? y : y - height, width: COLUMN, height };
}

/** @type {(view: View, point: number) => number} Backgammon is read in the mover's numbers. */
const numberOf = (view, point) => (view.on_roll && !view.has_head ? BAR - point : point);

/** @param {View} view */
function wood(view) {
  const field = { y: MARGIN, width: 6 * COLUMN, height: HEIGHT - 2 * MARGIN, fill: "#ecd9b4" };
  return svg(
    "g",
    {},
    svg("rect", { width: WIDTH, height: HEIGHT, rx: 10, fill: "#5a3a25" }),
    [SIDE, SIDE + 7 * COLUMN].map((x) => svg("rect", { ...field, x })),
    [0, 1].map((seat) => {
      const { x, ...tray } = area(view, OFF, seat);
      return svg("rect", { ...tray, x: x + 2, width: COLUMN - 4, rx: 3, fill: "#7d5a3e" });
    }),
    range(1, 24).flatMap((point) => {
      const { x, y, way } = base(view, point, 0);
      return [
        svg("path", {
          d: `M${x - 18} ${y}h36l-18 ${way * 160}z`,
          fill: point % 2 ? "#b5683f" : "#cdb080",
        }),
        svg("text", { x, y: y - way * 9 + 5, "font-size": 14, fill: LABEL }, numberOf(view, point)),
      ];
    }),
  );
}

/** @type {(view: View, seat: number) => SVGElement} A side's head, its way round, and its home. */
function track(view, seat) {
  const [head, last] = view.tracks[seat].map((point) => base(view, point, seat));
  const [headY, homeY] = [head, last].map(({ y, way }) => y - way * 26);
  const inward = head.x > WIDTH / 2 ? -1 : 1;
  const [homeX, tip] = [last.x + inward * 2.5 * COLUMN, head.x + inward * 4.5 * COLUMN];
  /** @type {(x: number, y: number, word: string) => SVGElement[]} */
  const label = (x, y, word) => [
    svg("circle", { cx: x - 26, cy: y, r: 5, fill: PAINTS[seat].face, stroke: LABEL }),
    svg(
      "text",
      { x: x - 17, y: y + 4, "font-size": 13, "text-anchor": "start", fill: LABEL },
      t(word),
    ),
  ];
  const way = `M${head.x + inward * 44} ${headY}H${tip}m${-inward * 7} -4l${inward * 7} 4l${-inward * 7} 4`;
  const bracket = [-1, 1].map(
    (side) => `M${homeX - 6 + side * 36} ${homeY}H${homeX + side * 108}v${last.way * 5}`,
  );
  const lines = svg("path", {
    d: way + bracket.join(""),
    fill: "none",
    stroke: LABEL,
    "stroke-width": 1.5,
    opacity: 0.8,
  });
  return svg("g", {}, label(head.x, headY, "head"), label(homeX, homeY, "home"), lines);
}

/** @type {(view: View, seat: number, chosen?: number | null) => SVGElement[]} */
function checkers(view, seat, chosen) {
  const paint = PAINTS[seat];
  const slabs = range(1, view.off[seat]).map((height) => {
    const [x, y] = centre(view, OFF, seat, height);
    return svg("rect", {
      x: x - 14,
      y: y - 4.5,
      width: 28,
      height: 9,
      rx: 3,
      fill: paint.face,
      stroke: paint.rim,
    });
  });
  const stacks = range(1, BAR).flatMap((point) => {
    const count = countAt(view, point, seat);
    return range(1, Math.min(count, STACK)).map((height) => {
      const [cx, cy] = centre(view, point, seat, height);
      const isTop = height === Math.min(count, STACK);
      const rim =
        isTop && point === chosen && seat === view.on_roll
          ? { stroke: TONES.plain, "stroke-width": 5 }
          : { stroke: paint.rim };
      return svg(
        "g",
        {},
        svg("circle", { cx, cy, r: RADIUS - 0.5, fill: paint.face, ...rim }),
        svg("circle", { cx, cy, r: RADIUS - 6, fill: paint.ring }),
        isTop &&
          count > STACK &&
          svg(
            "text",
            { x: cx, y: cy + 5, "font-size": 15, "font-weight": "bold", fill: paint.ink },
            count,
          ),
      );
    });
  });
  return [...slabs, ...stacks];
}

/** @type {(view: View, roll: Pair, left?: number[]) => SVGElement[]} */
function dice(view, roll, left) {
  const faces = left && roll[0] === roll[1] ? [...roll, ...roll] : roll;
  const unplayed = [...(left ?? faces)];
  const [paint, middle] = [PAINTS[view.on_roll], WIDTH / 2 + (view.on_roll ? -3.5 : 3.5) * COLUMN];
  return faces.map((face, index) => {
    const x = middle + 42 * (index - (faces.length - 1) / 2);
    const isLeft = unplayed.includes(face) && unplayed.splice(unplayed.indexOf(face), 1);
    const pips = [...PIPS[face]]
      .map(Number)
      .map(
        (cell) => `M${x + 9 * ((cell % 3) - 1)} ${HEIGHT / 2 + 9 * (Math.floor(cell / 3) - 1)}h0`,
      );
    return svg(
      "g",
      { opacity: isLeft ? 1 : 0.3 },
      svg("rect", {
        x: x - 17,
        y: HEIGHT / 2 - 17,
        width: 34,
        height: 34,
        rx: 6,
        fill: paint.face,
        stroke: paint.rim,
      }),
      svg("path", { d: pips.join(""), stroke: paint.ink, "stroke-width": 6.5 }),
    );
  });
}

/**
 * Like steps share an arrow with their number on it, and each arrow has a bow of its own, so that
 * the four of a double do not hide one another. With `isMade`, the view is after the steps.
 * @type {(view: View, seat: number, steps: Pair[], tone: string, isMade: boolean) => SVGElement}
 */
function arrows(view, seat, steps, tone, isMade) {
  const heights = range(OFF, BAR).map((point) => countAt(view, point, seat));
  for (const [from, to] of isMade ? steps : [])
    [heights[from], heights[to]] = [heights[from] + 1, heights[to] - 1];
  /** @type {Map<string, {start: Pair, end: Pair, times: number}>} */
  const distinct = new Map();
  for (const [from, to] of steps) {
    const [start, end] = [
      centre(view, from, seat, heights[from]--),
      centre(view, to, seat, ++heights[to]),
    ];
    const arrow = distinct.get(`${from}/${to}`) ?? { start, end, times: 0 };
    distinct.set(`${from}/${to}`, { ...arrow, times: arrow.times + 1 });
  }
  const drawn = [...distinct.values()].map(({ start, end, times }, index) => {
    const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
    const [middle, length] = [[start[0] + dx / 2, start[1] + dy / 2], Math.hypot(dx, dy)];
    const bow =
      ((26 + 0.1 * length + 13 * index) / length) * (Math.sign(dx * (HEIGHT / 2 - middle[1])) || 1);
    const bend = [middle[0] - dy * bow, middle[1] + dx * bow];
    const [out, back] = [start, end].map(([x, y]) => Math.atan2(bend[1] - y, bend[0] - x));
    /** @type {(from: Pair, angle: number) => string} */
    const beside = ([x, y], angle) => `${x + 13 * Math.cos(angle)} ${y + 13 * Math.sin(angle)}`;
    const d = `M${beside(start, out)}Q${bend} ${end}M${beside(end, back + 0.5)}L${end} ${beside(end, back - 0.5)}`;
    const [x, y] = [(middle[0] + bend[0]) / 2, (middle[1] + bend[1]) / 2];
    return svg(
      "g",
      {},
      svg("path", { d, fill: "none", stroke: "#fff", "stroke-width": isMade ? 5 : 7.5 }),
      svg("path", { d, fill: "none", stroke: tone, "stroke-width": isMade ? 2.5 : 4.5 }),
      times > 1 &&
        svg("circle", { cx: x, cy: y, r: 12, fill: tone, stroke: "#fff", "stroke-width": 1.5 }),
      times > 1 &&
        svg(
          "text",
          { x, y: y + 4.5, "font-size": 13, "font-weight": "bold", fill: "#fff" },
          `×${times}`,
        ),
    );
  });
  return svg("g", { class: isMade ? "last" : "arrows", opacity: isMade ? 0.8 : 1 }, drawn);
}

/** @param {View} view */
function buttons(view) {
  const places = [
    ...range(1, 24)
      .reverse()
      .map((point) => [point, 0]),
    [OFF, view.on_roll],
  ];
  if (view.has_bar) places.unshift([BAR, 0], [BAR, 1]);
  return places.map(([point, seat]) => {
    const owners =
      point === OFF || point === BAR ? [seat] : [0, 1].filter((each) => countAt(view, point, each));
    const name =
      point === OFF ? t("off") : point === BAR ? t("bar") : t("point", numberOf(view, point));
    const label = [
      name,
      ...owners.map((each) => `${t(`seat${each}`)} ${countAt(view, point, each)}`),
    ].join(", ");
    const data = { "data-point": point, "data-seat": seat, "data-key": `${point}.${seat}` };
    return svg("rect", {
      ...area(view, point, seat),
      ...data,
      fill: "transparent",
      role: "button",
      tabindex: 0,
      "aria-label": label,
    });
  });
}
