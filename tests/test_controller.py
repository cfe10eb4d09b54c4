import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import psutil
import pytest

from game.board_manager import BoardManager, Position
from game.controller import Controller, Status
from game.engine.limit import Limit
from game.gameplay.setup import Pace, Setup
from game.jobs.runner import InlineRunner, ProcessRunner
from game.opponents.roster import Seat
from game.records.formats import format_game, parse_game
from game.rules.variant import standard
from game.support.errors import IllegalMoveError
from game.tile import BLACK, PASS, WHITE
from tests.helpers import (
    BLACK_MUST_PASS,
    VARIANTS,
    WIPE_OUT,
    children_of,
    command_line,
    eventually,
    game_of,
    only_on,
    squares,
)

HUMAN, FLIPS, RANDOM = Seat(), Seat("flips"), Seat("random")
SILENT_PROGRAM = "[print('=', end='\\n\\n', flush=True) for line in open(0) if 'genmove' not in line]"
ENDLESS = Seat("flips", Limit(depth=40))


class Table(Controller):
    """A Controller that a test plays at, and whose clock it winds."""

    def __init__(self, black=HUMAN, white=HUMAN, pace=None, runner=None, seed=1, variant=None, game=None, **setup):
        super().__init__(
            Setup(variant or standard(), black, white, **setup), runner or InlineRunner(), pace, Random(seed), game
        )
        self.notices = []
        self.notice.connect(self.notices.append)

    def after(self, seconds=0.0):
        self.update(seconds)
        return self

    def play(self, text):
        for square in squares(text):
            self.click_on_tile(square)
        return self

    @property
    def ply(self):
        return self.board.ply


def play_out(**options):
    table = Table(**options)
    while table.after().status is not Status.OVER:
        pass
    return table.record()


def test_every_move_and_pass_is_played_by_the_board_manager_which_holds_the_history(monkeypatch):
    table, played, move = Table(white=FLIPS, game=game_of(BLACK_MUST_PASS)), [], BoardManager.move
    monkeypatch.setattr(table.board, "move", lambda square: played.append(square) or move(table.board, square))
    table.after().after().click_on_tile(table.board.find_selectable_tiles()[0])
    assert (played[0], len(played), table.board.moves[-3:]) == (PASS, 3, tuple(played))
    table.go_to(2)
    assert (table.board.ply, table.record().moves) == (2, table.board.moves)


def test_a_pass_is_announced_for_the_pass_time():
    table = Table(pace=Pace(), pass_time=2).play(BLACK_MUST_PASS)
    assert table.after(1.9).status is Status.PASSING
    with pytest.raises(IllegalMoveError, match="passes"):
        table.play("c3")
    assert (table.after(0.2).status, table.board.position.turn, table.board.moves[-1]) == (Status.HUMAN, WHITE, PASS)


def test_the_end_is_for_good_and_play_again_gives_a_new_game_on_the_same_board():
    table = Table().play(WIPE_OUT)
    assert table.result.winner is BLACK
    for command in (lambda: table.play("a1"), lambda: table.go_to(0)):
        with pytest.raises(IllegalMoveError, match="over"):
            command()
    again = table.play_again()
    assert (again.board.moves, again.setup, again.record().id == table.record().id) == ((), table.setup, False)


def test_the_ai_opens_for_white():
    table = Table(white=FLIPS, start=Position.start(standard()).with_colors_swapped()).after()
    assert (table.ply, table.board.position.turn) == (1, BLACK)


def test_the_ai_waits_so_that_a_person_can_follow_and_takes_no_clicks():
    table = Table(white=FLIPS, pace=Pace(move=0.5, before_ai=0.5)).play("f5")
    with pytest.raises(IllegalMoveError, match="Wait"):
        table.after(0.9).play("d6")
    assert table.after(0.2).ply == 2


def test_two_ais_can_be_paused_and_stepped():
    table = Table(RANDOM, RANDOM, Pace(watching=1))
    assert table.after(1).ply == 1
    table.pause()
    assert table.after(9).ply == 1
    table.step()
    assert [table.after(9).ply for _ in range(3)] == [2, 2, 2]
    table.pause(False)
    assert table.after(9).ply == 3


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.title)
def test_a_seed_repeats_a_whole_game(variant):
    first, again, other = (play_out(black=RANDOM, white=RANDOM, variant=variant, seed=seed) for seed in (1, 1, 2))
    assert first.position.is_over()
    assert first.moves == again.moves != other.moves


def test_the_person_resigns_while_the_ai_thinks():
    table = Table(white=FLIPS, pace=Pace(before_ai=9)).play("f5")
    table.resign()
    assert table.result.winner is WHITE


def test_each_move_keeps_its_clocks_for_an_undo_after_a_save():
    saved = Table(clock=10).after(2).play("f5").after(3).play("d6").after(1).record()
    version_1 = replace(saved, nodes=())  # it had only the last clocks
    for game, clocks in ((saved, (8, 10)), (version_1, (10, 10))):
        table = Table(game=parse_game(format_game(game)))
        assert table.time_left == (7, 7)
        table.go_to(1)
        assert table.play("f6").time_left == clocks


def test_clocks_stop_for_animation_and_pause_and_lose_on_time():
    table = Table(pace=Pace(move=1), clock=10).after(3).play("f5")
    assert table.after(3).time_left == (7, 8)
    table.pause()
    assert table.after(60).time_left == (7, 8)
    table.pause(False)
    assert str(table.after(8).result) == "Result: Black 4, White 1. Black wins. White ran out of time."


def test_an_ai_is_charged_its_own_seconds_and_not_a_slow_frames():
    table = Table(RANDOM, clock=10).after(9.999)
    assert table.time_left[0] == pytest.approx(10 - table.choices[0].seconds)


def test_a_fault_in_one_of_our_ais_pauses_the_game_and_gives_no_result(monkeypatch, home):
    monkeypatch.setattr("game.opponents.classic.flips.Flips.evaluate", lambda *_: 1 / 0)
    table = Table(white=FLIPS).play("f5").after()
    assert (table.status, table.result) == (Status.PAUSED, None)
    assert str(next(home.glob("logs/*"))) in table.notices[0]


@pytest.fixture
def worker():
    before = set(children_of(psutil.Process()))
    with ProcessRunner() as runner:
        runner.processes = lambda: set(children_of(psutil.Process())) - before
        yield runner
    assert not runner.processes()


def test_an_ai_that_overruns_its_clock_loses(worker):
    table = Table(black=Seat("gtp:" + command_line(sys.executable, "-c", SILENT_PROGRAM)), runner=worker, clock=60)
    assert eventually(lambda: table.after(10).result).explanation == "Black ran out of time."


def test_a_late_move_never_appears(worker):
    table = Table(white=ENDLESS, runner=worker).play("f5").after()
    table.go_to(0)
    assert table.after().ply == 0
    again = table.play("f5").after().play_again(replace(table.setup, black=RANDOM))
    eventually(lambda: again.update(0) or again.board.ply)  # the worker has left the endless search, and answered this
    assert (again.board.ply, again.choices[0].depth, table.ply) == (1, 0, 1)


def test_move_now_keeps_the_answer(worker):
    table = Table(black=ENDLESS, runner=worker)
    table.move_now()
    assert 1 <= eventually(lambda: table.after().choices)[0].depth < 40


def test_a_killed_worker_is_reported_and_restarted(worker):
    table = Table(black=ENDLESS, runner=worker).after()
    process = worker._worker  # the system's list of children may not yet show one that has just started
    eventually(lambda: process.kill() or process.poll() is not None)
    assert "restarted" in eventually(lambda: table.after().notices)[0]
    table.move_now()
    assert eventually(lambda: table.after().ply) == 1


@only_on("linux", "it takes hold of the worker's pipe through /proc")
def test_a_dead_worker_is_noticed_while_another_process_holds_its_output_open(worker):
    table = Table(black=ENDLESS, runner=worker).after()
    process = worker.processes().pop()
    with Path(f"/proc/{process.pid}/fd/1").open("wb"):
        process.kill()
        assert "restarted" in eventually(lambda: table.after().notices, 20)[0]
