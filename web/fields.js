// The controls that Analyse and Play share.
import { button, checkbox, h, range, select } from "./dom.js";
import { t } from "./words.js";

/** @type {(prefix: string, values: string[]) => [string, string][]} */
export const named = (prefix, values) => values.map((value) => [value, t(prefix + value)]);

/** @type {(values: number[]) => [number, string][]} */
export const numbered = (values) => values.map((value) => [value, String(value)]);

/** @type {(rules: Rules, change: (rules: Rules) => unknown) => Child[]} */
export function ruleFields(rules, change) {
  const isLong = rules.game === "long";
  const checkers = rules.checkers ?? 15;
  const counts = isLong ? range(1, 15).reverse() : [...new Set([15, 3, checkers])];
  return [
    select(t("whichGame"), named("", ["long", "backgammon"]), rules.game, (game) =>
      change({ game }),
    ),
    select(t("checkerCount"), numbered(counts), checkers, (count) =>
      change({ ...rules, checkers: Number(count) }),
    ),
    isLong &&
      select(
        t("block"),
        named("block.", ["ahead", "home", "never", "free"]),
        rules.block ?? "ahead",
        (block) => change({ ...rules, block }),
      ),
    isLong &&
      select(
        t("secondFromHead"),
        named("second.", ["doubles", "blocked", "any_double"]),
        rules.second_from_head ?? "doubles",
        (value) => change({ ...rules, second_from_head: value }),
      ),
    isLong &&
      checkbox(t("blockInPassing"), Boolean(rules.block_in_passing), (value) =>
        change({ ...rules, block_in_passing: value }),
      ),
  ];
}

/** @type {(length: number, change: (length: number) => unknown) => HTMLElement} */
export function lengthField(length, change) {
  const lengths = [...new Set([...range(0, 25), length])];
  return select(
    t("length"),
    lengths.map((each) => [each, each ? t("matchTo", each) : t("money")]),
    length,
    (value) => change(Number(value)),
  );
}

/**
 * Two rows of faces. A die that has not been chosen is 0.
 * @type {(dice: Pair, change: (dice: Pair) => unknown) => HTMLElement}
 */
export function dicePicker(dice, change) {
  /** @type {(die: number, face: number) => HTMLElement} */
  const choice = (die, face) => {
    const label = t("die", die + 1, face);
    return button(String(face), () => change(die ? [dice[0], face] : [face, dice[1]]), {
      "aria-pressed": String(dice[die] === face),
      "aria-label": label,
      "data-key": label,
    });
  };
  return h(
    "div",
    { class: "roll", role: "group", "aria-label": t("dice") },
    [0, 1].map((die) =>
      h(
        "div",
        { class: "controls faces" },
        range(1, 6).map((face) => choice(die, face)),
      ),
    ),
  );
}

/** @type {(label: string, pressed: boolean, action: () => unknown) => HTMLElement} */
export const toggle = (label, pressed, action) =>
  button(label, action, { "aria-pressed": String(pressed) });

/** @type {(...buttons: (Child | Child[])[]) => HTMLElement} */
export const controls = (...buttons) => h("div", { class: "controls" }, ...buttons);
