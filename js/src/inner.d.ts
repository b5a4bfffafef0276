// The types that the package's files share. Those that users see are in ../types.
declare module "node:*";

/** What differs between a browser and Node. */
interface Host {
  cores: number;
  read(url: URL): Promise<ArrayBuffer | Uint8Array<ArrayBuffer>>;
  spawn(
    onMessage: (message: object) => void,
    onFailure: (fault: Fault) => void,
  ): {
    post(message: object): void;
    /** Whether the worker keeps the program from ending. */
    hold(isHeld: boolean): void;
    terminate(): void;
  };
}

interface Fault {
  type: string;
  code: string;
  values: Record<string, unknown>;
  message: string;
}

interface Reply {
  id: string | number | null;
  version: number;
  result?: unknown;
  error?: Fault;
}

/** A request that the core has read. */
interface Opened {
  id: Reply["id"];
  name: string;
  pace: number;
}

/** Trials from `first` on, for some of a rollout's starts. */
interface Shard {
  first: number;
  count: number;
  starts: number[];
}

/** How far a worker is with a request: `reply` is empty until it has ended. */
interface Standing {
  reply: string;
  trials: Shard;
}

interface Wishes {
  signal: AbortSignal;
  onNews?: (line: object) => void;
}

interface MethodOptions {
  signal?: AbortSignal;
  onProgress?: (progress: object) => void;
  onPartial?: (result: object) => void;
}
