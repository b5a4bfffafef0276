// The engine behind `nardy serve`. The static site has another file of this name, for a worker.

const SILENCE = { error: { code: "offline", message: "the server does not answer" } };

/**
 * The last line of a reply, which has the `result` or the `error`.
 * @param {string} command
 * @param {object} fields
 * @param {{signal?: AbortSignal, news?: (line: any) => void}} options `news` gets the other lines.
 * @returns {Promise<{result?: any, error?: Trouble}>}
 */
export async function replyTo(command, fields, { signal, news } = {}) {
  for await (const line of linesOf(command, fields, signal)) {
    if (line.result || line.error) return line;
    if (!signal?.aborted) news?.(line);
  }
  return SILENCE;
}

/** @type {(command: string, fields: object, signal?: AbortSignal) => AsyncGenerator<any>} */
async function* linesOf(command, fields, signal) {
  try {
    const request = { method: "POST", body: JSON.stringify(fields), signal };
    const { body } = await fetch(`v1/${command}`, request);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let rest = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      yield* lines.map((text) => JSON.parse(text));
    }
  } catch {
    // The reply ends here, and so has no result.
  }
}
