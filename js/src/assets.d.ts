// ../tools/pack.js writes assets.js.
export const MODULE: URL;

/** By the core's name for each file. A file is gzipped, and its digest is that of what it holds. */
export const WEIGHTS: Record<string, { url: URL; sha256: string }>;

/** From the schema: whether a command needs only the rules, and the news that it can give. */
export const COMMANDS: Record<string, { instant: boolean; news: string[] }>;
