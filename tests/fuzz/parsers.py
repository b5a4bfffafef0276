"""Fuzzes one reader with Atheris (pip install atheris).

python tests/fuzz/parsers.py mat -max_total_time=120    # further options are libFuzzer's
python tests/fuzz/parsers.py mat crash-0a1b...          # repeats a fault
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import atheris
from mutation import mutated

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

with atheris.instrument_imports(include=["nardy"]):
    from targets import TARGETS

    # Modules that load on first use would otherwise go uninstrumented.
    for each in TARGETS.values():
        each.check(each.seeds()[0])


def mutate(data: bytes, max_size: int, seed: int) -> bytes:
    """By turns a word at a time, and as libFuzzer would."""
    if seed % 2:
        return mutated(data, Random(seed))[:max_size]
    return bytes(atheris.Mutate(data, max_size))


def main(name: str = "", *options: str) -> None:
    if name not in TARGETS:
        sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
    with TemporaryDirectory() as corpus:
        for number, seed in enumerate(TARGETS[name].seeds()):
            Path(corpus, str(number)).write_bytes(seed)
        names_inputs = any(not option.startswith("-") for option in options)
        defaults = ["-max_len=16384", "-len_control=0", "-timeout=20"]
        arguments = [sys.argv[0], *defaults, *options, *([] if names_inputs else [corpus])]
        atheris.Setup(arguments, TARGETS[name].check, custom_mutator=mutate)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
