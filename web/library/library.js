// My games: every match with its PR, the saved positions, and what was deleted.
import { drawBoard } from "../board/drawing.js";
import { cubeOf, who } from "../board/seats.js";
import { saveRecord } from "../play/session.js";
import { prChart } from "../report/charts.js";
import { addressOf, visit } from "../ui/address.js";
import { openMenu, toast } from "../ui/dialog.js";
import { h, patch, select } from "../ui/dom.js";
import { controls, link, phrased, plain, primary, tool } from "../ui/fields.js";
import { chooseFiles } from "../ui/files.js";
import { explained, notice } from "../ui/notices.js";
import { dashed, dayOf, rate, t } from "../words/words.js";
import { exportLibrary } from "./archive.js";
import { claim, dateOf, emptyBin, isRunning, liveGames, namesOf } from "./games.js";
import { importFiles } from "./intake.js";
import { judgePending, judging, listeners, refusals } from "./judge.js";
import { all, markDeleted, saveAgain, watch } from "./store.js";

/** @type {Record<string, object>} What a file may not say, by the key of its phrase. */
const TERMS = {
  asRecorded: {},
  noCube: { cube: false },
  money: { length: 0 },
  jacoby: { length: 0, jacoby: true },
};

/** @type {[string, string][]} */
const ENCODINGS = [
  ["utf-8", "UTF-8"],
  ["cp1251", "Windows-1251"],
  ["cp1252", "Windows-1252"],
];

/** @type {(shelf: ShelfName, id: string) => Promise<void>} */
async function remove(shelf, id) {
  await markDeleted(shelf, [id], true);
  toast(t("deleted"), () => markDeleted(shelf, [id], false));
}

export class LibraryTab {
  element = h("div", { class: "stack library" });
  address = "#games";
  terms = "asRecorded";
  encoding = "utf-8";
  /** @type {{games: Game[], binned: Game[], positions: SavedPosition[]} | null} */
  content = null;
  #loads = 0;

  constructor() {
    watch(
      (shelf) =>
        this.element.isConnected && ["games", "positions"].includes(shelf ?? "") && this.load(),
    );
    listeners.add(() => this.element.isConnected && this.draw());
    // A file that is dropped anywhere would otherwise replace the page.
    document.addEventListener("dragover", (event) => event.preventDefault());
    document.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.take([...event.dataTransfer.files]);
      visit(this.address);
    });
  }

  enter() {
    this.load();
    judgePending();
  }

  leave() {
    refusals.length = 0;
  }

  /** @param {File[]} files */
  take(files) {
    refusals.length = 0;
    importFiles(files, { ...TERMS[this.terms], encoding: this.encoding });
  }

  async load() {
    const load = ++this.#loads;
    await null; // Many changes at once cost one reading.
    if (load !== this.#loads) return;
    const [games, every, positions] = await Promise.all([
      liveGames(),
      all("games"),
      all("positions"),
    ]);
    if (load !== this.#loads) return;
    positions.sort((a, b) => b.changed - a.changed);
    this.content = { games, binned: every.filter(({ deleted }) => deleted), positions };
    this.draw();
  }

  draw() {
    if (!this.content) return;
    const { games, binned, positions } = this.content;
    const saved = positions.filter(({ deleted }) => !deleted);
    const importing = plain(t("import"), () => chooseFiles((files) => this.take(files)));
    patch(
      this.element,
      h(
        "header",
        { class: "context" },
        h("h1", {}, t("myGames")),
        controls(importing, plain(t("export"), exportLibrary)),
      ),
      h("div", { class: "stack" }, refusals.map(refusalNotice)),
      progress(games),
      games.length ? h("div", { class: "card games" }, games.map(gameRow)) : emptyShelf(),
      saved.length > 0 &&
        h(
          "section",
          {},
          h("h2", {}, t("savedPositions")),
          h("div", { class: "cards" }, saved.map(positionCard)),
        ),
      h(
        "footer",
        { class: "stack" },
        h("p", { class: "help" }, t("importHelp")),
        this.#readingFields(),
        bin(
          binned,
          positions.filter(({ deleted }) => deleted),
        ),
      ),
    );
  }

  #readingFields() {
    const terms = phrased("", Object.keys(TERMS));
    return h(
      "div",
      { class: "fields" },
      select(t("fileTerms"), terms, this.terms, (value) => (this.terms = value)),
      select(t("encoding"), ENCODINGS, this.encoding, (value) => (this.encoding = value)),
    );
  }
}

/** @param {{name: string, trouble: Trouble}} refusal */
function refusalNotice({ name, trouble }) {
  const text = explained({
    ...trouble,
    message: trouble.message,
    values: { file: name, ...trouble.values },
  });
  return notice(
    [name && h("b", {}, `${name}: `), text],
    trouble.code === "had_already" ? "doubt" : "problem",
  );
}

function emptyShelf() {
  return h(
    "div",
    { class: "card stack empty" },
    h("p", {}, t("noGames")),
    primary(t("playFirst"), () => visit("#play")),
  );
}

/** @param {Game[]} games My PR over all of them, and from game to game. */
function progress(games) {
  const points = games
    .flatMap((game) => {
      const totals = game.me === null ? null : game.summary?.players[game.me];
      const date = dateOf(game);
      return totals && totals.pr !== null ? [{ totals, label: date ? dayOf(date) : "" }] : [];
    })
    .reverse();
  if (!points.length) return null;
  const sum = (/** @type {(totals: Totals) => number} */ measure) =>
    points.reduce((total, { totals }) => total + measure(totals), 0);
  const decisions = sum(({ plays, cube_decisions }) => plays + cube_decisions);
  const pr =
    sum(({ pr, plays, cube_decisions }) => (pr ?? 0) * (plays + cube_decisions)) / decisions;
  return h(
    "section",
    { class: "overview" },
    h(
      "div",
      { class: "card stack" },
      h("p", { class: "pr" }, h("b", {}, rate(pr)), " ", t("myPr")),
      h("p", { class: "help" }, t("prOver", points.length, decisions)),
      primary(t("drillTitle"), () => visit("#drill")),
    ),
    points.length > 1 && prChart(t("overTime"), points),
  );
}

/** @param {Game} game */
function gameRow(game) {
  const { id, me, record, summary } = game;
  const match = record ?? summary;
  const menu = tool("menu", t("more"), () => gameMenu(game), { class: "button tool quiet" });
  const job = judging.get(id);
  const waiting = job ? h("progress", { value: job.share }) : t("waiting");
  if (!match)
    return h(
      "article",
      { "data-key": id },
      h("p", { class: "title" }, game.fileName),
      h("span", { class: "help" }, waiting),
      menu,
    );
  const [names, date] = [namesOf(game), dateOf(game)];
  const format = match.length ? t("matchTo", match.length) : null;
  const about = [date && dayOf(date), t(match.rules.split(" ")[0]), format]
    .filter(Boolean)
    .join(" · ");
  const href = addressOf(isRunning(game) ? "play" : "analyse", { game: id });
  const prs = summary?.players.map(({ pr }) => rate(pr)) ?? [];
  const figure = me === null ? prs.join(" / ") : h("b", {}, prs[me]);
  return h(
    "article",
    { "data-key": id },
    h(
      "a",
      { class: "title", href },
      h(
        "span",
        { class: "pairing" },
        who(0, names[0]),
        h("b", {}, dashed(match.score)),
        who(1, names[1]),
      ),
      h("span", { class: "help" }, resultBadge(game, match.score), about),
    ),
    h(
      "span",
      { class: "figure" },
      job || (!summary && !isRunning(game)) ? waiting : summary && [h("small", {}, "PR "), figure],
    ),
    menu,
    me === null &&
      h(
        "p",
        { class: "help claim" },
        t("whichAreYou"),
        names.map((name, seat) => link(name, () => claim(game, seat))),
      ),
  );
}

/** @type {(game: Game, score: Pair) => Child} */
function resultBadge(game, score) {
  if (isRunning(game)) return h("span", { class: "badge total" }, t("resume"));
  const match = game.record ?? game.summary;
  if (game.me === null || score[0] === score[1] || (match?.length && match.winner === null))
    return null;
  const isWon = score[game.me] > score[1 - game.me];
  return h("span", { class: isWon ? "badge best" : "badge" }, t(isWon ? "won" : "lost"));
}

/** @param {Game} game */
function gameMenu(game) {
  const { id, record, options, me } = game;
  return openMenu(game.source ? (game.fileName ?? "") : namesOf(game).join(" \u2013 "), [
    !game.source && [() => visit(addressOf("analyse", { game: id })), t("reviewGame")],
    options && [() => visit(addressOf("play", { game: id })), t("openInPlay")],
    record && [() => saveRecord(game, "mat"), t("save", ".mat")],
    record && [() => saveRecord(game, "json"), t("save", ".json")],
    me !== null && !options?.level && [() => claim(game, null), t("notMe")],
    [() => remove("games", id), t("delete")],
  ]);
}

/** @param {SavedPosition} position */
function positionCard({ id, spot, view, comment, address }) {
  const scene = { bottom: spot.seat, dice: spot.dice, cube: cubeOf(spot.stakes, spot.seat) };
  return h(
    "article",
    { class: "card", "data-key": id },
    h(
      "a",
      { href: `#${address.slice(1)}`, "aria-label": comment || t("toAnalyse") },
      drawBoard(view, scene),
    ),
    h(
      "div",
      { class: "context" },
      h("p", { class: "comment" }, comment),
      tool("bin", t("delete"), () => remove("positions", id), { class: "button tool quiet" }),
    ),
  );
}

/** @type {(games: Game[], positions: SavedPosition[]) => Child} */
function bin(games, positions) {
  /** @type {(shelf: ShelfName, id: string, words: string) => HTMLElement} */
  const item = (shelf, id, words) =>
    h(
      "p",
      { class: "context", "data-key": `${shelf}/${id}` },
      words,
      link(t("restore"), () => markDeleted(shelf, [id], false)),
    );
  const items = [
    ...games.map((game) =>
      item(
        "games",
        game.id,
        `${namesOf(game).join(" \u2013 ")}, ${dayOf(dateOf(game) ?? game.added)}`,
      ),
    ),
    ...positions.map(({ id, comment, spot }) => item("positions", id, comment || spot.position)),
  ];
  const erase = () =>
    openMenu(t("eraseSure", items.length), [[() => emptyBin().then(saveAgain), t("erase")]]);
  return (
    items.length > 0 &&
    h(
      "details",
      { class: "card" },
      h("summary", {}, t("bin", items.length)),
      h("div", { class: "stack" }, items, controls(plain(t("emptyBin"), erase))),
    )
  );
}
