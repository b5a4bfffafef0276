"""A real server on a free port of the loopback address, and a real browser."""

import http.client
import json
import re
import subprocess
import sys
from contextlib import contextmanager

import needs


class Server:
    def __init__(self, process):
        self.process = process
        self.address = re.search(r"http://\S+", process.stderr.readline())[0]
        self.port = int(self.address.rpartition(":")[2].rstrip("/"))

    def send(self, command, body, headers=(), method="POST"):
        """The connection and its response, which has not been read yet."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        connection.request(method, f"/v1/{command}", body, dict(headers))
        return connection, connection.getresponse()

    def post(self, command, body, headers=(), method="POST"):
        """The status, and the last line of the reply."""
        connection, response = self.send(command, body, headers, method)
        last = response.read().splitlines()[-1]
        connection.close()
        return response.status, json.loads(last)

    def ask(self, command, **fields):
        status, reply = self.post(command, fields)
        assert status == 200, reply
        return reply["result"]


@contextmanager
def serving(*options, port=0):
    needs.module("uvicorn")
    command = [sys.executable, "-m", "nardy", "serve", "--port", port, "--threads", 1, *options]
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, text=True) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


@contextmanager
def chromium():
    path = needs.program("chromium", "chromium-browser")
    with needs.module("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
