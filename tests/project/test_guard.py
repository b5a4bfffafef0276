import runpy

import pytest

from needs import ROOT

report = runpy.run_path(str(ROOT / "bench" / "guard.py"))["report"]


@pytest.mark.parametrize(
    ("rates", "passes"),
    [
        ([80, 81, 79, 80, 130], False),
        ([100, 101, 99, 100, 40], True),
        ([97, 97, 97, 97, 97], True),
        ([70, 110, 90, 120, 60], True),
    ],
    ids=["a steady loss", "one disturbed round", "within the tolerance", "within the noise"],
)
def test_only_a_loss_beyond_the_noise_fails(rates, passes):
    rounds = [{"base": {"work": 100}, "tree": {"work": rate}} for rate in rates]
    assert report(rounds, tolerance=0.05) == passes


def test_work_that_stops_running_fails():
    assert not report([{"base": {"work": 100}, "tree": {}}] * 3, tolerance=0.05)
