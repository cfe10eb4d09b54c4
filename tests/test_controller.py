from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from game.board_manager import Position
from game.controller import Controller
from game.engine.limit import Limit
from game.gameplay.setup import Pace, Setup
from game.gameplay.snapshot import Status
from game.jobs.runner import InlineRunner, ProcessRunner
from game.opponents.roster import Seat
from game.records.formats import format_game, parse_game
from game.rules.variant import standard
from game.support.errors import IllegalMoveError
from game.tile import BLACK, PASS, WHITE
from tests.helpers import (
    BLACK_MUST_PASS,
    VARIANTS,
    WHITE_MUST_PASS,
    WIPE_OUT,
    children_of,
    eventually,
    game_of,
    lines_of,
    only_on,
    squares,
)

HUMAN, FLIPS, RANDOM = Seat(), Seat("flips"), Seat("random")
ENDLESS = Seat("flips", Limit(depth=40))


class Table:
    """A Controller with a clock that the test winds."""

    def __init__(self, black=HUMAN, white=HUMAN, pace=None, runner=None, seed=1, variant=None, **setup):
        setup = Setup(variant or standard(), black, white, **setup)
        self.controller = Controller(setup, runner or InlineRunner(), pace, seed)
        self.notices = []
        self.controller.notice.connect(self.notices.append)
        self.now = 0.0
        self.wait(0)

    def wait(self, seconds=0.0):
        self.now += seconds
        self.controller.update(self.now)
        return self.controller.snapshot()

    def play(self, text):
        for square in squares(text):
            self.controller.click_on_tile(square)
        return self.controller.snapshot()

    @property
    def shown(self):
        return self.controller.line().transcript


def play_out(**options):
    table = Table(**options)
    while table.wait().status is not Status.OVER:
        pass
    return table.controller.record()


def test_a_pass_is_announced_for_the_pass_time():
    table = Table(pace=Pace(announce_pass=2))
    assert table.play(BLACK_MUST_PASS).status is Status.PASSING
    assert table.wait(1.9).status is Status.PASSING
    with pytest.raises(IllegalMoveError, match="passes"):
        table.play("c3")
    snapshot = table.wait(0.2)
    assert (snapshot.status, snapshot.position.turn, snapshot.moves[-1]) == (Status.HUMAN, WHITE, PASS)


def test_an_ai_passes_too_and_undo_crosses_the_pass():
    table = Table(white=FLIPS)
    table.controller.load(game_of(WHITE_MUST_PASS))
    assert len(table.wait().position.find_selectable_tiles()) == 12
    table.controller.undo()
    assert table.shown == WHITE_MUST_PASS[:-2]
    assert table.wait(9).status is not Status.THINKING


def test_undo_skips_a_turn_on_which_the_human_could_only_pass():
    table = Table(white=FLIPS)
    table.controller.load(game_of(BLACK_MUST_PASS))
    table.wait(), table.wait()
    assert len(table.shown) == len(BLACK_MUST_PASS) + 2
    table.controller.undo()
    assert table.shown == BLACK_MUST_PASS[:-4]


def test_undo_and_redo_between_two_humans():
    table = Table()
    table.play("f5")
    table.controller.undo()
    assert table.wait().position == Position.start(standard())
    assert not table.wait().can_undo
    table.controller.redo()
    assert table.shown == "f5"


def test_undo_and_redo_take_the_ais_reply_along():
    table = Table(white=FLIPS)
    table.play("f5")
    line = table.wait().moves
    table.controller.undo()
    assert (table.wait(5).ply, table.wait().status) == (0, Status.HUMAN)
    table.controller.redo()
    assert (table.wait().moves, table.wait().ply) == (line, 2)


def test_the_end_and_play_again():
    table = Table()
    assert table.play(WIPE_OUT).result.winner is BLACK
    with pytest.raises(IllegalMoveError, match="over"):
        table.play("a1")
    table.controller.play_again()
    assert (table.wait().moves, table.wait().result) == ((), None)


def test_the_ai_opens_for_white_and_a_new_game_forgets_a_loaded_start():
    start = Position.start(standard()).with_colors_swapped()
    table = Table(white=FLIPS, start=start)
    assert (table.wait().ply, table.wait().position.turn) == (1, BLACK)
    table.controller.load(game_of("c2", standard(6)))
    table.controller.play_again()
    assert table.wait().positions[0] == start


def test_the_ai_waits_so_that_a_person_can_follow_and_takes_no_clicks():
    table = Table(white=FLIPS, pace=Pace(move=0.5, before_ai=0.5))
    table.play("f5")
    assert table.wait(0.9).ply == 1
    with pytest.raises(IllegalMoveError, match="Wait"):
        table.play("d6")
    assert table.wait(0.2).ply == 2


def test_two_ais_can_be_paused_and_stepped():
    table = Table(RANDOM, RANDOM, Pace(watching=1))
    assert table.wait(1).ply == 1
    table.controller.pause()
    assert table.wait(9).ply == 1
    table.controller.step()
    assert [table.wait(9).ply for _ in range(3)] == [2, 2, 2]
    table.controller.pause(False)
    assert table.wait(9).ply == 3


@pytest.mark.parametrize("variant", VARIANTS, ids=lambda variant: variant.title)
def test_a_seed_repeats_a_whole_game(variant):
    first, again, other = (play_out(black=RANDOM, white=RANDOM, variant=variant, seed=seed) for seed in (1, 1, 2))
    assert first.position.is_over()
    assert first.moves == again.moves != other.moves


def test_a_move_from_an_earlier_position_starts_a_variation_at_any_depth():
    table = Table()
    table.play("f5d6c3d3")
    table.controller.go_to(1)
    assert not table.play("f6e6f4").on_main_line
    table.controller.go_to(2)
    table.play("c4")
    game = table.controller.record()
    assert (game.transcript, table.shown) == ("f5d6c3d3", "f5f6c4")
    assert {"f5f6e6f4", "f5f6c4"} < lines_of(game)

    table.controller.go_to(1)
    assert set(table.wait().tried) == set(squares("d6f6"))
    table.controller.go_to(9)  # stepping forward keeps to the variation
    table.controller.promote()
    assert (table.controller.record().transcript, lines_of(table.controller.record())) == ("f5f6c4", lines_of(game))


def test_a_move_after_undo_takes_the_main_line_and_the_old_one_is_kept():
    table = Table(white=FLIPS)
    table.play("f5")
    first = table.wait().moves
    table.controller.undo()
    table.play("d3")
    assert table.wait().on_main_line
    game = table.controller.record()
    assert game.transcript.startswith("d3") and game.tree().find(first)
    assert [node.taken_back for node in game.tree().children] == [False, True]


def test_resigning_after_undo_ends_the_game_there_and_cuts_nothing():
    table = Table()
    table.play("f5d6c3")
    table.controller.undo()
    table.controller.resign()
    game = table.controller.record()
    assert (game.transcript, game.result.winner, "f5d6c3" in lines_of(game)) == ("f5d6", WHITE, True)
    table.controller.undo()
    table.play("c5")
    assert (table.controller.record().transcript, table.wait().result) == ("f5d6c5", None)


def test_a_deleted_move_comes_back_with_all_that_followed_it():
    table = Table()
    table.controller.load(game := parse_game("f5 d6 {main} (f6 e6) c3"))
    table.controller.go_to(2)
    table.controller.delete()
    assert lines_of(table.controller.record()) == {"", "f5", "f5f6", "f5f6e6"}
    table.controller.undo()
    assert (table.controller.record().nodes, table.wait().comment) == (game.nodes, "main")


def test_while_exploring_a_person_moves_both_sides():
    table = Table(white=FLIPS)
    table.controller.load(game_of("f5d6c3d3"))
    table.controller.exploring = True
    table.controller.go_to(0)
    table.play("d3c3")
    table.play("c4")
    assert (table.wait(9).status, table.shown) == (Status.BROWSING, "d3c3c4")


def test_the_person_resigns_while_the_ai_thinks():
    table = Table(white=FLIPS, pace=Pace(before_ai=9))
    table.play("f5")
    table.controller.resign()
    assert table.wait().result.winner is WHITE


def test_each_move_keeps_its_clocks_in_a_game_that_was_lost_on_time():
    table = Table(clock=10)
    table.wait(2), table.play("f5"), table.wait(3), table.play("d6"), table.wait(60)
    saved = table.controller.record()
    assert saved.loss.cause == "time"
    version_1 = replace(saved, nodes=())  # it had only the last clocks
    for game, clocks in ((saved, (8, 10)), (version_1, (10, 10))):
        table.controller.load(parse_game(format_game(game)))
        table.controller.go_to(1)
        assert table.play("f6").time_left == clocks
        assert table.wait(1).result is None and table.wait().time_left == (clocks[0] - 1, 10)


def test_a_fault_in_one_of_our_ais_pauses_the_game_and_gives_no_result(monkeypatch, home):
    monkeypatch.setattr("game.opponents.classic.flips.Flips.evaluate", lambda *_: 1 / 0)
    table = Table(white=FLIPS)
    table.play("f5")
    assert (table.wait().status, table.wait().result) == (Status.PAUSED, None)
    assert str(next(home.glob("logs/*"))) in table.notices[0]


def test_a_full_tree_refuses_a_move_and_loses_nothing(monkeypatch):
    monkeypatch.setattr("game.records.tree.MAX_NODES", 2)
    table = Table()
    with pytest.raises(IllegalMoveError, match="no more than 2 moves"):
        table.play("f5d6c3")
    assert table.shown == "f5d6"


def test_the_ai_does_not_move_while_an_earlier_move_is_shown():
    table = Table(white=FLIPS)
    table.play("f5")
    table.wait()
    table.controller.go_to(1)
    assert (table.wait(9).status, table.wait(9).ply) == (Status.BROWSING, 1)
    table.controller.play_on()
    assert table.wait().ply == 2


def test_undo_brings_back_the_game_that_a_load_replaced():
    table = Table()
    table.play("f5d6")
    table.controller.load(game_of(WIPE_OUT))
    table.controller.undo()
    assert table.shown == "f5d6"


def test_clocks_stop_for_animation_and_pause_and_lose_on_time():
    table = Table(pace=Pace(move=1), clock=10)
    table.wait(3)
    table.play("f5")
    assert table.wait(3).time_left == (7, 8)
    table.controller.pause()
    assert table.wait(60).time_left == (7, 8)
    table.controller.pause(False)
    assert str(table.wait(8).result) == "Result: Black 4, White 1. Black wins. White ran out of time."


@pytest.fixture
def worker():
    before = set(children_of(psutil.Process()))
    with ProcessRunner() as runner:
        runner.processes = lambda: set(children_of(psutil.Process())) - before
        yield runner
    assert not runner.processes()


@pytest.mark.parametrize("command", ["undo", "play_again"])
def test_a_late_move_never_appears(worker, command):
    table = Table(white=ENDLESS, runner=worker)
    table.play("f5")
    table.wait()
    getattr(table.controller, command)()
    assert table.wait().ply == 0
    table.controller.play_on((RANDOM, HUMAN))
    eventually(lambda: table.wait().ply)  # the worker has left the endless search, and answered this
    assert (table.wait().ply, table.wait().choices[0].depth) == (1, 0)


def test_move_now_keeps_the_answer(worker):
    table = Table(black=ENDLESS, runner=worker)
    table.controller.move_now()
    assert 1 <= eventually(lambda: table.wait().choices)[0].depth < 40


def test_a_killed_worker_is_reported_and_restarted(worker):
    table = Table(black=ENDLESS, runner=worker)
    process = worker._worker  # the system's list of children may not yet show one that has just started
    eventually(lambda: process.kill() or process.poll() is not None)
    assert "restarted" in eventually(lambda: table.wait() and table.notices)[0]
    table.controller.move_now()
    assert eventually(lambda: table.wait().ply) == 1


@only_on("linux", "it takes hold of the worker's pipe through /proc")
def test_a_dead_worker_is_noticed_while_another_process_holds_its_output_open(worker):
    table = Table(black=ENDLESS, runner=worker)
    process = worker.processes().pop()
    with Path(f"/proc/{process.pid}/fd/1").open("wb"):
        process.kill()
        assert "restarted" in eventually(lambda: table.wait() and table.notices, 20)[0]


def test_a_variation_leaves_an_opened_game_to_its_players():
    table = Table()
    table.controller.load(game_of("f5d6c3", black="First", white="Second", event="Final"))
    table.controller.go_to(1)
    table.play("f6")
    game = table.controller.record()
    assert (game.black, game.event, game.transcript, game.seats) == ("First", "Final", "f5d6c3", None)
