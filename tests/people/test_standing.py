from dataclasses import replace

import pytest

from game.gameplay.settings import Settings
from game.opponents.roster import LEVELS
from game.people.profiles import FIRST
from game.people.progress import FinishedGame
from game.people.rating import FIRST_RATING
from game.people.standing import Standing, Tally
from game.records.result import Loss
from game.rules.variant import standard
from game.tile import BLACK, WHITE
from tests.helpers import game_of


def played(result, opponent="4", color=BLACK, **fields):
    seats = ("human", opponent) if color is BLACK else (opponent, "human")
    loss = Loss(color.opponent if result == "W" else color, "resignation")
    return replace(game_of("", seats=seats, loss=loss), **fields)


def standing(*games):
    return Standing([FinishedGame(game, 0) for game in games], FIRST)


def with_corners(count):
    return Settings(handicap=count).setup().start


@pytest.mark.parametrize(
    ("results", "level"), [("", "1"), ("WW", "4"), ("WWW", "5"), ("LLL", "3"), ("WLWL", "4"), ("LLLWWWWW", "5")]
)
def test_the_suggested_level(results, level):
    found = standing(*map(played, results))
    assert (found.suggestion.level, found.tally("4")) == (level, Tally(results.count("W"), 0, results.count("L")))


def test_stars_come_for_a_win_and_for_an_unaided_one_with_each_colour():
    games = [played("L"), played("W", helped=True), played("W"), played("W"), played("W", color=WHITE)]
    assert [standing(*games[:count]).stars("4") for count in range(6)] == [0, 0, 1, 2, 2, 3]
    assert standing(*games).stars("5") == 0


@pytest.mark.parametrize(
    ("fields", "advantage", "is_rated"),
    [
        ({}, "", True),
        ({"start": Settings(first=WHITE).setup().start}, "", True),
        ({"helped": True}, "help", False),
        ({"start": with_corners(2)}, "handicap", False),
        ({"start": with_corners(-2)}, "", False),
        ({"start": game_of("f5d6c3").position}, "handicap", False),
        ({"depth": 1}, "handicap", False),
        ({"variant": standard(6), "start": game_of("", standard(6)).start}, "", False),
    ],
)
def test_a_win_with_help_or_a_handicap_is_recorded_and_marked_but_not_rated(fields, advantage, is_rated):
    found = standing(played("W", **fields))
    assert (found.tally("4"), found.encounters[0].advantage) == (Tally(won=1), advantage)
    assert (found.rating is not None) == is_rated


def test_the_rating_settles_at_the_level_that_gives_even_games():
    assert standing(played("L", "1")).rating < FIRST_RATING < standing(played("W", "1")).rating
    assert abs(standing(*(played(result, "4") for result in "WL" * 30)).rating - LEVELS["4"].rating) < 40


def test_the_levels_climb_the_ladder_and_each_opponent_leads_to_the_next():
    assert [who for who in LADDER if who in LEVELS] == list(LEVELS)
    assert [next_level(who) for who in ("random", "1", "flips", "10", "gtp:bot")] == ["1", "2", "3", None, None]
