"""What differs between systems: standard streams, processes, file names and locks."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

import psutil
import pytest

from game.opponents.program import split_command
from game.opponents.roster import Seat
from game.player import Player
from game.records.formats import format_game, save_game
from game.support.errors import ForfeitError, UnwritableError
from game.support.folders import write_atomically
from tests.helpers import (
    COMMAND,
    WIPE_OUT,
    command_line,
    eventually,
    game_of,
    not_on_windows,
    only_on,
    run,
    start_interruptible,
)

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}


@pytest.mark.parametrize(
    ("arguments", "typed", "expected"),
    [
        (["console", "--white", "3"], "f5\nhint\n", "Hint: "),
        (["gtp", "--ai", "3"], "genmove black\n", "= "),
        (["nboard"], "set depth 2\ngo\n", "=== "),
    ],
    ids=["console", "gtp", "nboard"],
)
def test_the_engine_loads_while_the_input_is_held_open(arguments, typed, expected):
    with subprocess.Popen([*COMMAND, *arguments], **PIPES) as process:
        print(typed, end="", file=process.stdin, flush=True)
        assert any(expected in line for line in process.stdout)
        assert process.communicate("quit\n")[0] is not None and process.returncode == 0


def test_ctrl_c_ends_the_console_cleanly():
    process, interrupt = start_interruptible("console", stderr=subprocess.PIPE, **PIPES)
    with process:
        assert any("Moves:" in line for line in process.stdout)
        interrupt()
        assert (process.wait(30), process.stderr.read()) == (0, "")


def test_names_reach_a_pipe_whole(tmp_path):
    home = tmp_path / "Зоя 日本"
    assert run("config", OTHELLO3D_HOME=str(home)).stdout == f"{home / 'constants.py'}\n"
    (path := home / "棋譜.pgn").write_text(format_game(game_of("f5", black="山田"), "pgn"), "utf-8")
    assert "Black: 山田." in run("console", typed=f"load {path}\n").stdout


def test_a_reader_that_stops_early_gets_no_complaint(tmp_path):
    (path := tmp_path / "games.txt").write_text(f"{WIPE_OUT}\n" * 3000)
    with subprocess.Popen([*COMMAND, "convert", path, "--to", "pgn"], stderr=subprocess.PIPE, **PIPES) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == ""


@not_on_windows("only a Unix shell can close a stream; pythonw is tested in tests/scene")
@pytest.mark.parametrize(
    ("words", "message"), [("perft 1 >&-", "Standard output: it is closed"), ("convert - --to pgn <&-", "input")]
)
def test_a_closed_stream_is_named(words, message):
    done = subprocess.run(f"{command_line(*COMMAND)} {words}", shell=True, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, len(done.stderr.splitlines()), message in done.stderr) == (1, 1, True)


def test_a_folder_is_not_taken_for_a_forbidden_file(tmp_path):
    assert "it is a folder" in run("convert", tmp_path, "--to", "pgn").stderr


def test_a_command_is_split_as_this_system_would():
    words = ["C:\\Users\\O'Brien\\my bot.exe", "--book=a b", "#1"]
    assert split_command(command_line(*words)) == words
    assert split_command('bot --book="a b"') == ["bot", "--book=a b"]


def test_a_bot_ends_with_all_that_it_started(tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "import subprocess, sys, pathlib\n"
        "helper = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], stdin=subprocess.DEVNULL)\n"
        "pathlib.Path(__file__).with_name('pid').write_text(str(helper.pid))\n"
        "for line in sys.stdin: print('= resign\\n', flush=True)\n"
    )
    with pytest.raises(ForfeitError, match="resigned"):
        Player(Seat(f"gtp:{command_line(sys.executable, bot)}")).select_tile(game_of(""))
    with suppress(psutil.NoSuchProcess):
        helper = psutil.Process(int((tmp_path / "pid").read_text()))
        eventually(lambda: not helper.is_running() or helper.status() == psutil.STATUS_ZOMBIE, 20)


def test_a_save_waits_for_a_reader_to_finish(tmp_path):
    (path := tmp_path / "game.json").write_bytes(b"old")
    threading.Timer(0.05, path.open("rb").close).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"


@only_on("win32", "other systems allow these names")
@pytest.mark.parametrize(("name", "reason"), [("final: me.sgf", "cannot have :"), ("nul.sgf", "device")])
def test_a_name_that_windows_would_misuse_is_refused(tmp_path, name, reason):
    with pytest.raises(UnwritableError, match=reason):
        save_game(game_of("f5"), tmp_path / name, "sgf")
    assert os.listdir(tmp_path) == []  # noqa: PTH208


@not_on_windows("Windows has no such modes, named pipes or plain links")
def test_saving_keeps_a_files_mode_writes_into_a_pipe_and_names_a_loop_of_links(tmp_path):
    (private := tmp_path / "private.sgf").touch(0o600)
    save_game(game_of("f5"), private, "sgf")
    assert private.stat().st_mode & 0o777 == 0o600

    os.mkfifo(pipe := tmp_path / "pipe.txt")
    with subprocess.Popen(["cat", pipe], stdout=subprocess.PIPE, text=True) as reader:
        run("arena", "random", "random", "--games", 2, "--save", pipe)
        assert (len(reader.stdout.readlines()), pipe.is_fifo()) == (2, True)

    (loop := tmp_path / "loop.sgf").symlink_to(loop)
    with pytest.raises(UnwritableError, match="symbolic links"):
        save_game(game_of("f5"), loop, "sgf")


@only_on("linux", "it limits the process's memory")
def test_a_table_too_large_for_the_memory_gets_a_message():
    words = f"ulimit -v 8000000; {command_line(*COMMAND)} solve {WIPE_OUT[:-2]} --table 65536"
    assert (
        "not enough memory" in subprocess.run(words, shell=True, capture_output=True, text=True).stderr.splitlines()[-1]
    )
