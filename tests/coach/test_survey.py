"""Many games at once."""

import json
import os
from dataclasses import replace
from unittest.mock import patch

import psutil
import pytest

from game.coach.reasons.catalogue import IDEAS
from game.coach.survey.charts import KIND_TITLES
from game.coach.survey.review_pool import background_runner
from game.coach.survey.survey import phase_of
from game.people.profiles import FIRST
from game.records.formats import format_game
from game.records.orientation import in_usual_orientation
from game.study.players_games import FileShelf
from tests.app.copy import Copy, files_in
from tests.helpers import THROWN_AWAY, WIPE_OUT, children_of, eventually, game_of, not_on_windows, run
from tests.pages.test_pages import Parsed

NAME = "Ann <i>Lee"
GAMES = [
    game_of(WIPE_OUT, black="Bo", white=NAME, date="2019"),
    game_of("f5d6", black="Bo", white="Cy"),
    in_usual_orientation(game_of(WIPE_OUT, black="Cy", white="<i>LEE, Ann", date="2021")),
    game_of("f5d6c3d3c4", black=NAME, white="Ann Other", date="2020"),
    game_of(WIPE_OUT, black="Di", white=NAME, date="2018"),
]


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "club.pgn").write_text("".join(format_game(game, "pgn") for game in GAMES))
    return path


def surveyed(copy, file, most_games=None):
    room = copy.surveys.of_player(NAME, FileShelf(file), most_games)
    eventually(lambda: copy.update(0) or not room.is_running)
    return room


def test_every_kind_of_mistake_has_a_title():
    assert KIND_TITLES.keys() == {idea.kind for idea in IDEAS.values()}


def test_each_phase_has_twenty_moves():
    phases = [phase_of(position) for position in game_of(THROWN_AWAY).positions if position.selectable]
    assert phases == 20 * ["opening"] + 20 * ["midgame"] + 20 * ["endgame"]


@pytest.mark.slow
def test_the_command_adds_up_the_single_reviews_on_any_number_of_cores(file, home, tmp_path):
    found = json.loads(run("review", file, "--player", "lee", "--json").stdout)
    moves = [
        move
        for number, color in ((1, "white"), (3, "white"), (4, "black"), (5, "white"))
        for move in json.loads(run("review", file, "--game", number, "--json").stdout)["moves"]
        if move["color"] == color and move["grade"] != "forced"
    ]
    assert (found["games"], found["lost"], found["moves"]) == (4, 3, len(moves))
    assert found["loss_a_move"] == pytest.approx(sum(move["loss"] for move in moves) / len(moves), abs=0.01)
    assert [phase["moves"] for phase in found["by_phase"].values()] == [len(moves), 0, 0]
    assert sum(kind["mistakes"] for kind in found["by_reason"].values()) == sum(bool(at["reason"]) for at in moves)
    assert [(at["color"], at["game_numbers"]) for at in found["by_opening"]] == [("white", [1, 3, 5]), ("black", [4])]
    worst = found["repeats"][0]
    assert worst["game_numbers"] == [1, 3, 5] and GAMES[2].transcript.startswith(worst["moves"] + worst["move"])
    assert (worst["met"], found["by_opening"][1]["opening"], len(files_in(home / "reviews"))) == (3, "Tiger", 3)
    alone = run("review", file, "--player", "lee", "--json", "--jobs", 1, OTHELLO3D_HOME=str(tmp_path / "other"))
    assert json.loads(alone.stdout) == found

    run("database", "add", file)
    assert (
        f"{NAME}. 2 games of 2020–2021: 0 won, 0 drawn, 1 lost."
        in run("review", "--player", NAME, "--latest", 2).stdout
    )
    page = Parsed(run("review", file, "--player", NAME, "--player", "Di", "--html").stdout)
    assert f"{NAME}: where the discs go" in page.texts and "game-5" in page.targets and not page.leads_outside


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--player", "ann"], "fits 2 players"),
        (["--player", "othor"], "Try 'Ann Other'"),
        (["--player", "Bo", "--game", 1], "--game or --player"),
        (["--latest", 1], "goes with --player"),
    ],
)
def test_a_doubtful_request_is_refused_with_its_cause(file, arguments, message):
    done = run("review", file, *arguments)
    assert done.returncode and message in done.stderr and not done.stdout


def test_no_game_is_reviewed_twice_and_only_my_mistakes_become_puzzles(file):
    copy = Copy()
    first = surveyed(copy, file)
    assert (len(first.survey), copy.people.progress().mistakes) == (4, [])
    copy.people.profiles.claim_name(FIRST, NAME, True)
    with patch("game.coach.survey.review_pool.judge_game", side_effect=AssertionError):
        again = surveyed(copy, file)
    assert (len(again.survey), again.survey.whole.loss) == (4, pytest.approx(first.survey.whole.loss))
    assert Copy().people.progress().mistakes and Copy().standing().rating is None
    assert copy.rooms.stack[1:] == [again]


def test_a_bar_leads_to_its_game_and_back(file):
    copy = Copy()
    room = surveyed(copy, file, most_games=1)
    example = room.survey.by_kind[0].costliest_first()[0]
    copy.studies.visit(example.game.game, example.fault.ply)
    assert (copy.board.position, copy.board.document.record.date) == (example.fault.position, "2021")
    copy.rooms.leave()
    assert copy.rooms.current is room


def test_a_bad_game_or_file_is_named(file, tmp_path):
    file.write_text(file.read_text() + '[Black "Bo"]\n\n1. f5 f5 *')
    assert "Skipped 1 game" in surveyed(Copy(), file, 1).problem
    assert "gone.pgn" in surveyed(Copy(), tmp_path / "gone.pgn").problem


@not_on_windows("a priority is a class there")
@pytest.mark.slow
def test_it_stops_and_goes_on_with_a_gentle_worker_for_each_core(file):
    file.write_text(file.read_text() + format_game(replace(GAMES[3], moves=game_of("f5f6").moves), "pgn"))
    copy = Copy()
    copy.surveys.make_runner = background_runner
    earlier = set(children_of(psutil.Process()))

    def workers():
        return set(children_of(psutil.Process())) - earlier

    with patch("game.coach.survey.review_pool.usable_cores", return_value=3):
        room = copy.surveys.of_player(NAME, FileShelf(file), None)
        copy.rooms.leave()
        eventually(lambda: copy.update(0) or len(workers()) == 3)
        assert {os.getpriority(os.PRIO_PROCESS, worker.pid) for worker in workers()} == {19}
        room.stop()
    assert room.is_stopped and not workers()
    room.go_on()
    eventually(lambda: copy.update(0) or not room.is_running)
    assert (room.status, workers()) == ("Reviewed 5 of 5 games.", set())
