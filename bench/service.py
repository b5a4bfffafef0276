"""What a request costs `nardy engine` and `nardy serve`, and its delay while other work runs.

python bench/service.py [--against PYTHON]

Rates are in the server's own processor time. PYTHON is an interpreter that has another release.
"""

import argparse
import http.client
import json
import os
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import cycle, islice
from time import perf_counter
from typing import Any

import psutil

import nardy
import played

REQUESTS = 4000
CLIENTS = 4
ROUNDS = 2
CORE = {max(os.sched_getaffinity(0))}

Request = dict[str, Any]


@contextmanager
def running(python: str, *arguments: str) -> Iterator[psutil.Popen]:
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with psutil.Popen([python, "-m", "nardy", *arguments, "--threads", "1"], **pipes) as server:
        server.cpu_affinity(list(CORE))
        try:
            yield server
        finally:
            server.kill()


def spent(server: psutil.Popen, work: Callable[[], object]) -> float:
    before = sum(server.cpu_times()[:2])
    work()
    return sum(server.cpu_times()[:2]) - before


def over_lines(python: str, turns: list[Request]) -> dict[str, float]:
    lines = [json.dumps({"command": "moves", **turn}).encode() + b"\n" for turn in turns]

    def ask(count: int) -> None:
        """Each request waits for the reply before it, as a game's do."""
        for line in islice(cycle(lines), count):
            server.stdin.write(line)
            server.stdin.flush()
            assert b'"result"' in server.stdout.readline()

    with running(python, "engine") as server:
        ask(10)
        return {"moves over JSON lines": REQUESTS / spent(server, lambda: ask(REQUESTS))}


class Client(http.client.HTTPConnection):
    def ask(self, command: str, request: Request) -> bytes:
        self.request("POST", f"/v1/{command}", json.dumps(request).encode())
        response = self.getresponse()
        reply = response.read()
        assert response.status == 200, reply
        return reply


def delays(port: int, command: str, turns: list[Request]) -> list[float]:
    seconds = []
    with closing(Client("127.0.0.1", port)) as client:
        for turn in islice(cycle(turns), REQUESTS // CLIENTS):
            began = perf_counter()
            client.ask(command, turn)
            seconds.append(perf_counter() - began)
    return seconds


def match_actions() -> list[Request]:
    """Every action of a 5-point match of long nardy."""
    match, dice, actions = nardy.Match(5), random.Random(1), []
    while not match.over:
        game = match.new_game()
        game.start(player=0)
        actions += [{"action": "next_game"}] * (len(match.games) > 1)
        while not game.over:
            roll = [dice.randint(1, 6), dice.randint(1, 6)]
            actions.append({"action": "roll", "player": game.player, "dice": roll})
            game.roll(roll)
            move = nardy.best_move(game.position, roll)
            actions.append({"action": "play", "player": game.player, "move": str(move)})
            game.play(move)
    return actions


def referee(port: int, actions: list[Request]) -> None:
    """By `state`, in a release that has it."""
    kept: Request = {"new": {"length": 5}}
    with closing(Client("127.0.0.1", port)) as client:
        for action in actions:
            result = json.loads(client.ask("game", kept | action))["result"]
            name = "state" if "state" in result else "record"
            kept = {name: result[name]}
    assert result["match_over"]


@contextmanager
def serving(python: str) -> Iterator[tuple[psutil.Popen, int]]:
    with running(python, "serve", "--port", "0") as server:
        yield server, int(re.findall(rb":(\d+)/", server.stderr.readline())[0])


def over_http(python: str, turns: list[Request], actions: list[Request]) -> dict[str, float]:
    with serving(python) as (server, port), ThreadPoolExecutor(CLIENTS) as clients:

        def rate(command: str) -> float:
            def ask() -> None:
                list(clients.map(lambda _: delays(port, command, turns), range(CLIENTS)))

            return REQUESTS / spent(server, ask)

        delays(port, "steps", turns)
        rates = {f"{command} over HTTP": rate(command) for command in ("steps", "moves")}
        seconds = spent(server, lambda: referee(port, actions))
        return rates | {"actions of a match over HTTP": len(actions) / seconds}


def print_delays(turns: list[Request]) -> None:
    with serving(sys.executable) as (_, port), closing(Client("127.0.0.1", port)) as rollout:
        request = '{"position": "start", "trials": 1000000, "progress": true}'
        rollout.request("POST", "/v1/rollout", request)
        with rollout.getresponse():
            for command in ("steps", "moves"):
                slow = statistics.quantiles(delays(port, command, turns), n=100)[-1]
                print(f"{command} beside a rollout: {1000 * slow:.1f} ms at the 99th percentile")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--against", metavar="PYTHON")
    pythons = list(filter(None, (sys.executable, parser.parse_args().against)))
    turns = [
        {"position": str(nardy.Position.from_array(board, nardy.LONG)), "dice": dice.tolist()}
        for board, dice in zip(*played.turns(nardy.LONG, 500), strict=True)
    ]
    actions = match_actions()
    os.sched_setaffinity(0, os.sched_getaffinity(0) - CORE or CORE)
    rounds = [
        [over_lines(python, turns) | over_http(python, turns, actions) for python in pythons]
        for _ in range(ROUNDS)
    ]
    for name in rounds[0][0]:
        ours, *theirs = (max(each[name] for each in runs) for runs in zip(*rounds, strict=True))
        beside = "".join(f", {ours / rate:.1f} times {rate:,.0f}" for rate in theirs)
        print(f"{name}: {ours:,.0f} a second{beside}")
    print_delays(turns)


if __name__ == "__main__":
    main()
