// Plays a game of long nardy against `nardy serve`, a step at a time, as a site's board would.
//
//   nardy serve &
//   node examples/http_client.mjs http://127.0.0.1:8424/

const address = process.argv[2] ?? "http://127.0.0.1:8424/";

async function ask(command, fields) {
  const body = JSON.stringify(fields);
  const response = await fetch(new URL(`v1/${command}`, address), { method: "POST", body });
  const { result, error } = await response.json();
  if (error) throw new Error(`${response.status}: ${error.message}`);
  return result;
}

/** Always takes the first step that the server offers. */
async function moveOf({ position, dice }) {
  let turn = await ask("steps", { position, dice });
  while (!turn.move) {
    turn = await ask("steps", { position, dice, steps: [...turn.steps, turn.next_steps[0]] });
  }
  return turn.move.move;
}

const terms = { seed: 1, level: 2 };
let game = await ask("game", { ...terms, new: { cube_limit: 1 }, action: "roll" });
while (!game.over) {
  let action = { action: "engine" };
  if (game.to_act === 0) {
    action = game.dice ? { action: "play", move: await moveOf(game) } : { action: "roll" };
  }
  game = await ask("game", { ...terms, record: game.record, ...action });
}
const winner = ["The client", "nardy"][game.winner];
console.log(`${winner} wins ${game.points} after ${game.history.length} turns.`);
