// The tables of an analysis: moves, rolls, replies and the cube.
import { button, h, range, row, table } from "./dom.js";
import { dashed, gammonWord, percent, signed, spoken, t } from "./words.js";

const WIDEST_ERROR = 0.04; // Its bar fills the cell, and so never widens the table.

/** @type {(moves: RankedMove[], view: View, shown: number, show: (index: number) => void) => HTMLElement} */
export function moveTable(moves, view, shown, show) {
  const rows = moves.map((move, index) => {
    const name = [
      button(spoken(move.seen.name), () => show(index)),
      h("small", {}, move.trials ? t("trials", move.trials) : t("depth", move.depth)),
    ];
    const error =
      move.stderr === null
        ? []
        : [
            h("small", {}, `±${move.stderr.toFixed(3)}`),
            h("i", {
              class: "bar-of-error",
              style: { width: `${100 * Math.min(move.stderr / WIDEST_ERROR, 1)}%` },
            }),
          ];
    const gammons = `${percent(move.win_gammon)} / ${percent(move.lose_gammon)}`;
    const cells = [
      name,
      [signed(move.equity), ...error],
      index ? Math.max(move.loss, 0).toFixed(3) : "",
      percent(move.win),
      gammons,
    ];
    return row(cells, { class: index === shown && "shown", onclick: () => show(index) });
  });
  return table(
    [t("move"), t("equity"), t("loss"), t("win"), t("gammons", gammonWord(view))],
    rows,
    "choices",
  );
}

/** @type {(dice: Pair) => number} */
const throwsOf = (dice) => (dice[0] === dice[1] ? 1 : 2);

/**
 * The 21 rolls as a triangle, green above the middle and red below it.
 * @template {{dice: Pair}} T
 * @param {T[]} rolls
 * @param {(roll: T) => number} measure
 * @param {(roll: T) => (Child | Child[])} content
 */
function heatMap(rolls, measure, content) {
  const scale = Math.max(0.02, ...rolls.map((roll) => Math.abs(measure(roll))));
  const rows = range(1, 6).map((high) => {
    const cells = rolls
      .filter(({ dice }) => dice[0] === high)
      .map((roll) => {
        const share = measure(roll) / scale;
        const background = `color-mix(in srgb, var(${share > 0 ? "--best" : "--blunder"}) ${6 + 44 * Math.abs(share)}%, transparent)`;
        return h("td", { style: { background } }, content(roll));
      });
    return h("tr", {}, h("th", {}, high), cells);
  });
  return table(["", ...range(1, 6)], rows, "heat");
}

/** @type {(rolls: RollRow[], choose: (dice: Pair) => unknown) => HTMLElement[]} */
export function rollMap(rolls, choose) {
  const mean = rolls.reduce((sum, { dice, equity }) => sum + (throwsOf(dice) * equity) / 36, 0);
  /** @param {RollRow} roll */
  const cell = (roll) =>
    h(
      "button",
      { onclick: () => choose(roll.dice), title: dashed(roll.dice) },
      signed(roll.equity, 2),
      h("small", {}, spoken(roll.seen.name)),
    );
  return [
    h("p", { class: "help" }, t("chooseRoll")),
    heatMap(rolls, (roll) => roll.equity - mean, cell),
  ];
}

/** @type {(replies: Replies[], names: string[]) => HTMLElement[]} */
export function repliesMap(replies, names) {
  /** @param {(reply: Replies) => boolean} test */
  const count = (test) => replies.filter(test).reduce((sum, { dice }) => sum + throwsOf(dice), 0);
  const blocked = [count(({ first }) => !first.in_full), count(({ second }) => !second.in_full)];
  /** @param {Replies} reply */
  const cell = ({ gain, first, second }) =>
    h(
      "span",
      {
        title: `${names[0]}: ${spoken(first.seen.name)}\n${names[1]}: ${spoken(second.seen.name)}`,
      },
      signed(gain, 2),
      first.in_full ? "" : " •",
    );
  return [
    h(
      "p",
      {},
      t(
        "whyBetter",
        names[0],
        count(({ gain }) => gain > 0),
        count(({ gain }) => gain < 0),
      ),
    ),
    ...(blocked.some(Boolean)
      ? names.map((name, index) => h("p", {}, t("whyBlocked", name, blocked[index])))
      : []),
    heatMap(replies, ({ gain }) => gain, cell),
    h("p", { class: "help" }, t("whyCells", names[0], names[1])),
  ];
}

/** @type {(cube: CubeVerdict) => [string, string]} A phrase's key, and a class. */
function actionOf(cube) {
  if (!cube.available) return ["noAccess", "hold"];
  if (cube.too_good) return ["tooGood", "good"];
  if (!cube.should_double) return ["no double", "hold"];
  return cube.should_take ? ["doubleTake", "double"] : ["doublePass", "drop"];
}

/** @type {(cube: CubeVerdict & {evaluation: Chances}, view: View) => HTMLElement[]} */
export function cubeTable(cube, view) {
  const { win, win_gammon: won, lose_gammon: lost } = cube.evaluation;
  const equities = Object.entries({
    "no double": cube.no_double,
    doubleTake: cube.double_take,
    doublePass: cube.double_pass,
  });
  return [
    h("h3", {}, cube.available ? t("hintIs", t(actionOf(cube)[0])) : t("cubeOut")),
    table(
      [t("action"), t("equity")],
      equities
        .slice(0, cube.available ? undefined : 1)
        .map(([key, equity]) => row([t(key), signed(equity)])),
      "choices",
    ),
    h(
      "p",
      { class: "help" },
      `${t("win")}: ${percent(win)} · ${t("gammons", gammonWord(view))}: ${percent(won)} / ${percent(lost)}`,
    ),
  ];
}

/** @param {(CubeVerdict & {away: Pair})[]} scores */
export function scoreGrid(scores) {
  if (!scores.some(({ available }) => available)) return [];
  const aways = [...new Set(scores.map(({ away }) => away[0]))];
  const rows = aways.map((mine) => {
    const cells = scores.filter(({ away }) => away[0] === mine).map(actionOf);
    return h(
      "tr",
      {},
      h("th", {}, mine),
      cells.map(([key, tone]) => h("td", { class: tone }, h("small", {}, t(key)))),
    );
  });
  return [h("p", { class: "help" }, t("grid")), table(["", ...aways], rows, "heat")];
}
