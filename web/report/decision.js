// One decision of a saved review: its board, its choices, and its card among the worst mistakes.
import { drawBoard } from "../board/drawing.js";
import { cubeOf, who } from "../board/seats.js";
import { button, h, row, table } from "../ui/dom.js";
import { dashed, gammonWord, signed, spoken, t } from "../words/words.js";
import { badge } from "./totals.js";

/** @param {Step} step */
export const stepBadge = (step) => badge(step, step.choices.length === 1);

/** @type {(step: Step, shown: number) => SVGElement} */
export function stepBoard({ view, stakes, dice, choices, played, grade, position }, shown) {
  const tone = shown === 0 ? "best" : shown === played && grade ? "wrong" : "plain";
  const cube = cubeOf(stakes, view.on_roll);
  return drawBoard(view, { dice, cube, steps: choices[shown].steps, tone }, position);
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
    h("h3", { class: "context" }, who(step.player, name), stepBadge(step)),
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
