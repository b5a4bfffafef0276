// The index of many reviews, for all players or for one.
import { h, patch, row, select, table } from "../ui/dom.js";
import { dashed, rate, signed, t } from "../words/words.js";
import { prChart } from "./charts.js";
import { mistakeCard } from "./decision.js";
import { methodLine, termsLine, totalsCard } from "./totals.js";

const CARDS_SHOWN = 12;
const CHARTS_SHOWN = 4;

/** @param {Season} season */
export function seasonPage(season) {
  const page = h("div", { class: "stack" });
  const count = (/** @type {SeasonPlayer} */ { name }) =>
    season.matches.filter(({ names }) => names.includes(name)).length;
  const everyone = [...season.players].sort((a, b) => count(b) - count(a) || b.plays - a.plays);

  /** @param {string} name Nobody's for all. */
  function showPlayer(name) {
    const players = everyone.filter((player) => !name || player.name === name);
    const matches = season.matches.filter((match) => !name || match.names.includes(name));
    /** @type {[string, string][]} */
    const names = everyone.map((player) => [player.name, player.name]);
    patch(
      page,
      h(
        "header",
        { class: "context" },
        h("h1", {}, t("season", matches.length)),
        select(t("player"), [["", t("anyone")], ...names], name, showPlayer),
      ),
      name && totalsCard([name], players[0]),
      titled(
        "overTime",
        h(
          "div",
          { class: "charts" },
          players.slice(0, CHARTS_SHOWN).map((player) => playerChart(player.name, matches)),
        ),
      ),
      !name && titled("players", playerTable(players, showPlayer)),
      titled("byPhase", phaseTable(players)),
      titled("matches", matchTable(matches)),
      titled("worst", h("div", { class: "cards worst" }, worstCards(players, season.matches))),
      methodLine(season.matches[0]),
    );
  }
  showPlayer("");
  return page;
}

/** @type {(key: string, content: HTMLElement) => HTMLElement} */
const titled = (key, content) => h("section", { id: key }, h("h2", {}, t(key)), content);

/** @type {(headings: Child[], rows: HTMLElement[]) => HTMLElement} */
const wideTable = (headings, rows) =>
  h("div", { class: "card wide" }, table(headings, rows, "figures"));

/** @type {(players: SeasonPlayer[], choose: (name: string) => void) => HTMLElement} */
function playerTable(players, choose) {
  const rows = players.map((each) =>
    row([
      h("button", { class: "link", onclick: () => choose(each.name) }, each.name),
      h("b", {}, rate(each.pr)),
      rate(each.play_pr),
      rate(each.cube_pr),
      each.plays + each.cube_decisions,
      each.errors,
      each.blunders,
      signed(each.luck, 2),
    ]),
  );
  return wideTable(
    ["player", "PR", "checkerPlay", "cubePlay", "decisions", "errors", "blunders", "luck"].map(
      (key) => t(key),
    ),
    rows,
  );
}

/** @param {SeasonPlayer[]} players */
function phaseTable(players) {
  const figure = (/** @type {Totals} */ totals) => [
    rate(totals.pr),
    h("small", { title: t("decisions") }, `(${totals.plays + totals.cube_decisions})`),
  ];
  const phases = Object.keys(players[0]?.phases ?? {}).map((phase) => t(`phase.${phase}`));
  return wideTable(
    [t("player"), ...phases],
    players.map((each) => row([each.name, ...Object.values(each.phases).map(figure)])),
  );
}

/** @param {SeasonMatch[]} matches */
function matchTable(matches) {
  const rows = matches.map((match) => {
    const link = h(
      "a",
      { href: match.page, title: match.file },
      `${match.names[0]} ${dashed(match.score)} ${match.names[1]}`,
    );
    return row([
      [link, h("br"), h("small", {}, termsLine(match))],
      match.date ?? "",
      match.players.map(({ pr }) => rate(pr)).join(" / "),
    ]);
  });
  return wideTable([t("players"), t("date"), "PR"], rows);
}

/** @type {(players: SeasonPlayer[], matches: SeasonMatch[]) => HTMLElement[]} */
function worstCards(players, matches) {
  const worst = players.flatMap(({ name, worst }) => worst.map((step) => ({ name, step })));
  return worst
    .sort((a, b) => b.step.loss - a.step.loss)
    .slice(0, CARDS_SHOWN)
    .map(({ name, step }) => {
      const href = `${matches[step.match].page}#${step.game + 1}-${step.turn + 1}-${step.kind}`;
      return mistakeCard(step, name, step.number, { href });
    });
}

/** @type {(name: string, matches: SeasonMatch[]) => HTMLElement} */
function playerChart(name, matches) {
  const played = matches
    .filter(({ names }) => names.includes(name))
    .map(({ date, names, players }) => ({
      label: date ?? "",
      totals: players[names.indexOf(name)],
    }));
  return prChart(name, played);
}
