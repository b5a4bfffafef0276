"""Fails if fixed work takes more instructions than bench/instructions.json records.

    python bench/instructions.py [--update]

Valgrind counts them, so a busy machine cannot move the result. The record is for GCC 12 on x86-64
with the AVX2 kernels and the shipped weights.
"""

import argparse
import json
import os
import pickle
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import nardy
from nardy import _workloads

RECORD = Path(__file__).with_suffix(".json")
GAMES = (nardy.LONG, nardy.BACKGAMMON)
CASES = {f"{work.name}, {rules}": (work, rules) for rules in GAMES for work in _workloads.WORKLOADS}
TOLERANCE = 0.05  # Room for other releases of Python, NumPy and the C library.


def work(turns_file: Path) -> None:
    _workloads.random_turns = pickle.loads(turns_file.read_bytes()).get  # Slow to make in Valgrind.
    for workload, rules in CASES.values():
        job = workload.prepare(rules)
        job()  # Loads weights and builds tables.
        os.getppid()  # Valgrind writes its count at each of these calls.
        units = job()
        os.getppid()
        print(units)


def count() -> dict[str, int]:
    """The instructions for one unit of each workload."""
    with tempfile.TemporaryDirectory() as folder:
        turns, counts = Path(folder, "turns"), Path(folder, "counts")
        turns.write_bytes(pickle.dumps({rules: _workloads.random_turns(rules) for rules in GAMES}))
        valgrind = ["valgrind", "-q", "--tool=callgrind", "--dump-before=getppid"]
        steady = {"NARDY_SIMD": "avx2", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
        units = subprocess.check_output(
            [
                *valgrind,
                f"--callgrind-out-file={counts}",
                sys.executable,
                __file__,
                "--work",
                turns,
            ],
            env=os.environ | steady,
        ).split()
        dumps = sorted(counts.parent.glob("counts.*"), key=lambda path: int(path.suffix[1:]))
        totals = [re.findall(r"(?m)^totals: (\d+)", dump.read_text())[0] for dump in dumps[1::2]]
    return {name: int(t) // int(u) for name, t, u in zip(CASES, totals, units, strict=True)}


def report(counted: dict[str, int], recorded: dict[str, int]) -> bool:
    """Prints a line for each workload, and returns whether all is well."""
    changes = {name: counted[name] / recorded[name] - 1 for name in counted}
    for name, change in changes.items():
        verdict = "SLOWER" if change > TOLERANCE else "ok"
        print(f"{name:36} {counted[name]:12,} {change:+7.1%}  {verdict}")
    return max(changes.values()) <= TOLERANCE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--update", action="store_true", help="record the present counts")
    parser.add_argument("--work", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.work:
        work(arguments.work)
        return 0
    counted = count()
    if arguments.update:
        RECORD.write_text(json.dumps(counted, indent=2) + "\n")
    return 0 if report(counted, json.loads(RECORD.read_text())) else 1


if __name__ == "__main__":
    sys.exit(main())
