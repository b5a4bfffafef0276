"""`nardy serve`."""

import socket
import sys
import webbrowser
from importlib.util import find_spec
from typing import Annotated

import typer

from nardy._cli.options.common import ThreadsOption, WeightsOption
from nardy._networks.network import read_once
from nardy._protocols.command import service
from nardy._protocols.http.limits import Limits
from nardy._support.checks import integer
from nardy._support.errors import NardyError
from nardy._support.files import blaming

_USUAL = Limits()


def command(
    *,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any that is free.")] = 8424,
    open_page: Annotated[
        bool, typer.Option("--open", help="Open the page in the browser.")
    ] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A DNS name by which clients reach it.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A site whose pages may call it, or '*'."),
    ] = None,
    max_bytes: Annotated[int, typer.Option(metavar="N", help="Of a request.")] = _USUAL.bytes,
    max_depth: Annotated[int, typer.Option(metavar="0-3", help="Of a search.")] = _USUAL.depth,
    max_trials: Annotated[int, typer.Option(metavar="N", help="Of a rollout.")] = _USUAL.trials,
    max_seconds: Annotated[
        float, typer.Option(metavar="S", help="Of a request's work.")
    ] = _USUAL.seconds,
    max_jobs: Annotated[
        int, typer.Option(metavar="N", help="Rollouts and reviews at once.")
    ] = _USUAL.jobs,
    max_read_seconds: Annotated[
        float, typer.Option(metavar="S", help="For a request to arrive.")
    ] = _USUAL.read_seconds,
    weights: WeightsOption = None,
    threads: ThreadsOption = None,
) -> None:
    """Serve a board in the browser, and every command over HTTP."""
    if not all(map(find_spec, ("httptools", "starlette", "uvicorn"))):
        raise NardyError("serving needs Starlette and Uvicorn: pip install 'nardy[web]'")
    from nardy._protocols.http.server import application, serve

    limits = Limits(
        bytes=max_bytes,
        depth=max_depth,
        trials=max_trials,
        seconds=max_seconds,
        jobs=max_jobs,
        read_seconds=max_read_seconds,
    )
    served = service(
        weights=read_once(weights),
        threads=threads,
        boards=True,
        most_depth=max_depth,
        most_trials=max_trials,
    )
    origins = [origin.rstrip("/") for origin in allow_origin or ()]
    app = application(served, limits, [host, *(allow_host or ())], origins)
    family, name = (socket.AF_INET6, f"[{host}]") if ":" in host else (socket.AF_INET, host)
    with blaming(f"{name}:{port}"):
        listener = socket.create_server((host, integer("port", port, 0, 65535)), family=family)
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://{name}:{listener.getsockname()[1]}/"
        print(f"nardy: serving {address} (Ctrl-C stops it)", file=sys.stderr, flush=True)
        if open_page:
            webbrowser.open(address)
        serve(app, listener, limits)
