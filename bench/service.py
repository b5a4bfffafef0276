"""Requests a second of `nardy serve` on one core, and their delay while a rollout runs there.

python bench/service.py
"""

import http.client
import json
import os
import re
import statistics
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from time import perf_counter

import nardy
import played

REQUESTS = 2000
CLIENTS = 4  # With one, the server would idle while the client reads.


def delays(port: int, command: str, bodies: list[bytes]) -> list[float]:
    """One request after another, on one connection."""
    connection, seconds = http.client.HTTPConnection("127.0.0.1", port), []
    for body in islice(cycle(bodies), REQUESTS):
        began = perf_counter()
        connection.request("POST", f"/v1/{command}", body)
        response = connection.getresponse()
        response.read()
        seconds.append(perf_counter() - began)
        assert response.status == 200
    return seconds


def main() -> None:
    bodies = [
        json.dumps(
            {"position": str(nardy.Position.from_array(board, nardy.LONG)), "dice": dice.tolist()}
        ).encode()
        for board, dice in zip(*played.turns(nardy.LONG, 500), strict=True)
    ]
    line = [sys.executable, "-m", "nardy", "serve", "--port", "0", "--threads", "1"]
    core = {max(os.sched_getaffinity(0))}
    with subprocess.Popen(
        line, stderr=subprocess.PIPE, text=True, preexec_fn=lambda: os.sched_setaffinity(0, core)
    ) as server:
        os.sched_setaffinity(0, os.sched_getaffinity(0) - core or core)
        try:
            port = int(re.findall(r":(\d+)/", next(server.stderr or iter(())))[0])
            for command in ("steps", "moves"):
                with ProcessPoolExecutor(CLIENTS) as clients:
                    runs = [clients.submit(delays, port, command, bodies) for _ in range(CLIENTS)]
                seconds = max(sum(run.result()) for run in runs)
                print(f"{command}: {CLIENTS * REQUESTS / seconds:,.0f} a second")
            rollout = http.client.HTTPConnection("127.0.0.1", port)
            rollout.request(
                "POST", "/v1/rollout", '{"position": "start", "trials": 1000000, "progress": true}'
            )
            running = rollout.getresponse()
            for command in ("steps", "moves"):
                slow = statistics.quantiles(delays(port, command, bodies), n=100)[-1]
                print(f"{command} beside a rollout: {1000 * slow:.1f} ms at the 99th percentile")
            running.close()
        finally:
            server.kill()


if __name__ == "__main__":
    main()
