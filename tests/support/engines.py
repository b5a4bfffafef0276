"""`nardy engine` as a process, and board lines for it."""

import socket
import subprocess
from contextlib import contextmanager

from dask_cluster import process
from nardy import Situation
from positions import cells_of

PATIENCE = 60  # Seconds after which a test gives up, so that a hang cannot stall the suite.


def engine(*options, **streams):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return process("nardy", "engine", *options, **{**pipes, **streams})


@contextmanager
def listening(*options):
    """The process and its address."""
    with engine("--listen", 0, *options) as child:
        host, port = child.stderr.readline().split()[-1].decode().split(":")
        yield child, (host, int(port))


def connect(address):
    return socket.create_connection(address, timeout=PATIENCE)


def board_line(text, dice=(0, 0), *, length=0, score=(0, 0), doubled=False, post_crawford=False):
    """A FIBS line for the side on roll in `text`, as a client of gnubg would write it."""
    position = Situation.parse(f"backgammon {text}").position
    cube = (1, 1, 1, int(doubled))
    tail = (1, -1, 0, 25, *position.off, 0, 0, 0, 0, int(post_crawford), 0)
    numbers = (
        length,
        *score,
        *cells_of(position),
        1,
        *dice,
        0,
        0,
        *cube,
        *tail,
    )
    return ":".join(map(str, ("board", "You", "Opponent", *numbers)))
