// Version 1 of what the library keeps, in IndexedDB and in an exported file.

interface Kept {
  id: string;
  /** When it was last written, in milliseconds. */
  changed: number;
  deleted?: boolean;
}

interface Options {
  rules: Rules;
  /** 0 is no engine: both sides' rolls and moves are entered by hand. */
  level: number;
  /** The seat of the engine's opponent. */
  colour: number;
  length: number;
  cube: boolean;
  jacoby?: boolean;
  beavers?: boolean;
  opening: string;
  warns: boolean;
  gauge: boolean;
  from: Spot | null;
  names?: string[];
  date?: string;
}

interface Mistake extends Omit<Decision, "played" | "best" | "choices"> {
  played: string;
  /** Of each choice that was judged in full, by its name. */
  losses: Record<string, number>;
}

interface Summary
  extends Pick<Review, "rules" | "length" | "score" | "winner" | "tags" | "players"> {
  revision: number;
  mistakes: Mistake[];
  digest: string;
}

interface Game extends Kept {
  added: number;
  /** It grows with every change of the record. */
  revision: number;
  /** The reader's own seat. */
  me: number | null;
  record?: MatchRecord;
  summary?: Summary;
  /** Of a game that was played or recorded on the page. */
  options?: Options;
  seed?: number;
  played?: number;
  /** Of a file that waits to be judged: fields of the command `review`. */
  source?: { record?: MatchRecord; file?: string };
  fileName?: string;
}

interface SavedPosition extends Kept {
  spot: Spot;
  view: View;
  comment: string;
  address: string;
}

interface Shelves {
  games: Game;
  /** Under the id of its game. */
  reviews: Kept & { revision: number; review: Review };
  /** The moves that a player tried. Each id begins with that of its study. */
  lines: Kept & Turn & { added: number };
  positions: SavedPosition;
  drills: Kept & { streak: number; misses: number; due: number };
  rollouts: Kept & { trials: number; moves?: RankedMove[]; cube?: CubeResult };
}

type ShelfName = keyof Shelves;
