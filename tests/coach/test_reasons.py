import re
from pathlib import Path

import pytest
from hypothesis import given

from game.board_manager import BoardManager
from game.coach.live.hints import give_hint
from game.coach.review.reasons import explain_mistake
from game.coach.review.verdicts import judge_move
from game.engine.analysis import EVERY_MOVE, Line
from game.engine.limit import Limit
from game.rules.variant import standard
from game.tile import BLACK, WHITE, parse_square, square_name
from tests.helpers import engine_for, games, picture

BLOCKS = [block.splitlines() for block in Path(__file__).with_name("reasons.txt").read_text("utf-8").split("\n\n")[1:]]
HOLDS = {block[0]: block[1:] for block in BLOCKS if not block[0].startswith("not ")}
LOOKS_LIKE = {block[0].removeprefix("not "): block[1:] for block in BLOCKS if block[0].startswith("not ")}


def read(board, played, best, *_):
    rows, _, turn = board.rpartition(" ")
    lines = [Line(tuple(map(parse_square, moves)), float(value)) for value, *moves in map(str.split, (played, best))]
    return picture(rows, BLACK if turn == "Black" else WHITE), *lines, "." not in played


@pytest.mark.parametrize("kind", HOLDS)
def test_a_reason_where_it_holds(kind):
    reason = explain_mistake(*read(*HOLDS[kind]))
    assert (reason.kind, str(reason)) == (kind, HOLDS[kind][-1])


@pytest.mark.parametrize("kind", sorted(HOLDS.keys() - {"line"}))
def test_a_reason_is_not_given_for_what_the_best_line_shows_too(kind):
    position, played, _, exact = read(*HOLDS[kind])
    assert explain_mistake(position, played, played, exact).kind == "line"


@pytest.mark.parametrize("kind", LOOKS_LIKE)
def test_a_reason_where_it_only_looks_as_if_it_held(kind):
    assert explain_mistake(*read(*LOOKS_LIKE[kind])).kind != kind


def test_an_estimate_never_claims_a_forced_win():
    position, played, best, _ = read(*HOLDS["missed win"])
    assert explain_mistake(position, played, best, exact=False).kind != "missed win"


@given(games([standard(6), standard(), standard(10)]))
def test_what_the_coach_says_can_be_checked_on_the_board(game):
    position, size = game.position, game.variant.size
    if position.is_over():
        return
    analysis = engine_for(game.variant).analyse(position, Limit(depth=6), width=EVERY_MOVE)
    assert give_hint(position, analysis).text.startswith(f"{square_name(analysis.best.move, size)} ")
    for line in analysis.lines:
        if not (reason := judge_move(position, line.move, analysis).reason):
            continue
        after = position.move(line.move)
        assert reason.fault.startswith(f"{square_name(line.move, size)} ")
        assert square_name(analysis.best.move, size) in reason.advice
        if found := re.search(r"gives \w+ the corner (\w+)|opens a \w+ move for \w+: (\w+)", reason.fault):
            square = parse_square(found[1] or found[2], size)
            assert square in after.find_selectable_tiles()
            assert square not in position.move(analysis.best.move).find_selectable_tiles()
        if found := re.search(r"after ([\w ]+), \w+ has (?:only )?(\d+) move", reason.fault):
            later = BoardManager(after, [parse_square(name, size) for name in found[1].split()]).position
            assert (later.turn, len(later.find_selectable_tiles())) == (position.turn, int(found[2]))
