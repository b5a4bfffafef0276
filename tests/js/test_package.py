"""The package, in Node and in Chromium."""

import json
import re
import shutil
from pathlib import Path

import pytest

import nardy
import needs
from built_js import PACKAGE, page_beside_package, run_node

CHECKS = Path(__file__).with_name("checks.js")
MIDDLE = "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"

# Each has several rounds, with a decision between them.
SHARED = [
    {"command": "analyse", "dice": "31", "trials": 400, "contenders": 4, "drop_beaten": True},
    {"command": "cube", "trials": 400},
    {"command": "rollout", "target_stderr": 0.001, "trials": 2000},
]


def as_texts(request, reply):
    """JavaScript has no number for the largest seeds, so requests travel as text."""
    return request if isinstance(request, str) else json.dumps(request), json.dumps(reply)


@pytest.fixture(scope="module")
def data():
    files = sorted((needs.ROOT / "tests" / "golden").glob("*.jsonl"))
    golden = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    recorded = (needs.ROOT / "tests" / "capi" / "main.c").read_text()
    shared = [{"position": MIDDLE, "truncate": 3, **each} for each in SHARED]
    return {
        "golden": [as_texts(each["request"], each["reply"]) for each in golden],
        "signature": re.search(r"RECORDED_SIGNATURE UINT64_C\((\w+)\)", recorded)[1],
        "shared": [as_texts(request, nardy.command(request)) for request in shared],
    }


def test_in_node(data):
    script = f"""
        const nardy = await import("{(PACKAGE / "node.js").as_uri()}");
        const {{ runChecks }} = await import("{CHECKS.as_uri()}");
        result = await runChecks(nardy, data);"""
    assert run_node(script, data) == {}


def test_in_chromium(data, browser, tmp_path):
    script = """async (data) => {
        const { runChecks } = await import("./checks.js");
        return runChecks(await import("./nardy/browser.js"), data);
    }"""
    with page_beside_package(browser, tmp_path, CHECKS) as page:
        assert page.evaluate("crossOriginIsolated") is False
        assert page.evaluate(script, data) == {}


def test_in_a_worker_of_the_users_own(browser, tmp_path):
    (tmp_path / "own.js").write_text("""
        import { Engine } from "./nardy/browser.js";
        const engine = await Engine.load();
        postMessage(await engine.evaluate({ position: "start" }));""")
    script = """new Promise((resolve, reject) => {
        const worker = new Worker("own.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = reject;
    })"""
    with page_beside_package(browser, tmp_path) as page:
        assert page.evaluate(script)["equity"] == nardy.evaluate(nardy.Position.start()).equity


def test_weights_that_are_missing_or_damaged_are_fetched_again(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "package")
    script = """
        const fs = await import("node:fs");
        const { Engine } = await import("./node.js");
        const { WEIGHTS } = await import("./assets.js");
        const [own, other] = [WEIGHTS["long.safetensors"], WEIGHTS["long-large.safetensors"]];
        const [whole, wrong] = [own, other].map(({ url }) => fs.readFileSync(url));
        const engine = await Engine.load();
        result = [];
        for (const bytes of [null, "<!doctype html>", whole.subarray(0, 9999), wrong, whole]) {
          bytes ? fs.writeFileSync(own.url, bytes) : fs.rmSync(own.url);
          const reply = await engine.command({ command: "evaluate", position: "start" });
          result.push(reply.error?.code ?? reply.result.equity);
        }"""
    equity = nardy.evaluate(nardy.Position.start()).equity
    assert run_node(script, cwd=package) == [
        "weights_unavailable",
        *["weights_damaged"] * 3,
        equity,
    ]


def test_a_module_that_is_missing_or_unusable_says_which(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "package")
    script = """
        const fs = await import("node:fs");
        const { Engine } = await import("./node.js");
        result = [];
        for (const text of data) {
          text ? fs.writeFileSync("nardy.wasm", text) : fs.rmSync("nardy.wasm");
          result.push(await Engine.load().catch(({ code }) => code));
        }"""
    found = run_node(script, [None, "<!doctype html>", "\0asm of the future"], cwd=package)
    assert found == ["engine_unavailable", "engine_unavailable", "unsupported_browser"]


def test_idle_workers_end_but_for_one():
    script = """
        const later = setTimeout;
        globalThis.setTimeout = (call, ms) => later(call, ms > 9999 ? 300 : ms);
        let seen = 0;
        const running = new Set();
        process.on("worker", () => seen++);
        process.on("worker", (each) => running.add(each.on("exit", () => running.delete(each))));
        const engine = await (await import("./node.js")).Engine.load({ workers: 3 });
        await engine.rollout({ position: "start", policy: "random", trials: 100 });
        result = [seen];
        while (running.size > 1) await new Promise((resolve) => later(resolve, 50));
        await new Promise((resolve) => later(resolve, 400));
        result.push(running.size);"""
    assert run_node(script, cwd=PACKAGE) == [3, 1]


@pytest.mark.parametrize("megabytes", [8, 16])
def test_a_full_memory_is_an_error_and_the_engine_goes_on(megabytes):
    script = """
        const { Engine } = await import("./node.js");
        const engine = await Engine.load();
        result = [];
        for (const request of data) {
          result.push((await engine.command(request)).error?.code ?? "fine");
        }"""
    small = [
        {"command": "moves", "position": "start", "dice": "65"},
        {"command": "rollout", "position": "start", "policy": "random", "trials": 100},
    ]
    large = [
        {"command": "moves", "position": " " * 20_000_000},
        {"command": "review", "record": {"games": [[]] * 1_000_000}},
        {"command": "rollout", "position": "start", "depth": 1, "trials": 2},
    ]
    requests = [each for request in large for each in (request, *small)]
    flags = [f"--wasm-max-mem-pages={16 * megabytes}"]
    found = run_node(script, requests, flags=flags, cwd=PACKAGE)
    assert found == ["out_of_memory", "fine", "fine"] * len(large)
