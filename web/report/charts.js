// The equity through a game, and a player's PR from match to match.
import { h, svg } from "../ui/dom.js";
import { rate, signed, t } from "../words/words.js";

const GRAPH_RANGE = 1.5;

/** @type {(points: {equity: number, grade?: string | null}[], current: number, pick: (index: number) => unknown) => HTMLElement} */
export function equityGraph(points, current, pick) {
  const places = points.map(({ equity, grade }, at) => ({
    grade,
    x: (100 * (at + 1)) / points.length,
    y: 50 - 50 * Math.max(-1, Math.min(1, equity / GRAPH_RANGE)),
  }));
  const line = `M0 50${places.map(({ x, y }) => `L${x} ${y}`).join("")}`;
  /** @param {any} event */
  const onclick = ({ currentTarget, clientX }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const along = Math.round(((clientX - left) / width) * points.length);
    pick(Math.max(1, Math.min(points.length, along)) - 1);
  };
  /** @param {number} level */
  const rule = (level) =>
    h(
      "span",
      { class: "level", style: { top: `${50 - (50 * level) / GRAPH_RANGE}%` } },
      level && signed(level, 0),
    );
  return h(
    "div",
    { class: "plot", onclick, title: t("equityOf0") },
    [1, 0, -1].map(rule),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "area", d: `${line}V50z` }),
      svg("path", { class: "line", d: line }),
    ),
    places.map(
      ({ grade, x, y }) =>
        grade && h("i", { class: `dot ${grade}`, style: { left: `${x}%`, top: `${y}%` } }),
    ),
    places[current] && h("i", { class: "cursor", style: { left: `${places[current].x}%` } }),
  );
}

/** @type {(title: string, played: {label: string, totals: Totals}[]) => HTMLElement} The oldest is first. */
export function prChart(title, played) {
  const hasCube = played.some(({ totals }) => totals.cube_pr !== null);
  /** @type {["pr" | "play_pr" | "cube_pr", string, string][]} */
  const every = [
    ["cube_pr", "error", t("cubePlay")],
    ["play_pr", "best", t("checkerPlay")],
    ["pr", "total", "PR"],
  ];
  const series = every.slice(hasCube ? 0 : 2);
  const highest = Math.max(
    1,
    ...played.flatMap(({ totals }) => series.map(([key]) => totals[key] ?? 0)),
  );
  const step = highest > 20 ? 20 : 4;
  const top = step * Math.ceil(highest / step);
  const x = (/** @type {number} */ index) => (100 * (index + 0.5)) / played.length;
  const y = (/** @type {number} */ pr) => 100 - (100 * pr) / top;
  const lines = series.map(([key, tone]) => {
    const places = played.flatMap(({ label, totals }, index) => {
      const pr = totals[key];
      return pr === null ? [] : [{ at: [x(index), y(pr)], title: `${label} ${rate(pr)}` }];
    });
    const line = svg("polyline", { class: "line", points: places.map(({ at }) => at).join(" ") });
    const dots = places.map(({ at, title }) =>
      h("i", { class: "dot", title, style: { left: `${at[0]}%`, top: `${at[1]}%` } }),
    );
    return h(
      "div",
      { class: `series ${tone}` },
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, line),
      dots,
    );
  });
  const levels = [0, top / 2, top].map((pr) =>
    h("span", { class: "level", style: { top: `${y(pr)}%` } }, pr),
  );
  const legend = series
    .map(([, tone, words]) => h("span", { class: `badge ${tone}` }, words))
    .reverse();
  return h(
    "figure",
    { class: "card chart" },
    h("figcaption", { class: "context" }, h("b", {}, title), h("span", {}, legend)),
    h("div", { class: "plot", role: "img", "aria-label": t("overTime") }, levels, lines),
    h(
      "p",
      { class: "context help" },
      h("span", {}, played[0].label),
      h("span", {}, played.length > 1 && played.at(-1)?.label),
    ),
  );
}
