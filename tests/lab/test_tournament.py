import json
import re
import shlex
import subprocess
from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import psutil
import pytest

from game.lab.tournament.entrants import entrants_of
from game.lab.tournament.folder import TournamentFolder
from game.lab.tournament.ratings import fit_ratings
from game.lab.tournament.schedules import Ladder, level_reached
from game.opponents.roster import LEVELS, Seat
from game.records.formats import read_games
from game.records.result import Loss
from game.tile import BLACK, WHITE, Color
from tests.helpers import descendants_of, eventually, game_of, run, start_interruptible

ROOT = Path(__file__).parents[2]
PLAYS = "def choose(position):\n    return position.find_selectable_tiles()[0]\n"
BOTS = {
    "good": PLAYS.replace("    return", "    print('hello')\n    return"),
    "raises": "def choose(position):\n    raise ValueError('oops')\n",
    "hangs": "def choose(position):\n    while True: pass\n",
    "unloadable": "def choose(\n",
}


def tournament(*arguments, cwd=None):
    done = run("tournament", *arguments, "--json", cwd=cwd)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_round_robin_adds_up_and_a_fault_costs_only_its_own_game(tmp_path):
    for name, text in BOTS.items():
        (tmp_path / f"{name}.py").write_text(text)
    table = tournament("*.py", "flips", "--games", 2, "--size", 6, "--time", 0.1, cwd=tmp_path)
    standings = {row["name"]: row for row in table["standings"]}
    games = list(read_games(Path(table["folder"], "games.json")))
    assert Counter((game.black, game.white) for game in games) == Counter(
        pair for one, other in combinations(standings, 2) for pair in ((one, other), (other, one))
    )
    for name, row in standings.items():
        sides = [(game, side) for game in games for side in Color if game.name_of(side) == name]
        assert row["points"] == sum(0.5 if not at.result.winner else at.result.winner is side for at, side in sides)
        assert row["rating_interval"][0] < row["rating"] < row["rating_interval"][1]
    assert {name: row["forfeits"] for name, row in standings.items()} == {
        "flips": 0, "good": 0, "raises": 6, "hangs": 6, "unloadable": 6,
    }  # fmt: skip
    assert set(list(standings)[:2]) == {"flips", "good"}
    logs = {name: Path(table["folder"], f"log of {name}.txt").read_text("utf-8") for name in BOTS}
    assert (logs["raises"].count("ValueError: oops"), logs["raises"].count("to move.")) == (6, 6)
    assert "against flips, as Black ==\nhello" in logs["good"] and "SyntaxError" in logs["unloadable"]


def test_a_folders_games_are_not_played_again_unless_their_bot_is_edited(tmp_path):
    counting = f"open({str(tmp_path / 'starts')!r}, 'a').write('x')\n{PLAYS}"
    (bot := tmp_path / "bot.py").write_text(counting)

    def play(*players, games):
        found = tournament(*players, "--games", games, "--size", 6, "--folder", tmp_path / "cup")
        return found["games"], len((tmp_path / "starts").read_text())

    assert play(bot, "random", games=3) == (3, 3)
    assert play("random", bot, games=4) == (4, 4)
    assert play(bot, "random", "random", games=2) == (6, 6)
    bot.write_text(counting + "# mended\n")
    assert play(bot, "random", games=2) == (2, 8)
    assert len(list(read_games(tmp_path / "cup" / "games.json"))) == 10


@pytest.mark.parametrize("is_killed", [False, True])
def test_it_is_stopped_and_taken_up_again_with_the_same_result(home, is_killed):
    arguments = ["tournament", "flips", "random", "frontier", "--games", "30", "--size", "6", "--depth", "2", "--json"]
    assert "no tournament" in run(*arguments, "--resume").stderr
    process, interrupt = start_interruptible(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    with process:
        file = eventually(lambda: next(home.glob("tournaments/*/games.json"), None))
        workers = descendants_of(process.pid)
        for _ in range(2):  # people press it twice
            process.kill() if is_killed else interrupt()
        output, errors = process.communicate()
    eventually(lambda: not any(at.is_running() and at.status() != psutil.STATUS_ZOMBIE for at in workers), 10)
    kept = len(list(read_games(file)))
    assert 0 < kept < 90
    if not is_killed:
        assert (process.returncode, json.loads(output)["games"], "with --resume" in errors) == (130, kept, True)
    assert "same options" in run(*arguments, "--time", 2, "--resume").stderr
    resumed = run(*arguments, "--resume")
    assert f"It holds {kept} game" in resumed.stderr
    assert json.loads(resumed.stdout)["standings"] == tournament(*arguments[1:-1])["standings"]


def test_starting_afresh_mentions_one_that_was_stopped(home):
    arguments = ["tournament", "flips", "random", "--size", "4", "--games"]
    run(*arguments, 2)
    (folder,) = home.glob("tournaments/*")
    told = run(*arguments, 4).stderr
    assert "stopped after 2 games" in told and f'--folder "{folder}"' in told
    assert "stopped" not in run(*arguments, 4).stderr


def test_a_folder_that_is_in_use_or_holds_something_else_is_left_alone(tmp_path):
    command = ["tournament", "random", "flips", "--folder", tmp_path]
    folder = TournamentFolder(tmp_path)
    assert "already running" in run(*command).stderr
    folder.close()
    for text, message in (("f5d6\n", "does not come from a tournament"), ('{"format": "oth', "JSON is damaged")):
        (tmp_path / "games.json").write_text(text)
        assert message in run(*command).stderr
        assert (tmp_path / "games.json").read_text() == text
    assert "two players" in run("tournament", "flips").stderr


def test_namesakes_are_told_apart(tmp_path):
    for folder in ("ada", "bob"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(PLAYS)
    seats = map(Seat, [str(tmp_path / "ada/bot.py"), str(tmp_path / "bob/bot.py"), "otto", "otto", "3"])
    assert [at.name for at in entrants_of(list(seats))] == ["ada/bot", "bob/bot", "otto", "otto (2)", "level 3"]


def wins(random, lead):
    return random.random() < 1 / (1 + 10 ** (-lead / 400))


def test_intervals_hold_the_true_rating_about_19_times_in_20():
    random = Random(1)
    truth = dict(zip("abcdefg", range(-300, 301, 100), strict=True))
    held = []
    for _ in range(150):
        results = [(a, b, wins(random, truth[a] - truth[b])) for a, b in combinations(truth, 2) for _ in range(6)]
        ratings = fit_ratings(list(truth), results, {})
        held += [ratings[name].low <= rating <= ratings[name].high for name, rating in truth.items()]
    assert 0.93 < sum(held) / len(held) < 0.98
    assert fit_ratings(["a", "b"], [("a", "b", 1)] * 3000 + [("b", "a", 1)] * 1000, {})["a"].value == 95


@pytest.mark.parametrize(("truth", "level"), [(0, 0), (760, 2), (1240, 4), (1960, 7), (3600, 10)])
def test_the_ladder_finds_a_known_strength_in_a_few_matches(truth, level):
    random, ladder, games = Random(1), Ladder(entrants_of([Seat("otto")])), []
    while pairings := ladder.next_pairings(games):
        ((_, rung),) = pairings
        for _ in range(60):
            loser = WHITE if wins(random, truth - LEVELS[rung.seat.who].rating) else BLACK
            games.append(game_of("", black="otto", white=rung.name, loss=Loss(loser, "resignation")))
    assert (level_reached(ladder.standings(games)[0].rating), len(games) <= 5 * 60) == (level, True)


@pytest.mark.slow
def test_the_tutorial_does_what_it_says(tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    outputs = []
    for name, code, command in re.findall(r"`(\w+\.py)`:\n\n```python\n(.*?)```|```sh\n(.*?)\n```", page, re.DOTALL):
        if name:
            (tmp_path / name).write_text(code)
        else:
            done = run(*shlex.split(command)[1:], cwd=tmp_path)
            assert done.returncode == 0 and "forfeited" not in done.stdout, done
            outputs.append(done.stdout)
    even, _, trace, three, ladder = outputs
    assert [int(low) < 0 < int(high) for low, high in re.findall(r"(\S+) to (\S+)", even)] == [True, True]
    assert re.findall(r"\[(\w+): MIN.*Cut:", trace) == ["d3", "e3", "g3"]
    assert three.splitlines()[1].split()[:2] == ["1", "wise"]
    assert re.search(r"wise (stands between|is about as strong as) Level [2-5]", ladder)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["corner_bot", "learning_bot", "mcts_bot"])
def test_each_example_beats_random_play(name):
    limits = ["--time", 0.03] if name == "mcts_bot" else ["--depth", 2, "--time", 5]
    table = tournament(ROOT / "examples" / f"{name}.py", "random", "--games", 4, *limits)
    assert [(row["name"], row["forfeits"]) for row in table["standings"]] == [(name, 0), ("random", 0)]
