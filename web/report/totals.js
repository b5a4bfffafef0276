// What a review says of a whole match, and of one decision in a word.
import { h } from "../ui/dom.js";
import { rate, signed, t } from "../words/words.js";

/** @param {Terms} terms */
export function termsLine(terms) {
  const [game, ...options] = terms.rules.split(" ");
  const limit = terms.cube_limit;
  const cube = limit === 1 ? t("noCube") : limit ? t("cubeUpTo", limit) : t("withCube");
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
  h("footer", { class: "help" }, t("method", terms.depth, terms.deep ? t("thenRollouts") : ""));

/** @param {string[]} warnings */
export function remarks(warnings) {
  const items = warnings.map((text) => h("li", {}, text));
  const summary = h("summary", {}, t("remarks", items.length));
  return (
    items.length > 0 && h("details", { class: "card" }, summary, h("ul", { lang: "en" }, items))
  );
}

/** @type {(title: Children, totals: Totals) => HTMLElement} */
export function totalsCard(title, totals) {
  /** @type {[string, Child, string?][]} */
  const figures = [
    ["checkerPlay", rate(totals.play_pr)],
    ["cubePlay", rate(totals.cube_pr)],
    ["errors", totals.errors, "error"],
    ["blunders", totals.blunders, "blunder"],
    ["luck", signed(totals.luck, 2)],
  ];
  const items = figures.map(([name, value, tone]) =>
    h("div", {}, h("dt", {}, t(name)), h("dd", { class: tone }, value)),
  );
  const pr = h("p", { class: "pr" }, h("b", {}, rate(totals.pr)), " PR");
  return h("article", { class: "card player" }, h("h2", {}, title), pr, h("dl", {}, items));
}

/** @type {(decision: {illegal?: string | null, grade?: string | null, loss: number, in_doubt?: boolean}, isForced: boolean) => HTMLElement} */
export function badge({ illegal, grade, loss, in_doubt }, isForced) {
  const doubt = in_doubt && ` · ${t("inDoubt")}`;
  /** @type {(tone: string, text: string) => HTMLElement} */
  const make = (tone, text) => h("span", { class: `badge ${tone}` }, text, doubt);
  if (illegal) return make("blunder", t("illegal"));
  if (grade) return make(grade, `${t(grade)} ${signed(-loss)}`);
  if (isForced) return make("", t("forced"));
  return loss >= 0.0005 ? make("", `${t("close")} ${signed(-loss)}`) : make("best", t("best"));
}
