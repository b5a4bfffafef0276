// The fields for the rules, the cube and the score.
import { range, select } from "../ui/dom.js";
import { checkbox, numbered, phrased } from "../ui/fields.js";
import { t } from "../words/words.js";
import { MONEY } from "./spot.js";

/** @type {(rules: Rules, change: (rules: Rules) => unknown) => Children[]} */
export function ruleFields(rules, change) {
  const { game, checkers = 15, block = "ahead", second_from_head: second = "doubles" } = rules;
  const counts = game === "long" ? range(1, 15).reverse() : [...new Set([15, 3, checkers])];
  /** @param {Partial<Rules>} changes */
  const set = (changes) => change({ ...rules, ...changes });
  const blocks = phrased("block.", ["ahead", "home", "never", "free"]);
  const seconds = phrased("second.", ["doubles", "blocked", "any_double"]);
  return [
    select(t("whichGame"), phrased("", ["long", "backgammon"]), game, (game) => change({ game })),
    select(t("checkerCount"), numbered(counts), checkers, (count) =>
      set({ checkers: Number(count) }),
    ),
    game === "long" && [
      select(t("block"), blocks, block, (block) => set({ block })),
      select(t("secondFromHead"), seconds, second, (value) => set({ second_from_head: value })),
      checkbox(t("blockInPassing"), Boolean(rules.block_in_passing), (value) =>
        set({ block_in_passing: value }),
      ),
    ],
  ];
}

/** @type {(length: number, change: (length: number) => unknown) => HTMLElement} */
export function lengthField(length, change) {
  /** @type {[number, string][]} */
  const options = [...new Set([...range(0, 25), length])].map((each) => [
    each,
    each ? t("matchTo", each) : t("money"),
  ]);
  return select(t("length"), options, length, (value) => change(Number(value)));
}

/**
 * `given` is seen by the seat on roll, and null is play for points without a cube.
 * @type {(given: Stakes | null, onRoll: number, change: (stakes: Stakes | null) => unknown) => Children[]}
 */
export function stakesFields(given, onRoll, change) {
  const stakes = given ?? { ...MONEY, cube_limit: 1 };
  const { match_length: length, score } = stakes;
  /** @param {Partial<Stakes>} changes */
  const set = (changes) => {
    const next = { ...stakes, ...changes };
    change(next.cube_limit === 1 && !next.match_length ? null : next);
  };
  /** @param {number} seat */
  const scoreField = (seat) => {
    const side = Number(seat !== onRoll);
    return select(t(`scoreOf${seat}`), numbered(range(0, length - 1)), score[side], (value) =>
      set({ crawford: false, score: side ? [score[0], Number(value)] : [Number(value), score[1]] }),
    );
  };
  /** @param {"crawford" | "jacoby" | "beavers"} name */
  const flag = (name) => checkbox(t(name), stakes[name], (on) => set({ [name]: on }));
  const flags = length
    ? score.includes(length - 1) && flag("crawford")
    : [flag("jacoby"), flag("beavers")];
  return [
    cubeField(stakes, onRoll, set),
    lengthField(length, (match_length) =>
      set({ match_length, score: [0, 0], crawford: false, jacoby: false, beavers: false }),
    ),
    length > 0 && [0, 1].map(scoreField),
    stakes.cube_limit !== 1 && flags,
  ];
}

/** @type {(stakes: Stakes, onRoll: number, set: (changes: Partial<Stakes>) => void) => HTMLElement} */
function cubeField({ cube, owner, cube_limit: limit, match_length, score }, onRoll, set) {
  /** @type {[string, string][]} */
  const options = [
    ["none", t("noCube")],
    ["1", t("cubeCentred")],
  ];
  for (const value of new Set([2, 4, 8, 16, 32, 64, Math.max(cube, 2)])) {
    options.push([`${value} mine`, t(`cubeWith${onRoll}`, value)]);
    options.push([`${value} theirs`, t(`cubeWith${1 - onRoll}`, value)]);
  }
  return select(
    t("cube"),
    options,
    limit === 1 ? "none" : `${cube} ${owner ?? ""}`.trim(),
    (text) => {
      const [value, owner = null] = /** @type {[string, Stakes["owner"]]} */ (text.split(" "));
      if (value === "none") set({ ...MONEY, match_length, score, cube_limit: 1 });
      else set({ cube: Number(value), owner, crawford: false, cube_limit: undefined });
    },
  );
}
