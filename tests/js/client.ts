// A user's program, which test_packed.py checks and runs against the installed package.
import { Engine, NardyError, type RankedMove, type RolloutResult } from "nardy";

const engine: Engine = await Engine.load({ workers: 2 });
const dice = [6, 5];
const legal: string = engine.moves({ position: "start", dice }).moves[0].move;
const best: RankedMove = (await engine.analyse({ position: "start", dice, depth: 0 })).moves[0];

const partials: RolloutResult[] = [];
const { trials } = await engine.rollout(
  { position: "backgammon start", trials: 72, stakes: { cube: 2, owner: "mine" } },
  { signal: AbortSignal.timeout(100_000), onPartial: (result) => partials.push(result) },
);

const reply = await engine.command({ command: "evaluate", position: "1 vs 6:15" });
const win: number = reply.error ? 0 : reply.result.win;

const codes: string[] = [];
for (const mistake of [
  // @ts-expect-error A field is misspelt.
  () => engine.moves({ position: "start", dize: dice }),
  // @ts-expect-error There is no such effort.
  () => engine.analyse({ position: "start", dice, effort: "huge" }),
  // @ts-expect-error The position is missing.
  () => engine.evaluate({}),
]) {
  try {
    await mistake();
  } catch (error) {
    if (error instanceof NardyError) codes.push(error.code);
  }
}
console.log(JSON.stringify([legal, best.move, trials, partials.length > 0, win, codes]));
