import json
import subprocess

import pytest

from game.records.formats import format_game
from game.rules.variant import standard
from game.tile import PASS
from tests.helpers import BLACK_MUST_PASS, COMMAND, command_line, game_of, random_game, run, solved_margin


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
