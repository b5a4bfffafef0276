// The shapes of the server's replies. Every point has white's number, and white is seat 0.
type Pair = [number, number];
type Child = Node | string | number | null | undefined | false;

interface View {
  points: number[];
  bar: Pair;
  off: Pair;
  pips: Pair;
  on_roll: number;
  tracks: [Pair, Pair];
  has_head: boolean;
  has_bar: boolean;
}

interface Rules {
  game: string;
  checkers?: number;
  block?: string;
  block_in_passing?: boolean;
  second_from_head?: string;
}

interface Stakes {
  cube: number;
  owner: "mine" | "theirs" | null;
  match_length: number;
  score: Pair;
  crawford: boolean;
  jacoby: boolean;
  beavers: boolean;
  cube_limit?: number;
}

/** A decision as the server takes it. */
interface Question {
  position: string;
  seat: number;
  stakes: Stakes | null;
  dice?: Pair | null;
}

interface Seen {
  name: string;
  steps: Pair[];
  view: View;
  after: string;
}

interface Chances {
  equity: number;
  win: number;
  win_gammon: number;
  lose_gammon: number;
}

interface RankedMove extends Chances {
  move: string;
  seen: Seen;
  loss: number;
  depth: number;
  trials: number;
  stderr: number | null;
  warning?: string;
}

interface RollRow {
  dice: Pair;
  equity: number;
  in_full: boolean;
  seen: Seen;
}

interface Replies {
  dice: Pair;
  gain: number;
  first: RollRow;
  second: RollRow;
}

interface CubeVerdict {
  no_double: number;
  double_take: number;
  double_pass: number;
  should_double: boolean;
  should_take: boolean;
  too_good: boolean;
  available: boolean;
}

interface Progress {
  view: View;
  steps: Pair[];
  paths: Pair[][];
  dice_left: number[];
  move: { move: string; seen: Seen } | null;
}

interface GameState {
  record: { players: string[]; length: number; games: { turns: unknown[] }[] };
  position: string;
  view: View;
  stakes: Stakes;
  dice: Pair | null;
  offer: number | null;
  to_act: number | null;
  actions: string[];
  last_steps: Pair[];
  history: { player: number; dice: Pair | null; name: string }[];
  over: boolean;
  winner: number | null;
  points: number;
  score: Pair;
  match_over: boolean;
  done: string | null;
}

interface Choice {
  name: string;
  steps: Pair[];
  equity: number;
  depth: number;
  trials: number;
  /** A win, a gammon and losing one, in thousandths. */
  chances: number[];
}

interface Step {
  turn: number;
  player: number;
  kind: string;
  dice: Pair | null;
  grade: string | null;
  illegal: string | null;
  position: string;
  id: string;
  stakes: Stakes;
  view: View;
  luck: number | null;
  loss: number;
  played: number;
  choices: Choice[];
  held?: Record<string, number> | null;
}

interface Totals {
  pr: number | null;
  play_pr: number | null;
  cube_pr: number | null;
  plays: number;
  cube_decisions: number;
  errors: number;
  blunders: number;
  luck: number;
}

interface Terms {
  names: string[];
  rules: string;
  length: number;
  score: Pair;
  winner: number | null;
  cube_limit: number | null;
  jacoby: boolean;
  beavers: boolean;
  opening: string | null;
  depth: number;
  deep: boolean;
  players: Totals[];
}

interface ReviewedGame {
  number: number;
  score: Pair;
  crawford: boolean;
  winner: number | null;
  points: number;
  ending: string | null;
  pr: (number | null)[];
  steps: Step[];
}

interface Review extends Terms {
  notes: string[];
  warnings: string[];
  games: ReviewedGame[];
}

interface SeasonMatch extends Terms {
  file: string;
  page: string | null;
  date: string | null;
}

interface SeasonPlayer extends Totals {
  name: string;
  phases: Record<string, Totals>;
  worst: (Step & { match: number; game: number; number: number })[];
}

interface Season {
  matches: SeasonMatch[];
  players: SeasonPlayer[];
}

declare class DecompressionStream implements GenericTransformStream {
  constructor(format: string);
  readonly readable: ReadableStream;
  readonly writable: WritableStream;
}
