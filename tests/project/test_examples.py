"""The examples run as a user would run them, and show what they claim to."""

import re
import subprocess
import sys

import pytest
from brute_force_games import at_horizon
from samples import ROOT


def output_of(name, *arguments):
    command = [sys.executable, ROOT / "examples" / name, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
def test_trichotomy(tmp_path):
    lines = output_of("trichotomy.py", "--longest", 7, "--plot", tmp_path / "plot.svg").splitlines()
    values = [list(map(int, re.findall(r"(\d+) \(", line))) for line in lines[-7:]]
    assert values == [[1, (horizon + 1).bit_length() - 1, horizon] for horizon in range(1, 8)]
    assert "edge_tree" in (tmp_path / "plot.svg").read_text()


@pytest.mark.slow
def test_smoothed_separation():
    batch, *games = output_of("smoothed_separation.py", "--trials", 40).split("\n\n")
    assert "smoothed(2): 1, certified" in batch and "keeps 1 example and is right" in batch
    hard, cover = (
        [list(map(float, re.findall(r"-?[\d.]+", line))) for line in part.splitlines()[2:]] for part in games
    )
    assert all(high >= forced >= k / 4 for k, forced, _, _, high in hard) and hard[-1][2] > 8 * hard[0][2]
    assert all(regret <= bound for _, bound, regret, _, _ in cover) and cover[-1][2] < cover[0][2] / 3


@pytest.mark.slow
def test_agnostic_gap(tmp_path):
    thresholds, intervals, _, extremes, _ = output_of(
        "agnostic_gap.py", "--longest", 3, "--plot", tmp_path / "plot.svg"
    ).split("\n\n")
    assert [line.split()[2] for line in thresholds.splitlines()[2:]] == ["1/2", "3/4", "1"]
    assert intervals.splitlines()[-1].split()[:3] == ["3", "2", "11/8"]
    for _, _, horizon, regret, *concepts in map(str.split, extremes.splitlines()[2:]):
        assert str(at_horizon("regret", concepts, int(horizon))) == regret
    assert "edge_tree" in (tmp_path / "plot.svg").read_text()
