// What the package must do alike in Node and in a browser. test_package.py runs it in both.

const MIDDLE = "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8";
const ENDLESS = { position: "start", trials: 1e9 };

function same(found, expected) {
  const [one, other] = [found, expected].map((each) => JSON.stringify(each));
  if (one !== other) throw new Error(`found ${one?.slice(0, 2000)}\nnot ${other?.slice(0, 2000)}`);
}

/** What a call throws or is rejected with. */
async function failureOf(call) {
  try {
    await call();
  } catch (error) {
    return error;
  }
  throw new Error("it did not fail");
}

/** The requests that get another reply than the one beside them. */
async function differing(engine, exchanges) {
  const requests = [];
  for (const [request, reply] of exchanges) {
    const found = JSON.stringify(await engine.command(request));
    if (found !== JSON.stringify(JSON.parse(reply))) requests.push(request);
  }
  return requests;
}

/** A rollout that has given its first partial result, and so has its workers. */
function begun(engine, fields, signal) {
  return new Promise((resolve) => {
    const onPartial = () => resolve({ failure });
    const failure = failureOf(() => engine.rollout(fields, { signal, onPartial }));
  });
}

/** As tests/capi/signature.c has it: FNV-1a over each `nardy_rollout`. */
async function signatureOf(engine) {
  const match = { match_length: 7, score: [2, 3] };
  const jobs = [
    { policy: "random", trials: 1296 },
    { policy: "greedy", trials: 72 },
    { trials: 36, variance_reduction: false },
    { trials: 3 },
    { trials: 18, variance_reduction: false, stakes: match },
    { trials: 3, depth: 1, truncate: 4 },
  ];
  const reals = ["win", "win_gammon", "win_backgammon", "lose_gammon", "lose_backgammon"];
  reals.push("equity", "cubeless_equity", "match_win", "stderr");
  let hash = 0n;
  for (const position of ["long start", "backgammon start"]) {
    for (const [i, job] of jobs.entries()) {
      const result = await engine.rollout({ position, seed: i + 1, ...job });
      const struct = Float64Array.from([...reals, "trials"], (name) => result[name] ?? 0);
      new BigInt64Array(struct.buffer)[reals.length] = BigInt(result.trials);
      for (const byte of new Uint8Array(struct.buffer)) {
        hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
      }
    }
  }
  return hash;
}

const checks = {
  async "the golden replies are the native engine's"({ engine, golden }) {
    same(golden.length > 100, true);
    same(await differing(engine, golden), []);
  },

  async "the signature is the native engine's"({ engine, signature }) {
    same((await signatureOf(engine)).toString(16), BigInt(signature).toString(16));
  },

  async "rollouts that drop moves or stop early end alike on any workers"({ engine, shared }) {
    same(await differing(engine, shared), []);
  },

  async "the rules are answered at once, and a fault has its code"({ engine, NardyError }) {
    same(engine.moves({ position: "start", dice: [6, 5] }).moves[0].move, "24/13");
    const error = await failureOf(() => engine.evaluate({ position: "start", depth: 9 }));
    same(
      [error instanceof NardyError, error.type, error.code, error.values.high],
      [true, "InvalidArgumentError", "out_of_range", 3],
    );
  },

  async "what is not a request is refused"({ engine, Engine }) {
    const circular = {};
    circular.position = circular;
    for (const [fields, code] of [
      [{ position: "start", depth: Number.NaN }, "not_serializable"],
      [{ position: "start", depth: 1n }, "not_serializable"],
      [circular, "not_serializable"],
      ["start", "not_an_object"],
      [null, "not_an_object"],
      [undefined, "missing_field"],
      [{ position: "start", dept: 1 }, "unknown_field"],
    ]) {
      same((await failureOf(() => engine.evaluate(fields))).code, code);
    }
    same((await engine.command()).error.code, "not_an_object");
    same((await failureOf(() => Engine.load({ workers: 0 }))).code, "out_of_range");
  },

  async "dice with no seed differ from engine to engine"({ Engine }) {
    const throws = async () => {
      const engine = await Engine.load();
      const roll = async () => (await engine.game({ new: {}, action: "roll" })).dice;
      return String(await Promise.all(Array.from({ length: 20 }, roll)));
    };
    same(new Set([await throws(), await throws()]).size, 2);
  },

  async "a rollout tells its progress and its partial results"({ engine }) {
    const [dones, partials] = [[], []];
    const result = await engine.rollout(
      { position: MIDDLE, trials: 200, truncate: 4 },
      {
        onProgress: ({ done }) => dones.push(done),
        onPartial: ({ trials }) => partials.push(trials),
      },
    );
    same([result.trials, dones.at(-1), partials.length > 0], [200, 200, true]);
    same(partials, dones.slice(0, -1));
    same(
      dones,
      [...new Set(dones)].sort((a, b) => a - b),
    );
  },

  async "a search and a second rollout overtake an endless one, which then stops"({ engine }) {
    const stopping = new AbortController();
    const { failure } = await begun(engine, ENDLESS, stopping.signal);
    same((await engine.analyse({ position: MIDDLE, dice: "31", depth: 1 })).moves[0].depth, 1);
    same((await engine.rollout({ position: MIDDLE, trials: 4 })).trials, 4);
    stopping.abort("enough");
    same(await failure, "enough");
    same(await failureOf(() => engine.rollout(ENDLESS, { signal: stopping.signal })), "enough");
  },

  async "a worker that cannot stop by itself is replaced"({ Engine }) {
    const engine = await Engine.load({ workers: 1 });
    const before = await engine.rollout({ position: MIDDLE, trials: 2 });
    const signal = AbortSignal.timeout(100);
    const error = await failureOf(() => engine.rollout({ ...ENDLESS, depth: 3 }, { signal }));
    same(error.name, "TimeoutError");
    same(await engine.rollout({ position: MIDDLE, trials: 2 }), before);
    engine.close();
  },

  async "a listener that throws stops the work"({ engine }) {
    const onProgress = () => {
      throw new Error("mine");
    };
    same((await failureOf(() => engine.rollout(ENDLESS, { onProgress }))).message, "mine");
  },

  async "stop ends the request that it names, and close all"({ Engine }) {
    const engine = await Engine.load({ workers: 1 });
    const first = await begun(engine, { ...ENDLESS, id: 1 });
    const waiting = engine.command({ command: "rollout", ...ENDLESS, id: "two" });
    same(engine.stop({ request: "two" }), { stopped: ["two"] });
    same([(await waiting).id, (await waiting).error.code], ["two", "stopped"]);
    engine.close();
    same((await first.failure).code, "closed");
    same((await failureOf(() => engine.evaluate({ position: "start" }))).code, "closed");
  },

  async "many requests at once each get their own answer"({ engine }) {
    const { moves } = engine.moves({ position: MIDDLE, dice: [2, 1] });
    const { signal } = new AbortController();
    const results = await Promise.all(
      moves.map(({ after }) => engine.evaluate({ position: after }, { signal })),
    );
    same(moves.length > 10, true);
    same(
      results.map(({ position }) => position),
      moves.map(({ after }) => after),
    );
  },
};

/** The failures, by the name of the check. */
export async function runChecks(nardy, data) {
  const engine = await nardy.Engine.load({ workers: 3 });
  const failures = {};
  for (const [name, check] of Object.entries(checks)) {
    await check({ ...nardy, ...data, engine }).catch((error) => {
      failures[name] = String(error?.stack ?? error);
    });
  }
  return failures;
}
