import json

import pytest

from game.engine.analysis import EVERY_MOVE
from game.lab.accuracy import Accuracy, read_solved, swing
from game.rules.variant import standard
from game.support.errors import UnreadableError
from game.tile import BLACK, square_name
from tests.helpers import engine_for, random_game, run

START = "---------------------------OX------XO--------------------------- X"


def solved_line(position, shift=0):
    lines = engine_for(standard()).analyse(position, width=EVERY_MOVE).lines
    scores = "".join(f" {square_name(line.move).upper()}:{round(line.value) + shift:+};" for line in lines)
    return f"{position.cells()} {'X' if position.turn is BLACK else 'O'};{scores}\n"


@pytest.mark.parametrize("shift", [0, 2])
def test_the_error_is_the_distance_from_the_file_s_scores(tmp_path, shift):
    positions = [random_game(standard(), seed, empties=12).position for seed in range(6)]
    (path := tmp_path / "solved.obf").write_text("".join(solved_line(at, shift) for at in positions if at.selectable))
    report = json.loads(run("bench", "--accuracy", path, "--depth", 12, "--json").stdout)
    shallow, deepest = report["depths"][0], report["depths"][-1]
    assert (deepest["depth"], deepest["best_move"], deepest["error"], deepest["bias"]) == (12, 1, shift, -shift)
    assert shallow["depth"] == 2 and shallow["error"] != shift and shallow["nodes"] < deepest["nodes"]
    assert "100.0%" in run("bench", "--accuracy", path, "--depth", 12).stdout


def test_the_swing_ignores_a_steady_drift():
    assert swing([Accuracy(depth, 0, 0, 0.3 * depth + 2 * (depth % 2), 0) for depth in range(2, 9)]) == pytest.approx(2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_solved_file_may_be_saved_as_people_save_it(tmp_path, encoding):
    text = f"% my positions\r\n\r\n{START}; F5: 0 ; d3:-2 % e6:+9\r\n"
    (path := tmp_path / "solved.obf").write_bytes(text.encode(encoding))
    assert [solved.scores for solved in read_solved(path)] == [{37: 0, 19: -2}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no solved position"),
        (f"{START}; f5:0\n{START}\n", "line 2: it needs a board"),
        (f"{START}; a1:+4", "line 1: .*a1"),
        (f"{START}; f5:0\n-----OX--XO----- X; b1:-10", "different sizes"),
    ],
)
def test_a_file_without_sound_scores_is_refused_with_the_cause(tmp_path, text, cause):
    (path := tmp_path / "solved.obf").write_text(text)
    with pytest.raises(UnreadableError, match=cause):
        read_solved(path)
