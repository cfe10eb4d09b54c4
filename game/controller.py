"""Turns, passes, clocks, undo and the end of the game (Controller.cs).

A front end sends commands, calls `update(now)` often, and draws `snapshot()`.
The Controller never prints, sleeps, animates or opens a file.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from random import Random

from game.board_manager import Position
from game.gameplay.game_state import GameState, Seats, Setup
from game.gameplay.snapshot import Snapshot, Status
from game.jobs.job import Done, Failed, Lost, MoveJob, Preparing, Started
from game.jobs.runner import JobRunner
from game.opponents.choice import Choice
from game.records.record import Record
from game.records.result import Loss
from game.support.errors import IllegalMoveError
from game.tile import BLACK, PASS, WHITE, Color

_MAX_RESTARTS = 3  # of the worker, for one move
_ANSWER_GRACE = 0.25  # seconds that an AI's answer may be on its way while its clock shows zero


@dataclass(frozen=True)
class Pace:
    """Waits in seconds, so that a person can follow the game. No clock runs during them."""

    move: float = 0.0  # after every move, while the discs turn
    before_ai: float = 0.0
    watching: float = 0.0  # in place of before_ai, when two AIs play
    announce_pass: float = 0.0


@dataclass
class _Request:
    """The move that an AI has been asked for."""

    number: int
    preparing: str = ""
    started: bool = False
    seconds: float = 0.0
    restarts: int = 0


class Controller:
    """Runs games for the window, the console and the arena alike."""

    def __init__(self, setup: Setup, runner: JobRunner, pace: Pace | None = None, seed: int | None = None) -> None:
        self.pace = pace or Pace()
        self._runner = runner
        self._random = Random(seed)
        self._now: float | None = None
        self._request: _Request | None = None
        self._notices: list[str] = []
        self.new_game(setup)

    # Starting and opening games

    def new_game(self, setup: Setup) -> None:
        self.setup = setup
        opening = self._random.choice(setup.openings) if setup.openings else ()
        self.usual_start = start = setup.start or Position.start(setup.variant)
        today = date.today().isoformat()
        record = Record(setup.variant, start, opening, date=today, clock=setup.clock, preset=len(opening))
        self._game_seed = self._random.getrandbits(64)
        self._replaced: list[tuple[GameState, GameState | None, int]] = []  # game, its other line, ply of the load
        self._other_line: GameState | None = None
        self._take(GameState(record, setup.seats))
        self._match.played_here = True

    def play_again(self) -> None:
        self.new_game(self.setup)

    def load(self, record: Record, seats: Seats | None = None, paused: bool = False) -> None:
        """Put another game on the board, at its last move. Undo brings back the one that it replaced."""
        match = GameState(record, seats or self.setup.seats)
        if len(self._match.board.moves) > self._match.header.preset:
            self._replaced.append((self._match, self._other_line, match.board.ply))
        self._other_line = None
        self._take(match, paused)

    def resume(self, record: Record, seats: Seats) -> None:
        """Go on with a game that was begun here."""
        self.load(record, seats)
        self._match.played_here = True

    def _take(self, match: GameState, paused: bool = False) -> None:
        self._drop_request()
        self._match = match
        self._paused = paused
        self._stepping = False
        self._browsing = not match.board.at_end
        self._in_variation = False
        self._begin_turn()

    # Playing

    def click_on_tile(self, square: int) -> None:
        """Play a person's move. Raises IllegalMoveError, which says why not."""
        snapshot = self.snapshot()
        turn = snapshot.position.turn.label
        if not snapshot.accepts_move:
            reasons = {
                Status.OVER: "The game is over",
                Status.PAUSED: "The game is paused",
                Status.PASSING: f"{turn} has no move, and passes",
                Status.THINKING: f"Wait for {turn}'s move",
                Status.BROWSING: f"It is {turn}'s move here, and the computer plays {turn}",
            }
            raise IllegalMoveError(reasons[snapshot.status])
        snapshot.position.move(square)
        if self._browsing and snapshot.moves[snapshot.ply] == square:
            self.go_to(snapshot.ply + 1)
            return
        self._keep_original()
        self._play(square)

    def play_on(self, seats: Seats | None = None) -> None:
        """Go on from the position on the board, with other players if `seats` are given."""
        self._drop_request()
        self._keep_original()
        self._match.cut()
        if seats:
            self._match.seats = {BLACK: seats[0], WHITE: seats[1]}
            self._match.header = replace(self._match.header, black="", white="")
        self._paused = self._browsing = False
        self._begin_turn()

    def move_now(self) -> None:
        """Have the AI play the best move that it has found so far. Another program cannot be hurried."""
        self._wait = 0.0
        if self._status() is Status.THINKING and not self._match.mover.command:
            self._runner.hurry(self._ask().number)

    def pause(self, paused: bool = True) -> None:
        self._drop_request()
        self._paused, self._stepping = paused, False

    def step(self) -> None:
        """Let one more move be played, then pause."""
        self._paused = self._stepping = True
        self._wait = 0.0

    def resign(self, color: Color) -> None:
        if not self._match.result:
            self._keep_original()
            self._end(Loss(color, "resignation"))

    # Looking back

    def undo(self) -> None:
        """Return to a person's last real choice, or to the game that a load replaced."""
        if self.undo_restores_game:
            match, self._other_line, _ = self._replaced.pop()
            self._take(match)
        elif self._resigned_here():
            self._match.cut()
        elif (ply := self._undo_target()) is not None:
            self._jump(ply)

    def redo(self) -> None:
        board = self._match.board
        if not board.at_end:
            later = [ply for ply in self._match.human_choices() if ply > board.ply]
            self._jump(min(later, default=len(board.moves)) if self._match.has_human else board.ply + 1)

    def go_to(self, ply: int) -> None:
        """Show the position after `ply` moves. Nobody moves until the last one is shown again."""
        self._drop_request()
        self._match.board.go_to(ply)
        self._browsing = not self._match.board.at_end
        self._begin_turn()

    def switch_line(self) -> None:
        """Swap between the original game and the variation that was played from it."""
        if other := self._other_line:
            self._other_line, in_variation = self._match, self._in_variation
            self._take(other, self._paused)
            self._in_variation = not in_variation

    def _jump(self, ply: int) -> None:
        studying = self._browsing or not self._match.played_here
        self.go_to(ply)
        self._browsing &= studying or not self._match.has_human or not self._match.board.position.selectable
        self._paused |= not self._match.has_human

    @property
    def undo_restores_game(self) -> bool:
        if not self._replaced:
            return False
        return self._match.board.ply == self._replaced[-1][2] or self._undo_target() is None

    def _resigned_here(self) -> bool:
        match = self._match
        return bool(match.played_here and match.board.at_end and match.loss and match.loss.cause == "resignation")

    def _undo_target(self) -> int | None:
        match = self._match
        if not match.has_human:
            return match.board.ply - 1 if match.board.ply > match.header.preset else None
        return max((ply for ply in match.human_choices() if ply < match.board.ply), default=None)

    def _keep_original(self) -> None:
        """Playing on from a move that is being looked at must not cost the rest of the game."""
        if self._browsing and not self._in_variation:
            self._other_line, self._match = self._match, self._match.branch()
            self._in_variation = True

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
        if status is Status.PASSING:
            self._play(PASS)
        elif status is Status.THINKING:
            self._follow_ai(elapsed - waited)
        elif not self._match.charge(elapsed - waited):
            self._end(Loss(self._match.board.position.turn, "time"))

    def _begin_turn(self, after_move: bool = False) -> None:
        match = self._match
        self._wait = self.pace.move if after_move else 0.0
        if match.board.position.must_pass():
            self._wait += self.pace.announce_pass
        elif not match.mover.is_human:
            self._wait += self.pace.before_ai if match.has_human else self.pace.watching

    def _play(self, square: int, choice: Choice | None = None) -> None:
        self._match.play(square, choice)
        self._browsing = self._stepping = False
        self._begin_turn(after_move=square != PASS)

    def _end(self, loss: Loss) -> None:
        self._drop_request()
        self._match.lose(loss)
        self._browsing = False

    # The AI's turn

    def _ask(self) -> _Request:
        if self._request is None:
            game = self._match.record(self._match.board.ply)
            # Seeding by the moves makes a choice the same after an undo or a restart of the worker.
            job = MoveJob(self._match.mover, game, f"{self._game_seed}:{game.transcript}")
            self._request = _Request(self._runner.submit(job))
        return self._request

    def _follow_ai(self, elapsed: float) -> None:
        match, request = self._match, self._ask()
        turn = match.board.position.turn
        if request.started:
            request.seconds += elapsed
        for reply in self._runner.replies(request.number):
            match reply:
                case Preparing(message):
                    request.preparing = message
                case Started():
                    request.preparing, request.started = "", True
                case Done(Choice() as choice):
                    self._request = None
                    # The AI's own figure is charged, so that a slow frame costs it nothing.
                    if match.charge(choice.seconds):
                        self._play(choice.square, choice)
                    else:
                        self._end(Loss(turn, "time"))
                case Failed(message):
                    self._end(Loss(turn, "forfeit", message))
                case Lost():
                    self._restart_ai(request.restarts + 1)
        clocks = match.time_left(match.board.ply)
        if self._request is request and clocks and request.seconds > clocks[turn is WHITE] + _ANSWER_GRACE:
            self._end(Loss(turn, "time"))

    def _restart_ai(self, restarts: int) -> None:
        self._request = None
        if restarts > _MAX_RESTARTS:
            self._paused = True
            self._notices.append("The AI's process keeps stopping, so the game is paused.")
        else:
            self._ask().restarts = restarts
            self._notices.append("The AI's process stopped, and was restarted.")

    def _drop_request(self) -> None:
        if self._request:
            self._runner.cancel(self._request.number)
            self._match.charge(self._request.seconds)
            self._request = None

    # Reporting

    def _status(self) -> Status:
        if self._browsing:
            return Status.BROWSING
        if self._match.result:
            return Status.OVER
        if self._paused and not self._stepping:
            return Status.PAUSED
        if not self._match.board.position.selectable:
            return Status.PASSING
        return Status.HUMAN if self._match.mover.is_human else Status.THINKING

    def snapshot(self) -> Snapshot:
        match, board, request = self._match, self._match.board, self._request
        time_left = match.time_left(board.ply)
        if time_left and request:
            running = [max(0.0, seconds - request.seconds) for seconds in time_left]
            time_left = (running[0], time_left[1]) if board.position.turn is BLACK else (time_left[0], running[1])
        return Snapshot(
            serial=match.serial,
            variant=match.header.variant,
            positions=board.positions,
            moves=board.moves,
            ply=board.ply,
            preset=match.header.preset,
            status=self._status(),
            seats=dict(match.seats),
            names={color: match.name_of(color) for color in Color},
            time_left=time_left,
            choices=dict(match.choices),
            result=match.result,
            played_here=match.played_here,
            paused=self._paused,
            preparing=request.preparing if request else "",
            can_undo=bool(self._replaced) or self._resigned_here() or self._undo_target() is not None,
            can_redo=not board.at_end,
            other_line="" if not self._other_line else "original" if self._in_variation else "variation",
        )

    def record(self, whole: bool = True) -> Record:
        """The game as data: the whole line, or only up to the position on the board."""
        return self._match.record(None if whole else self._match.board.ply)

    def take_notices(self) -> list[str]:
        """Things to tell the user, each given once."""
        notices, self._notices = self._notices, []
        return notices
