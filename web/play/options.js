// The choices before a game: a few presets, and every setting folded away behind them.
import { who } from "../board/seats.js";
import { isoDay } from "../library/games.js";
import { lengthField, ruleFields } from "../table/terms.js";
import { button, h, range, select } from "../ui/dom.js";
import { checkbox, phrased, segments, textField } from "../ui/fields.js";
import { prefer, preferredFields } from "../ui/preferences.js";
import { t } from "../words/words.js";

const PLAIN = { length: 0, cube: false, jacoby: false, beavers: false };
const LONG = { ...PLAIN, rules: { game: "long" }, opening: "reroll" };
const BACKGAMMON = { ...PLAIN, rules: { game: "backgammon" }, opening: "both_dice", cube: true };

const PRESETS = {
  long: LONG,
  tournament: { ...LONG, opening: "both_dice", cube: true, length: 7 },
  backgammon: BACKGAMMON,
  match: { ...BACKGAMMON, length: 7 },
};

/** @returns {Options} Those of the last game that was begun. */
export function usualOptions() {
  const last = preferredFields("options");
  return {
    ...LONG,
    level: 3,
    colour: 0,
    warns: false,
    gauge: true,
    ...last,
    from: null,
    date: isoDay(),
  };
}

/** @param {Options} options */
export function rememberOptions(options) {
  if (!options.from) prefer("options", JSON.stringify(options));
}

/** @param {Options} options The field `new` of the command `game`. */
export function newMatch({
  rules,
  level,
  colour,
  length,
  cube,
  jacoby,
  beavers,
  opening,
  from,
  names,
  date,
}) {
  const players = [0, 1].map((seat) => {
    if (level) return seat === colour ? t("you") : `nardy ${level}`;
    return names?.[seat].trim() || t(`seat${seat}`);
  });
  const tags = { EventDate: ((!level && date) || isoDay()).replaceAll("-", ".") };
  if (from) {
    const stakes = from.stakes ?? { cube_limit: 1 };
    return { players, tags, position: from.position, player: from.seat, stakes };
  }
  const money = cube && !length ? { jacoby, beavers } : {};
  return { players, tags, rules, opening, length, cube_limit: cube ? null : 1, ...money };
}

/** @type {(options: Options, change: (options: Options) => void) => Children} */
export function optionsForm(options, change) {
  /** @param {Partial<Options>} changes */
  const set = (changes) => change({ ...options, ...changes });
  const { level, from } = options;
  /** @type {[boolean, string][]} */
  const opponents = [
    [true, t("againstEngine")],
    [false, t("recordReal")],
  ];
  return [
    from ? h("p", { class: "card" }, t("fromPosition")) : presetCards(options, set),
    h(
      "section",
      { class: "card stack" },
      segments(t("opponent"), opponents, level > 0, (isEngine) =>
        set({ level: isEngine ? level || 3 : 0 }),
      ),
      level ? engineFields(options, set) : recordFields(options, set),
    ),
    h(
      "details",
      { class: "card" },
      h("summary", {}, t("allSettings")),
      h("div", { class: "fields" }, !from && termFields(options, set), aidFields(options, set)),
    ),
  ];
}

/** @typedef {(options: Options, set: (changes: Partial<Options>) => void) => Children} Fields */

/** @type {Fields} */
function presetCards(options, set) {
  const cards = Object.entries(PRESETS).map(([name, preset]) => {
    const holds = JSON.stringify({ ...options, ...preset }) === JSON.stringify(options);
    const label = [
      h("b", {}, t(`preset.${name}`)),
      h("span", { class: "help" }, t(`preset.${name}.about`)),
    ];
    return button(label, () => set(preset), { class: "card", "aria-pressed": String(holds) });
  });
  return h("div", { class: "presets" }, cards);
}

/** @type {Fields} */
function engineFields({ level, colour }, set) {
  return [
    h("p", { class: "context help" }, t("level"), h("b", {}, t(`level${level}`))),
    segments(
      t("level"),
      range(1, 5).map((each) => [each, each]),
      level,
      (level) => set({ level }),
    ),
    segments(
      t("myColour"),
      [0, 1].map((seat) => [seat, who(seat, t(`playAs${seat}`))]),
      colour,
      (colour) => set({ colour }),
    ),
  ];
}

/** @type {Fields} */
function recordFields({ names = ["", ""], date = "" }, set) {
  const nameFields = names.map((name, seat) =>
    textField(t(`seat${seat}`), name, (text) => set({ names: names.with(seat, text) })),
  );
  return h(
    "div",
    { class: "fields" },
    nameFields,
    textField(t("date"), date, (date) => set({ date }), "date"),
  );
}

/** @type {Fields} */
function termFields(options, set) {
  const { rules, length, opening, cube } = options;
  /** @param {Rules} next Another game brings its own usual terms. */
  const setRules = (next) =>
    set(next.game === rules.game ? { rules: next } : next.game === "long" ? LONG : BACKGAMMON);
  /** @param {"jacoby" | "beavers"} name */
  const flag = (name) => checkbox(t(name), Boolean(options[name]), (on) => set({ [name]: on }));
  return [
    ruleFields(rules, setRules),
    lengthField(length, (length) => set({ length })),
    select(t("opening"), phrased("", ["reroll", "both_dice"]), opening, (opening) =>
      set({ opening }),
    ),
    checkbox(t("withCube"), cube, (cube) => set({ cube })),
    cube && !length && [flag("jacoby"), flag("beavers")],
  ];
}

/** @type {Fields} */
function aidFields({ warns, gauge }, set) {
  return [
    checkbox(t("warn"), warns, (warns) => set({ warns })),
    checkbox(t("showGauge"), gauge, (gauge) => set({ gauge })),
  ];
}
