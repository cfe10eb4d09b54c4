from dataclasses import replace
from random import Random
from statistics import median

import pytest

from game.gameplay.settings import Settings
from game.opponents.roster import LEVELS
from game.people.profiles import FIRST
from game.people.progress import FinishedGame
from game.people.rating import EXPERIENCE
from game.people.standing import Standing, Tally
from game.records.result import Loss
from game.rules.variant import standard
from game.tile import BLACK, WHITE
from tests.helpers import game_of


def played(result, opponent="4", color=BLACK, **fields):
    seats = ("human", opponent) if color is BLACK else (opponent, "human")
    loss = Loss(color.opponent if result == "W" else color, "resignation")
    return replace(game_of("", seats=seats, loss=loss), **fields)


def standing(*games, experience=""):
    return Standing([FinishedGame(game, 0) for game in games], FIRST, experience)


def with_corners(count):
    return Settings(handicap=count).setup().start


@pytest.mark.parametrize(
    ("results", "suggestion"),
    [
        ("", ("1", "first")),
        ("W1", ("2", "harder")),
        ("L1", ("1", "same")),
        ("Wflips", ("3", "harder")),
        ("Wflips L3", ("2", "easier")),
        ("L10", ("2", "easier")),
        ("W8 W9 W10", ("10", "same")),
        ("W7 W8 L8 W1", ("8", "harder")),
    ],
)
def test_the_next_opponent_is_harder_after_a_win_and_easier_after_a_loss(results, suggestion):
    assert standing(*(played(game[0], game[1:]) for game in results.split())).suggestion == suggestion


def test_a_win_with_help_leads_one_level_on_and_what_a_person_says_chooses_the_first():
    assert standing(played("W", "2", helped=True)).suggestion == ("3", "harder")
    assert [standing(experience=said).suggestion.level for said in EXPERIENCE] == ["1", "3", "5", "7"]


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
    assert abs(standing(*(played(result, "4") for result in "WL" * 30)).rating - LEVELS["4"].rating) < 40


def test_beating_a_tournament_player_in_a_first_game_is_no_beginners_rating():
    found = standing(played("W", "8"))
    assert abs(found.rating - LEVELS["8"].rating) < 200 and found.estimate.at_least > 1500
    assert standing(played("W", "1"), played("W", "2"), played("W", "3")).estimate.at_least < 1200


@pytest.mark.parametrize(("says_how_well", "most_error"), [(True, 120), (False, 220)])
def test_the_rating_finds_its_place_within_five_games(says_how_well, most_error):
    """Players of every strength take the advice on whom to play, and win as often as Elo's curve says."""
    random = Random(1)
    errors = []
    for strength in range(400, 2300, 5):
        guess = strength + random.gauss(0, 200)
        said = min(EXPERIENCE, key=lambda name: abs(EXPERIENCE[name] - guess)) if says_how_well else ""
        games = []
        for _ in range(5):
            level = standing(*games, experience=said).suggestion.level
            wins = random.random() < 1 / (1 + 10 ** ((LEVELS[level].rating - strength) / 400))
            games.append(played("W" if wins else "L", level))
        errors.append(abs(standing(*games, experience=said).rating - strength))
    print(f"median {median(errors)}; within 300: {sum(error < 300 for error in errors) / len(errors):.0%}")
    assert median(errors) < most_error
