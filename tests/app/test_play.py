import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import settings, strategies
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from game.app.application import Application
from game.app.launch import Launch
from game.gameplay.aids import Aid
from game.gameplay.settings import Settings
from game.jobs.runner import InlineRunner
from game.people.profiles import FIRST, GUEST
from game.people.standing import Tally
from game.records.formats import parse_game
from game.rules.variant import standard
from game.support.errors import OthelloError
from game.tile import BLACK, PASS, WHITE
from tests.helpers import WIPE_OUT, game_of, lines_of, random_game, squares

HUMANS = Settings(white="human")


class Copy:
    """One running copy of the game."""

    def __init__(self, settings=HUMANS, **launch):
        self.warnings = []
        self.app = Application(Launch(settings, **launch), InlineRunner())
        self.controller, self.autosave = self.app.controller, self.app.autosave
        self.app.warned.connect(self.warnings.append)
        self.app.remarked.connect(self.warnings.append)
        self.app.start()

    def play(self, text):
        for square in squares(text, self.controller.snapshot().variant.size):
            self.do("click_on_tile", square)
        return self

    def do(self, command, *arguments):
        getattr(self.controller, command)(*arguments)
        self.autosave.update()
        return self

    def close(self):
        self.app.close()

    @property
    def games(self):
        return [saved.record for saved in self.autosave.library.games()]

    @property
    def library(self):
        return sorted(game.transcript for game in self.games)


def full_disk():
    return patch("os.fsync", side_effect=OSError(28, "No space left on device"))


def test_resume_keeps_board_start_players_and_clocks_but_not_for_the_next_game():
    first = Copy(Settings().with_flags(size=6, first="white", black="otto", white="human", clock=60, move_time=0.5))
    first.controller.update(0), first.controller.update(7)
    first.play("c2").close()
    second = Copy(resume=True)
    snapshot = second.controller.snapshot()
    assert replace(snapshot, serial=0, edits=0) == replace(first.controller.snapshot(), serial=0, edits=0)
    assert snapshot.time_left == (60, 53)
    second.do("play_again")
    assert second.controller.snapshot().variant == standard()


def test_finished_and_abandoned_games_enter_the_library_once():
    copy = Copy().play(WIPE_OUT).do("undo").do("redo").do("play_again")
    copy.play("f5d6").do("load", game_of("d3")).do("undo").play("c3").do("play_again").close()
    assert (Copy().library, Copy().autosave.offer) == ([WIPE_OUT, "f5d6c3"], None)


def test_a_pasted_game_with_two_branches_is_kept_whole_and_only_once_it_is_changed():
    copy, game = Copy(), random_game(standard(), 1)
    copy.app.open_game(game)
    assert copy.do("go_to", 15).library == []
    for ply in (15, 16):
        copy.do("show", game.moves[:ply])
        copy.do(
            "click_on_tile",
            next(move for move in game.positions[ply].find_selectable_tiles() if move != game.moves[ply]),
        )
    copy.close()
    (kept,) = Copy().games
    assert (kept.moves, len(lines_of(kept))) == (game.moves, len(lines_of(game)) + 2)

    again = Copy()
    again.app.open_saved(next(again.autosave.library.games()))
    again.do("show", game.moves).do("set_comment", "What a game").close()
    assert [game.tree().main_line()[-1].comment for game in Copy().games] == ["What a game"]


def test_no_ai_adds_to_an_opened_game_until_it_is_asked_to_play():
    copy = Copy(Settings(clock=60))
    copy.app.open_game(game_of("f5d6c3", black="Ann", white="Bo"), waiting=True)
    copy.play("d3c4").do("go_to", 1).play("f6e6").do("update", 0).do("update", 100)
    studied = copy.controller.record()
    assert (studied.transcript, studied.seats, len(studied.nodes), studied.time_left) == (
        "f5d6c3d3c4",
        None,
        8,
        (60, 60),
    )
    copy.app.play_on()
    copy.play("f4").do("update", 101).do("update", 102).do("update", 103)
    assert copy.controller.snapshot().names == {BLACK: "Flips", WHITE: "Human"}
    assert (copy.controller.snapshot().ply, copy.controller.record().black) == (5, "Ann")


def test_a_game_that_is_undone_to_its_start_is_kept_and_resumes_there():
    Copy().play("f5d6").do("undo").do("undo").close()
    assert Copy().library == ["f5d6"]
    assert Copy(resume=True).play("d3").controller.record().transcript == "d3"


def test_a_short_game_outlives_opening_another_and_undoing_past_it():
    Copy().play("f5").do("load", game_of("d3c3")).do("undo").do("undo").do("undo").close()
    assert Copy().library == ["f5"]


@pytest.mark.parametrize("then", ["quit", "new game"])
def test_a_failed_save_is_tried_again(home, then):
    copy = Copy().play("f5")
    with full_disk():
        copy.play("d6c3d3")
        assert [path.suffix for path in sorted((home / "playing").iterdir())] == [".json", ".lock"]
        if then == "new game":
            copy.do("play_again")
    copy.close()
    assert (len(copy.warnings), Copy().library) == (1, ["f5d6c3d3"])


def test_progress_has_a_games_last_result_even_across_a_restart():
    copy = Copy(Settings(white="human"))
    copy.play(WIPE_OUT[:-2]).do("resign").do("undo").close()
    Copy(resume=True).play("c5").close()
    assert [entry.game.result.winner for entry in Copy().app.progress.entries] == [BLACK]


def test_thousands_of_finished_games_are_read_without_a_wait(home):
    Copy().play(WIPE_OUT).close()
    (path,) = home.glob("progress/game-*.json")
    text = path.read_bytes()
    for number in range(2000):
        path.with_name(f"game-{number}.json").write_bytes(text)
    progress = Copy().app.progress
    assert not progress.load_games()
    assert len(progress.entries) == 2001


def test_an_opened_game_gets_the_clock_that_is_set_unless_it_has_its_own():
    copy = Copy(Settings().with_flags(white="human", clock=90))
    copy.app.open_game(game_of("f5d6"))
    assert copy.controller.snapshot().time_left == (90, 90)
    copy.app.open_game(own := game_of("f5", clock=30.0, time_left=(20.0, 30.0)))
    assert copy.controller.snapshot().time_left == (20, 30)
    flagged = Copy(copy.app.settings, game=own, flagged=frozenset({"clock"}))
    assert flagged.controller.snapshot().time_left == (90, 90)


def test_two_copies_leave_each_others_games_alone():
    one = Copy().play("f5")
    two = Copy()
    assert two.autosave.offer is None
    two.play("d3"), one.play("d6")
    one.close(), two.close()
    assert Copy().library == ["d3", "f5d6"]


def test_two_copies_that_analyse_one_game_both_keep_their_work():
    Copy().play(WIPE_OUT).close()
    copies = [Copy(), Copy()]
    for copy in copies:
        copy.app.open_saved(next(copy.autosave.library.games()))
    for copy, move in zip(copies, ("f5", "d3"), strict=True):
        copy.do("go_to", 0).play(move).close()
    assert {"f5", "d3"} < set().union(*map(lines_of, Copy().games))


def test_a_damaged_save_is_set_aside_and_a_newer_one_left_alone(home):
    (home / "playing").mkdir(parents=True)
    newer = '{"format": "othello3d", "version": 99}'
    (home / "playing" / "a.json").write_text('{"format": "othe')
    (home / "playing" / "b.json").write_text(newer)
    copy = Copy().play("f5")
    assert sorted(warning.split(",")[0] for warning in copy.warnings) == [
        "A saved game comes from a newer Othello 3D", "A saved game was damaged",
    ]  # fmt: skip
    assert (home / "playing" / "a.json.damaged-1").read_text() == '{"format": "othe'
    assert (home / "playing" / "b.json").read_text() == newer


def test_a_folder_that_cannot_be_written_gives_one_warning(home):
    home.write_text("a file in the way")
    copy = Copy().play(WIPE_OUT[:-2])
    copy.close()
    assert len(copy.warnings) == 1 and "You can play on" in copy.warnings[0]


def test_a_launch_removes_the_drafts_and_locks_of_killed_copies(home):
    with subprocess.Popen([sys.executable, "-c", "pass"]) as gone:
        pass
    for name in (f"playing/.a.json.{gone.pid}.tmp", f"progress/.b.json.{gone.pid}.tmp", "playing/c.lock"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch()
    Copy()
    assert [path for path in home.rglob("*") if path.is_file()] == []


def test_a_saved_game_never_brings_its_program_along():
    Copy(Settings(white="gtp:some-engine --strong")).play("f5").close()
    assert [seat.who for seat in Copy(resume=True).controller.snapshot().seats.values()] == ["human", HUMANS.opponent]


def test_a_folder_as_version_1_left_it_opens_whole(corpus, home):
    shutil.copytree(corpus / "home_v1", home, copy_function=shutil.copyfile)
    for folder in (home, *home.glob("*/")):
        folder.chmod(0o755)
    stored = [parse_game(path.read_text("utf-8")) for path in home.glob("*/0*.json")]
    copy = Copy(resume=True)
    assert len(stored) == 8 and set(copy.games) == set(stored)
    assert copy.controller.snapshot().time_left == pytest.approx((48.345, 59.99), abs=0.001)
    assert [copy.app.people.profiles[person].has_aid(Aid.UNDO) for person in (FIRST, GUEST)] == [True, False]
    progress = copy.app.progress
    assert (len(progress.entries), copy.app.people.standing().tally("1")) == (2, Tally(won=1, lost=1))
    assert copy.app.people.profile.has_aid(Aid.WARNING) and not copy.app.people.profile.offer_lessons
    assert all(progress.is_done(path.stem) for path in home.glob("progress/[lp]*")) and progress.mistakes
    copy.play("c3").close()
    assert (len(Copy().games), copy.warnings) == (8, [])


class NothingIsLost(RuleBasedStateMachine):
    """Whatever happens, each move that was played and each comment is in the library, unless it was deleted."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.stack.enter_context(patch.dict("os.environ", OTHELLO3D_HOME=str(folder)))
        self.disk = ExitStack()
        self.copy = Copy(Settings(white="human", size=4))
        self.played, self.comments = set(), set()

    @property
    def snapshot(self):
        return self.copy.controller.snapshot()

    @precondition(lambda self: self.snapshot.accepts_move and self.snapshot.position.selectable)
    @rule(choices=strategies.lists(strategies.integers(0, 9), min_size=1, max_size=5))
    def play(self, choices):
        for choice in choices:
            if self.snapshot.accepts_move and (moves := self.snapshot.position.find_selectable_tiles()):
                is_new = (move := moves[choice % len(moves)]) not in self.snapshot.tried
                self.copy.do("click_on_tile", move).do("update", 0)
                if is_new:
                    self.played.add(self.copy.controller.line().transcript)

    @rule(command=strategies.sampled_from(["undo", "undo", "redo", "play_on", "promote", "resign", "play_again"]))
    def command(self, command):
        try:
            self.copy.do(command)
        except OthelloError:
            assert command == "resign"

    @rule(choice=strategies.integers(0, 200))
    def go_to_any_node(self, choice):
        nodes = list(self.copy.controller.record().tree().walk())
        self.copy.do("show", nodes[choice % len(nodes)].moves)

    @precondition(lambda self: not self.snapshot.comment)
    @rule()
    def comment(self):
        self.comments.add(text := f"Comment {len(self.comments)}")
        self.copy.do("set_comment", text)

    @precondition(lambda self: self.snapshot.ply)
    @rule()
    def delete_and_put_back(self):
        self.copy.do("delete").do("undo")

    @rule(seed=strategies.integers(0, 5), empties=strategies.integers(0, 10))
    def paste(self, seed, empties):
        self.copy.app.open_game(random_game(standard(4), seed, empties))
        self.copy.autosave.update()

    @rule(choice=strategies.integers(0, 20))
    def open_from_the_library(self, choice):
        if games := list(self.copy.autosave.library.games()):
            self.copy.app.open_saved(games[choice % len(games)])
            self.copy.autosave.update()

    @rule()
    def fill_the_disk(self):
        self.disk.enter_context(full_disk())

    @rule()
    def free_the_disk(self):
        self.disk.close()

    @rule(resume=strategies.booleans())
    def restart(self, resume):
        self.disk.close()
        self.copy.close()
        self.copy = Copy(self.copy.app.settings)
        games = self.copy.games
        assert self.played <= set().union(*map(lines_of, games))
        assert self.comments <= {node.comment for game in games for node in game.tree().walk()}
        assert all(PASS not in game.moves[:1] for game in games) and not self.copy.warnings
        if resume and self.copy.autosave.offer:
            self.copy.app.resume()

    def teardown(self):
        with self.stack:
            self.restart(resume=False)


TestNothingIsLost = NothingIsLost.TestCase
TestNothingIsLost.settings = settings(max_examples=40, stateful_step_count=40)
