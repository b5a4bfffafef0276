"""`nardy train` learns from a teacher, from other weights and from kept labels."""

import numpy as np
import pytest

import nardy
import needs
from nardy import Network
from training import train

needs.module("torch")


def test_buckets_begin_as_copies_and_cannot_join_a_run(cli, tmp_path):
    plain = train(cli, tmp_path / "plain", 5, "--width", 128)["weights"]
    split = train(cli, tmp_path / "split", 5, "--weights", plain, "--buckets")["weights"]
    assert Network.load(split).architecture.endswith("buckets 8")
    boards = nardy.batch.self_play(nardy.LONG, games=5).boards
    before, after = (
        nardy.batch.evaluate(boards, nardy.LONG, weights=each) for each in (plain, split)
    )
    assert np.abs(after - before).max() < 0.02

    assert "without --buckets" in cli("train", "--buckets", "-o", tmp_path / "plain").stderr
    assert "format 1" in cli("train", "--buckets", "--weights", "v1", "-o", tmp_path).stderr


def test_a_resumed_student_records_that_it_began_with_weights(cli, tmp_path):
    first = train(cli, tmp_path / "first", 5, "--width", 128)["weights"]
    train(cli, tmp_path, 5, "--weights", first, "--teacher", first)
    weights = Network.load(train(cli, tmp_path, 10, "--teacher", first)["weights"])
    teacher = Network.load(first).digest[:12]
    assert weights.training["command"].endswith(f"--weights PREVIOUS --teacher {teacher}")


def test_a_student_learns_the_luck_that_its_teacher_lacks(cli, tmp_path):
    run = train(cli, tmp_path, 200, "--weights", "default", "--teacher", "v1")
    assert run["curve"][-1]["luck_left"] < 0.5
    reduced, plain = (
        nardy.rollout(
            nardy.Position.start(), trials=72, weights=run["weights"], variance_reduction=on
        )
        for on in (True, False)
    )
    assert reduced.stderr < plain.stderr / 2


def test_a_student_comes_nearer_to_its_teacher(cli, tmp_path):
    options = ("--game", "backgammon", "--width", 128, "--teacher", "large")
    early = train(cli, tmp_path, 1500, *options)["curve"][-1]
    late = train(cli, tmp_path, 1510, *options)["curve"][-1]
    assert late["equity_error"] < early["equity_error"] / 1.5


def test_kept_boards_are_learned_with_their_new_labels(cli, tmp_path):
    boards = nardy.batch.self_play(nardy.LONG, games=4).boards[::7]
    wins = {}
    for label in 0.1, 0.9:
        kept, folder = tmp_path / f"{label}.npz", tmp_path / str(label)
        np.savez(kept, boards=boards, chances=np.tile([label, 0, 0, 0, 0], (len(boards), 1)))
        run = train(cli, folder, 200, "--width", 128, "--labels", kept, "--game", "long")
        wins[label] = nardy.batch.evaluate(boards, nardy.LONG, weights=run["weights"])[:, 0].mean()
    assert wins[0.9] > wins[0.1] + 0.1

    forgotten = cli("train", "--games", 210, "-o", folder)
    assert (forgotten.returncode, "a run with --labels" in forgotten.stderr) == (2, True)


def test_labels_are_not_taken_for_another_game_or_for_other_boards(cli, tmp_path):
    cli("analyse", "backgammon start", 31, "--depth", 0, "-o", path := tmp_path / "moves.npz")
    line = ("train", "--games", 1, "-o", tmp_path / "run", "--labels", path)
    assert "does not say its game" in cli(*line).stderr
    assert "an analysis of moves" in cli(*line, "--game", "backgammon").stderr


def test_labels_that_are_no_npz_are_refused_without_advice_to_unpickle(tmp_path):
    from nardy._train.labels import read_labels

    (tmp_path / "labels.npz").write_text("boards,chances")
    with pytest.raises(nardy.ParseError, match=r"boards and their chances$"):
        read_labels(tmp_path / "labels.npz", nardy.LONG)
