"""Preparing: the repertoire as a study, drills, games by programs, and the names of openings."""

import json
from random import Random

import pytest

from game.opponents.named_openings import read_openings
from game.records.formats import parse_game, read_games
from game.records.names import is_a_program
from game.rules.variant import standard
from game.study.filtering import Filter
from game.study.repertoire import START
from game.tile import BLACK, parse_square
from tests.app.copy import Copy
from tests.app.test_own_games import add_to_the_database
from tests.helpers import game_of, random_game, run


def test_a_repertoire_is_begun_on_the_board_and_keeps_its_main_line():
    copy = Copy()
    copy.studies.open_repertoire(BLACK)
    copy.click("f5d6c3").board.go_to(1)
    copy.click("f6e6").comment("Cow next").board.promote()
    assert Copy().people.progress().repertoires.as_game(BLACK).transcript == "f5f6e6"
    copy.board.undo()
    game = Copy().people.progress().repertoires.as_game(BLACK)
    assert (game.transcript, game.nodes[-1].comment, copy.saved) == ("f5d6c3", "Cow next", [])
    copy.board.delete_line()
    assert Copy().people.progress().repertoires[BLACK].lines == [game_of("f5d6c3").moves]


def test_a_drill_goes_through_every_line_lets_a_slip_be_tried_again_and_ends_with_a_summary():
    copy = Copy()
    repertoires = copy.people.progress().repertoires
    repertoires.add(BLACK, [parse_game("1. f5 {Always} d6 (1... f6 2. e6) (1... f4 2. e3) 2. c3")])
    copy.courses.drill(BLACK)
    practice = copy.rooms.current
    asked = set()
    for line in range(3):
        practice.make_move(parse_square("f5"))
        attempt = practice.attempt
        assert attempt.feedback.text.endswith("f5: Always")
        asked.add(position := attempt.position)
        (right,) = repertoires[BLACK].moves_at(position)
        if line == 1:
            missed = position
            practice.make_move(wrong := next(move for move in position.find_selectable_tiles() if move != right))
            assert [mark.square for mark in attempt.marks] == [wrong] and "Try again" in attempt.feedback.text
        practice.make_move(right)
        practice.go_on()
    recap = copy.rooms.current.recap
    assert len(asked) == 3 and recap.text.startswith("You knew 2 of 3 lines")
    assert [reminder.position for reminder in recap.reminders] == [missed]
    copy.rooms.current.again()
    assert len(copy.rooms.stack) == 2 and "missed this line before" in copy.rooms.current.attempt.task


def test_programs_are_told_from_people():
    programs = ["Saio (romano)", "Cruel+ (sasaki)", "Ozon ()", "Viper (group s707)", "Edax 4.6", "ntest8", "WZebra"]
    people = ["Ann Lee (FRA)", "Bo (1850)", "Ann Lee (Jr)", "Zebra Smith", "de Graaf Jan C.", ""]
    assert list(filter(is_a_program, programs + people)) == programs


@pytest.mark.slow
def test_programs_played_most_of_wthor_2004(corpus):
    games = list(read_games(corpus / "wthor" / "WTH_2004.wtb"))
    assert round(100 * sum(is_a_program(at.black) or is_a_program(at.white) for at in games) / len(games)) == 71


def test_programs_are_left_out_of_the_window_unless_asked_for_but_not_of_explore():
    people = game_of("f5d6", black="Ann", white="Bo")
    add_to_the_database(people, game_of("f5f6", black="Ann", white="Saio (romano)"), game_of("f5f4", seats=("3", "5")))
    copy = Copy()
    games = copy.collection
    after_f5 = game_of("f5").position

    def count():
        return games.findings(copy.board.variant, START).games

    assert (count(), games.sample(9, Random(1))) == (1, (people,))
    assert [move for move, played in games.popularity(after_f5).items() if played] == [parse_square("d6")]
    games.filter = Filter("saio")
    assert count() == 1
    games.filter = Filter()
    copy.preferences.change(with_programs=True)
    assert count() == 3
    assert [json.loads(run("explore", "--json", *flag).stdout)["games"] for flag in ([], ["--no-programs"])] == [3, 1]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("tobidashi", "Heath"),
        ("Cow Bat", "Bat"),
        ("DANISH", "Shaman"),
        ("kenichi variation", "Buffalo"),
        ("compoth", "Comp'Oth"),
    ],
)
def test_an_opening_is_found_by_any_of_its_names(text, name):
    assert [opening.name for opening in read_openings() if opening.is_called(text)] == [name]


def test_a_list_of_openings_in_a_folder_is_not_taken_for_games(tmp_path):
    (folder := tmp_path / "files").mkdir()
    (folder / "xot.txt").write_text(
        "".join(f"{random_game(standard(), seed, 52).transcript}\n\n" for seed in range(250))
    )
    (folder / "club.txt").write_text("f5d6c3\n")
    done = run("database", "add", folder)
    assert "Added 1 game." in done.stdout and "xot.txt was passed over: it lists openings" in done.stderr
    assert "Added 250 games." in run("database", "add", folder / "xot.txt").stdout
