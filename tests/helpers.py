import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from itertools import product, takewhile
from pathlib import Path
from random import Random

import psutil
import pytest
from hypothesis import strategies

from game.board_manager import BoardManager, Position
from game.player import WIN, Node, Search, select_tile
from game.records.record import Record
from game.rules.variant import DUO, SIZES, standard
from game.tile import BLACK, PASS, parse_square, square_name

COMMAND = [sys.executable, "-m", "game"]
VARIANTS = [*map(standard, SIZES), DUO]
BLACK_MUST_PASS = "e6f6c4c5c6d6g7f4g4g6e7h8h6g5g8f8"
WHITE_MUST_PASS = "f5d6c3d3c4f4f6f3e3b4c5c6e6e2e7d2f1d7a3a4b3g6a5a2a1f2g5f7b2c2b5e1b1g1c1h4g3b6d1h2h1g2h3"
DUO_WIN_IN_ONE = "d5j8k8l8b2"  # by h11
WIPE_OUT = "e6f4e3f6g5d6e7f5c5"
THROWN_AWAY = (
    "f5d6c3d3c4f4f6f3e6e7f7c5b6b5e3g6c6b2b3g5b4e2g4d2c2a4c7a5a3c8"
    "d8a6d7b1h5e8f8g3f2h3h4h6b7b8a1a2a7g8c1f1d1h2h7h8g7e1g1a8g2h1"
)  # a tournament game, which Black had won until move 53
BEGINNERS_GAME = (
    "c4e3f6e6f4g3e7d6f5c5h2c3e2f2d3g5b2h4g6b3c6f7g4d7b6h7c7e1b4h3"
    "h6h1e8f3f1h5d2a1c2c8d8a6b5a4a3a5c1g7d1f8a7a2h8g8b8a8g2b1b7g1"
)


def only_on(system, reason):
    return pytest.mark.skipif(sys.platform != system, reason=reason)


def not_on_windows(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)


def command_line(*words):
    """As a person would type it on this system."""
    return (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)([str(word) for word in words])


def squares(text, size=8):
    return [parse_square(name, size) for name in re.findall(r"[a-z]\d+", text.lower())]


def names(found, size=8):
    return {square_name(square, size) for square in found}


def game_of(text, variant=None, **fields):
    """A game from a transcript. A pass that is due after the last move is left unplayed."""
    variant = variant or standard()
    board = BoardManager(Position.start(variant))
    for square in squares(text, variant.size):
        if board.position.must_pass():
            board.move(PASS)
        board.move(square)
    return Record(variant, board.positions[0], board.moves, **fields)


def picture(text, turn=BLACK):
    """A position from rows of X, O and dots."""
    rows = text.split()
    cells = "".join(rows)
    black, white = (sum(1 << at for at, cell in enumerate(cells) if cell == mark) for mark in "XO")
    return Position(len(rows), black, white, turn)


def replayed(rows, turn, moves):
    """The rows after some moves, by rules that share no code with the game's. It fails at an illegal move."""
    board, size = {(y, x): cell for y, row in enumerate(rows) for x, cell in enumerate(row)}, len(rows)

    def flips(place, own, other):
        found = []
        for down, right in product((-1, 0, 1), repeat=2):
            ray = [(place[0] + step * down, place[1] + step * right) for step in range(1, size + 1)]
            run = list(takewhile(lambda at: board.get(at) == other, ray))
            found += run if run and (down or right) and board.get(ray[len(run)]) == own else []
        return found if board[place] == "-" else []

    own, other = "XO" if turn == BLACK else "OX"
    for move in moves:
        if move == PASS:
            assert not any(flips(place, own, other) for place in board)
        else:
            turned = flips(divmod(move, size), own, other)
            assert turned
            board |= dict.fromkeys([divmod(move, size), *turned], own)
        own, other = other, own
    return ["".join(board[y, x] for x in range(size)) for y in range(size)]


def lines_of(game):
    """Every node of a game's tree, as the transcript that leads to it."""
    size = game.variant.size
    return {"".join(square_name(move, size) for move in node.moves if move != PASS) for node in game.tree().walk()}


def random_game(variant, seed, empties=0):
    """Random moves until `empties` squares are left or the game is over. It never ends on a due pass."""
    random, board = Random(seed), BoardManager(Position.start(variant))
    while not (position := board.position).is_over() and (position.empty.bit_count() > empties or position.must_pass()):
        board.move(random.choice(position.find_selectable_tiles() or [PASS]))
    return Record(variant, board.positions[0], board.moves)


@strategies.composite
def games(draw, variants=VARIANTS):
    variant = draw(strategies.sampled_from(variants))
    return random_game(variant, draw(strategies.integers(0, 10**6)), draw(strategies.integers(0, variant.size**2 - 5)))


def run(*arguments, typed="", cwd=None, **environment):
    """Run the real command. Whatever happens, it must not show a traceback."""
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
        timeout=280,
    )
    logs = [Path(path).read_text("utf-8") for path in re.findall("details are in (.+)", done.stderr + done.stdout)]
    assert "Traceback" not in done.stderr and "unexpected error" not in done.stderr and not logs, (done.stderr, logs)
    return done


def without_streams():
    """Popen's options for starting a program on Windows as a double click does."""
    no_handles = subprocess.STARTUPINFO(dwFlags=subprocess.STARTF_USESTDHANDLES)
    return {"startupinfo": no_handles, "creationflags": subprocess.DETACHED_PROCESS}


def start_interruptible(*arguments, **options):
    """The real command, and a function that presses Ctrl-C on it alone."""
    if sys.platform != "win32":
        process = subprocess.Popen([*COMMAND, *arguments], **options)
        return process, lambda: process.send_signal(signal.SIGINT)
    process = subprocess.Popen([*COMMAND, *arguments], creationflags=subprocess.CREATE_NO_WINDOW, **options)
    # Ctrl-C goes to all that share a console, so a helper joins the command's own, and presses it there.
    script = (
        "from ctypes import windll; k = windll.kernel32; k.FreeConsole(); "
        f"k.AttachConsole({process.pid}); k.SetConsoleCtrlHandler(None, 1); k.GenerateConsoleCtrlEvent(0, 0)"
    )
    return process, lambda: subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)


def children_of(process):
    """Windows adds a console host to each, which is left out."""
    return [child for child in process.children() if "conhost" not in (command_of(child) or "conhost")]


def descendants_of(pid):
    return psutil.Process(pid).children(recursive=True)


def command_of(process):
    """Empty for a process that has gone."""
    with suppress(psutil.Error, OSError):
        return " ".join(process.cmdline())
    return ""


def eventually(condition, seconds=120):
    deadline = time.perf_counter() + seconds
    while not (value := condition()):
        assert time.perf_counter() < deadline, "the condition never held"
        time.sleep(0.01)
    return value


def missing(reason):
    """Skip for want of a system package, unless every test must run."""
    (pytest.fail if os.environ.get("OTHELLO3D_NO_SKIPS") else pytest.skip)(reason)


def solved_margin(variant, position):
    """The mover's final lead with perfect play, by the readable search."""
    if position.is_over():
        return position.turn * variant.margin(*position.count_pieces())
    value = select_tile(Search(variant, evaluation=None), Node(position), 2 * position.empty.bit_count()).value
    return value - WIN * ((value > 0) - (value < 0))


@cache
def engine_for(variant, threads=1):
    from game.engine.engine import Engine

    return Engine(variant, threads, table_megabytes=16)
