"""GNU Backgammon's protocol over TCP, with a thread for each client, so that none waits."""

import re
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import chain
from threading import Thread

from nardy import _core
from nardy._protocols.lines import batches_of_lines
from nardy._support.errors import InvalidArgumentError, ParseError

_ADDRESS = re.compile(r"(?a)(?:(?:\[(?P<v6>[\w:.%]+)\]|(?P<host>[-\w.]*)):)?(?P<port>\d{1,5})")
_LOOPBACK = "127.0.0.1"
_MAX_PORT = 65_535
_PULSE_SECONDS = 0.2  # Windows notices Ctrl-C only between calls.


def listen(address: str) -> socket.socket:
    """Binds `HOST:PORT`, `[IPv6]:PORT`, or `PORT` on the loopback interface."""
    found = _ADDRESS.fullmatch(address)
    if found is None or int(found["port"]) > _MAX_PORT:
        raise ParseError(f"cannot read the address {address!r}: write it as 4321 or localhost:4321")
    family = socket.AF_INET6 if found["v6"] else socket.AF_INET
    host = found["v6"] or found["host"] or _LOOPBACK
    try:
        return socket.create_server((host, int(found["port"])), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (while attempting")[0]
        raise InvalidArgumentError(f"cannot listen on {address}: {cause}") from None


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"[{host}]:{port}" if listener.family == socket.AF_INET6 else f"{host}:{port}"


def serve(listener: socket.socket, new_dialogue: Callable[[], _core.GnubgDialogue]) -> None:
    """Runs until Ctrl-C, and then hangs up on every client."""
    clients: dict[Thread, socket.socket] = {}
    listener.settimeout(_PULSE_SECONDS)
    try:
        while True:
            clients = {thread: each for thread, each in clients.items() if thread.is_alive()}
            try:
                connection, _ = listener.accept()
                thread = Thread(target=_converse, args=(connection, new_dialogue()))
                clients[thread] = connection
                thread.start()
            except TimeoutError:
                pass
            except (OSError, RuntimeError):
                # Out of files or threads. Those who are connected go on, and some will leave.
                time.sleep(_PULSE_SECONDS)
    finally:
        for connection in clients.values():
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)


def _converse(connection: socket.socket, dialogue: _core.GnubgDialogue) -> None:
    with connection, suppress(OSError):  # A client may vanish at any moment.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        for line in chain.from_iterable(batches_of_lines(connection.recv)):
            if (reply := dialogue.reply(line)) is None:
                return
            connection.sendall(reply.encode())
