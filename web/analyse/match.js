// A reviewed match beside the analysis board: its players, games and the course of the equity.
import { who } from "../board/seats.js";
import { namesOf } from "../library/games.js";
import { equityGraph } from "../report/charts.js";
import { methodLine, remarks, termsLine, totalsCard } from "../report/totals.js";
import { addressOf, visit } from "../ui/address.js";
import { openDialog } from "../ui/dialog.js";
import { button, h, row, select, table } from "../ui/dom.js";
import { controls, link, plain } from "../ui/fields.js";
import { dashed, rate, t } from "../words/words.js";
import { turnIdOf } from "./study.js";

export class OpenMatch {
  /**
   * @param {Game} game
   * @param {Review} review
   * @param {number} index Of the game of the match that is on the board.
   */
  constructor(game, review, index) {
    this.game = game;
    this.review = review;
    this.index = index;
  }

  get names() {
    return namesOf(this.game);
  }

  /** @type {(index: number, turn?: string) => void} */
  open(index, turn) {
    visit(addressOf("analyse", { game: this.game.id, number: index, turn }));
  }

  /**
   * The next mistake of a kind after a turn, in any game of the match. It wraps round.
   * @type {(from: string | undefined, seat: number | null, grade?: string) => Decision | undefined}
   */
  nextMistake(from, seat, grade) {
    const decisions = this.review.games.flatMap((game) => game.decisions);
    const at = decisions.findIndex((each) => each.game === this.index && turnIdOf(each) === from);
    return [...decisions.slice(at + 1), ...decisions.slice(0, at + 1)].find(
      (each) =>
        (grade ? each.grade === grade : each.grade) && (seat ?? each.player) === each.player,
    );
  }

  /** @param {Decision | undefined} decision */
  goTo(decision) {
    if (decision) this.open(decision.game, turnIdOf(decision));
  }

  /** @type {(line: Turn[], current: Turn | undefined, open: (turn: Turn) => unknown) => HTMLElement} */
  render(line, current, open) {
    const { players, games } = this.review;
    const rows = players.map((totals, seat) => {
      /** @type {(grade: string, count: number) => HTMLElement} */
      const jump = (grade, count) =>
        button(count, () => this.goTo(this.nextMistake(current?.id, seat, grade)), {
          class: `badge ${count ? grade : ""}`,
          disabled: !count,
          "aria-label": `${t(`${grade}s`)}: ${this.names[seat]}, ${count}`,
        });
      return row([
        who(seat, this.names[seat]),
        h("b", {}, rate(totals.pr)),
        jump("error", totals.errors),
        jump("blunder", totals.blunders),
      ]);
    });
    /** @type {[number, string][]} */
    const options = games.map(({ number, score }, index) => [
      index,
      `${t("gameNumber", number ?? index + 1)} · ${dashed(score)}`,
    ]);
    const points = line.map(({ equity = 0, player, grade }) => ({
      equity: player ? -equity : equity,
      grade,
    }));
    return h(
      "section",
      { class: "card stack match" },
      table(
        [
          link(t("report"), () => this.report()),
          "PR",
          h("abbr", { title: t("errors") }, "?"),
          h("abbr", { title: t("blunders") }, "??"),
        ],
        rows,
        "figures",
      ),
      games.length > 1 &&
        select(t("game"), options, this.index, (index) => this.open(Number(index))),
      line.length > 1 &&
        equityGraph(points, current ? line.indexOf(current) : -1, (index) => open(line[index])),
    );
  }

  report() {
    const { review, names, game } = this;
    return openDialog(`${names.join(" \u2013 ")}: ${dashed(review.score)}`, ({ close }) => [
      h("p", { class: "muted" }, termsLine(review)),
      review.players.map((totals, seat) => {
        const drill = () => {
          close();
          visit(addressOf("drill", { game: game.id, seat }));
        };
        const hasMistakes = totals.errors + totals.blunders > 0;
        return [
          totalsCard(who(seat, names[seat]), totals),
          hasMistakes && controls(plain(t("drillOf", names[seat]), drill)),
        ];
      }),
      remarks(review.warnings),
      methodLine(review),
    ]);
  }
}
