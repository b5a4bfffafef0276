// The tables of an analysis: moves, the cube, rolls and scores.
import { button, h, range, row, table } from "../ui/dom.js";
import { dashed, gammonWord, percent, signed, spoken, t } from "../words/words.js";
import { DEPTH, gradeOf } from "./grading.js";

/** @type {(dice: Pair) => number} Of 36. */
export const throwsOf = (dice) => (dice[0] === dice[1] ? 1 : 2);

/** @type {(equity: number, stderr?: number | null) => Children} */
const withError = (equity, stderr) => [
  signed(equity),
  stderr != null && h("small", { class: "stderr" }, `±${stderr.toFixed(3)}`),
];

/** @param {{trials: number, depth: number}} result */
const methodOf = ({ trials, depth }) => (trials ? t("trials", trials) : t("depth", depth));

/** @param {number | null} uncertainty An estimate, so it is not written as a standard error is. */
function doubtNote(uncertainty) {
  const size = uncertainty ? ` ${t("likelyError", uncertainty.toFixed(3))}` : "";
  return h("p", { class: "help doubt" }, t("doubtful"), size);
}

/** @type {(moves: RankedMove[], view: View, shown: RankedMove, played: RankedMove | undefined, pick: (move: RankedMove) => void) => Children} */
export function moveTable(moves, view, shown, played, pick) {
  // Once the best plays are rolled out, the doubts of the search no longer count.
  const rivals = moves
    .slice(1)
    .filter(({ in_doubt, trials }) => in_doubt && (trials || !moves[0].trials));
  const rows = moves.map((move, index) => {
    const name = [
      button(spoken(move.move), () => {}),
      move === played && h("small", {}, t("played")),
      rivals.includes(move) && h("small", { class: "doubt" }, t("mayBeBest")),
      methodOf(move) !== methodOf(moves[0]) && h("small", {}, methodOf(move)),
    ];
    const loss =
      index > 0 &&
      h("span", { class: `loss ${gradeOf(move.loss)}` }, signed(-Math.max(move.loss, 0)));
    const gammons = `${percent(move.win_gammon)} / ${percent(move.lose_gammon)}`;
    const tones = [move === shown && "shown", move === played && `played ${gradeOf(move.loss)}`];
    return row([name, withError(move.equity, move.stderr), loss, percent(move.win), gammons], {
      class: tones.filter(Boolean).join(" "),
      onclick: () => pick(move),
    });
  });
  const headings = [
    [t("move"), h("small", {}, methodOf(moves[0]))],
    t("equity"),
    t("loss"),
    t("win"),
    t("gammons", gammonWord(view)),
  ];
  return [table(headings, rows, "choices"), rivals[0] && doubtNote(rivals[0].loss_uncertainty)];
}

/** @type {(cube: CubeVerdict) => [string, string]} A phrase's key, and a class. */
export function actionOf(cube) {
  if (!cube.available) return ["noAccess", "hold"];
  if (cube.too_good) return ["tooGood", "good"];
  if (!cube.should_double) return ["no double", "hold"];
  return cube.should_take ? ["doubleTake", "double"] : ["doublePass", "drop"];
}

/** @type {(cube: CubeResult, spot: Spot, view: View, played?: string) => Children} */
export function cubeTable(cube, { seat, stakes, doubled }, view, played) {
  const { win, win_gammon: won, lose_gammon: lost } = cube.evaluation;
  const chances = t(
    "chances",
    t(`seat${seat}`),
    percent(win),
    gammonWord(view).toLowerCase(),
    percent(won),
    percent(lost),
  );
  if (!cube.available)
    return [h("h3", {}, t(`cubeOut${seat}`)), h("p", { class: "help" }, chances)];
  const answer = cube.should_beaver ? "beaver" : cube.should_take ? "take" : "drop";
  const doubling = cube.should_take ? cube.double_take : cube.double_pass;
  const best = Math.max(cube.no_double, doubling);
  /** @type {[string, number, number | null, number, boolean][]} Equity, its error, the loss, and if it was played. */
  const actions = [
    [
      "no double",
      cube.no_double,
      cube.no_double_stderr,
      best - cube.no_double,
      played === "no double",
    ],
    [
      "doubleTake",
      cube.double_take,
      cube.double_take_stderr,
      cube.should_take ? (doubled ? 0 : best - doubling) : cube.double_take - doubling,
      doubled ? ["take", "beaver"].includes(played ?? "") : played === "double" && cube.should_take,
    ],
    [
      "doublePass",
      cube.double_pass,
      null,
      cube.should_take ? cube.double_pass - doubling : doubled ? 0 : best - doubling,
      doubled ? played === "drop" : played === "double" && !cube.should_take,
    ],
  ];
  const rows = actions
    .slice(doubled ? 1 : 0)
    .map(([key, equity, stderr, loss, isPlayed]) =>
      row(
        [
          [t(key), isPlayed && h("small", {}, t("played"))],
          withError(equity, stderr),
          loss > 0 && h("span", { class: `loss ${gradeOf(loss)}` }, signed(-loss)),
        ],
        { class: isPlayed && `played ${gradeOf(loss)}` },
      ),
    );
  const method = methodOf({ trials: cube.trials, depth: DEPTH });
  return [
    h("h3", {}, t("hintIs", t(doubled ? answer : actionOf(cube)[0]))),
    table(
      [[t("action"), h("small", {}, method)], t(`equityOf${seat}`), t("loss")],
      rows,
      "choices still",
    ),
    cube.in_doubt && doubtNote(cube.uncertainty),
    h("p", { class: "help" }, chances, !stakes && ` ${t("cubeSupposed")}`),
  ];
}

/** @type {(rolls: RollRow[], choose?: (dice: Pair) => unknown) => Children} Green is above the mean. */
export function rollMap(rolls, choose) {
  const mean = rolls.reduce((sum, { dice, equity }) => sum + (throwsOf(dice) * equity) / 36, 0);
  const scale = Math.max(0.02, ...rolls.map(({ equity }) => Math.abs(equity - mean)));
  /** @param {RollRow} roll */
  const cell = ({ dice, equity, move }) => {
    const share = (equity - mean) / scale;
    const background = `color-mix(in srgb, var(${share > 0 ? "--best" : "--blunder"}) ${6 + 40 * Math.abs(share)}%, transparent)`;
    const label = [h("b", {}, dice.join("")), signed(equity, 2)];
    return h(
      "td",
      { style: { background } },
      button(label, () => choose?.(dice), { title: `${dashed(dice)}: ${spoken(move)}` }),
    );
  };
  const rows = range(1, 6).map((high) =>
    h("tr", {}, rolls.filter(({ dice }) => dice[0] === high).map(cell)),
  );
  return [
    h("table", { class: "heat" }, h("colgroup", { span: 6 }), h("tbody", {}, rows)),
    h("p", { class: "help" }, t("rollsHelp")),
  ];
}

/** @type {(scores: (CubeVerdict & {away: Pair})[], seat: number) => Children} */
export function scoreGrid(scores, seat) {
  if (!scores.some(({ available }) => available)) return h("h3", {}, t(`cubeOut${seat}`));
  const aways = [...new Set(scores.map(({ away }) => away[0]))];
  /** @param {CubeVerdict} score */
  const cell = (score) => {
    const [key, tone] = actionOf(score);
    return h("td", { class: tone, title: t(key) }, t(`short.${key}`), score.in_doubt && "?");
  };
  const rows = aways.map((mine) =>
    h("tr", {}, h("th", {}, mine), scores.filter(({ away }) => away[0] === mine).map(cell)),
  );
  const doubts = scores.some(({ in_doubt }) => in_doubt) && ` ${t("gridDoubt")}`;
  return [
    table(["", ...aways], rows, "heat scores"),
    h("p", { class: "help" }, t(`grid${seat}`), doubts),
  ];
}
