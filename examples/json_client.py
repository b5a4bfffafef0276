"""Plays a game through `nardy engine`, with nothing but a pipe and JSON, as any language could.

python json_client.py long
python json_client.py backgammon
"""

import json
import random
import subprocess
import sys
from itertools import count
from typing import Any

Json = dict[str, Any]


class EngineError(Exception):
    """Its arguments are the error's type and its message."""


class Engine:
    """Requests may overlap, so replies wait here until they are asked for."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        self._requests, self._replies = process.stdin, process.stdout
        self._ids = count(1)
        self._arrived: dict[int, Json] = {}

    def send(self, command: str, **fields: object) -> int:
        request_id = next(self._ids)
        request = {"id": request_id, "version": 1, "command": command, **fields}
        self._requests.write(json.dumps(request).encode() + b"\n")
        self._requests.flush()
        return request_id

    def wait(self, request_id: int) -> Json:
        while request_id not in self._arrived:
            reply = json.loads(self._replies.readline())
            self._arrived[reply["id"]] = reply
        reply = self._arrived.pop(request_id)
        if "error" in reply:
            raise EngineError(reply["error"]["type"], reply["error"]["message"])
        return dict(reply["result"])

    def ask(self, command: str, **fields: object) -> Json:
        return self.wait(self.send(command, **fields))


def play(engine: Engine, position: str, chance: random.Random) -> None:
    """The engine's best moves against random ones."""
    for turn in count():
        asked = {"position": position, "dice": [chance.randint(1, 6), chance.randint(1, 6)]}
        moves = engine.ask("moves", **asked)["moves"]
        if not moves:
            points = -engine.ask("evaluate", position=position)["equity"]
            print(f"{'nardy' if turn % 2 else 'chance'} wins {points:.0f}")
            return
        if turn % 2 == 0:
            moves = engine.ask("analyse", **asked, depth=1)["moves"][:1]
        move = chance.choice(moves)["move"]
        print(f"{'chance' if turn % 2 else 'nardy':<7}{asked['dice']} {move}")
        position = engine.ask("check", **asked, move=move)["after"]


def main() -> None:
    start = f"{sys.argv[1] if len(sys.argv) > 1 else 'long'} start"
    pipe = subprocess.PIPE
    with subprocess.Popen(["nardy", "engine"], stdin=pipe, stdout=pipe) as process:
        engine = Engine(process)
        print("double at the start:", engine.ask("cube", position=start)["should_double"])
        rolled = engine.ask("rollout", position=start, trials=36)
        print(f"36 trials: {rolled['equity']:+.3f}, standard error {rolled['stderr']:.3f}")

        # Questions are answered while a rollout runs.
        endless = engine.send("rollout", position=start, trials=10**9)
        play(engine, start, random.Random(1))
        engine.ask("stop", request=endless)
        try:
            engine.wait(endless)
        except EngineError as error:
            print("a billion trials:", error.args[1])


if __name__ == "__main__":
    main()
