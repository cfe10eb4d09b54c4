"""Real bots, in real processes. The programs that are not bots are in test_programs.py."""

import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from game.engine.limit import Limit
from game.opponents.roster import Seat
from game.player import Player
from game.support.errors import ForfeitError, SettingsError
from game.tile import parse_square
from tests.helpers import COMMAND, children_of, eventually, game_of, names, not_on_windows, run

FIRST_MOVE = "position.find_selectable_tiles()[0]"
START = game_of("")


def choosing(*lines):
    return "import os, sys, time\ndef choose(position):\n" + "".join(f"    {line}\n" for line in lines)


@pytest.fixture
def seat(tmp_path):
    """Seats a bot with some text. What it prints is kept in its `printed`."""
    players = []

    def write(text, name="my bot.py", encoding="utf-8", **limits):
        (tmp_path / name).write_text(text, encoding)
        player = Player(Seat(str(tmp_path / name), Limit(**limits)))
        player.printed = []
        player.opponent.show = player.printed.append
        players.append(player)
        return player

    before = children_of(psutil.Process())
    yield write
    for player in players:
        player.close()
    assert children_of(psutil.Process()) == before


def has_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("answer", ["37", "'F5'", "__import__('numpy').int64(37)"])
def test_a_move_is_a_number_or_a_name(seat, answer):
    assert seat(choosing(f"return {answer}")).select_tile(START).square == parse_square("f5")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (choosing("return {}['x']"), "raised KeyError on line 3: 'x'"),
        (choosing("return 0"), r"played an illegal move, a1 \(square 0\)"),
        (choosing("return 10**30"), "played an illegal move, 1000"),
        (choosing("pass"), "returned None, which is neither"),
        (choosing("return (4, 5)"), r"returned \(4, 5\), which is neither"),
        (choosing("sys.exit(3)"), "raised SystemExit on line 3"),
        (choosing("os._exit(3)"), "crashed"),
        (choosing("return input()"), "raised EOFError"),
        (choosing("return choose(position)"), "raised RecursionError"),
        (choosing("while True: print('x' * 99)"), r"did not answer in time \(0.6 s\)"),
        ("def choose(:\n", "raised SyntaxError on line 1: invalid syntax"),
        ("import nothing_of_that_name", "raised ModuleNotFoundError on line 1"),
        ("x = 1", "defines neither"),
        ("def choose(): pass", "raised TypeError: choose"),
        ("def evaluate(position, me): return float('nan')", "gave nan as a value"),
        ("def evaluate(position, me): return {'a': '3'}", "gave '3' as a value"),
        ("def evaluate(position, me): pass", "gave None as a value"),
    ],
)
def test_a_fault_forfeits_and_is_named(seat, text, message):
    with pytest.raises(ForfeitError, match=f"^my bot {message}"):
        seat(text, seconds=0.1).select_tile(START)


def test_an_error_shows_the_bots_own_traceback_and_the_position(seat):
    player = seat("def evaluate(position, me):\n    print('at a leaf')\n    return 1 / 0\n")
    with pytest.raises(ForfeitError):
        player.select_tile(game_of("f5"))
    text = "\n".join(player.printed)
    assert player.printed[:2] == ["at a leaf", "Traceback (most recent call last):"]
    assert (text.count("  File "), "line 3, in evaluate\n    return 1 / 0" in text) == (1, True)
    assert f"after f5:\n{game_of('f5').position}" in text
    assert any(f"valuing:\n{game_of('f5' + move).position}" in text for move in ("d6", "f4", "f6"))


def test_a_hang_says_where_it_is(seat):
    player = seat(choosing("time.sleep(600)"), seconds=1)
    with pytest.raises(ForfeitError, match="in time"):
        player.select_tile(START)
    assert "    time.sleep(600)" in player.printed


def test_all_that_it_prints_arrives_with_its_move_and_a_flood_keeps_its_ends(seat):
    prints = ["print('棋 \\x1b[2J')", "print('b', file=sys.stderr)", "os.write(1, b'= a1\\n')", "print('end', end='')"]
    player = seat(choosing(*prints, "return 37"))
    player.select_tile(START)
    assert player.printed == ["棋  [2J", "b", "= a1", "end"]
    player = seat(choosing("for number in range(20_000): print(number)", "return 37"))
    player.select_tile(START)
    *first, gap = player.printed[:-60]
    assert (first[0], player.printed[-1], gap) == ("0", "19999", f"({20_000 - 60 - len(first):,} lines left out)")


def test_each_game_reads_the_file_afresh_and_keeps_its_globals_meanwhile(seat, tmp_path):
    counting = "moves = []\ndef choose(position):\n    moves.append(1)\n    print('A', len(moves))\n    return "
    player = seat(counting + FIRST_MOVE)
    player.select_tile(START)
    (tmp_path / "my bot.py").write_text(counting.replace("'A'", "'B'") + FIRST_MOVE)
    for game in (game_of("f5d6"), START, replace(START, id="1"), replace(START, id="1"), replace(START, id="2")):
        player.select_tile(game)
    assert player.printed == ["A 1", "A 2", "B 1", "B 1", "B 2", "B 1"]
    assert [path.name for path in tmp_path.iterdir()] == ["my bot.py"]


def test_it_finds_its_neighbours_whatever_it_is_called_and_however_it_is_saved(seat, tmp_path):
    (tmp_path / "helper.py").write_text("MOVE = open('move.txt').read()")
    (tmp_path / "move.txt").write_text("e6")
    text = "import helper, random  # é\ndef choose(position):\n    return random.choice([helper.MOVE])\n"
    for name, encoding in (("random.py", "utf-8-sig"), ("game.py", "utf-16"), ("棋.v2.PY", "cp1252")):
        assert names([seat(text, name, encoding).select_tile(START).square]) == {"e6"}


def test_it_is_told_its_time_and_the_rules_if_it_asks_and_a_seed_repeats_it(seat):
    text = "import random\ndef choose(position, variant, seconds):\n    print(variant.size, seconds, random.random())\n"
    player = seat(text + "    return 37", seconds=2)
    for seed in (1, 1, 2):
        player.select_tile(START, seed)
    assert player.printed[0].startswith("8 2 ") and player.printed[0] == player.printed[1] != player.printed[2]


def test_an_evaluation_is_for_its_own_side_and_never_beats_a_real_win(seat):
    player = seat("def evaluate(position, me): return {'f4': position.color_at(29) == me}", depth=1)
    assert names([player.select_tile(game_of("f5")).square]) == {"f4"}
    player = seat("def evaluate(position, me): return dict.fromkeys('abc', float('inf'))", depth=1)
    assert names([player.select_tile(game_of("e6f4e3f6g5d6e7f5")).square]) == {"c5"}


@not_on_windows("there is no fork")
def test_a_forked_copy_neither_answers_nor_outlives_the_bot(seat):
    player = seat(choosing("os.fork()", f"return {FIRST_MOVE}"))
    for game in map(game_of, ("", "f5", "f5d6")):
        assert player.select_tile(game).square == game.position.find_selectable_tiles()[0]
    player = seat(choosing("if pid := os.fork(): print(pid); os._exit(1)", "time.sleep(600)"))
    with pytest.raises(ForfeitError, match="crashed"):
        player.select_tile(START)
    eventually(lambda: has_gone(int(player.printed[0])), 8)


def test_it_may_use_multiprocessing_and_what_it_starts_ends_with_it(seat):
    pool = "import multiprocessing, os\ndef work(_): return os.getpid()\ndef choose(position):\n"
    pool += "    choose.pool = multiprocessing.get_context('spawn').Pool(1)\n"
    player = seat(pool + "    print(*choose.pool.map(work, [1]))\n    return 37\n", "pooled.py")
    player.select_tile(START)
    player.close()
    eventually(lambda: has_gone(int(player.printed[0])), 8)


def test_a_bot_ends_when_the_game_is_killed(tmp_path):
    (bot := tmp_path / "stuck.py").write_text(choosing("print(os.getpid())", "while True: pass"))
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "console", "--black", bot], text=True, **pipes) as console:
        pid = int(console.stderr.readline().removeprefix("stuck> "))
        console.kill()
    eventually(lambda: has_gone(pid), 10)


def test_the_starting_bot_plays_itself_with_a_process_for_each_side_and_is_never_overwritten(tmp_path):
    assert run("new-bot", cwd=tmp_path).returncode == 0
    with (tmp_path / "bot.py").open("a") as file:
        file.write("print('process', __import__('os').getpid())\n")
    assert "exists already" in run("new-bot", "bot", cwd=tmp_path).stderr
    done = run("console", "--black", "bot.py", "--white", "bot.py", "--size", 4, "--pass-time", 0, cwd=tmp_path)
    assert "Result: " in done.stdout and "forfeits" not in done.stdout
    assert len({line for line in done.stderr.splitlines() if line.startswith("bot> process")}) == 2


def test_a_missing_file_is_named_at_once(tmp_path):
    for command in (["console", "--white"], ["explain", "--ai"], ["tournament", "flips"], ["arena", "flips"]):
        assert run(*command, "nobody.py").stderr == "Cannot find the bot nobody.py: there is no such file\n"
    with pytest.raises(SettingsError, match=r"a bot's FILE\.py"):
        Seat("bot.txt")
    assert Seat("C:\\bots\\a.py").is_bot and not Seat(f"gtp:{sys.executable} a.py").is_bot
