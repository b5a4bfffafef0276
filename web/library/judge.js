// Reviews the library's games one after another. What a reload breaks off begins again.
import { ask } from "../engine/ask.js";
import { isJudged, isRunning, liveGames, recognise, summaryOf } from "./games.js";
import { change, changeTogether, get } from "./store.js";

/** @type {Map<string, {review: Promise<Review | null>, share: number}>} By the game's id. */
export const judging = new Map();
/** @type {{name: string, trouble: Trouble}[]} The files that were not taken, to be told of. */
export const refusals = [];
/** @type {Set<() => unknown>} They hear of progress and of refusals. */
export const listeners = new Set();

let isWorking = false;

function announce() {
  for (const listener of listeners) listener();
}

/** @type {(name: string, trouble: Trouble) => void} */
export function refuse(name, trouble) {
  refusals.push({ name, trouble });
  announce();
}

/**
 * The stored review if it is of the game as it stands, or else a new one.
 * @type {(game: Game) => Promise<Review | null>} Null for a file that the library has already.
 */
export async function reviewOf(game) {
  const stored = await get("reviews", game.id);
  if (stored?.revision === game.revision && isJudged(game)) return stored.review;
  const begun = judging.get(game.id);
  if (begun) return begun.review;
  const review = judge(game).finally(() => {
    judging.delete(game.id);
    announce();
  });
  judging.set(game.id, { review, share: 0 });
  announce();
  return review;
}

/** @param {Game} game */
async function judge(game) {
  const { id, record, revision, source } = game;
  /** @param {{progress: {done: number, total: number}}} line */
  const news = ({ progress }) => {
    Object.assign(judging.get(id) ?? {}, { share: progress.done / progress.total });
    announce();
  };
  /** @type {Review} */
  const review = await ask("review", { record, ...source, progress: true }, { news });
  const [summary, games] = [summaryOf(review, revision), await liveGames()];
  if (source && games.some((each) => each.id !== id && each.summary?.digest === summary.digest)) {
    await change("games", id, () => null);
    refuse(game.fileName ?? "", { code: "had_already", message: "" });
    return null;
  }
  const sent = source?.record?.format === "nardy-match" ? { record: source.record } : {};
  await changeTogether([
    ["reviews", id, () => ({ revision, review })],
    ["games", id, (old) => old && { ...old, ...sent, summary, source: undefined }],
  ]);
  const names = review.players.map(({ name }) => name);
  if (source) await recognise(id, names);
  return review;
}

/** Every finished game and every file that has no review yet. */
export async function judgePending() {
  if (isWorking) return;
  isWorking = true;
  const tried = new Set();
  for (;;) {
    const game = (await liveGames())
      .filter((each) => !isJudged(each) && !isRunning(each))
      .findLast(({ id, revision }) => !tried.has(`${id}.${revision}`));
    if (!game) break;
    tried.add(`${game.id}.${game.revision}`);
    await reviewOf(game).catch(
      async (/** @type {import("../engine/ask.js").Refusal} */ trouble) => {
        if (game.source && trouble.isOfInput) await change("games", game.id, () => null);
        refuse(game.fileName ?? "", trouble);
      },
    );
  }
  isWorking = false;
}
