"""The compile cache, tried on perft: it compiles in a moment, and is loaded just as the search is."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import game
from tests.helpers import COMMAND, run

PERFT, COUNT = ("perft", 9), "3005288\n"


def cache_in(folder):
    """The variables that move the cache on Linux, Windows and macOS."""
    return dict.fromkeys(["XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "HOME"], str(folder))


def machine_code(cache):
    return {path: path.read_bytes() for path in cache.rglob("*.code")}


def test_two_first_launches_then_a_second_then_damage(tmp_path):
    environment = os.environ | cache_in(tmp_path)
    launches = [
        subprocess.Popen([*COMMAND, "perft", "9"], env=environment, stdout=subprocess.PIPE, text=True) for _ in range(2)
    ]
    assert [launch.communicate()[0] for launch in launches] == [COUNT] * 2
    (path,) = machine_code(tmp_path)
    written = path.stat().st_mtime_ns
    assert run(*PERFT, **cache_in(tmp_path)).stdout == COUNT
    assert path.stat().st_mtime_ns == written

    damaged = path.read_bytes()[:200] + bytes(300) + path.read_bytes()[500:]
    path.write_bytes(damaged)
    assert run(*PERFT, **cache_in(tmp_path)).stdout == COUNT
    assert path.read_bytes() != damaged


def test_a_search_needs_no_numba_in_its_own_process():
    script = "import sys, game; game.Engine(game.standard(4)); print('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "False\n"


def test_a_cache_that_cannot_be_written(tmp_path):
    (blocked := tmp_path / "file").touch()
    assert run(*PERFT, **cache_in(blocked)).stdout == COUNT


@pytest.mark.slow
def test_a_cpu_without_vector_or_bit_instructions_gives_the_same_search():
    game = "f5d6c3d3c4f4f6f3e6e7f7c5b6b5e3g6c6b2b3g5b4e2g4d2c2a4c7a5a3c8d8a6d7b1h5e8f8g3f2h3h4h6b7"
    oldest = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    usual, portable = (json.loads(run("solve", game, "--json", **cpu).stdout) for cpu in ({}, oldest))
    assert usual["nodes"] > 10_000
    assert {**portable, "seconds": 0} == {**usual, "seconds": 0}
    wide = ("perft", 7, "--variant", "duo")
    assert run(*wide, **oldest).stdout == run(*wide).stdout != ""


@pytest.mark.parametrize(
    "changed",
    ["rules/geometry.py", "tile.py", "engine/layout.py", "engine/kernel/words.py", "engine/compiler.py"],
)
def test_a_change_to_anything_that_is_compiled_in_gives_a_new_cache(tmp_path, changed):
    left_out = shutil.ignore_patterns("data", "scene", "__pycache__")
    shutil.copytree(Path(game.__file__).parent, tmp_path / "game", ignore=left_out, copy_function=shutil.copyfile)
    command = [sys.executable, "-c", "from game.engine.cache import _build_name; print(_build_name())"]

    def name():
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout

    before = name()
    with (tmp_path / "game" / changed).open("a") as file:
        file.write("CHANGED = 1\n")
    assert name() != before
