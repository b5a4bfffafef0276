// A game of the library: its match record, its review, or both.
import { t } from "../words/words.js";
import { all, changeTogether, newId } from "./store.js";

const DATE = /(\d{4})[-./](\d{1,2})[-./](\d{1,2})|(\d{1,2})[-./](\d{1,2})[-./](\d{4})/;

/** @type {(fields: Partial<Game>) => Game} */
export function newGame(fields) {
  return { id: newId(), changed: 0, added: Date.now(), revision: 0, me: null, ...fields };
}

/** @param {Date} date As 2026-12-30, where the reader lives. */
export function isoDay(date = new Date()) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/** @param {Game} game From the record, or the name of its file; null if neither has one. */
export function dateOf(game) {
  const tags = (game.record ?? game.summary)?.tags;
  const found = DATE.exec(`${tags?.EventDate} ${game.fileName}`);
  if (!found) return game.options ? isoDay(new Date(game.added)) : null;
  const [year, month, day] = (found[1] ? found.slice(1, 4) : found.slice(4).reverse()).map(Number);
  const date = new Date(year, month - 1, day);
  return date.getMonth() === month - 1 ? isoDay(date) : null;
}

/** @param {Game} game */
export function namesOf({ record, summary }) {
  const names = record?.players ?? summary?.players.map(({ name }) => name) ?? [];
  return [0, 1].map((seat) => names[seat]?.trim() || t(`seat${seat}`));
}

/** @param {Game} game Whether its player may still have a move to make on this page. */
export function isRunning({ record, options }) {
  if (!record || !options) return false;
  return record.length ? record.winner === null : !record.games.at(-1)?.ending;
}

/** @param {Game} game */
export const isJudged = ({ summary, revision }) => summary?.revision === revision;

/** The newest first. */
export async function liveGames() {
  const games = (await all("games")).filter(({ deleted }) => !deleted);
  const order = (/** @type {Game} */ game) => dateOf(game) ?? isoDay(new Date(game.added));
  return games.sort((a, b) => order(b).localeCompare(order(a)) || b.added - a.added);
}

/**
 * What the lists and the deck need of a review, so that they need not load every one.
 * @type {(review: Review, revision: number) => Summary}
 */
export function summaryOf(review, revision) {
  const decisions = review.games.flatMap((game) => game.decisions);
  const mistakes = decisions
    .filter(({ grade, illegal }) => grade && !illegal)
    .map(({ choices, played, best, ...decision }) => ({
      ...decision,
      played: played.name,
      losses: Object.fromEntries(
        choices
          .filter(
            ({ depth, trials }) => depth === best.depth && Boolean(trials) === Boolean(best.trials),
          )
          .map(({ name, loss }) => [name, loss]),
      ),
    }));
  const { rules, length, score, winner, tags } = review;
  const story = decisions.map(({ position, stakes, played }) => [position, stakes, played.name]);
  const digest = digestOf(JSON.stringify([review.players.map(({ name }) => name), story]));
  return {
    revision,
    rules,
    length,
    score,
    winner,
    tags,
    players: review.players,
    mistakes,
    digest,
  };
}

/** @param {string} text FNV-1a with its length, which is enough to know a match that comes twice. */
function digestOf(text) {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}.${sum >>> 0}`;
}

/** @type {(id: string, me: number | null) => import("./store.js").Edit} */
const seated = (id, me) => ["games", id, (old) => old && { ...old, me }];

/**
 * It holds for that name's other games too. The claim is stored before those are read, and a review
 * before the claims are, so a file that is being judged meanwhile is not missed by both.
 * @type {(game: Game, seat: number | null) => Promise<unknown>}
 */
export async function claim(game, seat) {
  await changeTogether([seated(game.id, seat)]);
  const name = seat === null ? "" : namesOf(game)[seat];
  if ([t("seat0"), t("seat1")].includes(name)) return;
  const others = (await liveGames()).filter(
    (each) => each.me === null && namesOf(each).includes(name),
  );
  return changeTogether(others.map((each) => seated(each.id, namesOf(each).indexOf(name))));
}

/** @type {(id: string, names: string[]) => Promise<unknown>} Gives me the seat with a name that I have used. */
export async function recognise(id, names) {
  const mine = (await liveGames()).map((game) => game.me !== null && namesOf(game)[game.me]);
  const seats = [0, 1].filter((seat) => mine.includes(names[seat]));
  return seats.length === 1 && changeTogether([seated(id, seats[0])]);
}

/** Erases what was deleted, with all that belongs to it. */
export async function emptyBin() {
  /** @type {import("./store.js").Edit[]} */
  const edits = [];
  const games = (await all("games")).filter(({ deleted }) => deleted);
  for (const { id } of games) edits.push(["games", id, () => null], ["reviews", id, () => null]);
  for (const { id, deleted } of await all("positions"))
    if (deleted) edits.push(["positions", id, () => null]);
  for (const { id, deleted } of await all("lines"))
    if (deleted || games.some((game) => id.startsWith(`${game.id}.`)))
      edits.push(["lines", id, () => null]);
  return changeTogether(edits);
}
