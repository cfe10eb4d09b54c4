"""The search view, bots and tournaments, by real clicks."""

import json
import re

import pytest

from tests.helpers import game_of, run

MIDDLE_GAME = "f5d6c3d3c4f4f6f3e6e7f7c5b6b5e3g6c6b2b3g5"


@pytest.fixture
def folder(home, tmp_path):
    (folder := tmp_path / "bots").mkdir()
    home.mkdir()
    (home / "preferences.json").write_text(json.dumps({"folder": str(folder), "reduced_motion": True}))
    return folder


def shows(game, moves):
    discs = game_of(moves).position.to_array().ravel().tolist()
    return game.until(lambda seen: seen.transcript == moves and seen.discs == discs)


def test_stepping_through_a_search_and_switching_its_parts(launch, folder):
    game = launch("--white", "human")
    game.click("f5")
    game.press("menu", "search")
    game.wait_for_text("MAX is White")
    game.press("ordering")
    game.wait_for_text("14 nodes, against 17 for plain minimax")
    game.press("step-on", "step-on")
    assert "discs flipped" in shows(game, "f5f4c3").text
    game.key("Right")
    assert "β = 0" in game.wait_for_text("beta falls").text
    game.press("next-cut")
    assert "MAX can already get 0 with d6" in shows(game, "f5f6").text
    assert game.marked("CROSS") == ["c4", "e6", "f7"]
    game.press("node:d6")
    shows(game, "f5d6")
    game.click("c5")
    shows(game, "f5d6c5")
    game.press("pruning")
    game.wait_for_text("17 nodes, against 17")
    assert "next-cut" not in game.look().buttons
    game.press("speed", "speed", "play")
    game.wait_for_text("MAX chooses d6")
    game.key("Escape")
    assert shows(game, "f5").layer == "PlayScreen"


@pytest.mark.slow
def test_two_ais_are_one_click_from_a_deep_search_that_explain_agrees_with(launch, folder, tmp_path):
    (file := tmp_path / "game.txt").write_text(MIDDLE_GAME)
    game = launch(file, "--black", "otto", "--white", "otto")
    game.press("search")
    told = json.loads(run("explain", file, "--ai", "otto", "--depth", 4, "--json").stdout)
    game.wait_for_text(f"{told['nodes']:,} nodes, against 62,723")
    for share in (0.2, 0.5, 0.8):
        game.press("steps", share=share)
        game.press("next-cut")
        game.wait_for_text("Cut:")
        assert game.ask("clipped") == []
    game.press("last")
    game.wait_for_text(f"MAX chooses {told['move']}")
    assert f"node:{'-'.join(told['line'])}" in game.look().buttons


@pytest.mark.slow
def test_the_move_that_explains_a_cut_is_never_folded_away(launch, folder):
    game = launch("--white", "human")
    game.resize(800, 600)
    game.paste(MIDDLE_GAME)
    game.key("i")
    game.wait_for_text("MAX is Black")
    cuts = 0
    while "next-cut" in game.look().buttons:
        game.key("n")
        seen = game.look()
        rival = re.search(r"with (\w\d) \(alpha", seen.text)[1]
        assert f"node:{rival}" in seen.buttons
        cuts += 1
    assert cuts > 5 and game.listed("more:1:")


@pytest.mark.slow
@pytest.mark.desktop
def test_writing_a_bot_playing_it_and_mending_its_error(launch, folder):
    game = launch()
    game.press("menu", "write-bot", "confirm")
    game.wait_for_text("Your bot, read afresh")
    starter = (folder / "my_bot.py").read_text()
    (folder / "my_bot.py").write_text("def choose(position):\n    print('<b>hm</b>')\n    return 1 / 0\n")
    game.press("start")
    game.click("f5")
    text = game.wait_for_text("my_bot raised ZeroDivisionError on line 3").text
    assert "<b>hm</b> Traceback" in text and "after f5" in text
    (folder / "my_bot.py").write_text(starter)
    game.wait_for_text("You win")
    game.key("Return")
    shows(game, "")
    game.click("f5")
    game.until(lambda seen: seen.ply == 2)
    game.key("i")
    game.wait_for_text("my_bot…")
    game.press("last")
    assert "discs" in game.wait_for_text("MAX chooses").text


@pytest.mark.slow
def test_a_tournament_from_its_entries_to_a_log_and_a_game(launch, folder):
    (folder / "faulty.py").write_text("def choose(position):\n    raise ValueError('oops')\n")
    game = launch()
    game.press("menu", "tournament", "add-bots", "file:faulty.py", "entry:random", "entry:flips", "board:4")
    game.press("games:2", "start")
    assert "faulty forfeited 4 games" in game.wait_for_text("Finished, after 6 games").text
    game.press("log:3")
    game.wait_for_text("ValueError: oops")
    game.press("done", "games", "game:1")
    assert game.until(lambda seen: seen.layer == "StudyScreen").size == 4
