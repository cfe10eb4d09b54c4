import io
import json
import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, strategies
from PIL import Image

from game import OthelloError, parse_game
from game.gameplay.picture import Shape
from game.gameplay.settings import Settings
from game.gameplay.start_list import add_start_list, listed_starts
from game.jobs.runner import InlineRunner
from game.pages.diagram_png import diagram_png
from game.practice.drill import Drill
from game.practice.endgames import CLOSE_DISCS, EndgameAttempt
from game.practice.guessing import GuessAttempt
from game.records.orientation import in_usual_orientation, turned
from game.rules.variant import standard
from game.study.repertoire import Repertoire
from game.tile import BLACK, WHITE, parse_square
from tests.app.copy import Copy, progress
from tests.helpers import THROWN_AWAY, WIPE_OUT, game_of, lines_of, names, random_game, run, solved_margin, squares

LINES = "1. f5 d6 (1... f6 2. e6 f4 3. e3) (1... f4 2. e3) 2. c3 d3 3. c4 f4"


def repertoire(color=BLACK):
    return Repertoire(color).with_games([parse_game(LINES)])


def test_a_repertoire_matches_by_position_and_ends_with_the_players_move():
    black = repertoire()
    assert len(black.lines) == 3 and tuple(squares("f5d6c3d3c4")) in black.lines
    assert names(black.moves_at(game_of("e6f4").position)) == {"c3"}
    assert black.departure(game_of("e6f4c3c4d3d6")) is None
    assert black.departure(game_of("d3c5d6")) == (2, BLACK, squares("f6"))
    assert black.departure(game_of("f5d6c3f4"))[:2] == (3, WHITE)
    assert len(black.without(game_of("e6f6").position, parse_square("f5")).lines) == 2
    assert tuple(squares("f5f4")) in repertoire(WHITE).lines
    with pytest.raises(OthelloError, match="8×8"):
        black.with_games([random_game(standard(6), 1)])


def test_the_other_side_plays_as_often_as_people_do():
    people = dict(zip(squares("d6f6f4"), (600, 300, 0), strict=True))
    drill = Drill(repertoire(), progress().schedule, lambda position: people, Random(1))
    counts = Counter(drill.reply(game_of("f5").position) for _ in range(300))
    assert 170 < counts[parse_square("d6")] < 230 and counts[parse_square("f4")] < 5


@pytest.mark.parametrize("first", ["f5", "d3"])
def test_a_missed_line_comes_first_and_once(first):
    def sitting():
        return Drill(repertoire(), progress().schedule, lambda position: {parse_square("d6"): 10**9}, Random(1))

    (drill := sitting()).record(game_of("f5f6e6f4").position, is_right=False)
    assert drill.weak_lines() == []
    attempt = (drill := sitting()).next_line()
    attempt.play(parse_square(first))
    attempt.play(drill.repertoire.moves_at(attempt.position)[0])
    assert drill.repertoire.moves_at(attempt.position) and attempt.feedback.title == "Diagonal"
    attempt.play(drill.repertoire.moves_at(attempt.position)[0])
    assert (attempt.feedback[:3], drill.weak_lines()) == (("done", "End of the line: Cow", "You knew it all."), [])


def test_an_endgame_is_close_and_the_discs_lost_add_up():
    attempt = EndgameAttempt(6, (game_of(WIPE_OUT),), 3, InlineRunner())
    attempt.poll()
    best = solved_margin(standard(), attempt.position)
    assert attempt.position.empty.bit_count() == 6 and 0 <= best <= CLOSE_DISCS
    while attempt.state != "done":
        attempt.play(attempt.position.find_selectable_tiles()[-1])
        attempt.poll()
        if attempt.state == "wrong":
            before = attempt.position
            assert [mark.shape for mark in attempt.replay.marks] == [Shape.CROSS]
            assert not re.search("[a-h][1-8]", attempt.feedback.text)
            attempt.retry()
            assert (attempt.position, attempt.replay) == (before, None)
            attempt.play(before.find_selectable_tiles()[-1])
            attempt.poll()
            attempt.help()
            assert Shape.STAR in [mark.shape for mark in attempt.replay.marks]
            attempt.retry()
    assert attempt.lost and attempt.feedback.is_bad_news and attempt.game.position == attempt.position
    assert attempt.side * standard().margin(*attempt.position.count_pieces()) == best - attempt.lost


def test_a_guess_is_scored_beside_the_move_of_the_game():
    attempt = GuessAttempt(game := game_of(THROWN_AWAY, black="Ann"), 52, InlineRunner())
    attempt.play(parse_square("g2"))
    attempt.poll()
    assert (attempt.points, attempt.points_of_the_game, attempt.position) == (10, 0, game.positions[54])
    assert attempt.feedback.text.startswith("Ann played h7, which earns 0.")
    with pytest.raises(OthelloError, match="no move to guess"):
        GuessAttempt(game_of("f5"), 1, InlineRunner())


def test_a_list_of_starts_begins_games_and_is_not_graded(tmp_path):
    (path := tmp_path / "xot.txt").write_bytes(b"\xef\xbb\xbfE6 F4 E3 F6\r\nf5d6c4d3e6f4e3f3\r\nf5f5f5\r\n")
    add_start_list((copy := Copy()).store, path)
    assert (
        copy.notices.reports[0].summary.startswith("Added 2 openings.") and len(copy.notices.reports[0].problems) == 1
    )
    assert Settings(listed=True).setup().openings == listed_starts()
    assert not Settings(listed=True, size=6).setup().openings
    review = json.loads(run("review", WIPE_OUT, "--json").stdout)
    assert [move["grade"] == "preset" for move in review["moves"]] == [True] * 4 + [False] * 5
    path.write_text(WIPE_OUT)
    with pytest.raises(OthelloError, match="holds no 8×8 opening"):
        add_start_list(copy.store, path)
    assert len(listed_starts()) == 2


def test_the_review_says_where_each_side_left_the_book():
    review = json.loads(run("review", "f5d6c3d3c4f4d2b2", "--json").stdout)
    assert (review["black"]["left_book"], review["white"]["left_book"]) == (7, 8)


@given(strategies.integers(0, 10**6), strategies.integers(0, 3))
def test_any_game_can_be_turned_to_begin_with_f5(seed, way):
    game = random_game(standard(), seed, seed % 50)
    usual = in_usual_orientation(game)
    assert usual.transcript.startswith("f5") and usual.position.count_pieces() == game.position.count_pieces()
    assert in_usual_orientation(turned(game, game.start.own_symmetries()[way])) == usual


def test_turning_keeps_the_variations():
    assert lines_of(in_usual_orientation(parse_game("1. e6 f4 (1... f6 {so}) 2. c3"))) == {
        "",
        "f5",
        "f5d6",
        "f5f6",
        "f5d6c3",
    }


def test_a_diagram_shows_the_discs_and_their_numbers():
    plain, numbered = (Image.open(io.BytesIO(diagram_png(game_of("f5d6"), numbered))) for numbered in (False, True))
    assert [sum(plain.getpixel((84 + 80 * column, 84 + 80 * 4 + 22))) // 500 for column in (3, 5)] == [1, 0]
    assert [sum(numbered.getpixel((84 + 80 * column, 84 + 80 * 4 + 22))) // 500 for column in (3, 4)] == [0, 1]
