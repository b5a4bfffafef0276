"""Environments for reinforcement learning, for PettingZoo and Gymnasium.

An action moves one checker by one die: it is `6 * (point - 1) + die`, where the bar is point 25.
Action 0 passes a turn that cannot be played. An observation is a dict of two arrays:

- "observation", `uint8[59]`: the observer's board array, flattened; how often each face from 1 to 6
  is left in its roll; and how many more of its checkers may leave the head.
- "action_mask", `int8[151]`: 1 for each action with which a legal play goes on.

The only reward is the game's points, at its end. An action outside the mask forfeits the most that
a game can cost, and sets `info["illegal_action"]`.
"""

try:
    import gymnasium

    from nardy.rl._aec import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"nardy.rl needs {error.name}: pip install 'nardy[rl]'", name=error.name
    ) from error

from nardy._rules.rules import BACKGAMMON, LONG
from nardy.rl._single import Env
from nardy.rl._vector import VectorEnv

__all__ = ["AECEnv", "Env", "VectorEnv"]

for _name, _rules in (("nardy/Long-v0", LONG), ("nardy/Backgammon-v0", BACKGAMMON)):
    gymnasium.register(
        _name,
        entry_point="nardy.rl:Env",
        vector_entry_point="nardy.rl:VectorEnv",
        kwargs={"rules": str(_rules)},
    )
