"""A whole engine for `nardy duel`. It holds as many points as it can, and leaves the cube alone.

nardy duel 'engine:python small_engine.py' level:3
"""

import json
import sys

import nardy

for line in sys.stdin:
    request = json.loads(line)
    position = nardy.Position.parse(request["position"])
    if "dice" in request:
        moves = position.legal_moves(request["dice"])
        best = max(moves, key=lambda move: len(position.play(move).theirs))
        result = {"action": "play", "move": {"move": str(best)}}
    else:
        result = {"action": "take" if request["doubled"] else "roll"}
    print(json.dumps({"id": request["id"], "result": result}), flush=True)
