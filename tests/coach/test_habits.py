import json
from threading import Event

import pytest

from game.coach.reasons.catalogue import PRINCIPLES, TACTICS
from game.coach.reasons.wording import Voice
from game.coach.review.habits import SORTS, habits_of
from game.coach.review.story import key_moments, story_of
from game.coach.review.verdicts import Review
from game.coach.review.whole_game import judge_game
from game.pages.game_page import game_page
from game.rules.variant import standard
from game.tile import BLACK, WHITE
from tests.helpers import engine_for, game_of, run

TWO_X_SQUARES = "d3c3e6d2c4b5b2b4a4c5d6c6b7"  # both are Black's


@pytest.fixture(scope="module")
def review():
    game = game_of(TWO_X_SQUARES)
    return Review(game, tuple(judge_game(engine_for(standard()), game, Event())))


def test_a_repeated_mistake_is_a_habit_of_the_side_that_made_it(review):
    (habit,) = habits_of(review, BLACK)
    assert [verdict.number for verdict in habit.examples] == [7, 13]
    assert habit.text(Voice()) == "Black keeps taking X-squares and C-squares too early, at moves 7 and 13."
    assert habit.text(Voice(plain=True, is_you=True)).startswith("You keep putting a disc next to an empty corner")
    assert habit not in habits_of(review, WHITE)


def test_one_mistake_is_no_habit(review):
    assert not habits_of(Review(review.game, review.verdicts[:-1]), BLACK)


@pytest.mark.parametrize("plain", [False, True])
def test_a_habit_is_told_once(review, plain):
    story = story_of(review, BLACK, plain)
    (habit,) = story.habits
    assert len(set(habit.examples) & set(story.moments)) == 1
    assert len(set(habit.examples) & set(key_moments(review, BLACK, plain))) == 1
    assert all(story.habit_of(example) == habit for example in habit.examples)


def test_a_habit_is_in_the_text_the_json_and_the_page(review):
    (habit,) = json.loads(run("review", TWO_X_SQUARES, "--json").stdout)["black"]["habits"]
    assert (habit["habit"], habit["moves"]) == ("risky squares", [7, 13]) and habit["loss"] > 10
    assert run("review", TWO_X_SQUARES).stdout.count(habit["text"]) == 1
    assert game_page([review.game], [review]).count(habit["text"]) == 1


def test_a_mistake_belongs_to_at_most_one_habit():
    ideas = [idea for sort in SORTS for idea in sort.ideas]
    assert len(ideas) == len(set(ideas)) and set(ideas) <= {*TACTICS, *PRINCIPLES}
