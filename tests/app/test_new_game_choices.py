"""The constants file decides who plays whom. What was chosen before only fills in New Game."""

import json
from dataclasses import replace

import pytest

from game.people.profiles import FIRST
from game.support.constants_file import SHIPPED_CONSTANTS
from tests.app.copy import Copy


@pytest.fixture
def constants(home):
    home.mkdir()
    return (home / "constants.py").write_text


def choose(copy=None, **changes):
    matchmaker = (copy or Copy()).matchmaker
    matchmaker.new_game(replace(matchmaker.choices.filled_in, **changes))


def filled_in(**flags):
    settings = Copy(**flags).matchmaker.choices.filled_in
    return (*settings.players, settings.size)


def test_a_launch_goes_by_the_constants_and_new_game_by_the_last_choices():
    choose(white="human", size=6, clock=60)
    copy = Copy()
    assert (copy.seats, copy.play.variant.size, copy.play.time_left) == (["human", "flips"], 8, None)
    assert filled_in() == ("human", "human", 6)
    assert (filled_in(size=10), filled_in(white="5")) == (("human", "human", 10), ("human", "5", 6))


def test_the_last_opponent_stands_for_ai_until_opponent_is_edited(constants):
    choose(black="3", white="human")
    choose(black="human", white="human")
    choose(black="otto", white="9")
    assert Copy().seats == ["human", "3"]
    assert (Copy(opponent="2").seats, Copy(remembers=False).seats) == (["human", "2"], ["human", "flips"])
    constants('PLAYER1 = "AI"\nPLAYER2 = "HUMAN"')
    assert Copy().seats == ["3", "human"]
    constants("OPPONENT = 5")
    assert Copy().seats == ["human", "5"]
    constants("")
    assert Copy().seats == ["human", "flips"]


def test_an_edit_of_a_constant_takes_the_place_of_that_choice_alone(constants):
    choose(white="3", size=6)
    constants("BOARD_SIZE = 10  # and a comment")
    assert filled_in() == ("human", "3", 10)


def test_flags_and_play_again_are_not_remembered_but_the_next_opponent_is():
    copy = Copy(size=6, white="2")
    copy.matchmaker.play_again()
    assert (copy.seats, Copy().seats) == (["human", "2"], ["human", "flips"])
    copy.matchmaker.play_again(opponent="3")
    copy.matchmaker.play_again(swap=True)
    assert (copy.seats, copy.play.variant.size, filled_in()) == (["3", "human"], 6, ("human", "3", 8))


def test_no_command_is_stored_or_taken_from_a_profile(home, constants):
    constants('OPPONENT = "gtp:my-bot"')
    choose()
    path = home / "profiles" / FIRST / "profile.json"
    assert "my-bot" not in path.read_text()
    stored = json.loads(path.read_text())
    stored["choices"] |= {"white": "gtp:other", "opponent": "gtp:other", "size": 7, "depth": [1], "first": None}
    path.write_text(json.dumps(stored))
    assert (filled_in(), Copy().seats) == (("human", "gtp:my-bot", 8), ["human", "gtp:my-bot"])


def test_an_edit_that_the_users_copy_overrides_gets_a_message_that_names_the_winner(home, constants, monkeypatch):
    constants(SHIPPED_CONSTANTS.read_text() + "BOARD_SIZE = 6")
    assert not Copy().notices.warnings
    (edited := home / "shipped.py").write_text(SHIPPED_CONSTANTS.read_text() + 'PLAYER2 = "HUMAN"')
    for module in ("support.constants_file", "gameplay.settings"):
        monkeypatch.setattr(f"game.{module}.SHIPPED_CONSTANTS", edited)
    assert Copy().notices.warnings == [f"{home / 'constants.py'} wins over {edited}. Make your edit of PLAYER2 there."]
