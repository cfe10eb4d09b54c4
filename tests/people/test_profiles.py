import json
from dataclasses import replace

import pytest

from game.app.application import Application
from game.app.launch import Launch
from game.gameplay.settings import load_settings
from game.jobs.runner import InlineRunner
from game.people.profiles import FIRST, GUEST
from game.people.standing import Tally
from game.records.formats import format_game, parse_game
from game.support.errors import OthelloError
from game.tile import BLACK, WHITE
from tests.helpers import WIPE_OUT, squares


def launched(remembers=True, **flags):
    app = Application(Launch(load_settings().with_flags(**flags), flagged=frozenset(flags)), InlineRunner(), remembers)
    app.warnings = []
    app.warned.connect(app.warnings.append)
    app.start()
    return app


def play(app, text):
    for square in squares(text):
        app.controller.click_on_tile(square)
        app.autosave.update()


def mode(app):
    return (*app.settings.players, app.settings.variant.size)


def family():
    """Anna and Ben in a game of two, with Ben as White."""
    app = launched()
    ben = app.people.profiles.add()
    app.change_profile(FIRST, name="Anna")
    app.change_profile(ben, name="  Ben\n<b>", aids={"undo": False})
    app.new_game(replace(app.settings, white="human"), (FIRST, ben))
    return app, ben


def standing_of(app, person):
    assert app.people.progress(person).entries
    return app.people.standing(person)


def test_new_game_is_remembered_until_the_constants_change_and_flags_beat_both(home):
    app = launched()
    app.new_game(replace(app.settings, black="3", white="human", size=6))
    assert mode(launched()) == ("3", "human", 6)
    assert mode(launched(size=10)) == ("3", "human", 10)
    assert mode(launched(white="5")) == ("human", "5", 6)
    assert mode(launched(remembers=False)) == ("human", "flips", 8)
    (home / "constants.py").write_text("# only a comment\n")
    assert mode(launched()) == ("3", "human", 6)
    (home / "constants.py").write_text('PLAYER2 = "HUMAN"\n')
    assert mode(launched()) == ("human", "human", 8)
    (home / "constants.py").unlink()
    assert mode(launched()) == ("human", "flips", 8)


def test_flags_and_play_again_are_not_remembered_but_the_next_opponent_is():
    app = launched(size=6, white="2")
    app.play_again()
    assert mode(launched()) == ("human", "flips", 8)
    app.play_again(opponent="3")
    app.play_again(swap=True)
    assert (mode(app), mode(launched())) == (("3", "human", 6), ("3", "human", 8))


def test_no_command_is_stored_or_taken_from_a_profile(home):
    app = launched(white="gtp:my-bot")
    app.new_game(app.settings)
    path = home / "profiles" / FIRST / "profile.json"
    assert "my-bot" not in path.read_text()
    stored = json.loads(path.read_text())
    stored["choices"] |= {"white": "gtp:other", "size": 7, "depth": [1], "handicap": 2}
    path.write_text(json.dumps(stored))
    assert (mode(launched()), launched().settings.handicap) == (("human", "flips", 8), 2)


def test_a_child_with_undo_takes_a_move_back_after_the_parent_has_replied():
    app, _ = family()
    play(app, "f5d6c3d3")
    app.undo()
    assert app.controller.line().transcript == "f5d6"
    app.play_again(swap=True)
    play(app, "f5")
    with pytest.raises(OthelloError, match="switched off"):
        app.undo()
    play(app, "d6c3")
    app.undo()
    assert app.controller.line().transcript == "f5"


def test_two_profiles_keep_their_own_progress_and_a_score_against_each_other():
    app, ben = family()
    play(app, WIPE_OUT)
    app.play_again(swap=True)
    play(app, WIPE_OUT)
    app.play_again(swap=True)
    play(app, WIPE_OUT)
    app.progress.mark_done("lesson-corners")
    saved = parse_game(format_game(app.controller.record(), "pgn"))
    assert (saved.black, saved.white) == ("Anna", "Ben <b>")
    app.switch_to(ben)

    later = launched()
    assert later.people.current == ben and not later.progress.is_done("lesson-corners")
    assert standing_of(later, ben).tally(FIRST) == Tally(won=1, lost=2)
    assert standing_of(later, FIRST).tally(ben) == Tally(won=2, lost=1)


def test_a_resumed_game_keeps_its_people_and_its_mark_of_help():
    app, ben = family()
    app.play_again(swap=True)
    play(app, "f5d6")
    assert not app.controller.record().helped
    app.undo()
    play(app, "d6")
    app.close()
    later = launched(white="2")
    later.resume()
    seats = later.controller.snapshot().seats
    assert (seats[BLACK].person, seats[WHITE].person, later.controller.record().helped) == (ben, FIRST, True)


def test_looking_back_after_the_end_is_no_help():
    app, _ = family()
    play(app, WIPE_OUT)
    app.game_to_review()
    app.controller.go_to(1)
    play(app, "d6")
    assert not app.controller.record().helped


def test_a_removed_player_s_files_are_kept(home):
    app, ben = family()
    play(app, WIPE_OUT)
    app.remove_profile(ben)
    assert launched().people.profiles.ids == [FIRST] and app.people.pair == (FIRST, GUEST)
    assert list(home.glob("profiles/*.removed/progress/game-*.json"))


def test_a_damaged_profile_is_set_aside_and_a_newer_one_left_alone(home):
    app, ben = family()
    play(app, WIPE_OUT)
    newer = '{"format": "othello3d-profile", "version": 2}'
    (home / "profiles" / FIRST / "profile.json").write_text(newer)
    (home / "profiles" / ben / "profile.json").write_text('{"name": ')
    later = launched()
    assert len(later.warnings) == 2 and standing_of(later, ben).tally(FIRST) == Tally(lost=1)
    later.change_profile(FIRST, name="Zoë")
    assert (home / "profiles" / FIRST / "profile.json").read_text() == newer
    assert (home / "profiles" / ben / "profile.json.damaged-1").exists()


def test_an_increment_is_added_for_each_move_and_goes_on_after_a_resume():
    app = launched(white="human", clock=60, increment=5)
    app.controller.update(0), app.controller.update(7)
    play(app, "f5")
    assert app.controller.snapshot().time_left == (58, 60)
    app.close()
    later = launched()
    later.resume()
    play(later, "d6")
    assert later.controller.snapshot().time_left == (58, 65)
