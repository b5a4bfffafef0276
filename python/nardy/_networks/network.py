"""A game's trained weights, and their file."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import Any, Self

from nardy import _core
from nardy._networks import tensor_file
from nardy._networks.tensor_file import Tensors
from nardy._rules.rules import GameName, Rules
from nardy._support.errors import InvalidArgumentError, WeightsError
from nardy._support.files import StrPath

_KIND = "weights"
_FORMAT = 1
_SHIPPED = Path(__file__).parent.with_name("weights")
_CHANCES = 5


def tensor_types(width: int) -> dict[str, tuple[str, tuple[int, ...]]]:
    """The type and shape of each tensor, for a first layer of this width."""
    second, third, sifter = _core.SECOND_WIDTH, _core.THIRD_WIDTH, _core.SIFTER_WIDTH
    return {
        "first.weight": ("int16", (_core.INPUTS, width)),
        "first.bias": ("int16", (width,)),
        "second.weight": ("int16", (width, second)),
        "second.bias": ("int32", (second,)),
        "third.weight": ("int16", (second, third)),
        "third.bias": ("int32", (third,)),
        "output.weight": ("int16", (third, _CHANCES)),
        "output.bias": ("int32", (_CHANCES,)),
        "sifter.first.weight": ("int16", (_core.CHECKER_INPUTS, sifter)),
        "sifter.first.bias": ("int16", (sifter,)),
        "sifter.output.weight": ("int16", (sifter, 1)),
    }


class Network:
    """The weights that judge one game's positions. Get one from `load` or `shipped`."""

    __module__ = "nardy"

    _game: GameName
    _tensors: Tensors
    _training: dict[str, Any]
    _native: _core.Network
    _digest: str

    def __init__(self) -> None:
        raise TypeError("use Network.load(path) or Network.shipped(game)")

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Read a file that `nardy train` wrote. Raises WeightsError if it cannot be used."""
        header, tensors = tensor_file.read(path, _KIND, _FORMAT)
        try:
            network = cls._of(header.get("game", ""), tensors, header.get("training"))
        except InvalidArgumentError as error:
            raise WeightsError(f"{path}: {error}") from None
        if header.get("architecture") != network.architecture:
            raise WeightsError(
                f"{path}: made for the architecture {header.get('architecture')!r:.200}, "
                f"and this release runs {network.architecture!r}"
            )
        return network

    @staticmethod
    def shipped(game: GameName | Rules = "long") -> "Network":
        """The network that nardy uses for a game unless given another."""
        return _shipped((game if isinstance(game, Rules) else Rules(game)).game)

    @classmethod
    def _of(cls, game: GameName, tensors: Tensors, training: object = None) -> Self:
        network = cls.__new__(cls)
        network.__setstate__({"game": game, "tensors": tensors, "training": training})
        return network

    @property
    def game(self) -> GameName:
        return self._game

    @property
    def architecture(self) -> str:
        """The version of the inputs and the widths of the layers."""
        widths = (_core.INPUTS, self._width, _core.SECOND_WIDTH, _core.THIRD_WIDTH, _CHANCES)
        return (
            f"inputs {_core.INPUTS_VERSION}, evaluator {'-'.join(map(str, widths))}, "
            f"sifter {_core.CHECKER_INPUTS}-{_core.SIFTER_WIDTH}-1"
        )

    @property
    def training(self) -> Mapping[str, Any]:
        """How it was made: the `command`, the `seed` and the number of `games`."""
        return MappingProxyType(self._training)

    @property
    def digest(self) -> str:
        """A SHA-256 that names these exact weights."""
        return self._digest

    @property
    def _width(self) -> int:
        return self._tensors["first.bias"].size

    def save(self, path: StrPath) -> None:
        header = {"game": self.game, "architecture": self.architecture, "training": self._training}
        tensor_file.write(path, _KIND, _FORMAT, header, self._tensors)

    def __getstate__(self) -> dict[str, Any]:
        return {"game": self._game, "tensors": dict(self._tensors), "training": self._training}

    def __setstate__(self, state: dict[str, Any]) -> None:
        rules, tensors = Rules(state["game"]), state["tensors"]
        width = tensors["first.bias"].size if "first.bias" in tensors else 0
        for name, (dtype, shape) in tensor_types(width).items():
            if name not in tensors or (tensors[name].dtype, tensors[name].shape) != (dtype, shape):
                raise InvalidArgumentError(f"the architecture needs '{name}' as {dtype}{[*shape]}")
        self._native = _core.Network(rules._native, {k: v.tobytes() for k, v in tensors.items()})
        self._game = rules.game
        self._tensors = tensors
        self._training = dict(state["training"]) if isinstance(state["training"], dict) else {}
        self._digest = tensor_file.checksum(tensors)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and (self.game, self.digest) == (other.game, other.digest)

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Network for {self.game}: {self.architecture}; {self.digest[:12]}>"


@cache
def _shipped(game: GameName) -> Network:
    return Network.load(_SHIPPED / f"{game}.safetensors")


Weights = Network | StrPath


def network_for(game: GameName, weights: Weights | None) -> Network:
    """What a `weights=` option means in this game."""
    if weights is None:
        return _shipped(game)
    if not isinstance(weights, Network | str | os.PathLike):
        raise InvalidArgumentError(f"weights must be a Network or a path, not {weights!r}")
    network = weights if isinstance(weights, Network) else Network.load(weights)
    if network.game != game:
        name = "the network" if weights is network else weights
        raise WeightsError(f"{name}: trained for the game '{network.game}', not for '{game}'")
    return network
