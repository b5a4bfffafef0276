// What src/review/page.cpp and catalogue.cpp pack into a saved page.

interface SavedTerms extends Terms {
  names: string[];
  players: Totals[];
}

interface StepChoice {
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
  in_doubt?: boolean;
  played: number;
  choices: StepChoice[];
  held?: Record<string, number> | null;
}

interface SavedGame {
  number: number;
  score: Pair;
  crawford: boolean;
  winner: number | null;
  points: number;
  ending: string | null;
  pr: (number | null)[];
  steps: Step[];
}

interface SavedReview extends SavedTerms {
  notes: string[];
  warnings: string[];
  games: SavedGame[];
}

interface SeasonMatch extends SavedTerms {
  file: string;
  /** The address of its page, beside the index. */
  page: string;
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
