import re

import numpy as np
import pytest

from game.engine.book import Book, PackedEntries
from game.engine.core import Core
from game.engine.layout import DISC, INFINITE, NARROW, WIDE
from game.engine.weights import Weights, shipped_weights
from game.lab.training.calibration import leaf_offsets
from game.lab.training.fitting import Fitter
from game.lab.training.samples import Samples
from game.rules.variant import DUO, standard
from tests.helpers import random_game, run


def train(folder, recipe, jobs=1):
    return run("train", folder, "--size", 4, "--recipe", recipe, "--jobs", jobs)


@pytest.mark.slow
def test_training_learns_repeats_and_resumes(tmp_path):
    before, after = map(float, re.search(r"error (\S+) -> (\S+)", train(tmp_path / "a", "1000/2/6").stdout).groups())
    assert after < before / 2
    assert re.findall(r"Round (\d)", train(tmp_path / "a", "2x1000/2/6").stdout) == ["2"]
    train(tmp_path / "b", "2x1000/2/6", jobs=2)
    resumed, whole = (Weights.read(tmp_path / folder / "round-02" / "weights.npz", 4) for folder in "ab")
    assert resumed.features.any() and (resumed.features == whole.features).all()
    assert "Use a new folder" in train(tmp_path / "a", "500/2/6").stderr
    assert "is not a round" in train(tmp_path / "c", "many").stderr


@pytest.mark.slow
def test_a_folder_of_version_1_keeps_its_games_and_weights_and_is_fitted_again(tmp_path):
    train(tmp_path, "1000/2/6")
    weights = tmp_path / "round-01" / "weights.npz"
    np.savez(weights, changes=np.zeros((8, 9), np.int16), sigmas=np.zeros((145, 64), np.int16))
    old, games = weights.read_bytes(), {path: path.stat().st_mtime_ns for path in weights.parent.glob("games-*")}
    assert "Round 1" in train(tmp_path, "1000/2/6").stdout
    assert weights.with_stem("weights-1.0").read_bytes() == old and Weights.read(weights, 4).features.any()
    assert games and all(path.stat().st_mtime_ns == written for path, written in games.items())


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "kind"), [(standard(6), NARROW), (standard(), NARROW), (DUO, WIDE)])
def test_the_search_s_integers_give_the_trainer_s_floats(variant, kind):
    weights = shipped_weights(variant)
    core = Core(variant, weights, table_megabytes=1)
    positions = [at for seed in range(5) for at in random_game(variant, seed, empties=4).positions if not at.is_over()]
    values = [core.value(at, 0, -INFINITE, INFINITE, 0) for at in positions]
    unclipped = [index for index, value in enumerate(values) if abs(value) < (variant.size**2 - 1) * DISC]
    words = np.array([[kind.word(discs, variant.size) for discs in at.sides] for at in positions])
    assert Fitter(variant).error(weights, Samples(words[unclipped], np.array(values, np.int16)[unclipped])) < 0.25


def test_a_bias_at_the_leaves_is_found_from_the_swing_of_the_values():
    measured = [(empties, [100 + 32 * (-1) ** depth for depth in range(9)]) for empties in range(20, 40)] * 200
    assert leaf_offsets(measured)[20:30] == pytest.approx(32, abs=2)


@pytest.mark.slow
def test_a_book_goes_on_from_its_folder(tmp_path):
    def build(folder, positions, jobs=1):
        run("book", folder, "--size", 6, "--depth", 4, "--positions", positions, "--jobs", jobs)
        with np.load(folder / "book.npz") as book:
            return book["searched"].sum(), book["steps"].tolist()

    assert build(tmp_path / "a", 10)[0] == 10
    assert build(tmp_path / "a", 30) == build(tmp_path / "b", 30, jobs=3)


def test_a_book_follows_a_poor_line_if_people_play_it(tmp_path):
    game = random_game(standard(6), seed=3, empties=22)
    (games := tmp_path / "games.txt").write_text(f"{game.transcript}\n" * 500)

    def has_the_line(*options):
        run("book", tmp_path, "--size", 6, "--depth", 3, "--positions", 150, *options)
        return Book(PackedEntries((tmp_path / "book.npz").read_bytes())).has_searched(game.position)

    assert has_the_line("--games", games) and not has_the_line()
