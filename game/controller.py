"""Turns, passes, clocks, undo and the end of the game (Controller.cs).

A front end sends commands, calls `update(now)` often, and draws `snapshot()`.
The Controller never prints, sleeps, animates or opens a file.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import date
from random import Random

from game.board_manager import Position
from game.gameplay.game_state import GameState, Mode
from game.gameplay.setup import Pace, Seats, Setup
from game.gameplay.snapshot import Snapshot, Status
from game.jobs.handle import JobHandle
from game.jobs.job import MoveJob
from game.jobs.runner import JobRunner
from game.opponents.choice import Choice
from game.opponents.roster import Seat
from game.records.record import Record
from game.records.result import Loss
from game.records.tree import GameNode, Path
from game.support.errors import IllegalMoveError
from game.support.signals import Signal
from game.tile import BLACK, PASS, WHITE, Color

PAUSED = "The game is paused. "  # how a notice of a fault begins
_ANSWER_GRACE = 0.25  # seconds that an AI's answer may be on its way while its clock shows zero


class Controller:
    """Runs games for the window, the console and the arena alike."""

    def __init__(self, setup: Setup, runner: JobRunner, pace: Pace | None = None, seed: int | None = None) -> None:
        self.pace = pace or Pace()
        self.exploring = False  # if set, a move from an earlier position gets no reply, so a person can play both sides
        self.changed: Signal[[]] = Signal()  # anything but the running of a clock
        self.leaving: Signal[[]] = Signal()  # another game is about to take the board
        self.notice: Signal[[str]] = Signal()
        self._snapshot: Snapshot | None = None
        self.changed.connect(lambda: setattr(self, "_snapshot", None))
        self._runner = runner
        self._random = Random(seed)
        self._now: float | None = None
        self._ai_move: JobHandle | None = None
        self._ai_seconds = 0.0
        self.new_game(setup)

    # Starting and opening games

    def new_game(self, setup: Setup) -> None:
        self.setup = setup
        opening = self._random.choice(setup.openings) if setup.openings else ()
        self.usual_start = start = setup.start or Position.start(setup.variant)
        record = Record(setup.variant, start, opening, date=date.today().isoformat())
        record = record.with_clock(setup.clock, setup.increment)
        self._game_seed = self._random.getrandbits(64)
        self._replaced: list[tuple[GameState, GameNode]] = []  # each with where the game that replaced it was opened
        self._take(GameState(replace(record, preset=len(opening), id=_new_id()), setup.seats, played_here=True))

    def play_again(self) -> None:
        self.new_game(self.setup)

    def load(self, record: Record, seats: Seats | None = None, paused: bool = False, played_here: bool = False) -> None:
        """Put another game on the board, at its last move. Undo brings back the one that it replaced."""
        self._replace_game(GameState(_with_id(record), seats or self.setup.seats, played_here), paused)

    def study(self, record: Record) -> None:
        """As `load`, but a person moves both sides until `play_on` is given seats."""
        self._replace_game(GameState(_with_id(record), (Seat(), Seat()), is_study=True))

    def can_return_to(self, serial: int | None) -> bool:
        return any(game.serial == serial for game, _ in self._replaced)

    def return_to(self, serial: int) -> None:
        """Bring back a game that loads have replaced. One that had no move yet is begun again."""
        while self._replaced:
            if (game := self._replaced.pop()[0]).serial == serial:
                self._take(game)
                return
        self.play_again()

    def _replace_game(self, game: GameState, paused: bool = False) -> None:
        if self._game.edits or len(self._game.line) > 1:
            self._replaced.append((self._game, game.cursor))
        self._take(game, paused)

    def _take(self, game: GameState, paused: bool = False) -> None:
        self._stop_ai()
        self.leaving.emit()
        self._game = game
        self._paused, self._stepping = paused, False
        self._begin_turn()

    # Playing

    def click_on_tile(self, square: int) -> None:
        """Play a person's move. From an earlier position it starts a variation. Raises IllegalMoveError."""
        snapshot, game = self.snapshot(), self._game
        turn = snapshot.position.turn.label
        if not snapshot.accepts_move:
            reasons = {
                Status.OVER: "The game is over",
                Status.PAUSED: "The game is paused",
                Status.PASSING: f"{turn} has no move, and passes",
                Status.THINKING: f"Wait for {turn}'s move",
            }
            raise IllegalMoveError(reasons[snapshot.status])
        if game.mode is not Mode.BROWSING:
            self._play(square)
            return
        if snapshot.position.must_pass():
            snapshot.position.move(PASS).move(square)
            game.play(PASS)
        plays_on = game.mover.is_human and not (self.exploring or game.is_study) and not game.cursor.child(square)
        game.play(square)
        if plays_on:
            game.mode, self._paused = Mode.PLAYING, False
            self._begin_turn(after_move=True)
        else:
            if game.cursor.position.must_pass():
                game.play(PASS)
            self._browse(game.cursor)

    def play_on(self, seats: Seats | None = None) -> None:
        """Go on from the position on the board, with other players if `seats` are given."""
        self._stop_ai()
        game = self._game
        if seats:
            game.seat(seats)
        game.mode = Mode.PLAYING if game.mode is Mode.BROWSING else game.mode
        self._paused = False
        self._begin_turn()

    def move_now(self) -> None:
        """Have the AI play the best move that it has found so far. Another program cannot be hurried."""
        self._wait = 0.0
        if self._status() is Status.THINKING and not self._game.mover.command:
            self._ask_ai().hurry()

    def pause(self, paused: bool = True) -> None:
        self._stop_ai()
        self._paused, self._stepping = paused, False
        self.changed.emit()

    def step(self) -> None:
        """Let one more move be played, then pause."""
        self._paused = self._stepping = True
        self._wait = 0.0
        self.changed.emit()

    def resign(self) -> None:
        """Only a person resigns, even while the computer is thinking. Raises IllegalMoveError."""
        if not (loser := self.snapshot().resigner):
            raise IllegalMoveError("There is no game of yours to resign")
        if self._game.mode is Mode.BROWSING:
            self._game.go_to(self._game.root.main_line()[-1], Mode.PLAYING)
        self._end(Loss(loser, "resignation"))

    def note_help(self) -> None:
        """Say that a person has had advice. It counts only while their game is being played."""
        game = self._game
        if game.played_here and game.has_human and not game.is_finished and not game.helped:
            game.helped = True
            self.changed.emit()

    def rename(self, rename_seats: Callable[[Seats], Seats]) -> None:
        """The same people play on under new names."""
        black, white = rename_seats(self.setup.seats)
        self.setup = replace(self.setup, black=black, white=white)
        seats = self._game.seats
        seats[BLACK], seats[WHITE] = rename_seats((seats[BLACK], seats[WHITE]))
        self.changed.emit()

    # Moving about the tree

    def undo(self, sides: Collection[Color] = tuple(Color)) -> None:
        """Put back a deleted move, or the game that a load replaced; or else return to a real choice of `sides`."""
        game = self._game
        if game.can_restore:
            self._browse(game.restore())
        elif self._undo_restores_game():
            self._take(self._replaced.pop()[0])
        elif self._resigned_here():
            game.lose(None)
            self._begin_turn()
        elif (ply := self._undo_target(sides)) is not None:
            self._retake(ply)

    def redo(self) -> None:
        game = self._game
        ply, last = game.ply, len(game.line) - 1
        if ply < last:
            later = [choice for choice in game.human_choices() if choice > ply]
            self._retake(min(later, default=last) if game.has_human else ply + 1)

    def go_to(self, ply: int) -> None:
        """Show the position after `ply` moves of this line. Nobody moves until the game's last one is shown again."""
        line = self._game.line
        self._browse(line[max(0, min(ply, len(line) - 1))])

    def show(self, moves: Path) -> None:
        """As `go_to`, for any node of the tree, and onto that node's own line."""
        if node := self._game.root.find(moves):
            self._browse(node)
            self._game.follow_main_line()
            self.changed.emit()

    def _browse(self, node: GameNode) -> None:
        self._stop_ai()
        is_last = node is self._game.root.main_line()[-1]
        self._game.go_to(node, Mode.PLAYING if is_last else Mode.BROWSING)
        self._begin_turn()

    def _retake(self, ply: int) -> None:
        game = self._game
        in_play = game.mode is not Mode.BROWSING and game.played_here and game.has_human
        self.go_to(ply)
        if in_play and (game.cursor.position.selectable or game.cursor is game.line[-1]):
            game.mode = Mode.RETAKING
        self._paused |= not game.has_human
        self.changed.emit()

    def _undo_restores_game(self) -> bool:
        return bool(self._replaced) and (self._game.cursor is self._replaced[-1][1] or self._undo_target() is None)

    def _resigned_here(self) -> bool:
        loss = self._game.cursor.loss
        return bool(self._game.played_here and loss and loss.cause == "resignation")

    def _undo_target(self, sides: Collection[Color] = tuple(Color)) -> int | None:
        game, ply = self._game, self._game.ply
        if not game.has_human:
            return ply - 1 if ply > game.header.preset else None
        return max((choice for choice in game.human_choices(sides) if choice < ply), default=None)

    # Editing the tree, at the move that is shown

    def set_comment(self, text: str) -> None:
        self._game.set_comment(text)
        self.changed.emit()

    def promote(self) -> None:
        """Make the line that is shown the main line."""
        self._game.promote()
        self.changed.emit()

    def delete(self) -> None:
        """Delete the move and all that follows it. Undo puts it back."""
        self._stop_ai()
        self._game.delete()
        self._game.mode = Mode.BROWSING  # or an AI would play the same move again at once
        self._begin_turn()

    # Time

    def update(self, now: float) -> None:
        """Move the game on to `now`, in seconds. At most one move or pass is played."""
        elapsed = 0.0 if self._now is None else max(0.0, now - self._now)
        self._now = now
        status = self._status()
        if status in (Status.PAUSED, Status.BROWSING, Status.OVER):
            return
        waited = min(elapsed, self._wait)
        self._wait -= waited
        if self._wait > 0:
            return
        try:
            if status is Status.PASSING:
                self._play(PASS)
            elif status is Status.THINKING:
                self._follow_ai(elapsed - waited)
            elif not self._game.charge(elapsed - waited):
                self._end(Loss(self._game.cursor.position.turn, "time"))
        except IllegalMoveError as error:  # the tree is full, or one of our own AIs has gone wrong
            self._pause_because(str(error))

    def _begin_turn(self, after_move: bool = False) -> None:
        game = self._game
        self._wait = self.pace.move if after_move else 0.0
        if game.cursor.position.must_pass():
            self._wait += self.pace.announce_pass
        elif not game.mover.is_human:
            self._wait += self.pace.before_ai if game.has_human else self.pace.watching
        self.changed.emit()

    def _play(self, square: int, choice: Choice | None = None) -> None:
        self._game.play(square, choice)
        self._stepping = False
        self._begin_turn(after_move=square != PASS)

    def _end(self, loss: Loss) -> None:
        self._stop_ai()
        self._game.lose(loss)
        self.changed.emit()

    def _pause_because(self, reason: str) -> None:
        self.pause()
        self.notice.emit(PAUSED + reason)

    # The AI's turn

    def _ask_ai(self) -> JobHandle:
        if self._ai_move is None:
            line = self._game.line_record(self._game.cursor)
            # Seeding by the moves makes a choice the same after an undo or a restart of the worker.
            job = MoveJob(self._game.mover, line, f"{self._game_seed}:{line.transcript}")
            self._ai_move, self._ai_seconds = JobHandle(self._runner, job), 0.0
        return self._ai_move

    def _follow_ai(self, elapsed: float) -> None:
        game, job = self._game, self._ask_ai()
        turn, restarts = game.cursor.position.turn, job.restarts
        self._ai_seconds = self._ai_seconds + elapsed if job.started else 0.0
        if job.poll():
            self.changed.emit()
        if job.restarts > restarts:
            self.notice.emit("The AI's process stopped, and was restarted.")
        if job.failure and job.failure.forfeit:
            self._end(Loss(turn, "forfeit", job.failure.message))
        elif job.failure:
            self._pause_because(f"The AI cannot go on: {job.failure.message}")
        elif job.done:
            self._ai_move = None
            if game.charge(job.result.seconds):  # its own figure, so that a slow frame costs it nothing
                self._play(job.result.square, job.result)
            else:
                self._end(Loss(turn, "time"))
        elif self._ai_seconds > _ANSWER_GRACE and not game.has_time_after(self._ai_seconds - _ANSWER_GRACE):
            self._end(Loss(turn, "time"))

    def _stop_ai(self) -> None:
        if self._ai_move:
            self._ai_move.cancel()
            self._game.charge(self._ai_seconds)
            self._ai_move = None

    # Reporting

    def _status(self) -> Status:
        if self._game.result:
            return Status.OVER
        if self._game.mode is Mode.BROWSING:
            return Status.BROWSING
        if self._paused and not self._stepping:
            return Status.PAUSED
        if not self._game.cursor.position.selectable:
            return Status.PASSING
        return Status.HUMAN if self._game.mover.is_human else Status.THINKING

    def snapshot(self) -> Snapshot:
        """It is asked for many times a frame, so it is kept until the game changes."""
        game, self._snapshot = self._game, self._snapshot or self._take_snapshot()
        clocks = game.time_left(game.cursor, spent=self._ai_seconds if self._ai_move else 0.0)
        return replace(self._snapshot, time_left=clocks) if clocks else self._snapshot

    def _take_snapshot(self) -> Snapshot:
        game, line = self._game, self._game.line
        cursor, main_end = game.cursor, game.root.main_line()[-1]
        restores = game.can_restore or self._undo_restores_game()
        return Snapshot(
            serial=game.serial,
            edits=game.edits,
            variant=game.header.variant,
            positions=tuple(node.position for node in line),
            moves=tuple(node.move for node in line[1:]),
            ply=line.index(cursor),
            preset=game.header.preset,
            status=self._status(),
            seats=dict(game.seats),
            names={color: game.name_of(color) for color in Color},
            time_left=None,
            choices={ply: game.choices[node] for ply, node in enumerate(line[1:]) if node in game.choices},
            result=game.result,
            is_finished=game.is_finished,
            played_here=game.played_here,
            is_study=game.is_study,
            paused=self._paused,
            preparing=self._ai_move.preparing if self._ai_move else "",
            undo_restores="move" if game.can_restore else "game" if restores else "",
            can_undo=restores or self._resigned_here() or self._undo_target() is not None,
            can_redo=cursor is not line[-1],
            on_main_line=line[-1] is main_end,
            in_variation=not cursor.is_main_line,
            unnamed_people=tuple(color for color in Color if game.is_unnamed_person(color)),
            comment=cursor.comment,
            tried=tuple(child.move for child in cursor.children if child.move != PASS),
        )

    def record(self) -> Record:
        """The whole game, with its variations and comments."""
        return self._game.record()

    def line(self, whole: bool = False) -> Record:
        """The bare line that is shown: up to the position on the board, or to its end."""
        return self._game.line_record(self._game.line[-1] if whole else self._game.cursor)


def _with_id(record: Record) -> Record:
    return record if record.id or record.result else replace(record, id=_new_id())


def _new_id() -> str:
    return os.urandom(8).hex()
