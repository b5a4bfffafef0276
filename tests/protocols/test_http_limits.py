"""What `nardy serve` refuses, and how it is reached through a proxy or from another site."""

import http.client
import json
import re
import select
import socket
import subprocess
from contextlib import ExitStack

import pytest

import needs
from web import chromium, serving

SIX_FIVE = {"position": "start", "dice": [6, 5]}
PATIENCE = 60


@pytest.fixture(scope="module")
def server():
    with serving("--allow-origin", "*") as running:
        yield running


def begun(server, data):
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    connection.sendall(data)
    return connection


def upload(command, length):
    return b"POST /v1/%b HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % (
        command,
        length,
    )


@pytest.mark.parametrize(
    ("command", "lists", "status", "code"),
    [
        ("moves", 90_000, 413, "too_large"),
        ("moves", 20_000, 400, "too_many_values"),
        ("review", 6_600_000, 400, "too_many_values"),
    ],
)
def test_a_body_of_empty_lists_is_refused(server, command, lists, status, code):
    got, reply = server.post(command, b'{"record": [' + b"[]," * lists + b"[]]}")
    assert (got, reply["error"]["code"]) == (status, code)


def test_stalled_uploads_hold_no_more_than_their_room_and_block_nobody():
    with serving("--max-bytes", 300_000) as server, ExitStack() as stack:
        part = upload(b"review", 300_000) + b" " * 280_000
        stalled = [stack.enter_context(begun(server, part)) for _ in range(6)]
        waiting = set(stalled)
        while len(waiting) > 3:
            refused = select.select(waiting, [], [], PATIENCE)[0][0]
            assert refused.recv(100).startswith(b"HTTP/1.1 429")
            waiting.remove(refused)
        assert server.ask("moves", **SIX_FIVE)["moves"]
        for connection in stalled:
            connection.close()
        assert any(server.post("review", b" " * 100_000 + b"{}")[0] == 400 for _ in range(1000))


def test_a_request_that_never_arrives_is_dropped():
    with serving("--max-read-seconds", 0.5) as server, ExitStack() as stack:
        body, headers, silent = (
            stack.enter_context(begun(server, data))
            for data in (upload(b"moves", 10) + b"{", b"POST /v1/moves HTTP/1.1\r\nHo", b"")
        )
        assert body.recv(100).startswith(b"HTTP/1.1 408")
        assert (headers.recv(1), silent.recv(1)) == (b"", b"")


def test_endless_headers_are_dropped(server):
    with begun(server, b"GET / HTTP/1.1\r\nX: ") as connection, pytest.raises(ConnectionError):
        connection.sendall(b"x" * 100_000_000)


def test_any_site_may_call_a_server_that_allows_all(server):
    origin = {"Origin": "https://elsewhere.example"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    for method, headers in (("OPTIONS", origin | asking), ("POST", origin)):
        connection, response = server.send("moves", SIX_FIVE, headers, method)
        assert (response.status, response.getheader("Access-Control-Allow-Origin")) == (200, "*")
        connection.close()


def test_health_names_the_release(server, cli):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    connection.request("GET", "/health")
    release = cli("--version").stdout.split()[1]
    assert json.load(connection.getresponse()) == {"status": "ok", "release": release}
    connection.close()


def test_the_page_loads_behind_nginx_as_the_manual_sets_it_up(tmp_path):
    nginx = needs.program("nginx")
    manual = (needs.ROOT / "docs" / "protocols.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving("--allow-host", "club.localhost") as server, ExitStack() as stack:
        folders = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {} http { access_log off;"
            + "".join(f"{name}_temp_path {name};" for name in folders)
            + f"server {{ listen 127.0.0.1:{port};"
            + location.replace("8424", str(server.port))
            + "} }"
        )
        proxy = subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"])
        stack.enter_context(proxy)
        stack.callback(proxy.terminate)
        page = stack.enter_context(chromium()).new_page()
        with page.expect_response(re.compile("/nardy/v1/"), timeout=1000 * PATIENCE) as asked:
            page.goto(f"http://club.localhost:{port}/nardy/")
        assert asked.value.status == 200
