"""Lists of positions, one roll for all, stakes for each row, rolled-out moves, and features."""

import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import nardy
from nardy import BACKGAMMON, LONG, InvalidArgumentError, Position, Stakes, batch
from nardy._rollouts.run import Run

TEXTS = ["start", "24:10 23 19 16 14 8 vs 24:10 23 22 18 10 8", "12 9 6:4 5:5 4:4 vs 8 6:7 3:7"]
POSITIONS = [*map(Position.parse, TEXTS)]
STAKES = [Stakes(match_length=5, score=(3, 1)), None, Stakes(cube=2, owner="mine")]
SHORT = {"trials": 6, "truncate": 2, "contenders": 2, "seed": 3}


@pytest.mark.parametrize("boards", [POSITIONS, TEXTS, np.array(TEXTS), tuple(POSITIONS)])
def test_positions_and_their_text_need_no_rules(boards):
    array, dice = np.stack([each.to_array() for each in POSITIONS]), [(6, 5)] * 3
    assert np.array_equal(batch.evaluate(boards), batch.evaluate(array, LONG))
    assert np.array_equal(batch.encode(boards), batch.encode(array, LONG))
    for roll in ((6, 5), "65", ["65", "5-6", "65"]):
        assert np.array_equal(batch.best_moves(boards, roll), batch.best_moves(array, dice, LONG))
        assert np.array_equal(
            batch.legal_moves(boards, roll)[0], batch.legal_moves(array, dice, LONG)[0]
        )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"boards": ["start", "backgammon start"]}, "row 1: it is of backgammon"),
        ({"boards": POSITIONS, "rules": BACKGAMMON}, "row 0: it is of long"),
        ({"boards": ["start", "strat"]}, "row 1: cannot read"),
        ({"boards": POSITIONS, "stakes": STAKES[:2]}, "3 boards, and 2 stakes"),
        ({"boards": POSITIONS, "stakes": [1, 2, 3]}, "stakes must be a Stakes"),
    ],
)
def test_rows_that_do_not_fit_are_named(arguments, message):
    with pytest.raises(nardy.NardyError, match=message):
        batch.evaluate(**arguments)


@pytest.mark.parametrize("depth", [0, 1])
def test_each_row_has_its_own_stakes(depth):
    pairs = [*zip(POSITIONS, STAKES, strict=True)]
    equities = batch.evaluate(POSITIONS, stakes=STAKES, depth=depth)[:, 5]
    alone = [nardy.evaluate(p, stakes=s, depth=depth).equity for p, s in pairs]
    assert equities.tolist() == pytest.approx(alone, abs=1e-6)
    after = batch.best_moves(POSITIONS, (4, 3), stakes=STAKES, depth=depth)
    best = [p.play(nardy.best_move(p, (4, 3), stakes=s, depth=depth)) for p, s in pairs]
    assert np.array_equal(after, [each.to_array() for each in best])
    options = {"trials": 4, "truncate": 2, "depth": depth}
    rolled = batch.rollout(POSITIONS, stakes=STAKES, **options)
    assert list(rolled) == [nardy.rollout(p, stakes=s, **options) for p, s in pairs]


@pytest.mark.parametrize(
    "options", [SHORT, {"effort": "quick"}, {"effort": "deep", **SHORT}], ids=str
)
def test_moves_are_ranked_as_by_single_calls(options):
    over = Position.parse("6 vs off:15")
    positions, stakes = [over, *POSITIONS, over], [None, *STAKES, None]
    ranked = batch.analyse(positions, (3, 4), stakes=stakes, **options)
    alone = [
        nardy.analyse(p, (4, 3), stakes=s, **options)
        for p, s in zip(positions, stakes, strict=True)
    ]
    assert np.diff(ranked.offsets).tolist() == [*map(len, alone)]
    for row, move in zip(ranked, (move for moves in alone for move in moves), strict=True):
        assert row["move"] == str(move.move)
        for name in vars(move).keys() - {"move", "warning"}:
            assert row.get(name) == pytest.approx(getattr(move, name), abs=1e-6), name


def test_a_book_goes_on_from_its_checkpoint_on_any_executor(tmp_path, monkeypatch):
    whole = batch.analyse(POSITIONS, (4, 3), **SHORT)
    batch.analyse(POSITIONS[:0:-1], (4, 3), checkpoint=(path := tmp_path / "book"), **SHORT)
    play, had, done = Run.play, [], []

    def watching(self, rows, *more):
        had.extend(rows.trials().tolist())
        play(self, rows, *more)

    monkeypatch.setattr(Run, "play", watching)
    with ThreadPoolExecutor(1) as pool:
        more = {"checkpoint": path, "executor": pool, "progress": lambda *now: done.append(now)}
        assert list(batch.analyse(POSITIONS, (4, 3), **more, **SHORT)) == list(whole)
    assert (had, done[-1]) == ([0, 6, 6], (3, 3))
    with pytest.raises(InvalidArgumentError, match="cannot tell one evaluator"):
        batch.analyse(POSITIONS, (4, 3), checkpoint=path, evaluator=print, **SHORT)
    with pytest.raises(InvalidArgumentError, match="option of rollouts"):
        batch.analyse(POSITIONS, (4, 3), checkpoint=path)


@pytest.mark.parametrize(
    ("text", "phase", "expected"),
    [
        (
            # Their 11 to 7 are my 23 to 19, and my 18 and 17 are their 6 and 5.
            "24:3 18 17 12 6:9 vs 23 11 10 9 8 7 3:9",
            "block",
            {"wall": (2, 5), "trapped": (3, 6), "points": (5, 7), "blots": (0, 0), "head": (3, 0)},
        ),
        (
            "backgammon bar 24:2 13 6:11 vs 22 8:2 7:2 6:2 5:2 4 3:2 off:3",
            "middle",
            {"wall": (1, 4), "trapped": (3, 0), "points": (2, 5), "blots": (1, 2), "bar": (1, 0)},
        ),
        ("6:2 1 vs 9 5:14", "bear_off", {"wall": (0, 0), "home": (3, 14), "off": (12, 0)}),
    ],
)
def test_features_count_what_a_player_sees(text, phase, expected):
    position = Position.parse(text)
    found = batch.features([position, position.swapped()])
    assert (found["phase"][0], found["contact"][0]) == (phase, phase != "bear_off")
    for name, (mine, theirs) in (expected | {"pips": position.pips}).items():
        assert found[f"my_{name}"].tolist() == [mine, theirs], name
        assert found[f"their_{name}"].tolist() == [theirs, mine], name


def test_evaluate_is_a_command(cli, tmp_path):
    (path := tmp_path / "in.txt").write_text("\n".join(TEXTS))
    options = ("--depth", 1, "--score", "2a-4a")
    rows = map(json.loads, cli("evaluate", "--input", path, *options, "--json").stdout.splitlines())
    for text, row in zip(TEXTS, rows, strict=True):
        stakes = Stakes(match_length=4, score=(2, 0))
        expected = nardy.evaluate(Position.parse(text), depth=1, stakes=stakes)
        single = json.loads(cli("evaluate", text, *options, "--json").stdout)
        for name in vars(expected).keys() - {"warning"}:
            assert row[name] == single[name] == getattr(expected, name)
    assert f"{expected.equity:+.4f}" in cli("evaluate", TEXTS[-1], *options).stdout
