// The parts of a review that its pages share: totals, a decision's verdict, and a mistake's card.
import { drawBoard, TONES, who } from "./board.js";
import { button, h, row, table } from "./dom.js";
import { dashed, gammonWord, rate, signed, spoken, t } from "./words.js";

/** @param {Terms} terms */
export function termsLine(terms) {
  const [game, ...options] = terms.rules.split(" ");
  const cube =
    terms.cube_limit === 1
      ? t("noCube")
      : terms.cube_limit
        ? t("cubeUpTo", terms.cube_limit)
        : t("withCube");
  const stakes = terms.length ? t("matchTo", terms.length) : t("money");
  // A review of the first release does not say what else it took the terms to be.
  const more = terms.opening
    ? [cube, terms.jacoby && t("jacoby"), terms.beavers && t("beavers"), t(terms.opening)]
    : [];
  const named = options.map((option) => {
    const [name, value] = option.split("=");
    if (name === "block_in_passing") return t("blockInPassing");
    if (name === "checkers") return `${t("checkerCount")}: ${value}`;
    return name === "block"
      ? `${t("block")}: ${t(`block.${value}`)}`
      : `${t("secondFromHead")}: ${t(`second.${value}`)}`;
  });
  return [t(game), ...named, stakes, ...more].filter(Boolean).join(" · ");
}

/** @param {Terms} terms */
export const methodLine = (terms) =>
  h("footer", { class: "muted" }, t("method", terms.depth, terms.deep ? t("thenRollouts") : ""));

/** @type {(title: (Child | Child[])[], totals: Totals) => HTMLElement} */
export function totalsCard(title, totals) {
  /** @type {[string, Child, string?][]} */
  const figures = [
    ["checkers", rate(totals.play_pr)],
    ["cube", rate(totals.cube_pr)],
    ["errors", totals.errors, "error"],
    ["blunders", totals.blunders, "blunder"],
    ["luck", signed(totals.luck, 2)],
  ];
  return h(
    "article",
    { class: "card player" },
    h("h2", {}, ...title),
    h("p", { class: "pr" }, h("b", {}, rate(totals.pr)), " PR"),
    h(
      "dl",
      {},
      figures.map(([name, value, tone]) =>
        h("div", {}, h("dt", {}, t(name)), h("dd", { class: tone }, value)),
      ),
    ),
  );
}

/** @param {Step} step */
export function badge(step) {
  /** @type {(tone: string, text: string) => HTMLElement} */
  const make = (tone, text) => h("span", { class: `badge ${tone}` }, text);
  if (step.illegal) return make("blunder", t("illegal"));
  if (step.grade) return make(step.grade, `${t(step.grade)} ${signed(-step.loss)}`);
  if (step.choices.length === 1) return make("", t("forced"));
  return step.loss ? make("", `${t("close")} ${signed(-step.loss)}`) : make("best", t("best"));
}

/** @type {(step: Step, shown: number) => SVGElement} */
export function stepBoard(step, shown) {
  const tone =
    shown === 0 ? TONES.best : shown === step.played && step.grade ? TONES.wrong : TONES.plain;
  return drawBoard(step.view, {
    dice: step.dice,
    arrows: step.choices[shown].steps,
    tone,
    title: step.position,
  });
}

/** @type {(step: Step, shown: number, show: (index: number) => void) => HTMLElement} */
export function choiceTable(step, shown, show) {
  const [best] = step.choices;
  const rows = step.choices.map((choice, index) => {
    const [win, gammon, lost] = choice.chances.map((each) => (each / 10).toFixed(1));
    const isShallow = best.trials ? !choice.trials : choice.depth < best.depth;
    const name = [
      button(spoken(choice.name), () => show(index)),
      index === step.played && h("small", {}, t("played")),
      isShallow && h("small", {}, t("depth", choice.depth)),
    ];
    const loss = index ? Math.max(best.equity - choice.equity, 0) : null;
    const tones = [
      index === step.played && `played ${step.grade ?? "best"}`,
      index === shown && "shown",
    ];
    const cells = [
      name,
      signed(choice.equity),
      (index && index === step.played ? step.loss : loss)?.toFixed(3),
      win,
      `${gammon} / ${lost}`,
    ];
    return row(cells, { class: tones.filter(Boolean).join(" "), onclick: () => show(index) });
  });
  return table(
    [
      t(step.dice ? "move" : "action"),
      t("equity"),
      t("loss"),
      t("win"),
      t("gammons", gammonWord(step.view)),
    ],
    rows,
    "choices",
  );
}

/** @type {(step: Step, name: string, gameNumber: number, link: Record<string, any>) => HTMLElement} */
export function mistakeCard(step, name, gameNumber, link) {
  const roll = step.dice ? `${dashed(step.dice)}: ` : "";
  return h(
    "a",
    { class: "card", ...link },
    stepBoard(step, 0),
    h("h3", { class: "context" }, who(step.player, name), badge(step)),
    h("p", { class: "muted" }, t("gameTurn", gameNumber, step.turn + 1)),
    h(
      "p",
      {},
      roll,
      h("s", {}, spoken(step.choices[step.played].name)),
      " → ",
      h("b", {}, spoken(step.choices[0].name)),
    ),
  );
}
