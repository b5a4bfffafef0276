// The choices before a game.
import { button, checkbox, h, range, select } from "./dom.js";
import { controls, lengthField, named, ruleFields } from "./fields.js";
import { swapped } from "./setup.js";
import { t } from "./words.js";

/**
 * @typedef {object} Options
 * @property {Rules} rules
 * @property {number} level 0 is no engine: both sides' rolls and moves are entered by hand.
 * @property {number} length
 * @property {boolean} cube
 * @property {boolean} [jacoby]
 * @property {boolean} [beavers]
 * @property {string} opening
 * @property {boolean} warns
 * @property {Question | null} from Against the engine, the side on roll there becomes white.
 */

/** @type {Options} */
export const USUAL_OPTIONS = {
  rules: { game: "long" },
  level: 3,
  length: 0,
  cube: false,
  opening: "reroll",
  warns: false,
  from: null,
};

/** @param {Options} options The field `new` of the command `game`. */
export function newMatch({ rules, level, length, cube, jacoby, beavers, opening, from }) {
  const players = level ? [t("you"), `nardy ${level}`] : [t("seat0"), t("seat1")];
  const start = from ? { position: from.position, opening: "reroll" } : { rules, opening };
  const stakes = (from?.seat && !level ? swapped(from.stakes) : from?.stakes) ?? null;
  const score = stakes?.match_length === length && length ? stakes.score : null;
  const limit = stakes?.cube_limit === 1 ? null : stakes?.cube_limit;
  const money = cube && !length ? { jacoby, beavers } : {};
  return { ...start, ...money, players, length, score, cube_limit: cube ? limit : 1 };
}

/** @type {(options: Options, change: (options: Options) => void, begin: () => unknown, cancel: (() => unknown) | null) => HTMLElement} */
export function optionsForm(options, change, begin, cancel) {
  /** @param {Partial<Options>} changes */
  const set = (changes) => change({ ...options, ...changes });
  /** @param {Rules} rules */
  const setRules = (rules) => {
    const isLong = rules.game === "long";
    set(
      rules.game === options.rules.game
        ? { rules }
        : { rules, cube: !isLong, opening: isLong ? "reroll" : "both_dice" },
    );
  };
  const levels = named("level", [...range(1, 5), 0].map(String)).map(
    ([level, words]) => /** @type {[number, string]} */ ([Number(level), words]),
  );
  /** @param {"jacoby" | "beavers"} name */
  const flag = (name) => checkbox(t(name), Boolean(options[name]), (on) => set({ [name]: on }));
  const { from } = options;
  return h(
    "div",
    { class: "card stack" },
    h("h2", {}, t("newGame")),
    from && checkbox(t("fromPosition"), true, () => set({ from: null })),
    from?.seat === 1 && options.level > 0 && h("p", { class: "help" }, t("asWhite")),
    from?.stakes?.owner && h("p", { class: "help" }, t("cubeReturns")),
    h(
      "div",
      { class: "fields" },
      select(t("opponent"), levels, options.level, (level) => set({ level: Number(level) })),
      lengthField(options.length, (length) => set({ length })),
      !from &&
        select(t("opening"), named("", ["reroll", "both_dice"]), options.opening, (opening) =>
          set({ opening }),
        ),
      !from && ruleFields(options.rules, setRules),
      checkbox(t("withCube"), options.cube, (cube) => set({ cube })),
      options.cube && !options.length && flag("jacoby"),
      options.cube && !options.length && flag("beavers"),
      checkbox(t("warn"), options.warns, (warns) => set({ warns })),
    ),
    controls(
      button(t("begin"), begin, { class: "primary" }),
      cancel && button(t("cancel"), cancel),
    ),
  );
}
