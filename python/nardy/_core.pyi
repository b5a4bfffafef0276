from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

MAX_PERFT_DEPTH: int

class Rules:
    def __init__(
        self, variant: int, checkers: int, block: int, block_in_passing: bool, second: int, /
    ) -> None: ...

def usable_cores() -> int: ...

# A board is its 52 bytes, and a play is its 32 bits.
def checked_dice(dice: object, /) -> tuple[int, int]: ...
def start_board(rules: Rules, /) -> bytes: ...
def check_board(board: bytes, rules: Rules, /) -> None: ...
def legal_plays(board: bytes, rules: Rules, dice: object, /) -> bytes: ...
def board_after(board: bytes, rules: Rules, play: int, /) -> bytes: ...
def outcome(board: bytes, rules: Rules, /) -> int: ...
def judge(
    board: bytes, rules: Rules, dice: object, hops: Sequence[tuple[int, int, bool]], /
) -> tuple[str, str, int, int | None]: ...
def perft(board: bytes, rules: Rules, depth: int, threads: int, /) -> int: ...
def batch_legal_moves(
    boards: NDArray[np.uint8], dice: NDArray[np.uint8], rules: Rules, threads: int, /
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]: ...
def batch_outcomes(
    boards: NDArray[np.uint8], rules: Rules, threads: int, /
) -> NDArray[np.int8]: ...
def batch_tesauro(
    boards: NDArray[np.uint8], rules: Rules, threads: int, /
) -> NDArray[np.float32]: ...
def batch_planes(
    boards: NDArray[np.uint8], rules: Rules, threads: int, /
) -> NDArray[np.float32]: ...

# Evaluators.
_Bytes: TypeAlias = NDArray[np.uint8]
_Floats: TypeAlias = NDArray[np.float32]
_Progress: TypeAlias = Callable[[int], object] | None

class Network:
    def __init__(self, contents: bytes, /) -> None: ...
    @property
    def game(self) -> str: ...
    @property
    def digest(self) -> str: ...
    def knows(self, rules: Rules, /) -> bool: ...

class Model:
    @staticmethod
    def random() -> Model: ...
    @staticmethod
    def greedy() -> Model: ...
    @staticmethod
    def network(network: Network, /) -> Model: ...
    @staticmethod
    def external(function: Callable[[_Bytes], _Floats], /) -> Model: ...

class Player:
    def __init__(self, model: Model, depth: int, /) -> None: ...

def simd() -> str: ...
def rolls_to_finish(board: bytes, /) -> list[float]: ...

# Search and the cube.
class Stakes:
    @overload
    def __init__(self) -> None: ...
    @overload
    def __init__(
        self,
        cube: int,
        owner: int,
        my_away: int,
        their_away: int,
        crawford: bool,
        jacoby: bool,
        beavers: bool,
        /,
    ) -> None: ...

def assess(
    rules: Rules, player: Player, board: bytes, stakes: Stakes, threads: int, /
) -> tuple[list[float], float, tuple[float, float]]: ...
def rank(
    rules: Rules,
    player: Player,
    board: bytes,
    stakes: Stakes,
    dice: tuple[int, int],
    pinned: Sequence[bytes],
    threads: int,
    /,
) -> list[tuple[int, list[float], float, int]]: ...
def roll_equities(rules: Rules, player: Player, board: bytes, stakes: Stakes, /) -> list[float]: ...
def evaluate_batch(
    rules: Rules, player: Player, boards: _Bytes, threads: int, progress: _Progress, /
) -> _Floats: ...
def choose_batch(
    rules: Rules, player: Player, boards: _Bytes, dice: _Bytes, threads: int, progress: _Progress, /
) -> _Bytes: ...
def match_win(rules: Rules, stakes: Stakes, equity: float, /) -> float: ...
def advise(
    stakes: Stakes, available: bool, wait: float, take: float, /
) -> tuple[float, dict[str, Any]]: ...
def match_equity(rules: Rules, mine: int, theirs: int, post_crawford: bool, /) -> float: ...
def computed_match_equity(rules: Rules, mine: int, theirs: int, /) -> float: ...
def holding_equity(
    rules: Rules, stakes: Stakes, chances: Sequence[float], efficiency: float, /
) -> float: ...

# Rollouts.
BEHAVIOUR: int
MOST_TRIALS: int

class Job:
    def __init__(
        self,
        rules: Rules,
        player: Player,
        *,
        opponent: Player | None = None,
        judge: Model | None = None,
        sift: bool = True,
        remove_luck: bool = False,
        opening: bool = False,
        truncate: int = 0,
        seed: int = 0,
    ) -> None: ...

_Integers = NDArray[np.int64]

class StopRule:
    def __init__(self, trials: int, target_error: float, drop_beaten: bool, /) -> None: ...

class RolloutBatch:
    def __init__(
        self,
        jobs: Sequence[Job],
        tables: Sequence[tuple[int, Stakes]],
        condition_index: _Integers,
        offsets: _Integers,
        starts: _Bytes,
        /,
    ) -> None: ...
    def roll_out(self, rule: StopRule, threads: int, heartbeat: _Progress, /) -> None: ...
    def next_rounds(self, rule: StopRule, /) -> tuple[_Integers, _Integers, NDArray[np.bool_]]: ...
    def play(self, first: _Integers, count: _Integers, playing: NDArray[np.bool_], /) -> None: ...
    def sums(self) -> _Integers: ...
    def merge(self, first: int, sums: _Integers, /) -> bool: ...
    def trials(self) -> _Integers: ...
    def results(self) -> NDArray[np.float64]: ...
    def result(self, comparison: int, start: int, /) -> tuple[int, list[float], float, float]: ...
    def lead(self, comparison: int, first: int, second: int, /) -> tuple[float, float]: ...

# Reinforcement learning.
ACTIONS: int

class Episodes:
    def __init__(self, rules: Rules, count: int, opponent: Player | None, /) -> None: ...
    def seed(self, index: int, seed: int, /) -> None: ...
    def reset(
        self,
        board: bytes,
        opening: int,
        first_roll: tuple[int, int] | None,
        chosen: NDArray[np.bool_],
        threads: int,
        /,
    ) -> None: ...
    def step(self, actions: _Bytes, threads: int, /) -> None: ...
    def observe(self, player: int, /) -> tuple[_Bytes, NDArray[np.int8]]: ...
    def movers(self) -> NDArray[np.intc]: ...
    def points(self) -> NDArray[np.float64]: ...
    def forfeited(self) -> NDArray[np.bool_]: ...

# Training.
BOARD_INPUTS: int
SIDE_INPUTS: int
CHECKER_INPUTS: int
PRUNING_WIDTH: int
FORMAT_1_SHIFT: int
FORMAT_2_SHIFT: int
LOGIT_BITS: int
LUCK_SCALE: int

# The rules of a row are `table[places[row]]`.
def set_up(table: Sequence[Rules], places: _Bytes, kinds: _Bytes, seed: int, /) -> _Bytes: ...
def self_play(
    network: Network,
    table: Sequence[Rules],
    places: _Bytes,
    starts: _Bytes,
    seed: int,
    labels: int,
    trace: float,
    decisions: float,
    threads: int,
    /,
) -> tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]]: ...
def network_inputs(
    input_set: int, table: Sequence[Rules], places: _Bytes, boards: _Bytes, /
) -> tuple[_Bytes, _Bytes, _Floats]: ...
def pruning_inputs(results: _Bytes, /) -> _Bytes: ...
def feature_limits(rules: Rules, /) -> list[int]: ...

# The C API.
_C_API: object

class Engine:
    def __init__(self, rules: Rules, network: Network, /) -> None: ...
    @property
    def address(self) -> int: ...
