"""Match records that the tests make for themselves, and the real gnubg as their judge."""

import base64
import json
import random
import re
import subprocess
import zlib

import needs
from nardy import BACKGAMMON, Match, read_match
from nardy._play.autoplay import Strategy, play_match


def careless(seed):
    """Plays any legal move, and turns the cube now and then."""
    chance = random.Random(seed)
    return Strategy(
        move=lambda position, dice, stakes: chance.choice(position.legal_moves(dice)),
        double=lambda position, stakes: chance.random() < 0.02,
        answer=lambda position, stakes: chance.choice(["take", "take", "beaver", "drop"]),
    )


def random_match(seed, length=5, *, rules=BACKGAMMON, games=None, **options):
    options.setdefault("players", ("Ann", "Bob"))
    match = Match(length, rules=rules, seed=seed, **options)
    return play_match(match, [careless(seed), careless(seed + 1)], games=games)


def story(match):
    """All that a file must keep of a match."""
    return {**match.to_dict(), "warnings": None}


def page_data(html):
    """What a saved review or a season's index draws."""
    packed = re.search(r'id="data"[^>]*>([^<]*)<', html)[1]
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def read(tmp_path, content, **options):
    path = tmp_path / "match.mat"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_match(path, **options)


def gnubg(tmp_path, *commands, timeout=120):
    """All that gnubg prints for these commands."""
    result = subprocess.run(
        [needs.program("gnubg"), "--tty", "--quiet", "--no-rc"],
        input="".join(f"{command}\n" for command in commands),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env={"HOME": str(tmp_path), "LC_ALL": "C.UTF-8"},
        cwd=tmp_path,
        encoding="utf-8",
        errors="replace",
        timeout=timeout,
        check=True,
    )
    return result.stdout
