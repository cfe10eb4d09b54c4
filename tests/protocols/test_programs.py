import json
import re
import shutil
import subprocess
import sys
import time
from contextlib import nullcontext
from pathlib import Path

import psutil
import pytest

from game.engine.limit import Limit
from game.jobs.job import MoveJob
from game.jobs.runner import ProcessRunner
from game.lab.standings import elo
from game.opponents import program
from game.opponents.roster import Seat
from game.player import Player
from game.protocols.gtp import GtpServer
from game.records.formats import parse_game, read_games
from game.records.record import Record
from game.rules.variant import DUO, standard
from game.support.errors import ForfeitError
from game.tile import parse_square
from tests.helpers import (
    BLACK_MUST_PASS,
    COMMAND,
    WIPE_OUT,
    children_of,
    command_line,
    command_of,
    descendants_of,
    eventually,
    game_of,
    missing,
    random_game,
    run,
    start_interruptible,
)

EXAMPLE_BOT = "gtp:" + command_line(sys.executable, str(Path(__file__).parents[2] / "examples" / "corner_bot.py"))
OWN_SERVER = "gtp:" + command_line(*COMMAND, "gtp", "--ai", "flips", "--depth", "1")
DUO_INPUT = "O\n{} 300\n" + "\n".join(
    ["." * 12] * 2
    + ["..XO........", "..OX........"]
    + ["." * 12] * 4
    + ["........XO..", "........OX.."]
    + ["." * 12] * 2
)


def talk(*lines):
    return [reply.strip() for reply in GtpServer(Player(Seat("flips")), standard(), seed=1).serve(lines)]


def plays(text):
    return [f"play {color.label} {'abcdefgh'[move % 8]}{move // 8 + 1}" for color, move in game_of(text).colored_moves]


def test_gtp_ids_comments_and_errors():
    lines = ["7 name", "# remark", "", "nonsense", "boardsize 7", "play black", "play black a1", "play red f5"]
    assert talk(*lines, "play black z9", "genmove white", "undo", "final_score", "quit", "name") == [
        "=7 Othello 3D", "? unknown command", "? unacceptable size", "? syntax error", "? illegal move",
        "? invalid color", "? invalid coordinate", "? wrong color", "? cannot undo", "? cannot score", "=",
    ]  # fmt: skip


@pytest.mark.parametrize("spoken", [[], ["play black pass"], ["genmove black"]])
def test_gtp_takes_a_pass_spoken_or_not(spoken):
    replies = talk(*plays(BLACK_MUST_PASS), *spoken, "genmove white")
    assert all(reply.startswith("=") for reply in replies)
    assert replies[-1] in ("= c3", "= g3", "= b4")


def test_gtp_scores_and_undoes():
    assert talk(*plays(WIPE_OUT), "final_score", "genmove white", "undo", "undo", "play black c5")[-5:] == [
        "= B+64", "= pass", "=", "=", "=",
    ]  # fmt: skip


def test_gtp_accepts_how_quarry_opens_a_game(corpus):
    files = list((corpus / "gtp").glob("quarry_*"))
    assert files
    for file in files:
        lines = file.read_text().splitlines()
        opening = lines[: next(at for at, line in enumerate(lines) if line.startswith("genmove")) + 1]
        replies = run("gtp", "--ai", "otto", "--time", 0.05, typed="\r\n".join(opening)).stdout.split("\n\n")[:-1]
        assert [reply[0] for reply in replies] == ["="] * len(opening)


def test_our_own_server_takes_a_seat_whatever_the_start():
    usual = game_of("").start
    starts = [usual, usual.with_colors_swapped(), random_game(standard(), 1, 30).position]
    with Player(Seat(OWN_SERVER)) as player:
        for game in [*(Record(standard(), start) for start in starts), random_game(standard(10), 2, 50)]:
            assert player.select_tile(game).square in game.position.find_selectable_tiles()


@pytest.mark.parametrize(
    ("on_genmove", "message"),
    [
        ("sys.exit(3)", "crashed"),
        ("time.sleep(600)", "did not answer in time"),
        ("print('= a1\\n', flush=True)", "played an illegal move, 'a1'"),
        ("print('? no idea\\n', flush=True)", "refused 'genmove black'"),
        ("[print('x' * 999) for _ in iter(int, 1)]", "did not answer in time"),
    ],
)
def test_a_bad_bot_forfeits_and_is_cleaned_up(tmp_path, monkeypatch, on_genmove, message):
    monkeypatch.setattr(program, "_SPARE_SECONDS", 1)
    bot = tmp_path / "bad bot.py"
    bot.write_text(
        f"import sys, time\nfor line in sys.stdin:\n    if 'genmove' in line: {on_genmove}\n"
        "    else: print('=\\n', flush=True)\n"
    )
    before = children_of(psutil.Process())
    player = Player(Seat(f"gtp:{command_line(sys.executable, str(bot))}", Limit(seconds=0.01)))
    with pytest.raises(ForfeitError, match=f"bad bot {message}"):
        player.select_tile(game_of(""))
    assert children_of(psutil.Process()) == before


def test_a_missing_program_forfeits_in_the_console_and_stops_the_arena():
    assert "Black forfeits: no-such-bot cannot be started" in run("console", "--black", "gtp:no-such-bot").stdout
    assert "cannot be started" in run("arena", "gtp:no-such-bot", "random").stderr


def arena(*arguments):
    done = run("arena", *arguments, "--json", "--seed", 1)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_arena_swaps_colours_on_each_start_and_adds_up(tmp_path):
    match = arena(EXAMPLE_BOT, "random", "--games", 8, "--size", 6, "--save", tmp_path / "games.pgn")
    games = list(read_games(tmp_path / "games.pgn"))
    assert [game.black for game in games] == ["corner_bot", "Random"] * 4
    assert [game.moves[:5] for game in games[::2]] == [game.moves[:5] for game in games[1::2]]
    assert len({game.moves[:5] for game in games}) == 4
    margins = [game.result.margin * (-1) ** number for number, game in enumerate(games)]
    assert (match["wins"], match["margin"]) == (sum(margin > 0 for margin in margins), round(sum(margins) / 8, 2))
    assert match["score_interval"][0] < match["score"] <= match["score_interval"][1]
    assert (match["forfeits"], elo(0.75), elo(1)) == ([], 190.8, None)


def test_the_arena_takes_openings_and_separate_limits(tmp_path):
    (tmp_path / "starts.txt").write_text("f5d6c3d3\n")
    match = arena("flips", "flips", "--games", 2, "--depth-a", 1, "--depth-b", 4, "--openings", tmp_path / "starts.txt")
    assert all(result["moves"].startswith("f5d6c3d3") for result in match["results"])
    assert match["seconds_per_move"][0] < match["seconds_per_move"][1]


def test_the_arena_keeps_finished_games_on_ctrl_c():
    arguments = ["arena", "random", "random", "--games", "100000", "--size", "4", "--json"]
    for seconds in (2, 6, 20, 60):  # nothing shows from outside when the first game has ended
        process, interrupt = start_interruptible(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        with process:
            eventually(psutil.Process(process.pid).children)
            time.sleep(seconds)
            workers = psutil.Process(process.pid).children(recursive=True)
            interrupt()
            output, errors = process.communicate()
        if output:
            break
    assert (process.returncode, f"Stopped after {json.loads(output)['games']} of" in errors) == (130, True)
    eventually(lambda: not any(worker.is_running() for worker in workers), 5)


@pytest.mark.skipif(sys.platform != "linux", reason="GRhino is packaged only for Linux")
def test_a_short_match_against_grhino():
    rhino = shutil.which("gtp-rhino") or shutil.which("/usr/games/gtp-rhino") or missing("apt install grhino")
    match = arena("otto", f"gtp:{rhino} -l 1", "--games", 4, "--depth-a", 2)
    assert (match["games"], match["forfeits"]) == (4, [])
    assert all(parse_game(result["moves"]).position.is_over() for result in match["results"])


@pytest.mark.parametrize("seconds", ["20", "0.01"])
def test_the_duo_agent_writes_a_legal_move_and_nothing_else(tmp_path, seconds):
    folder = tmp_path / "agent"
    folder.mkdir()
    (folder / "input.txt").write_text(DUO_INPUT.format(seconds))
    assert run("duo-agent", cwd=folder).returncode == 0
    answer = (folder / "output.txt").read_text()
    assert re.fullmatch(r"[a-l]\d+\n", answer)
    assert parse_square(answer, 12) in parse_game(DUO_INPUT.format(1)).position.find_selectable_tiles()
    assert sorted(path.name for path in folder.iterdir()) == ["input.txt", "output.txt"]


def test_duo_programs_and_gtp_servers_are_told_the_variant():
    agent = "duo:" + command_line(*COMMAND, "duo-agent", "--ai", "random")
    with Player(Seat(agent)) as by_files, Player(Seat(OWN_SERVER)) as by_gtp:
        for game in (game_of("", DUO), game_of("c2 h10", DUO)):
            assert {by_files.select_tile(game).square, by_gtp.select_tile(game).square} <= {
                *game.position.find_selectable_tiles()
            }
        assert by_gtp.select_tile(game_of("f5")).square in game_of("f5").position.find_selectable_tiles()
        with pytest.raises(ForfeitError, match="plays only Duo"):
            by_files.select_tile(game_of(""))


@pytest.mark.parametrize(
    ("code", "outcome"),
    [
        ("open('output.txt', 'w').write('C2\\r\\n')", None),
        ("open('output.txt', 'w').write('a1')", "played an illegal move, 'a1'"),
        ("pass", "wrote no output.txt"),
        ("1 / 0", "crashed, with exit status 1"),
        ("import time; time.sleep(600)", "did not answer in time"),
    ],
)
def test_a_duo_program_gets_its_file_and_is_heard(tmp_path, monkeypatch, capsys, code, outcome):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "agent.py").write_text(f"print(open('input.txt').read(), flush=True)\n{code}")
    game = game_of("", DUO, time_left=(250, 3))
    expectation = pytest.raises(ForfeitError, match=f"agent {outcome}") if outcome else nullcontext()
    with Player(Seat(f"duo:{command_line(sys.executable, 'agent.py')}")) as player, expectation:
        assert player.select_tile(game).square == parse_square("c2", 12)
    heard = capsys.readouterr().err
    assert heard.startswith(DUO_INPUT.replace("{} 300", "3.000 250.000"))
    assert ("ZeroDivisionError" in heard, "White to move" in heard) == ("1 / 0" in code, bool(outcome))


def test_a_gtp_programs_stderr_is_shown_and_one_that_knows_no_duo_plays_on(tmp_path, capsys):
    (bot := tmp_path / "old.py").write_text(
        "import sys\nfor line in sys.stdin:\n    print('heard', line.split()[0], file=sys.stderr, flush=True)\n"
        "    print('?' if 'set_' in line else '= c2', end='\\n\\n', flush=True)\n"
    )
    with Player(Seat(f"gtp:{command_line(sys.executable, bot)}")) as player:
        assert player.select_tile(game_of("", DUO)).square == parse_square("c2", 12)
    heard = capsys.readouterr().err
    assert "heard set_position" in heard and "heard genmove" in heard and "may not know the start" in heard


def test_the_duo_agent_names_what_is_wrong(tmp_path):
    assert "input.txt: no such file" in run("duo-agent", cwd=tmp_path).stderr
    (tmp_path / "input.txt").write_text(DUO_INPUT.format(9)[:-3])
    assert "row 12" in run("duo-agent", cwd=tmp_path).stderr


def test_a_gtp_line_of_any_length_gets_one_reply():
    assert run("gtp", typed=f"name {'x' * 3_000_000}\nversion\n").stdout.count("\n\n") == 2


@pytest.mark.parametrize("flag", [["--time-a", "nan"], ["--depth-b", "0"], ["--depth", "0"]])
def test_a_bad_limit_is_named_by_the_flag_that_gave_it(flag):
    assert run("arena", "random", "random", *flag).stderr.startswith(f"{flag[0]} cannot be")


def test_a_game_whose_worker_dies_is_played_again():
    command = [*COMMAND, "arena", "flips", "flips", "--games", "2", "--jobs", "1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:

        def workers():
            return [child for child in descendants_of(process.pid) if "game.jobs.worker" in command_of(child)]

        eventually(workers)[-1].kill()
        assert json.loads(process.communicate()[0])["games"] == 2


def test_a_program_named_by_its_path_starts_in_its_folder_and_edax_gets_main_time(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import sys\n"
        "for line in sys.stdin:\n"
        "    with open('heard', 'a') as file: file.write(line)\n"
        "    print({'name': '= Edax', 'genmove': '= d6'}.get(line.split()[0], '='), end='\\n\\n', flush=True)\n"
    )
    with Player(Seat(f"gtp:{command_line(script_in(tmp_path, 'bot.py'))}", Limit(seconds=2))) as player:
        player.select_tile(game_of("f5"))
    assert "time_left white 60 0" in (tmp_path / "heard").read_text()


def script_in(folder, name):
    """A shell script or a batch file that runs a Python file beside it."""
    if sys.platform == "win32":
        (script := folder / "start.bat").write_text(f'@"{sys.executable}" {name}\n')
    else:
        (script := folder / "start.sh").write_text(f'#!/bin/sh\n"{sys.executable}" {name}\ntrue\n')
        script.chmod(0o755)
    return script


def test_a_bot_behind_a_script_ends_when_its_worker_is_killed(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import os, pathlib, time\npathlib.Path('pid').write_text(str(os.getpid()))\ntime.sleep(600)\n"
    )
    before = children_of(psutil.Process())
    with ProcessRunner() as runner:
        runner.submit(MoveJob(Seat(f"gtp:{command_line(script_in(tmp_path, 'bot.py'))}"), game_of(""), None))
        bot = psutil.Process(int(eventually(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())))
        (worker,) = set(children_of(psutil.Process())) - set(before)
        worker.kill()
        eventually(lambda: not bot.is_running() or bot.status() == psutil.STATUS_ZOMBIE, 8)
