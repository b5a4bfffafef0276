"""How much a roll gained over an average one."""

from nardy._analysis.rolls import roll_table
from nardy._board.position import Position
from nardy._networks.network import Network
from nardy._records import Turn
from nardy._rules.stakes import Stakes

_Equities = dict[tuple[int, int], float]


def luck_of(turn: Turn, opening: str | None, network: Network) -> float:
    """A game's first turn has its `opening` rule, and its luck includes winning the throw."""
    equities = _roll_equities(turn.position, turn.stakes, network)
    if opening is None:
        return equities[turn.dice] - _mean(equities, doubles=True)
    # Half of the throws would have let the opponent start.
    theirs, doubles = (
        _roll_equities(turn.position, turn.stakes.swapped(), network),
        opening == "reroll",
    )
    return (
        equities[turn.dice]
        - (_mean(equities, doubles=doubles) - _mean(theirs, doubles=doubles)) / 2
    )


def _roll_equities(position: Position, stakes: Stakes, network: Network) -> _Equities:
    rows = roll_table(position, stakes=stakes, weights=network, threads=1)
    return {row.dice: row.equity for row in rows}


def _mean(equities: _Equities, *, doubles: bool) -> float:
    weights = {roll: int(doubles) if roll[0] == roll[1] else 2 for roll in equities}
    return sum(weights[roll] * equities[roll] for roll in equities) / sum(weights.values())
