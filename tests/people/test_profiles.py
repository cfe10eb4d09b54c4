import json
from dataclasses import replace

import pytest

from game.people.profiles import FIRST, GUEST
from game.people.standing import Tally
from game.records.formats import format_game, parse_game
from game.support.errors import OthelloError
from tests.app.copy import Copy, two_people
from tests.helpers import WIPE_OUT, game_of, run


def family():
    """Anna and Ben in a game of two, with Ben as White."""
    copy = Copy()
    ben = copy.people.profiles.add()
    copy.people.profiles.change(FIRST, name="Anna")
    copy.people.profiles.change(ben, name="  Ben\n<b>", aids={"undo": False})
    copy.matchmaker.new_game(replace(copy.matchmaker.choices.settings, white="human"), (FIRST, ben))
    return copy, ben


def test_a_child_with_undo_takes_a_move_back_after_the_parent_has_replied():
    copy, _ = family()
    copy.click("f5d6c3d3").play.undo()
    assert copy.shown == "f5d6"
    copy.matchmaker.play_again(swap=True)
    with pytest.raises(OthelloError, match="switched off"):
        copy.click("f5").play.undo()
    copy.click("d6c3").play.undo()
    assert copy.shown == "f5"


def test_two_profiles_keep_their_own_progress_and_a_score_against_each_other():
    copy, ben = family()
    for _ in range(2):
        copy.click(WIPE_OUT).matchmaker.play_again(swap=True)
    copy.click(WIPE_OUT).people.progress().schedule.mark_done("lesson-corners")
    saved = parse_game(format_game(copy.play.kept.record, "pgn"))
    assert (saved.black, saved.white) == ("Anna", "Ben <b>")
    copy.matchmaker.switch_to(ben)

    later = Copy()
    assert (later.people.current, later.people.progress().lessons_done) == (ben, 0)
    assert later.standing(ben).tally(FIRST) == Tally(won=1, lost=2)
    assert later.standing(FIRST).tally(ben) == Tally(won=2, lost=1)


def test_a_resumed_game_keeps_its_people_and_its_mark_of_help_and_follows_a_new_name():
    copy, ben = family()
    copy.matchmaker.play_again(swap=True)
    assert not copy.click("f5d6").play.kept.record.helped
    copy.play.undo()
    copy.click("d6").people.profiles.change(ben, name="Benno")
    copy.close()
    game = Copy(white="2", resume=True).play.kept.record
    assert (game.people, game.helped, game.black) == ((ben, FIRST), True, "Benno")


def test_looking_back_after_the_end_is_no_help():
    copy, _ = family()
    copy.click(WIPE_OUT).review()
    copy.studies.enter().go_to(1)
    assert not copy.click("d6").games[0].helped


def test_a_removed_player_can_be_brought_back_with_their_games():
    copy, ben = family()
    copy.click(WIPE_OUT).matchmaker.remove_player(ben)
    assert Copy().people.profiles.ids == [FIRST] and copy.people.pair == (FIRST, GUEST)
    assert "Ben <b> is removed" in copy.notices.undoables[-1].text
    copy.notices.undo_latest()
    assert Copy().standing(ben).tally(FIRST) == Tally(lost=1)
    copy.matchmaker.remove_player(ben)
    Copy().people.profiles.bring_back(ben)  # after a restart
    assert (Copy().people.profiles[ben].name, Copy().people.profiles.removed()) == ("Ben <b>", {})


def test_a_damaged_profile_is_set_aside_and_a_newer_one_left_alone(home):
    copy, ben = family()
    copy.click(WIPE_OUT)
    newer = '{"format": "othello3d-profile", "version": 2}'
    (home / "profiles" / FIRST / "profile.json").write_text(newer)
    (home / "profiles" / ben / "profile.json").write_text('{"name": ')
    later = Copy()
    assert len(later.notices.warnings) == 2 and later.standing(ben).tally(FIRST) == Tally(lost=1)
    later.people.profiles.change(FIRST, name="Zoë")
    assert (home / "profiles" / FIRST / "profile.json").read_text() == newer
    assert (home / "profiles" / ben / "profile.json.damaged-1").exists()


def test_the_progress_command_lists_each_player():
    copy, _ = family()
    copy.click(WIPE_OUT).people.progress().repertoires.add(copy.play.position.turn, [game_of("f5d6")])
    anna, ben = json.loads(run("progress", "--json").stdout)
    figures = {"rating": None, "stars": 0, "games": 1, "lessons": 0, "puzzles": 0}
    assert anna == {"name": "Anna", **figures, "repertoire": {"black": 0, "white": 1}}
    assert ben == {"name": "Ben <b>", **figures, "repertoire": {"black": 0, "white": 0}}
    assert run("progress").stdout.splitlines()[1].split() == [*"-010000"[:6], "1", "Anna"]


def test_a_player_who_is_removed_while_another_copy_uses_them_stays_removed_and_loses_nothing():
    person = Copy().people.profiles.add()
    user, remover = two_people(), Copy()
    user.matchmaker.switch_to(person)
    remover.matchmaker.remove_player(person)
    user.click(WIPE_OUT).people.profiles.change(person, name="Zoë")
    assert Copy().people.profiles.ids == [FIRST]
    user.matchmaker.remove_player(person)
    (later := Copy()).people.profiles.bring_back(person)
    assert (later.people.profiles[person].name, len(later.people.progress(person).entries)) == ("Zoë", 1)
