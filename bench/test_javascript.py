"""The WebAssembly engine beside the native one, and how soon the site can be used.

Run `make site` first. Every engine gets the same requests as JSON, in a process of its own.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, nullcontext
from statistics import median

import pytest

import built_js
import needs
from samples import GAMES, played
from web import chromium

psutil = needs.module("psutil")
built_js.require()

# A figure that is set against a limit has no timer of pytest-benchmark's.
pytestmark = pytest.mark.filterwarnings("ignore:Benchmark fixture was not used")

ANALYSIS = "#analyse?position={}&dice=31"
WITH_CUBE = '&stakes={"cube":1}'  # So that the cube's network is fetched too.
NODE_ENGINE = """
    import { createInterface } from "node:readline";
    import { Engine } from "./node.js";
    const engine = await Engine.load({ workers: Number(process.argv[1]) });
    for await (const line of createInterface({ input: process.stdin })) {
      console.log(JSON.stringify(await engine.command(line)));
    }"""


class Door:
    """An engine that `answer` gives requests to, and whose work these processes do."""

    def __init__(self, answer, pids):
        self.answer, self.processes = answer, [psutil.Process(pid) for pid in pids]

    def processor_time(self):
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def seconds(self, requests, clock=None):
        clock = clock or self.processor_time
        began = clock()
        assert all("result" in reply for reply in self.answer(requests))
        return clock() - began


@contextmanager
def by_lines(command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:

        def answer(requests):
            for request in requests:
                print(json.dumps(request), file=process.stdin, flush=True)
                yield json.loads(process.stdout.readline())

        yield Door(answer, [process.pid])


def native():
    command = [sys.executable, "-m", "nardy", "engine", "--threads", "1"]
    return by_lines(command, env={**os.environ, "NARDY_SIMD": "avx2"})


def in_node(workers):
    command = [built_js.NODE, "--input-type=module", "--eval", NODE_ENGINE, str(workers)]
    return by_lines(command, cwd=built_js.PACKAGE)


def processes_of(browser):
    return browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]


@contextmanager
def in_chromium(browser, folder, workers):
    load = """async (workers) => {
        window.engine = await (await import("./nardy/browser.js")).Engine.load({ workers });
    }"""
    answer = """async (requests) => {
        const replies = [];
        for (const request of requests) replies.push(await engine.command(request));
        return replies.map(Object.keys);
    }"""
    with built_js.page_beside_package(browser, folder) as page:
        page.evaluate(load, workers)
        pids = [each["id"] for each in processes_of(browser) if each["type"] == "renderer"]
        yield Door(lambda requests: page.evaluate(answer, requests), pids)


@pytest.fixture
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(params=["Node", "Chromium"])
def runtime(request, tmp_path_factory):
    """Its name, and what opens an engine there with some number of workers."""
    if request.param == "Node":
        return "Node", in_node
    browser = request.getfixturevalue("browser")
    return "Chromium", lambda workers: in_chromium(browser, tmp_path_factory.mktemp("a"), workers)


def rollout(rules, trials):
    return [{"command": "rollout", "position": f"{rules} start", "trials": trials}]


def deep_plays(rules):
    return [
        {"command": "analyse", "position": str(position), "dice": dice, "depth": 2}
        for position, dice in played(rules)[:100]
    ]


WORK = {
    "default rollout": ("trials/s", 1296, lambda rules: rollout(rules, 1296)),
    "depth 2": ("plays/s", 100, deep_plays),
}


@pytest.mark.parametrize("work", WORK)
@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_one_core(scoreboard, runtime, rules, work):
    (name, opened), (unit, units, requests) = runtime, WORK[work]
    with native() as peer, opened(1) as ours:
        scoreboard.compare(
            f"{work} in {name}, {rules}",
            ours=lambda: units / ours.seconds(requests(rules)),
            peer=lambda: units / peer.seconds(requests(rules)),
            peer_name="native, AVX2",
            unit=unit,
            target=0.4,
            rounds=4,
        )


def test_two_workers(scoreboard, runtime):
    (name, opened), requests = runtime, rollout("long", 2592)
    with opened(1) as one, opened(2) as two:
        scoreboard.compare(
            f"rollout on two workers in {name}",
            ours=lambda: 2592 / two.seconds(requests, time.perf_counter),
            peer=lambda: 2592 / one.seconds(requests, time.perf_counter),
            peer_name="one worker",
            unit="trials/s",
            target=1.7,
            rounds=4,
        )


def record_limit(scoreboard, work, figure, limit, unit):
    scoreboard.record(
        work, ours=figure, peer=limit, peer_name="limit", unit=unit, target=1, at_most=True
    )


def ranked_moves(page):
    page.locator(".choices tbody tr").first.wait_for()


def test_download_for_a_board(scoreboard, browser):
    with built_js.hosting(built_js.SITE) as host:
        page = browser.new_page()
        page.route("**/weights/*", lambda route: None)  # The evaluation bar waits for them.
        page.goto(f"{host.address}#play")
        for name in ("Record a game", "Begin", "Die 6", "Die 5"):
            page.get_by_role("button", name=name, exact=True).click()
        page.locator("[data-point='24']").first.click()
        page.locator(".lit").first.wait_for()
        record_limit(scoreboard, "download for a board", host.gzipped_bytes() / 1e3, 600, "KB")


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_download_for_an_analysis(scoreboard, browser, rules):
    with built_js.hosting(built_js.SITE) as host:
        page = browser.new_page()
        page.goto(host.address + ANALYSIS.format(f"{rules} start") + WITH_CUBE)
        ranked_moves(page)
        work = f"download for an analysis, {rules}"
        record_limit(scoreboard, work, host.gzipped_bytes() / 1e3, 2500, "KB")


@contextmanager
def slowed(browser, times):
    """Lets all of the browser run for one part in `times`. Its own throttle spares the workers."""
    group = os.getpgid(
        next(each["id"] for each in processes_of(browser) if each["type"] == "browser")
    )
    assert group != os.getpgrp()
    ended = threading.Event()

    def throttle():
        while not ended.is_set():
            began = time.perf_counter()
            time.sleep(0.002)
            os.killpg(group, signal.SIGSTOP)
            time.sleep((times - 1) * (time.perf_counter() - began))
            os.killpg(group, signal.SIGCONT)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


# The page keeps its own times, so that the driver's delays do not count.
WATCH = """
    window.stalls = [0];
    window.shown = new Promise((resolve) => new MutationObserver(() => {
      if (document.querySelector(".choices tbody tr")) resolve(performance.now());
    }).observe(document, { childList: true, subtree: true }));
    new PerformanceObserver((tasks) => {
      stalls.push(...tasks.getEntries().map(({ duration }) => duration));
    }).observe({ type: "longtask", buffered: true });"""


@pytest.mark.parametrize("throttle", ["the whole browser", "DevTools"])
def test_reload_on_a_slow_processor(scoreboard, browser, throttle):
    with built_js.hosting(built_js.SITE) as host:
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.add_init_script(WATCH)
        page.goto(host.address + ANALYSIS.format("24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8"))
        page.evaluate("navigator.serviceWorker.ready")
        if throttle == "DevTools":
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        runs = []
        for _ in range(5):
            with slowed(browser, 4) if throttle != "DevTools" else nullcontext():
                page.reload(wait_until="commit")
                runs.append(page.evaluate("async () => [await shown, Math.max(...stalls)]"))
    waits, stalls = zip(*runs, strict=True)
    record_limit(scoreboard, f"first moves, slowed by {throttle}", median(waits), 1500, "ms")
    record_limit(scoreboard, f"longest task, slowed by {throttle}", median(stalls), 200, "ms")
