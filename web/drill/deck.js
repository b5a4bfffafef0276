// The mistakes of all my games as one deck. A card that is missed comes back sooner.
import { liveGames } from "../library/games.js";
import { all, change } from "../library/store.js";
import { keyOf, spotOf } from "../table/spot.js";

const [MINUTE, DAY] = [60_000, 86_400_000];
const DAYS_AFTER_STREAK = [3, 7, 21, 60, 180];
const MINUTES_AFTER_MISS = 2;

/** @typedef {{id: string, mistake: Mistake, game: Game, progress?: Shelves["drills"]}} Card */

/**
 * @param {string | null} gameId Only this game's.
 * @param {number | null} seat Another player's than mine.
 * @returns {Promise<Card[]>}
 */
export async function loadDeck(gameId, seat) {
  const progress = new Map((await all("drills")).map((each) => [each.id, each]));
  const games = (await liveGames()).filter(({ id }) => !gameId || id === gameId);
  const cards = games.flatMap((game) =>
    (game.summary?.mistakes ?? [])
      .filter(({ player }) => player === (seat ?? game.me))
      .filter(({ loss, uncertainty }) => loss > 2 * (uncertainty ?? 0)) // Or it may be none.
      .map((mistake) => {
        const id = `${mistake.kind}|${keyOf(spotOf(mistake))}`;
        return { id, mistake, game, progress: progress.get(id) };
      }),
  );
  return [...new Map(cards.map((card) => [card.id, card])).values()];
}

/**
 * In order: missed cards whose time has come, known ones that are due, new ones from the worst, and
 * missed ones that would otherwise have to be waited for.
 * @param {Card[]} cards
 */
export function dueCards(cards, now = Date.now()) {
  /** @param {Card} card */
  const rank = ({ progress }) => {
    if (!progress) return 2;
    if (progress.streak) return progress.due <= now ? 1 : Number.POSITIVE_INFINITY;
    return progress.due <= now ? 0 : 3;
  };
  return cards
    .filter((card) => Number.isFinite(rank(card)))
    .sort(
      (a, b) =>
        rank(a) - rank(b) ||
        (a.progress?.due ?? 0) - (b.progress?.due ?? 0) ||
        b.mistake.loss - a.mistake.loss,
    );
}

/** @type {(card: Card, isRight: boolean) => Promise<unknown>} Each miss shortens every later wait. */
export function answered({ id }, isRight) {
  return change("drills", id, (old) => {
    const { streak = 0, misses = 0 } = old ?? {};
    if (!isRight)
      return { streak: 0, misses: misses + 1, due: Date.now() + MINUTES_AFTER_MISS * MINUTE };
    const days = DAYS_AFTER_STREAK[Math.min(streak, DAYS_AFTER_STREAK.length - 1)];
    return { streak: streak + 1, misses, due: Date.now() + (days * DAY) / (1 + 2 * misses) };
  });
}
