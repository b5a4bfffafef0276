"""Runs `nardy train`."""

import json


def train(cli, folder, games, *more):
    run = cli("train", "--games", games, "-o", folder, "--threads", 1, "--json", *more)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)
