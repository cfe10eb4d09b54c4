import sys
from dataclasses import replace

from game.records.formats import format_game, read_games
from tests.helpers import WIPE_OUT, game_of, only_on, squares

HOSTILE = '<scale:x>]"\\'
ODD_NAME = "[x] & 100%'.pgn" if sys.platform == "win32" else f"{HOSTILE}.pgn"


def test_paste_copy_and_undo(launch):
    game = launch("--white", "human")
    game.click("d3")
    game.paste("f5f5")
    game.wait_for_text("move 2, 'f5', is illegal")
    assert game.transcript == "d3"
    game.paste(format_game(game_of(WIPE_OUT, black=HOSTILE), "pgn").replace("<", "\x01<"))
    game.wait_for_text(HOSTILE)
    game.key("Left", "Left", "ctrl+c")
    game.wait_for_text("Copied")
    assert game.desktop.clipboard == WIPE_OUT[:-4]
    game.key("End", "ctrl+z")
    assert game.transcript == "d3"


@only_on("linux", "other systems need no clipboard tool")
def test_a_missing_clipboard_tool_gets_a_message(launch):
    game = launch()
    game.ask("sys.modules['os'].environ.update(PATH='')")
    game.key("ctrl+v")
    game.wait_for_text("install xclip")


def test_save_open_search_and_play_on_from_an_earlier_move(launch, tmp_path):
    many = [replace(game_of("f5d6c3d3"), black=f"Player {number}") for number in range(40)]
    many[25] = replace(game_of("f5f6e6f4"), black="Zoë")
    (tmp_path / ODD_NAME).write_text("".join(format_game(game, "pgn") for game in many) + '[Event "x"]\n1. a1', "utf-8")
    if sys.platform == "linux":
        (tmp_path / "undecodable\udcff").touch()
    game = launch("--white", "human")
    game.press("menu", "open")
    game.type(f"{tmp_path}\n")
    game.press(f"file:{ODD_NAME}")
    game.wait_for_text("40 games. Skipped 1. The first is game 41: move 1, 'a1'")
    game.type("zoe\n")
    assert game.transcript == "f5f6e6f4"

    game.press("move:f5")
    game.click("d6")
    assert game.transcript == "f5d6"
    game.press("main-line")
    assert game.transcript == "f5f6e6f4"

    for _ in range(2):
        game.key("ctrl+s")
        game.press("format:sgf")
        game.type("mine\n")
    game.wait_for_text("mine.sgf exists")
    assert (tmp_path / "mine.sgf").read_text().startswith("(;GM[2]")
    assert next(read_games(tmp_path / "mine.sgf")).transcript == "f5f6e6f4"


def test_a_killed_game_is_offered_and_a_finished_one_is_listed(launch):
    game = launch("--white", "human", "--clock", 500)
    game.click(*squares(WIPE_OUT))
    game.press("play-again")
    game.click("f5", "d6")
    assert game.transcript == "f5d6"
    game.process.kill()
    game = launch("--size", 6)
    game.press("resume")
    assert (game.transcript, game.ask("snapshot.humans"), game.ask("snapshot.time_left")[0] < 500) == (
        "f5d6",
        [1, -1],
        True,
    )
    game.press("menu", "library")
    game.wait_for_text("13-0, Black wins")
    game.press("game:1")
    assert game.transcript == WIPE_OUT


def test_the_editor(launch):
    game = launch("--white", "human")
    game.press("menu", "edit", "clear")
    game.wait_for_text("Neither side has a move")
    game.click("b1", "a1", "a1", "h8")
    game.press("brush:erase")
    game.click("h8")
    game.press("turn:white", "play-on")
    game.click("c1")
    game.wait_for_text("White wins")
    assert game.ask("snapshot.position.count_pieces()") == [0, 3]
