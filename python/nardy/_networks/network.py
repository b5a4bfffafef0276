"""A game's trained weights, and their file."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, Literal, Self, cast, get_args

from nardy import _core
from nardy._networks import tensor_file
from nardy._networks.tensor_file import Tensors
from nardy._rules.rules import GameName, Rules
from nardy._support.checks import choice
from nardy._support.errors import InvalidArgumentError, WeightsError
from nardy._support.files import StrPath, atomic_write

ShippedName = Literal["default", "large", "v1"]

_KIND = "weights"
_SHIPPED = Path(__file__).parent.with_name("weights")


class Network:
    """The weights that judge one game's positions. Get one from `load` or `shipped`."""

    __module__ = "nardy"

    _contents: bytes
    _header: dict[str, Any]
    _native: _core.Network
    _name = "the network"  # In messages.

    def __init__(self) -> None:
        raise TypeError("use Network.load(path) or Network.shipped(game)")

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a file that `nardy train` wrote. Raises WeightsError if it cannot be used."""
        contents = tensor_file.read_bytes(path, _KIND)
        try:
            return cls._parse(contents)
        except WeightsError as error:
            raise WeightsError(f"{path}: {error}") from None

    @staticmethod
    def shipped(game: GameName | Rules = "long", name: ShippedName = "default") -> "Network":
        """A network that comes with nardy.

        "default" is the one that calls use unless given another. "large" is the strongest, which
        the deep effort and level 5 use. "v1" is that of the first release.
        """
        choice("name", name, get_args(ShippedName))
        return _shipped((game if isinstance(game, Rules) else Rules(game)).game, name)

    @classmethod
    def _parse(cls, contents: bytes) -> Self:
        network = cls.__new__(cls)
        network.__setstate__({"file": contents})
        return network

    @classmethod
    def _of(
        cls, game: GameName, tensors: Tensors, training: object = None, architecture: object = None
    ) -> Self:
        """Weights of format 2 with this architecture, or of format 1 without one."""
        header = {"game": game, "architecture": architecture, "training": training}
        if architecture is None:
            width = tensors["first.bias"].size
            header["architecture"] = f"inputs 1, evaluator 352-{width}-64-32-5, sifter 260-128-1"
        version = 1 if architecture is None else 2
        return cls._parse(tensor_file.to_bytes(_KIND, version, header, tensors))

    @property
    def game(self) -> GameName:
        return cast(GameName, self._native.game)

    @property
    def architecture(self) -> str:
        """The version of the inputs and the widths of the layers."""
        described = self._header["architecture"]
        if isinstance(described, str):
            return described
        evaluator = described["evaluator"]
        widths = "-".join(map(str, evaluator["widths"]))
        return (
            f"inputs {evaluator['inputs']}, evaluator 2x{_core.SIDE_INPUTS}-{widths}-5, "
            f"stacks {evaluator['stacks']}, "
            f"buckets {_core.bucket_count(evaluator.get('pip_bounds', ()))}"
        )

    @property
    def training(self) -> Mapping[str, Any]:
        """How it was made: the `command`, the `seed` and the number of `games`."""
        training = self._header.get("training")
        return MappingProxyType(training if isinstance(training, dict) else {})

    @property
    def digest(self) -> str:
        """A SHA-256 that names these exact weights."""
        return self._native.digest

    @property
    def _tensors(self) -> Tensors:
        return tensor_file.tensors_of(self._contents)

    def knows(self, rules: Rules) -> bool:
        """Whether it was trained under rules like these. If not, its estimates may be far out."""
        return rules.game == self.game and self._warning(rules) is None

    def _warning(self, rules: Rules) -> str | None:
        """What results under these rules must say."""
        return self._native.warning(rules._native)

    def save(self, path: StrPath) -> None:
        atomic_write(path, self._contents)

    def __getstate__(self) -> dict[str, Any]:
        return {"file": self._contents}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "file" not in state:  # The first release pickled the tensors.
            state = self._of(state["game"], state["tensors"], state["training"]).__getstate__()
        self._contents = state["file"]
        self._native = _core.Network(self._contents)
        self._header = _core.TensorFile(self._contents).header()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and (self.game, self.digest) == (other.game, other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Network for {self.game}: {self.architecture}; {self.digest[:12]}>"


@cache
def _shipped(game: GameName, name: ShippedName) -> Network:
    stem = game if name == "default" else f"{game}-{name}"
    return Network.load(_SHIPPED / f"{stem}.safetensors")


Weights = Network | StrPath


def read_once(weights: Weights | None) -> Weights | None:
    """A `weights=` option with its file read. A shipped name suits either game, and stays, unless
    a file has that name."""
    if weights is None or isinstance(weights, Network):
        return weights
    if not isinstance(weights, str | os.PathLike):
        raise InvalidArgumentError(f"weights must be a Network or a path, not {weights!r}")
    if weights in get_args(ShippedName) and not Path(weights).is_file():
        return weights
    network = Network.load(weights)
    network._name = str(weights)
    return network


def network_for(game: GameName, weights: Weights | None, usual: ShippedName = "default") -> Network:
    """What a `weights=` option means in this game."""
    if not isinstance(network := read_once(weights), Network):
        return _shipped(game, cast(ShippedName, network or usual))
    if network.game != game:
        raise WeightsError(
            f"{network._name}: trained for the game '{network.game}', not for '{game}'"
        )
    return network
