// A rollout goes on while the player looks elsewhere, and the library keeps what it has found.
import { ask } from "../engine/ask.js";
import { change } from "../library/store.js";
import { beforeRoll, keyOf, MONEY, withRoll } from "../table/spot.js";

/** @type {{id: string, trials: number, done: number, controller: AbortController} | null} */
export let rolling = null;

/** @param {Spot} spot */
export const rolloutId = (spot) => `${spot.seat}|${keyOf(spot)}`;

export function stopRollout() {
  rolling?.controller.abort();
  rolling = null;
}

/**
 * Of the plays of a roll, or without dice of the cube. It stops any other.
 * @type {(spot: Spot, include: string[], trials: number, heard: () => void) => Promise<void>}
 */
export async function rollOut(spot, include, trials, heard) {
  stopRollout();
  const job = { id: rolloutId(spot), trials, done: 0, controller: new AbortController() };
  rolling = job;
  /** @param {CubeResult & {moves?: RankedMove[]}} result */
  const keep = (result) => {
    const moves = result.moves?.filter((move) => move.trials);
    job.done = moves ? Math.max(0, ...moves.map((move) => move.trials)) : result.trials;
    const found = { trials: job.done, ...(moves ? { moves } : { cube: result }) };
    heard();
    return change("rollouts", job.id, (old) => ((old?.trials ?? 1) > job.done ? undefined : found));
  };
  const [command, fields] = spot.dice
    ? ["analyse", { ...withRoll(spot), include }]
    : ["cube", { ...beforeRoll(spot), stakes: spot.stakes ?? MONEY }];
  const { signal } = job.controller;
  try {
    const news = (/** @type {any} */ { partial }) => keep(partial);
    await keep(await ask(command, { ...fields, trials, partial: true }, { signal, news }));
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (rolling === job) rolling = null;
  }
}
