from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest

from game import constants
from game.controller import Controller, Status
from game.gameplay.settings import Settings, load_settings
from game.jobs.runner import InlineRunner
from game.opponents.roster import Seat
from game.support.constants_file import SHIPPED_CONSTANTS
from game.support.errors import SettingsError
from game.tile import BLACK, WHITE
from tests.helpers import not_on_windows, run


@pytest.fixture
def write_constants(home):
    def write(text, encoding="utf-8"):
        home.mkdir(exist_ok=True)
        (home / "constants.py").write_bytes(text.encode(encoding))

    return write


@pytest.mark.parametrize(("one", "two", "start"), list(product(["HUMAN", "AI"], ["HUMAN", "AI"], [1, -1])))
def test_every_combination_plays_a_whole_game(write_constants, one, two, start):
    write_constants(f'PLAYER1 = "{one}"\nPLAYER2 = "{two}"\nSTART = {start}\nBOARD_SIZE = 4\nOPPONENT = "flips"')
    controller = Controller(load_settings().setup(), InlineRunner())
    assert controller.board.position.turn == start
    clicked = set()
    while controller.status is not Status.OVER:
        if controller.status is Status.HUMAN:
            clicked.add(controller.board.position.turn)
            controller.click_on_tile(controller.board.position.find_selectable_tiles()[0])
        controller.update(0)
    assert clicked == {color for color, who in ((1, one), (-1, two)) if who == "HUMAN"}


def test_editing_the_shipped_file_is_enough(tmp_path, monkeypatch):
    edited = tmp_path / "constants.py"
    edited.write_text(SHIPPED_CONSTANTS.read_text() + "\nPASS_TIME = 0.5\nDEPTH = 3\n")
    monkeypatch.setattr("game.support.constants_file.SHIPPED_CONSTANTS", edited)
    assert (load_settings().pass_time, load_settings().seat("ai").limit.depth) == (0.5, 3)


def test_the_colours_are_named_and_can_stand_for_who_starts(write_constants):
    assert (constants.BLACK, constants.WHITE) == (BLACK, WHITE)
    write_constants("START = WHITE")
    assert load_settings().first is WHITE


def test_flags_beat_the_users_file(write_constants):
    write_constants('BOARD_SIZE = 6\nPLAYER1 = "AI"')
    settings = load_settings().with_flags(size=10, black=None)
    assert (settings.size, settings.black) == (10, "ai")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_as_people_type_it(write_constants, encoding):
    shipped = load_settings()
    write_constants("  player1 = “ai” # café\r\nPLAYER2=Human;\r\nSTART: int = - 1\rPASS_TIME = 0,5\n", encoding)
    assert load_settings() == replace(shipped, black="ai", white="human", first=WHITE, pass_time=0.5)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('PLAYER2 = "ROBOT"', "PLAYER2 cannot be 'ROBOT'. Use HUMAN, AI"),
        ("BLACK = -1", "BLACK is always 1"),
        ("START = 0", r"1 \(black\) or -1"),
        ("START = True", r"1 \(black\) or -1"),
        ("PASS_TIME = nan", "0 to 60 seconds"),
        ("DEPTH = 2.5", "1 to 60"),
        ("BOARD_SIZE = 7", "4, 6, 8, 10 or 12"),
        ('PLAYR1 = "AI"', "Use PLAYER1"),
        ('PLAYER1 = "AI', "expected a line like"),
    ],
)
def test_a_wrong_value_gets_its_file_line_and_the_allowed_values(write_constants, line, message):
    write_constants(f"# a comment\n\n{line}\n")
    with pytest.raises(SettingsError, match=f"constants.py, line 3: .*{message}"):
        load_settings()


def test_the_file_is_never_run(write_constants, tmp_path):
    write_constants(f"PASS_TIME = open({str(tmp_path / 'ran')!r}, 'w')")
    done = run("--mirror")
    assert (done.returncode, "line 1" in done.stderr, (tmp_path / "ran").exists()) == (1, True, False)


def test_config_makes_a_copy_once():
    path = Path(run("config").stdout.strip())
    assert path.read_bytes() == SHIPPED_CONSTANTS.read_bytes()
    path.write_text("START = -1")
    assert Path(run("config").stdout.strip()).read_text() == "START = -1"


@pytest.mark.parametrize("flags", ["--size 7", "--black nobody", "--time -1", "--wrong", "--variant duo --size 8"])
def test_a_bad_flag_gets_a_short_message(flags):
    done = run(*flags.split())
    assert done.returncode != 0
    assert 1 <= len(done.stderr.splitlines()) <= 2
    assert "display" not in done.stderr


def test_duo_has_its_own_first_mover_and_clock():
    setup = Settings().with_flags(variant_name="duo").setup()
    assert (setup.start.turn, setup.clock) == (WHITE, 300)
    assert Settings().with_flags(variant_name="duo", clock=0).setup().clock is None


def test_a_seat_for_ai_is_the_opponent_that_the_constants_name(write_constants):
    assert Seat("ai").who == "flips"
    write_constants("OPPONENT = 4")
    assert Seat("AI").level == 4


def test_a_long_run_of_spaces_in_a_bad_line_is_refused(write_constants):
    write_constants("DEPTH = 4" + " " * 90_000 + '"')  # at a cubic cost this would outlast the test's time limit
    with pytest.raises(SettingsError, match="expected a line like"):
        load_settings()


@not_on_windows("Windows takes any name after a tilde for a user")
def test_a_home_of_no_user_gets_a_message():
    assert "no such user" in run("config", OTHELLO3D_HOME="~nobody_here/x").stderr
