"""What `make site` builds, the Node that runs it, and a plain static host."""

import gzip
import json
import mimetypes
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import needs

BUILD = needs.ROOT / "build"
PACKAGE = BUILD / "js" / "package"
SITE = BUILD / "site"
NODE = BUILD / "js-tools" / "bin" / "node"


def require():
    if not (SITE / "service_worker.js").exists():
        needs.missing("the output of `make site`")


def run_node(script, data=None, *, flags=(), cwd=None):
    """What a module leaves in `result`. It has `data`, and must end without a warning."""
    module = f"""
        import {{ json }} from "node:stream/consumers";
        const data = await json(process.stdin);
        let result;
        {script}
        console.log(JSON.stringify(result));"""
    command = [NODE, *flags, "--input-type=module", "--eval", module]
    done = subprocess.run(
        command, input=json.dumps(data), capture_output=True, text=True, timeout=300, cwd=cwd
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return json.loads(done.stdout)


class Host(ThreadingHTTPServer):
    """Serves a folder under a path, with no special header. It counts what it sends, gzipped."""

    PATH = "/some/club/"

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.address = f"http://127.0.0.1:{self.server_port}{self.PATH}"
        self.sent = []

    def gzipped_bytes(self):
        return sum(min(len(body), len(gzip.compress(body, 6))) for _, body in self.sent)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.partition("?")[0].removeprefix(Host.PATH) or "index.html"
        file = self.server.folder / name
        if name.startswith("/") or not file.is_file():
            self.send_error(404)
            return
        body = file.read_bytes()
        self.server.sent.append((name, body))
        self.send_response(200)
        self.send_header(
            "Content-Type", mimetypes.guess_type(name)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def page_beside_package(browser, folder, *modules):
    """An empty page that can import these files, and the package from ./nardy/."""
    (folder / "index.html").write_text("<!doctype html><title>nardy</title>")
    (folder / "nardy").symlink_to(PACKAGE)
    for module in modules:
        (folder / module.name).symlink_to(module)
    with hosting(folder) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.address)
        yield page
