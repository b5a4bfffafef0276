// The whole library as one file, and such a file added to a library.
import { Refusal } from "../engine/ask.js";
import { download } from "../ui/files.js";
import { SHELVES, VERSION } from "./database.js";
import { isoDay, summaryOf } from "./games.js";
import { all, changeTogether } from "./store.js";

export const ARCHIVE_FORMAT = "nardy-library";

const SPOT = { position: "string", seat: "number" };
const TOTALS = {
  name: "string",
  "pr?": "number",
  "play_pr?": "number",
  "cube_pr?": "number",
  luck: "number",
};
const CHOICE = { name: "string", equity: "number", loss: "number" };
const DECISION = {
  position: "string",
  stakes: {},
  loss: "number",
  played: CHOICE,
  best: CHOICE,
  choices: [CHOICE],
};
const MATCH = { rules: "string", score: ["number"], length: "number" };

/** What the page counts on in each shelf. The engine checks positions and moves when it meets them. */
const SHAPES = {
  games: {
    added: "number",
    revision: "number",
    "record?": { ...MATCH, players: ["string"], games: [{ turns: [{}], cube_actions: [{}] }] },
  },
  reviews: {
    revision: "number",
    review: {
      ...MATCH,
      players: [TOTALS],
      warnings: ["string"],
      games: [{ score: ["number"], decisions: [DECISION] }],
    },
  },
  lines: { parent: "string", move: "string", before: SPOT, "after?": SPOT },
  positions: {
    spot: SPOT,
    comment: "string",
    address: "string",
    view: { points: ["number"], tracks: [["number"]], bar: ["number"], off: ["number"] },
  },
  drills: { due: "number", streak: "number", misses: "number" },
  rollouts: {
    trials: "number",
    "moves?": [{ move: "string", equity: "number", seen: {} }],
    "cube?": { evaluation: {} },
  },
};

/** @type {(value: any, shape: any) => boolean} */
function fits(value, shape) {
  if (typeof shape === "string") return typeof value === shape;
  if (Array.isArray(shape))
    return Array.isArray(value) && value.every((each) => fits(each, shape[0]));
  if (!(value instanceof Object)) return false;
  return Object.entries(shape).every(([key, inner]) => {
    const field = value[key.replace("?", "")];
    return (key.endsWith("?") && field == null) || fits(field, inner);
  });
}

export async function exportLibrary() {
  const shelves = await Promise.all(SHELVES.map(async (shelf) => [shelf, await all(shelf)]));
  const archive = { format: ARCHIVE_FORMAT, version: VERSION, ...Object.fromEntries(shelves) };
  archive.games = archive.games.map((/** @type {Game} */ game) => ({
    ...game,
    summary: undefined,
  }));
  download(`nardy-library-${isoDay()}.json`, JSON.stringify(archive));
}

/** @param {Game} game Its turns as text, which a later stage of it begins with. */
const storyOf = ({ record }) =>
  record?.games.flatMap(({ turns }) => turns.map((turn) => JSON.stringify(turn))).join("") ?? "";

/**
 * Adds all of it or none. Nothing here is lost: a game that went on in two ways is kept in both.
 * @param {any} archive
 */
export async function importLibrary(archive) {
  if (archive.version > VERSION) throw new Refusal({ code: "library_newer", message: "" });
  const isSound = (/** @type {ShelfName} */ shelf) =>
    fits(archive[shelf], [{ id: "string", changed: "number", ...SHAPES[shelf] }]);
  if (archive.version !== VERSION || !SHELVES.every(isSound))
    throw new Refusal({ code: "library_damaged", message: "" });
  const here = new Map((await all("games")).map((game) => [game.id, game]));
  /** @type {import("./store.js").Edit[]} */
  const edits = archive.games.flatMap((/** @type {Game} */ game) =>
    gameEdits(
      game,
      here.get(game.id),
      archive.reviews.find((/** @type {Kept} */ { id }) => id === game.id),
    ),
  );
  for (const shelf of /** @type {const} */ (["lines", "positions", "drills", "rollouts"])) {
    for (const item of archive[shelf]) {
      const isWanted = (/** @type {Kept} */ old) =>
        old.deleted ? !item.deleted : !item.deleted && old.changed < item.changed;
      edits.push([shelf, item.id, (old) => (!old || isWanted(old) ? item : undefined)]);
    }
  }
  await changeTogether(edits);
  return archive.games.filter((/** @type {Game} */ { deleted }) => !deleted).length;
}

/** @type {(game: Game, old: Game | undefined, kept: Shelves["reviews"] | undefined) => import("./store.js").Edit[]} */
function gameEdits(game, old, kept) {
  const [ours, theirs] = [old ? storyOf(old) : "", storyOf(game)];
  if (old && ours.startsWith(theirs) && (ours !== theirs || old.revision >= game.revision))
    return old.deleted && !game.deleted
      ? [["games", old.id, (now) => now && { ...now, deleted: false }]]
      : [];
  const id = theirs.startsWith(ours) ? game.id : `${game.id}-${game.revision}`;
  const summary = kept && summaryOf(kept.review, kept.revision);
  const isFree = (/** @type {Kept | undefined} */ now) => !now || id === game.id;
  return [
    ["games", id, (now) => (isFree(now) ? { ...game, summary } : undefined)],
    ["reviews", id, (now) => (isFree(now) ? (kept ?? null) : undefined)],
  ];
}
