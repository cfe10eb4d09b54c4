"""Playing a friend far away, in real windows and through real relays."""

import re
from random import Random

import pytest

from game.tile import square_name
from tests.helpers import eventually
from tests.remote.terminal import Terminal


def turn_to(game):
    game.desktop.focus(game.id)
    game.look()
    return game


def move_by_mouse(game, random):
    now = turn_to(game).look()
    game.click(square := random.choice(now.legal))
    game.until(lambda seen: seen.ply > now.ply)
    return square


@pytest.mark.slow
def test_two_windows_meet_by_a_code_and_play_a_whole_game_by_mouse(launch, relay, tmp_path):
    anna = launch("--pass-time", 0, OTHELLO3D_HOME=str(tmp_path / "anna"))
    anna.press("new-game", "mode:friend")
    anna.wait_for_text("can see your internet address")
    anna.type("Anna")
    anna.press("board:4", "side:white")
    assert relay.connections == 0
    anna.press("invite", "copy-code")
    code = re.search(r"\w{4}-\w{4}-\w{4}", anna.wait_for_text("Code is ready").text)[0]
    assert anna.desktop.clipboard == code

    ben = launch("--pass-time", 0, OTHELLO3D_HOME=str(tmp_path / "ben"))
    ben.paste(f"Play me! {code.lower()}")
    ben.press("find")
    ben.wait_for_text("You play Black")
    ben.key("Tab")
    ben.type("<red>Ben")
    ben.press("join", "friend", "say:luck")
    anna.wait_for_text("Good luck!")
    random = Random(2)
    move_by_mouse(ben, random)
    ben.wait_for_text("Move sent")
    ben.press("undo")
    turn_to(anna).wait_for_text("<red>Ben asks to take back")
    anna.press("yes")
    ben.until(lambda seen: seen.ply == 0)

    relay.stop()
    move_by_mouse(ben, random)
    ben.wait_for_text("Move not sent")
    ben.press("copy-moves")
    turn_to(anna).key("ctrl+v")
    anna.until(lambda seen: seen.ply == 1)
    relay.start()
    while (mover := eventually(lambda: mover_among(anna, ben))) != "nobody":
        move_by_mouse(mover, random)
    assert anna.transcript == ben.transcript
    for game in (anna, ben):
        game.wait_for_text("So far, ")
    turn_to(ben).key("f")
    ben.press("done", "play-again")
    turn_to(anna).wait_for_text("asks for a rematch")
    anna.press("play-again")
    assert ben.until(lambda seen: seen.ply == 0).seats == ["Anna", "<red>Ben"]


def mover_among(*games):
    statuses = [game.look().status for game in games]
    if set(statuses) == {"OVER"}:
        return "nobody"
    return games[statuses.index("HUMAN")] if "HUMAN" in statuses else None


@pytest.mark.desktop
def test_the_window_plays_the_console(launch, relay, tmp_path):
    window = launch("--invite", "--size", 4, "--pass-time", 0, "--name", "Anna")
    code = eventually(lambda: re.search(r"Code: (\S+)", window.output))[1]
    random = Random(1)
    with Terminal(tmp_path / "ben", "console", "--join", code, "--name", "Ben") as console:
        window.wait_for_text("Ben")
        while (now := window.until(lambda seen: seen.status != "PASSING")).status != "OVER":
            if now.status == "HUMAN":
                move_by_mouse(window, random)
            else:
                console.type(square_name(random.choice(now.legal), 4))
                window.until(lambda seen, now=now: seen.ply > now.ply)
        console.expect("Result: ")
        window.wait_for_text("All sent")
        assert console.finish() == 0
    window.quit()


@pytest.mark.slow
def test_a_launch_says_where_a_move_is_due_and_the_game_goes_on_behind_a_dialog(launch, relay, home, tmp_path):
    with Terminal(tmp_path / "anna", "console", "--invite", "--name", "Anna") as console:
        window = launch("--join", console.code)
        window.until(lambda seen: seen.status == "WAITING")
        window.press("new-game", "mode:computer", "start")
        window.click("f5")
        window.until(lambda seen: seen.ply)
        window.kill()
        console.type("e6")
        window = launch()
        window.wait_for_text("Anna is waiting: it is your move")
        window.press("new-game", "mode:friend", "way:invite", "invite", "all-due", "friend-game:0")
        window.until(lambda seen: seen.status == "HUMAN" and seen.transcript == "e6")
        console.type("hints on")
        window.press("yes")
        window.key("e")
        window.until(lambda seen: seen.layer == "EditorScreen")
        window.ask("go_home")
        assert not any('"helped"' in path.read_text("utf-8") for path in home.glob("playing/*.json"))
        window.click("f4")
        window.key("Escape")
        console.type("e3")
        assert window.until(lambda seen: seen.ply == 3).has_dialog
