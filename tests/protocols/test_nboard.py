import json
import subprocess
import sys

import pytest

from game.opponents.roster import Seat
from game.player import Player
from game.records.formats import format_game, ggf
from game.rules.variant import standard
from game.tile import PASS
from tests.helpers import (
    BLACK_MUST_PASS,
    COMMAND,
    THROWN_AWAY,
    WIPE_OUT,
    command_line,
    game_of,
    random_game,
    run,
    solved_margin,
)


@pytest.fixture
def server():
    with subprocess.Popen([*COMMAND, "nboard"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def talk(*lines, until):
            print(*lines, sep="\n", file=process.stdin, flush=True)
            heard = []
            while not heard or not heard[-1].startswith(until):
                heard.append(process.stdout.readline())
                assert heard[-1], "the server has gone"
            return [line.strip() for line in heard]

        yield talk
        process.stdin.close()
    assert process.returncode == 0


def set_game(game):
    return f"set game {format_game(game, 'ggf').strip()}"


def test_a_conversation(server):
    assert server("nboard 2", "set depth 4", "ping 1", until="pong")[0] == "set myname Othello3D"
    assert server(set_game(game_of(BLACK_MUST_PASS)), "go", until="===")[-1].startswith("=== PA")
    passed = set_game(game_of(BLACK_MUST_PASS).after(PASS))
    assert server(passed, "go", set_game(game_of(BLACK_MUST_PASS)), until="===")[-1][4:6] in ("C3", "G3", "B4")
    assert server("move PA", "go", until="===")[-1][4:6] in ("C3", "G3", "B4")
    assert server("move A1", "nonsense", "ping 2", until="pong") == [
        "status a1 would not flip any black disc",
        "pong 2",
    ]

    ending = random_game(standard(), 2, empties=7)
    *_, best, _ = server(set_game(ending), "hint 1", until="nodestats")
    assert best.split()[2:] == [f"{solved_margin(standard(), ending.position):.2f}", "0", "100%"]

    server("set depth 60", set_game(game_of("f5")), "hint 3", until="search")
    assert server("ping 3", until="pong")[-1] == "pong 3"  # a search that would take years


def test_an_nboard_program_plays_a_match():
    program = "nboard:" + command_line(*COMMAND, "nboard", "--no-book")
    done = run("arena", program, "random", "--games", 2, "--depth", 3, "--jobs", 1, "--seed", 1, "--json")
    assert json.loads(done.stdout)["score"] == 1


def test_analysis_is_given_as_blacks_lead(server):
    lines = server("set depth 2", set_game(game_of(WIPE_OUT)), "analyze", until="analysis 0")
    assert [line for line in lines if line.startswith("analysis")][:2] == ["analysis 9 64.00", "analysis 8 64.00"]


def test_go_keeps_to_the_games_clock_at_any_depth(server):
    timed = set_game(game_of(THROWN_AWAY[:28])).replace("TY[", "TI[0:02]TY[")
    assert float(server("set depth 60", timed, "go", until="===")[-1].split("/")[2]) < 2


def test_an_nboard_program_is_told_the_clocks(tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "import pathlib, sys\n"
        "for line in sys.stdin:\n"
        "    if line.startswith('set game'): pathlib.Path(__file__).with_name('game').write_text(line)\n"
        "    if line.startswith('ping'): print('pong', line.split()[1], flush=True)\n"
        "    if line.startswith('go'): print('=== d6', flush=True)\n"
    )
    with Player(Seat(f"nboard:{command_line(sys.executable, bot)}")) as player:
        player.select_tile(game_of("f5", clock=300.0, time_left=(200.0, 65.0)))
    assert ggf.clocks_in((tmp_path / "game").read_text()) == (200, 65)
