"""What an opponent says and shows, and how it uses a clock."""

from dataclasses import replace
from random import Random
from statistics import median

import pytest
from hypothesis import given, strategies

from game.app.table_talk import LINES, TableTalk
from game.engine.limit import Limit
from game.gameplay.setup import Pace
from game.opponents.choice import Turn
from game.opponents.roster import LEVELS
from game.opponents.tempo import seconds_to_ponder
from game.rules.variant import standard
from game.tile import BLACK, WHITE
from tests.app.copy import Copy, two_people
from tests.helpers import BLACK_MUST_PASS, WIPE_OUT, random_game

OCCASIONS = {line: occasion for lines in LINES.values() for occasion, said in lines.items() for line in said}


def test_every_character_has_its_own_short_line_for_each_occasion():
    assert all(LINES[level].keys() == LINES["robot"].keys() for level in LEVELS)
    assert len(OCCASIONS) == sum(len(said) for lines in LINES.values() for said in lines.values())
    assert max(map(len, OCCASIONS)) <= 34


@pytest.mark.parametrize("seed", range(6))
def test_an_opponent_speaks_of_what_has_just_happened_and_of_nothing_twice(seed):
    play = Copy(white="random", size=6).play
    talk = TableTalk(play)
    random = Random(seed)
    said = []
    while True:
        before = play.position
        if (reaction := talk.listen()) and reaction.line:
            said.append(occasion := OCCASIONS[reaction.line])
            corners = [play.position.color_at(square) for square in (0, 5, 30, 35)]
            assert occasion != "takes-corner" or (WHITE in corners and before.turn is BLACK)
            assert occasion != "loses-corner" or (BLACK in corners and before.turn is WHITE)
            assert ("pass" in occasion) <= before.must_pass()
        assert talk.listen() is None
        if play.is_over:
            break
        play.make_move(random.choice(before.find_selectable_tiles())) if play.accepts_move else play.advance(0)
    ending = {WHITE: "wins", BLACK: "loses", None: "draws"}[play.result.winner]
    assert (said[0], said[-1], len(set(said))) == ("greets", ending, len(said)) and said[2:]


def test_two_people_only_make_faces_and_a_take_back_gets_none():
    copy = two_people()
    talk = TableTalk(copy.play)
    assert talk.listen() == ({BLACK: "glad", WHITE: "glad"}, "")
    copy.click(BLACK_MUST_PASS[:-2]).play.make_move(copy.play.position.find_selectable_tiles()[0])
    talk.listen()
    copy.play.undo()
    assert talk.listen() is None
    talk = TableTalk((copy := two_people()).play)
    talk.listen()
    copy.click(WIPE_OUT)
    assert talk.listen() == ({BLACK: "glad", WHITE: "sheepish"}, "")


def test_a_game_that_is_taken_up_again_gets_a_welcome_back():
    Copy().click("f5").close()
    assert OCCASIONS[TableTalk(Copy(in_window=True).play).listen().line] == "returns"


@given(strategies.integers(1, 10), strategies.floats(1, 3600), strategies.integers(0, 999))
def test_pondering_leaves_time_on_any_clock(level, clock, seed):
    game = random_game(standard(), seed)
    left = clock
    for ply, position in enumerate(game.positions):
        if position.turn is WHITE and position.selectable:
            turn = Turn(replace(game.line(game.moves[:ply]), time_left=(clock, left)), random=Random(ply + seed))
            left -= seconds_to_ponder(level, turn)
    assert 0.02 * clock < left < clock


def test_a_level_is_quick_in_the_opening_uneven_later_and_obeys_a_limit():
    def times(empties, **limit):
        game = replace(random_game(standard(), 1, empties), time_left=(300, 300))
        return [seconds_to_ponder(6, Turn(game, Limit(**limit), Random(seed))) for seed in range(99)]

    assert 3 * median(times(56)) < median(times(30)) < max(times(30)) / 2
    assert max(times(30, seconds=0.5)) == 0.5


@pytest.mark.parametrize(("ponders", "clock", "waits"), [(True, 300, True), (False, 300, False), (True, 0, False)])
def test_a_level_sits_over_its_move_only_on_a_clock_and_only_if_that_is_wanted(ponders, clock, waits):
    copy = Copy(white="1", clock=clock)
    copy.matchmaker.set_pace(Pace(ponders=ponders))
    copy.play.make_move(37)
    ticks = 0
    while copy.play.is_computer_to_move:
        copy.play.advance(0.01)
        ticks += 1
    assert (ticks > 10) == waits
    assert not waits or 300 - copy.play.time_left[1] == pytest.approx(ticks / 100, abs=0.05)


def test_move_now_ends_the_pondering_and_gives_no_time_back():
    copy = Copy(white="1", clock=300)
    copy.matchmaker.set_pace(Pace(ponders=True))
    copy.play.make_move(37)
    for _ in range(10):
        copy.play.advance(0.01)
    copy.play.controller.move_now()
    copy.play.advance(0)
    assert copy.play.accepts_move and 299.5 < copy.play.time_left[1] < 299.95
