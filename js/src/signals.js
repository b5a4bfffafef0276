/** @type {WeakMap<AbortSignal, Set<(reason: unknown) => void>>} */
const watchers = new WeakMap();

/**
 * Calls `react` when `signal` aborts, unless the returned function is called first. It adds one
 * listener a signal, since Node warns of a leak at the eleventh.
 * @type {(signal: AbortSignal, react: (reason: unknown) => void) => () => void}
 */
export function onAbort(signal, react) {
  const known = watchers.get(signal) ?? new Set();
  if (!watchers.has(signal)) {
    watchers.set(signal, known);
    signal.addEventListener("abort", () => {
      for (const each of known) each(signal.reason);
    });
  }
  known.add(react);
  return () => known.delete(react);
}
