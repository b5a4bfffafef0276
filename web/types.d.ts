// What the page's own modules hand to one another.
type Child = Node | string | number | null | undefined | false;
type Children = Child | Children[];

/** Each phrase in English and in Russian, by its key. */
type Phrases = Record<string, [string, string]>;

interface Tab {
  element: HTMLElement;
  address: string;
  enter(fields: URLSearchParams): void;
  leave(): void;
  draw(): void;
}

/** A decision on the board. The stakes are those of `seat`, which is on roll. */
interface Spot {
  position: string;
  seat: number;
  stakes: Stakes | null;
  dice: Pair | null;
  /** The other seat has to answer a double. */
  doubled?: boolean;
}

/** A play or a cube action in a study. Those of a reviewed game have their verdict. */
interface Turn {
  id: string;
  parent: string;
  player: number;
  before: Spot;
  move: string;
  after: Spot | null;
  grade?: string | null;
  illegal?: string | null;
  loss?: number;
  in_doubt?: boolean;
  luck?: number | null;
  equity?: number;
}

/** A place in a study: the spot after the turn `parent`, and what was done there, if anything. */
interface Cursor {
  parent: string;
  spot: Spot;
  turn: Turn | null;
}

type Tone = "plain" | "best" | "better" | "wrong" | "last";

interface Cube {
  value: number;
  owner: number | null;
  isOffered: boolean;
}

/** What a board shows besides its checkers. */
interface Scene {
  bottom?: number;
  /** The seat whose numbers the points bear; by default the one on roll. */
  numbering?: number;
  cube?: Cube | null;
  dice?: Pair | null;
  diceLeft?: number[];
  /** A move of the side on roll, as arrows. */
  steps?: Pair[];
  tone?: Tone;
  /** The best move, beside a mistake. */
  better?: Pair[];
  /** The move that led here. */
  last?: Pair[];
  chosen?: number | null;
  lit?: number[];
}

/** A point, the bar or a tray. The last two belong to a seat. */
interface Place {
  point: number;
  seat: number;
}

/** Whoever takes a board's input. */
interface Hands {
  press(place: Place, isSecondary: boolean): void;
  /** The seat whose checker may be dragged from there, or null. */
  lift(place: Place): number | null;
  drop(from: Place, to: Place): Promise<void>;
}
