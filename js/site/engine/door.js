// The way to the engine where there is no server. It takes the place of web/engine/door.js.
import { Engine, NardyError } from "./nardy/browser.js";
import { keepForOffline, takeNewRelease } from "./offline.js";

/** The rest of the site is fetched after such a lull, so that it holds up no first analysis. */
const LULL_MS = 2000;

let loading = null;
let unanswered = 0;
let lull = 0;

function engine() {
  loading ??= Engine.load().catch((error) => {
    loading = null;
    throw error;
  });
  return loading;
}

function awaitLull() {
  clearTimeout(lull);
  if (unanswered === 0) lull = setTimeout(keepForOffline, LULL_MS);
}

export async function replyTo(command, fields, { signal, news } = {}) {
  unanswered++;
  awaitLull();
  try {
    return await (await engine()).command({ command, ...fields }, { signal, onNews: news });
  } catch (error) {
    if (error instanceof NardyError) return { error: error.toJSON() };
    throw error;
  } finally {
    unanswered--;
    awaitLull();
  }
}

engine().catch(() => {}); // The first request tries again, and reports the failure.
takeNewRelease();
awaitLull();
