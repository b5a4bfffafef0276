from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

MAX_PERFT_DEPTH: int

class Rules:
    def __init__(self, fields: _Fields, /) -> None: ...
    def to_json(self) -> _Fields: ...
    def facing(self, point: int, /) -> int: ...
    @property
    def facts(self) -> dict[str, Any]: ...

def usable_cores() -> int: ...
def set_weights_folder(path: bytes, /) -> None: ...

# A board is its 52 bytes, and a play is its 32 bits.
def checked_dice(dice: object, /) -> tuple[int, int]: ...
def start_board(rules: Rules, /) -> bytes: ...
def check_board(board: bytes, rules: Rules, /) -> None: ...
def board_after(board: bytes, rules: Rules, play: int, /) -> bytes: ...
def phase(board: bytes, rules: Rules, /) -> int: ...
def outcome(board: bytes, rules: Rules, /) -> int: ...
def judge(
    board: bytes, rules: Rules, dice: object, hops: Sequence[tuple[int, int, bool]], /
) -> tuple[str, str, int, int | None]: ...
def play_steps(
    board: bytes, rules: Rules, dice: object, steps: Sequence[tuple[int, int]], /
) -> tuple[str, str, bytes, list[tuple[int, int]], list[int], int]: ...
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
    def random(behaviour: int, /) -> Model: ...
    @staticmethod
    def greedy(behaviour: int, /) -> Model: ...
    @staticmethod
    def network(network: Network, behaviour: int, /) -> Model: ...
    @staticmethod
    def noisy(judge: Model, noise: float, /) -> Model: ...
    @staticmethod
    def external(function: Callable[[_Bytes], _Floats], /) -> Model: ...

class Player:
    def __init__(self, model: Model, depth: int, /) -> None: ...

def simd() -> str: ...
def rolls_to_finish(board: bytes, /) -> list[float]: ...

# Stakes.
MOST_AWAY: int
LARGEST_CUBE: int

class Stakes:
    def __init__(self, fields: _Fields, /) -> None: ...
    def to_json(self) -> _Fields: ...
    def swapped(self) -> Stakes: ...
    @property
    def may_double(self) -> bool: ...
    @property
    def cube_is_live(self) -> bool: ...

class CubeInfo:
    def __init__(self, stakes: Stakes | None, /) -> None: ...

def match_equity(rules: Rules, mine: int, theirs: int, post_crawford: bool, /) -> float: ...
def computed_match_equity(rules: Rules, mine: int, theirs: int, /) -> float: ...
def cube_equities(
    rules: Rules, stakes: CubeInfo, chances: Sequence[float], efficiency: float, /
) -> tuple[float, float]: ...

# Options, as in src/engine/options.hpp.
BEHAVIOUR: int
MAX_DEPTH: int
DEFAULT_TRIALS: int
MOST_TRIALS: int
LATEST_TRUNCATION: int
MOST_CONTENDERS: int
MOST_THREADS: int

_Fields: TypeAlias = dict[str, Any]
_Integers: TypeAlias = NDArray[np.int64]

def settle(
    task: int,
    effort: int | None,
    policy: int,
    depth: int | None,
    filter: int | None,
    trials: int | None,
    target_error: float | None,
    variance_reduction: bool | None,
    truncate: int | None,
    contenders: int | None,
    drop_beaten: bool | None,
    /,
) -> _Fields: ...

class Settings:
    def __init__(
        self,
        policy: int,
        depth: int,
        filter: int,
        variance_reduction: bool,
        truncate: int,
        contenders: int,
        seed: int,
        trials: int,
        target_error: float,
        drop_beaten: bool,
        /,
    ) -> None: ...
    def needs_judge(self, is_duel: bool, /) -> bool: ...

# Search.
class Engine:
    def __init__(self, rules: Rules, model: Model = ..., /) -> None: ...
    @property
    def address(self) -> int: ...
    def evaluate(self, board: bytes, stakes: CubeInfo, depth: int, /) -> _Fields: ...
    def analyse_cube(self, board: bytes, stakes: CubeInfo, depth: int, /) -> _Fields: ...
    def best_move(self, board: bytes, stakes: CubeInfo, dice: object, depth: int, /) -> int: ...
    def rank(
        self,
        board: bytes,
        stakes: CubeInfo,
        dice: object,
        settings: Settings,
        included: Sequence[bytes],
        threads: int,
        /,
    ) -> list[_Fields]: ...
    def roll_table(
        self, board: bytes, stakes: CubeInfo, depth: int, threads: int, /
    ) -> list[_Fields]: ...
    def evaluate_batch(
        self, boards: _Bytes, stakes: CubeInfo, depth: int, threads: int, progress: _Progress, /
    ) -> tuple[_Floats, _Floats]: ...
    def choose_batch(
        self,
        boards: _Bytes,
        dice: _Bytes,
        stakes: CubeInfo,
        depth: int,
        threads: int,
        progress: _Progress,
        /,
    ) -> _Bytes: ...
    def rank_batch(
        self,
        boards: _Bytes,
        dice: _Bytes,
        stakes: CubeInfo,
        settings: Settings,
        threads: int,
        progress: _Progress,
        /,
    ) -> tuple[_Integers, _Bytes, _Bytes, _Floats, NDArray[np.float64], _Bytes]: ...

# The quick calls, which check nothing but the dice. `engine` is an Engine's address.
_T = TypeVar("_T")

def legal_plays(engine: int, board: bytes, dice: object, /) -> bytes: ...
def make_moves(
    plays: bytes, position: object, kind: type[_T], position_slot: object, bits_slot: object, /
) -> list[_T]: ...
def evaluate(engine: int, board: bytes, kind: type[_T], fields: tuple[str, ...], /) -> _T: ...
def best_play(engine: int, board: bytes, dice: object, /) -> int: ...

# Rollouts.
class Job:
    def __init__(
        self,
        rules: Rules,
        settings: Settings,
        player: Player,
        opponent: Player | None,
        judge: Model | None,
        /,
    ) -> None: ...

class Contenders:
    def __init__(
        self,
        scout: Engine,
        board: bytes,
        stakes: CubeInfo,
        dice: object,
        settings: Settings,
        included: Sequence[bytes],
        threads: int,
        /,
    ) -> None: ...
    def candidates(self) -> bytes: ...

def cube_candidates(board: bytes, stakes: CubeInfo, /) -> bytes: ...

class RolloutBatch:
    def __init__(
        self,
        jobs: Sequence[Job],
        tables: Sequence[tuple[int, CubeInfo]],
        condition_index: _Integers,
        offsets: _Integers,
        candidates: _Bytes,
        dice: _Integers,
        /,
    ) -> None: ...
    def roll_out(self, settings: Settings, threads: int, heartbeat: _Progress, /) -> None: ...
    def next_rounds(
        self, settings: Settings, /
    ) -> tuple[_Integers, _Integers, NDArray[np.bool_]]: ...
    def play(self, first: _Integers, count: _Integers, playing: NDArray[np.bool_], /) -> None: ...
    def start_offsets(self) -> _Integers: ...
    def sums(self) -> _Integers: ...
    def merge(self, first: int, sums: _Integers, /) -> bool: ...
    def trials(self) -> _Integers: ...
    def results(self) -> NDArray[np.float64]: ...
    def rollout(self, comparison: int, /) -> _Fields: ...
    def cube(self, comparison: int, /) -> _Fields: ...
    def moves(self, comparison: int, contenders: Contenders, /) -> list[_Fields]: ...
    def duel(self) -> tuple[int, float, float, float]: ...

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
CUBE_STATES: int
HIGHEST_EFFICIENCY: float

# The rules of a row are `table[places[row]]`.
def set_up(table: Sequence[Rules], places: _Bytes, kinds: _Bytes, seed: int, /) -> _Bytes: ...
def self_play(
    network: Network,
    table: Sequence[Rules],
    places: _Bytes,
    starts: _Bytes,
    turns: Sequence[int],
    seed: int,
    labelled: bool,
    trace: float,
    decisions: float,
    threads: int,
    /,
) -> tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]]: ...
def cube_samples(
    network: Network,
    cube_file: bytes,
    table: Sequence[Rules],
    places: _Bytes,
    starts: _Bytes,
    turns: Sequence[int],
    seed: int,
    trace: float,
    threads: int,
    /,
) -> dict[str, NDArray[Any]]: ...
def network_inputs(
    input_set: int, table: Sequence[Rules], places: _Bytes, boards: _Bytes, /
) -> tuple[_Bytes, _Bytes, _Floats]: ...
def buckets_of(
    pip_bounds: Sequence[int], table: Sequence[Rules], places: _Bytes, boards: _Bytes, /
) -> NDArray[np.int32]: ...
def bucket_count(pip_bounds: Sequence[int], /) -> int: ...
def wall_lengths(rules: Rules, boards: _Bytes, /) -> _Bytes: ...
def pruning_inputs(results: _Bytes, /) -> _Bytes: ...
def feature_limits(rules: Rules, /) -> list[int]: ...

# The C API.
_C_API: object
