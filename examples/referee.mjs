// A site's referee and its bot, which play a match with a guest and then review it.
//
//   make js && npm install build/js/nardy-*.tgz && node examples/referee.mjs
import { Engine, NardyError } from "nardy";

const engine = await Engine.load();
const [GUEST, BOT] = [0, 1];

/** The server's side of a table. It rolls the dice, and takes nothing on a player's word. */
class Table {
  static async open(terms) {
    return Object.assign(new Table(), { now: await engine.game({ new: terms }) });
  }

  /** Throws, and changes nothing, if the action breaks a rule or it is not this player's turn. */
  async act(player, { action, move }) {
    this.now = await engine.game({ record: this.now.record, player, action, move });
  }

  /** The opening throw and the next game are nobody's decision. */
  async goOn() {
    const action = this.now.over ? "next_game" : "roll";
    this.now = await engine.game({ record: this.now.record, action });
  }

  /** The search runs on a worker, so the other tables are served meanwhile. */
  async letBotAct(level) {
    this.now = await engine.game({ record: this.now.record, action: "engine", level });
  }
}

/** The guest's side, which a browser would run: it takes the first step that the board offers. */
function guestsAction({ position, dice, actions }) {
  if (!actions.includes("play")) return { action: actions[0] };
  let turn = engine.steps({ position, dice });
  while (!turn.move) {
    turn = engine.steps({ position, dice, steps: [...turn.steps, turn.next_steps[0]] });
  }
  return { action: "play", move: turn.move.move };
}

const table = await Table.open({ players: ["Guest", "nardy"], length: 2 });
await table.goOn();
try {
  await table.act(table.now.to_act, { action: "play", move: "24/1" });
} catch (error) {
  if (!(error instanceof NardyError)) throw error;
  console.log(`Refused (${error.code}): ${error.message}`);
}

while (!table.now.match_over) {
  if (table.now.to_act === GUEST) await table.act(GUEST, guestsAction(table.now));
  else if (table.now.to_act === BOT) await table.letBotAct(4);
  else await table.goOn();
}

const { players, winner, score } = await engine.review({ record: table.now.record, depth: 1 });
const result = `${players[winner].name} wins ${score[winner]}-${score[1 - winner]}`;
console.log(`${result}. Guest played at PR ${players[GUEST].pr.toFixed(1)}.`);
