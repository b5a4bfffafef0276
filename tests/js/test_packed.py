"""The packed file, installed in an empty project."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import nardy
import needs
from built_js import BUILD, NODE

PATH = os.pathsep.join((str(NODE.parent), os.environ["PATH"]))
TSC = ("tsc", "--strict", "--skipDefaultLibCheck", "--module", "nodenext", "--target", "es2022")


def run(project, *command):
    environment = {**os.environ, "PATH": PATH, "CONDA_PREFIX": str(NODE.parents[1])}
    done = subprocess.run(
        command, cwd=project, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    packed = BUILD / "js" / f"nardy-{nardy.__version__}.tgz"
    run(folder, "npm", "install", "--offline", "--no-audit", "--no-update-notifier", packed)
    assert [path.name for path in folder.glob("node_modules/[!.]*")] == ["nardy"]
    return folder


def test_a_client_is_type_checked_and_runs(project):
    shutil.copy(Path(__file__).with_name("client.ts"), project)
    run(project, *TSC, "client.ts")
    codes = ["unknown_field", "wrong_type", "missing_field"]
    assert json.loads(run(project, "node", "client.js")) == ["24/13", "24/13", 72, True, 1, codes]


def test_the_examples_of_the_manual_are_type_checked_and_run(project):
    text = (needs.ROOT / "docs" / "javascript.md").read_text(encoding="utf-8")
    blocks = re.findall(r"(?ms)^```js\n(.*?)^```$", text)
    (project / "manual.ts").write_text("\n".join(blocks), encoding="utf-8")
    run(project, *TSC, "manual.ts")
    assert re.fullmatch(r"(?s)24/13\n.*\ntoo_many_checkers .*", run(project, "node", "manual.js"))


def test_the_referee_and_bot_play_a_match(project):
    shutil.copy(needs.ROOT / "examples" / "referee.mjs", project)
    refused, *_, result = run(project, "node", "referee.mjs").splitlines()
    assert refused.startswith("Refused (")
    assert re.fullmatch(r"(nardy|Guest) wins \d+-\d+\. Guest played at PR \d+\.\d\.", result)
