"""GNU Backgammon plays a match against `nardy engine --listen`, and saves the record.

python gnubg_match.py --length 5 match.mat
nardy review match.mat
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def engine(depth: int) -> Iterator[str]:
    """Starts nardy on a free port, and yields its address."""
    command = [sys.executable, "-m", "nardy", "engine", "--listen", "0", "--depth", str(depth)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr is not None
            greeting = process.stderr.readline()
            if "listening on" not in greeting:
                sys.exit(greeting)
            yield greeting.split()[-1]
        finally:
            process.terminate()


def commands(options: argparse.Namespace, address: str) -> Iterator[str]:
    """What you would type at gnubg's prompt."""
    nardy, gnubg = options.seat, 1 - options.seat
    yield from ("set display off", "set confirm new off", "set rng mersenne")
    yield f"set seed {options.seed}"
    yield f"set player {nardy} external {address}"
    yield f"set player {gnubg} gnubg"
    for decision in ("chequerplay", "cubedecision"):
        yield f"set player {gnubg} {decision} evaluation plies {options.depth}"
    if options.length:
        yield from ("set automatic game on", f"new match {options.length}")
    else:
        yield from ("set automatic game off", "new session", *["new game"] * (options.games - 1))
    # A new match resets the names, and player 0 holds "gnubg" until it is given another.
    yield from (f"set player {nardy} name nardy", f"set player {gnubg} name gnubg")
    yield from ("export match mat record.mat", "show score")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("record", type=Path, help="the .mat file to write")
    parser.add_argument("--length", type=int, default=5, help="of the match; 0 plays for money")
    parser.add_argument("--games", type=int, default=10, help="of a money session")
    parser.add_argument("--depth", type=int, default=2, help="the plies of both engines")
    parser.add_argument("--seat", type=int, choices=(0, 1), default=0, help="nardy's")
    parser.add_argument("--seed", type=int, default=1, help="of gnubg's dice")
    options = parser.parse_args()

    # Debian keeps it off the PATH.
    gnubg = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
    if gnubg is None:
        sys.exit("GNU Backgammon is not installed")
    with engine(options.depth) as address, tempfile.TemporaryDirectory() as folder:
        printed = subprocess.run(
            [gnubg, "--tty", "--quiet", "--no-rc"],
            input="".join(f"{command}\n" for command in commands(options, address)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=folder,
            env={**os.environ, "HOME": folder, "LC_ALL": "C.UTF-8"},
            encoding="utf-8",
            check=True,
        ).stdout
        if "Error:" in printed:
            sys.exit(printed)
        shutil.copyfile(Path(folder, "record.mat"), options.record)
    print([line for line in printed.splitlines() if line.startswith("The score")][-1])


if __name__ == "__main__":
    main()
