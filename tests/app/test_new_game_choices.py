"""The constants file decides who plays whom. What was chosen before only fills in New Game."""

import json
from dataclasses import replace

import pytest

from game.people.profiles import FIRST, GUEST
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


def start(copy, mode, pair=None, **changes):
    choices = copy.matchmaker.choices
    copy.matchmaker.new_game(replace(choices.for_match(mode, pair or copy.people.pair), **changes), pair)


def offered(mode, pair=None):
    copy = Copy()
    settings = copy.matchmaker.choices.for_match(mode, pair or copy.people.pair)
    return (*settings.players, settings.handicap, settings.size)


def test_each_mode_keeps_its_choices():
    copy = Copy()
    start(copy, "computer", black="2", white="human", handicap=-2)
    start(copy, "people", (FIRST, GUEST), handicap=1, size=6)
    start(copy, "watch", black="otto", white="9")
    assert offered("computer") == ("2", "human", -2, 8)
    assert offered("people") == ("human", "human", 1, 6)
    start(copy, "computer")
    copy.matchmaker.play_again(opponent="3")
    start(copy, "people", (FIRST, GUEST))
    assert (offered("computer"), offered("watch")) == (("3", "human", -2, 8), ("otto", "9", 0, 8))


def test_new_game_offers_a_fair_character_until_an_opponent_has_been_chosen(constants):
    def offered_opponent():
        (copy := Copy()).standing()
        return copy.matchmaker.choices.for_match("computer", copy.people.pair).players[1]

    assert (Copy().seats[1], offered_opponent()) == ("flips", "1")
    constants('OPPONENT = "otto"')
    assert offered_opponent() == "otto"
    start(Copy(), "computer", white="flips")
    assert offered_opponent() == "flips"


def test_each_pair_keeps_its_choices_and_a_head_start_its_owner(constants):
    copy = Copy()
    child = copy.people.profiles.add()
    start(copy, "people", (child, FIRST), handicap=3, size=6)
    start(copy, "people", (FIRST, GUEST), size=10)
    copy.matchmaker.switch_to(child)
    pairs = ((child, FIRST), (FIRST, child), (GUEST, FIRST), (child, GUEST))
    assert [offered("people", pair)[2:] for pair in pairs] == [(3, 6), (-3, 6), (0, 10), (0, 8)]
    constants("BOARD_SIZE = 12")
    assert offered("people", (child, FIRST))[2:] == (3, 12)


def test_the_window_comes_back_to_the_game_that_was_left_and_its_clock_waits():
    Copy(white="human", size=6, clock=60).click("c2").close()
    for _ in range(2):
        copy = Copy(in_window=True).wait(99)
        assert (copy.shown, copy.seats, copy.play.time_left, copy.games) == ("c2", ["human"] * 2, (60, 60), [])
        copy.close()


def test_flags_or_edited_constants_begin_another_game_and_the_left_one_is_kept(constants):
    Copy().click("f5").close()
    (flagged := Copy(in_window=True, white="3")).close()
    assert (flagged.shown, flagged.seats) == ("", ["human", "3"])
    constants('PLAYER2 = "HUMAN"')
    edited = Copy(in_window=True)
    assert (edited.shown, edited.seats, edited.matchmaker.offer.record.moves[0]) == ("", ["human"] * 2, 37)
    again = Copy(in_window=True)
    assert (again.shown, again.seats, len(again.games)) == ("", ["human"] * 2, 1)
    again.click("d3").close()
    assert Copy(in_window=True).shown == "d3"
