import type { Commands, Fault, Methods, Progress } from "./commands.js";

export type * from "./commands.js";

/** A method for each command. Each returns the reply's `result`, or throws its `error`. */
export interface Engine extends Methods {
  /** The whole reply to a request or its JSON text. A fault is the reply's `error`. */
  command<Name extends keyof Commands>(
    request: { command: Name } & Commands[Name]["request"],
    options?: CommandOptions<Commands[Name]["result"]>,
  ): Promise<Reply<Commands[Name]["result"]>>;
  command(request: string, options?: CommandOptions<unknown>): Promise<Reply<unknown>>;

  /** Stops all work and ends the workers. Node does not need this in order to exit. */
  close(): void;
}

export const Engine: {
  /** Compiles the engine. Workers start, and weights are fetched, when first needed. */
  load(options?: {
    /** How many searches run at once, and how many workers share a rollout. One a core. */
    workers?: number;
  }): Promise<Engine>;
};

export class NardyError extends Error {
  private constructor();
  /** The kind of fault, such as "ParseError". */
  readonly type: string;
  /** A name for the fault that later releases keep, such as "out_of_range". */
  readonly code: string;
  /** What the message says, by name. */
  readonly values: Record<string, unknown>;
  toJSON(): Fault;
}

type Line<Body> = { id: string | number | null; version: number } & Body;

export type Reply<Result> = Line<
  { result: Result; error?: undefined } | { result?: undefined; error: Fault }
>;

export interface CommandOptions<Result> {
  /** The promise is then rejected at once, with the signal's reason. */
  signal?: AbortSignal;
  /** Gets each line that `progress` or `partial` asks for. It stops the work by throwing. */
  onNews?: (line: Line<{ progress?: Progress; partial?: Result }>) => void;
}
