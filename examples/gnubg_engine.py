"""GNU Backgammon as an engine for `nardy duel`. It runs inside gnubg, which looks PLIES ahead.

nardy duel network:2 'engine:env PLIES=2 gnubg -t -q -r -p gnubg_engine.py' --game backgammon

gnubg pauses for 10 ms at each decision, so a quick duel gains from more threads than cores.
"""

import json
import os
import sys
from typing import Any

import gnubg

PLIES = int(os.environ.get("PLIES", "0"))


def board_of(position: str) -> tuple[tuple[int, ...], ...]:
    """From `backgammon 24:2 13 vs bar 6:5`. gnubg has the side on roll second."""
    sides = []
    for stacks in position.removeprefix("backgammon").split("vs"):
        counts = [0] * 25
        for point, _, count in (stack.partition(":") for stack in stacks.split()):
            if point != "off":
                counts[24 if point == "bar" else int(point) - 1] = int(count or 1)
        sides.append(tuple(counts))
    return sides[1], sides[0]


def cube_of(stakes: dict[str, Any]) -> dict[str, Any]:
    """Player 1 is on roll."""
    owner = {None: -1, "mine": 1, "theirs": 0}[stakes.get("owner")]
    mine, theirs = stakes.get("score", (0, 0))
    length, crawford = stakes.get("match_length", 0), int(stakes.get("crawford", False))
    cube = dict(gnubg.cubeinfo(stakes.get("cube", 1), owner, 1, length, (theirs, mine), crawford))
    cube |= {rule: int(stakes.get(rule, False)) for rule in ("jacoby", "beavers")}
    if not length:
        cube["gammonprice"] = ((0.0, 0.0) if cube["jacoby"] and owner < 0 else (1.0, 1.0),) * 2
    return cube


def decide(request: dict[str, Any]) -> dict[str, Any]:
    board, cube = board_of(request["position"]), cube_of(request.get("stakes", {}))
    has_cube = "stakes" in request and request["stakes"].get("cube_limit") != 1
    search = {
        "cubeful": int(has_cube),
        "plies": PLIES,
        "deterministic": 1,
        "prune": 1,
        "noise": 0.0,
    }
    if "dice" in request:
        points = gnubg.findbestmove(board, cube, search, tuple(request["dice"]))
        steps = (f"{a}/{max(b, 0)}" for a, b in zip(points[::2], points[1::2], strict=True) if a)
        return {"action": "play", "move": {"move": " ".join(steps)}}
    _, no_double, take, drop, *_ = gnubg.cfevaluate(board, cube, search)
    if not request["doubled"]:
        return {"action": "double" if min(take, drop) > no_double else "roll"}
    return {
        "action": "drop" if take > drop else "beaver" if cube["beavers"] and take < 0 else "take"
    }


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], "result": decide(request)}), flush=True)
