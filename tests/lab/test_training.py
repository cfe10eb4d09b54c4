import re

import pytest

from game.engine.weights import Weights
from tests.helpers import run


@pytest.mark.slow
def test_training_learns_repeats_and_resumes(tmp_path):
    def train(folder, recipe, jobs=1):
        return run("train", tmp_path / folder, "--size", 4, "--recipe", recipe, "--jobs", jobs)

    before, after = map(float, re.search(r"error (\S+) -> (\S+)", train("a", "1000/2/6").stdout).groups())
    assert after < before / 2
    assert re.findall(r"Round (\d)", train("a", "2x1000/2/6").stdout) == ["2"]
    train("b", "2x1000/2/6", jobs=2)
    resumed, whole = (Weights.read(tmp_path / folder / "round-02" / "weights.npz", 4) for folder in "ab")
    assert (resumed.knots == whole.knots).all()
    assert "Use a new folder" in train("a", "500/2/6").stderr
    assert "is not a round" in train("c", "many").stderr
