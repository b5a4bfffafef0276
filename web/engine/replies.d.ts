// The shapes of the engine's replies. Every point has white's number, and white is seat 0.
type Pair = [number, number];

/** An error or a warning. */
interface Trouble {
  message: string;
  type?: string;
  code?: string;
  values?: Record<string, unknown>;
}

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

interface Chances {
  equity: number;
  win: number;
  win_gammon: number;
  lose_gammon: number;
}

interface Described {
  position: string;
  view: View;
  rules: Rules;
  outcome: number | null;
  xgid: string | null;
  gnubg_id: string | null;
  after_take: Stakes | null;
}

interface Play {
  move: string;
  seen: { steps: Pair[]; view: View; after: string };
}

interface RankedMove extends Chances, Play {
  loss: number;
  depth: number;
  trials: number;
  stderr: number | null;
  loss_uncertainty: number | null;
  /** It may really be the best; then so is the first in doubt. */
  in_doubt: boolean;
}

interface RollRow extends Play {
  dice: Pair;
  equity: number;
  in_full: boolean;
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
  uncertainty: number | null;
  in_doubt: boolean;
}

interface CubeResult extends CubeVerdict {
  should_beaver: boolean;
  evaluation: Chances;
  trials: number;
  no_double_stderr: number | null;
  double_take_stderr: number | null;
}

/** A move in progress. */
interface Progress {
  legal: boolean;
  reason?: string;
  view: View;
  steps: Pair[];
  paths: Pair[][];
  dice_left: number[];
  move: Play | null;
}

interface MatchRecord {
  format: string;
  players: string[];
  rules: string;
  length: number;
  score: Pair;
  winner: number | null;
  tags: Record<string, string>;
  games: { turns: object[]; ending: string | null }[];
}

interface HistoryEntry {
  player: number;
  on_roll: number;
  position: string;
  stakes: Stakes;
  dice: Pair | null;
  move: string;
  steps?: Pair[];
  illegal: string | null;
}

interface GameState {
  record: MatchRecord;
  position: string;
  view: View;
  stakes: Stakes;
  dice: Pair | null;
  offer: number | null;
  to_act: number | null;
  actions: string[];
  resignations: { points: number; worth: number }[];
  resignation: { worth: number } | null;
  last_steps: Pair[];
  history: HistoryEntry[];
  over: boolean;
  ending: string | null;
  winner: number | null;
  points: number;
  margin: number;
  score: Pair;
  match_over: boolean;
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
}

interface Choice {
  name: string;
  equity: number;
  loss: number;
  depth: number;
  trials: number;
}

interface Decision {
  game: number;
  turn: number;
  kind: string;
  player: number;
  on_roll: number;
  position: string;
  stakes: Stakes;
  dice: Pair | null;
  played: Choice;
  best: Choice;
  choices: Choice[];
  loss: number;
  grade: string | null;
  illegal: string | null;
  luck: number | null;
  /** The likely error of the loss, and whether the grade may be wrong. */
  uncertainty?: number | null;
  in_doubt?: boolean;
}

interface Review extends Terms {
  tags: Record<string, string>;
  warnings: string[];
  players: (Totals & { name: string })[];
  games: { number: number | null; score: Pair; decisions: Decision[] }[];
}
