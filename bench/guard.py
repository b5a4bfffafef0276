"""Fails if the working tree is slower than a base commit by more than the noise.

    python bench/guard.py [BASE]

Both are built alike, and run the working tree's workloads in turn, each in fresh processes.
"""

import argparse
import json
import os
import runpy
import statistics
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STANDARD_ERRORS = 3


def build(source, target):
    install = ["install", "-q", "--no-deps", "--no-build-isolation", "--target", target, source]
    path = os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"]))
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, env=_with(PATH=path))
    return target


def check_out(commit, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def _with(**variables):
    return {**os.environ, **variables}


def measure(installed, seconds):
    """-S keeps an editable install of nardy from answering in place of the build."""
    path = os.pathsep.join((str(installed), *sys.path))
    command = [sys.executable, "-S", __file__, "--worker", "--seconds", str(seconds)]
    return json.loads(subprocess.check_output(command, env=_with(PYTHONPATH=path)))


def work(seconds):
    import nardy

    workloads = runpy.run_path(str(ROOT / "python" / "nardy" / "_workloads.py"))
    rates = {}
    for rules in (nardy.LONG, nardy.BACKGAMMON):
        for workload in workloads["WORKLOADS"]:
            try:
                job = workload.prepare(rules)
                job()
            except (AttributeError, ImportError, TypeError):  # This build lacks the feature.
                continue
            rates[f"{workload.name}, {rules}"] = workloads["throughput"](job, seconds)
    print(json.dumps(rates))


def judge(ratios, tolerance):
    """The typical change, the noise in it, and whether it is a loss beyond both allowances."""
    middle = statistics.median(ratios)
    # The median's standard error, from a spread that one disturbed round cannot widen.
    spread = 1.4826 * statistics.median(abs(ratio - middle) for ratio in ratios)
    noise = STANDARD_ERRORS * 1.2533 * spread / len(ratios) ** 0.5
    return middle - 1, noise, 1 - middle > max(noise, tolerance)


def report(rounds, tolerance):
    """Prints a line for each workload of the base, and returns whether all is well."""
    names, well = list(rounds[0]["base"]), True
    for name in names:
        if any(name not in each["tree"] for each in rounds):
            print(f"{name:36} does not run in the working tree")
            well = False
            continue
        ratios = [each["tree"][name] / each["base"][name] for each in rounds]
        change, noise, lost = judge(ratios, tolerance)
        print(f"{name:36} {change:+7.1%}  noise {noise:5.1%}  {'SLOWER' if lost else 'ok'}")
        well &= not lost
    if not names:
        print("The base runs none of the workloads.")
    return well and bool(names)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("base", nargs="?", default="HEAD", help="a commit (default: HEAD)")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each measurement")
    parser.add_argument("--tolerance", type=float, default=0.05, help="a loss that always passes")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.worker:
        work(arguments.seconds)
        return 0
    if arguments.rounds < 3:
        parser.error("the noise cannot be judged from fewer than 3 rounds")
    with tempfile.TemporaryDirectory() as folder:
        base = check_out(arguments.base, Path(folder, "source"))
        builds = [("base", build(base, Path(folder, "base")))]
        builds.append(("tree", build(ROOT, Path(folder, "tree"))))
        rounds = []
        for _ in range(arguments.rounds):
            rounds.append({name: measure(path, arguments.seconds) for name, path in builds})
            builds.reverse()
    return 0 if report(rounds, arguments.tolerance) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"guard: {error}")
