"""Variations, comments and text fields, by mouse and keys."""

import pytest

from game.records.formats import read_games
from tests.helpers import WIPE_OUT


def test_branch_step_promote_delete_and_find_it_all_in_the_library(launch):
    game = launch()
    game.paste("f5d6c3d3")
    game.press("move:f5")
    game.click("f6", "e6")
    game.press("move:f5f6")
    game.click("c4")
    game.press("move:f5")
    game.click("f4")
    listed = ["f5", "f5d6", "f5f6", "f5f6e6", "f5f6c4", "f5f4", "f5d6c3", "f5d6c3d3"]
    assert game.listed("move:") == listed
    game.key("Prior")
    assert game.marked("CIRCLE") == ["d6", "f4", "f6"]
    game.key("Right", "Up")
    assert game.transcript == "f5f6"
    game.key("Right", "ctrl+Down")
    assert game.transcript == "f5f6c4"
    game.press("promote")
    assert game.listed("move:")[:2] == ["f5", "f5f6"]

    game.press("move:f5d6", "delete")
    assert sorted(game.listed("move:")) == sorted(name for name in listed if not name.startswith("f5d6"))
    game.press("restore")
    assert sorted(game.listed("move:")) == sorted(listed)
    game.press("move:f5f4", "comment")
    game.type("Parallel {weak}\nsays <b>")
    game.press("comment-done")
    game.press("leave-study", "menu", "library", "shelf:scratch", "game:1")
    game.wait_for_text("Parallel {weak} says <b>")
    assert sorted(game.listed("move:")) == sorted(listed)


def test_take_backs_leave_a_plain_list_and_are_kept(launch):
    game = launch("--white", "human")
    game.press("moves")
    game.click("f5", "d6", "c3")
    game.press("undo", "undo")
    game.click("f6", "e6")
    assert game.listed("move:") == ["f5", "f5f6", "f5f6e6"]
    game.press("taken-back")
    assert game.listed("move:") == ["f5", "f5f6", "f5d6", "f5d6c3", "f5f6e6"]


@pytest.mark.slow
def test_a_text_field_has_a_caret_a_selection_and_the_clipboard(launch, tmp_path):
    game = launch("--white", "human")
    game.paste(WIPE_OUT)
    game.key("w")
    game.type("wipe out\nin nine")
    game.key("Home", "shift+ctrl+Right", "ctrl+x")
    assert (game.look().field, game.desktop.clipboard) == (["wipe out\n nine", ""], "in")
    game.key("Up", "End", "space", "ctrl+v", "Right", "Delete", "shift+End")
    assert game.look().field == ["wipe out in\nnine", "nine"]

    seen = game.look()
    x, y, *_ = seen.spots["comment-field"]
    left, first_line = round(x + 5 * seen.scale), round(y + 16 * seen.scale)
    game.click_at(left, first_line)
    game.type("A ")
    game.drag((left + 200, first_line), (left, first_line))
    assert game.look().field == ["A wipe out in\nnine", "A wipe out in"]
    game.key("BackSpace", "ctrl+z", "Escape", "ctrl+s")
    game.type(f"{tmp_path / 'kept.pgn'}\n")
    game.wait_for_text("Saved kept.pgn")
    assert next(read_games(tmp_path / "kept.pgn")).tree().main_line()[-1].comment == "A wipe out in\nnine"
    game.key("ctrl+s")
    game.type(f"{tmp_path / 'bare.ggf'}\n")
    game.wait_for_text("GGF cannot hold variations or comments")
