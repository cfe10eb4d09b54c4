"""One game at the board: how it is set up, and all that changes as it is played."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count

from game.board_manager import BoardManager, Position
from game.opponents.choice import Choice
from game.player import Seat
from game.records.record import Record
from game.records.result import Loss, Result, judge
from game.rules.variant import Variant, standard
from game.tile import BLACK, WHITE, Color

Seats = tuple[Seat, Seat]
_serials = count(1)
EXTERNAL = "external"


@dataclass(frozen=True)
class Setup:
    """How new games start. `start` defaults to the variant's own; one of `openings` is played first."""

    variant: Variant = field(default_factory=standard)
    black: Seat = field(default_factory=Seat)
    white: Seat = field(default_factory=Seat)
    clock: float | None = None
    start: Position | None = None
    openings: tuple[tuple[int, ...], ...] = ()

    @property
    def seats(self) -> Seats:
        return self.black, self.white


class GameState:
    """The board with its players and clocks. Only the Controller changes it."""

    def __init__(self, record: Record, seats: Seats) -> None:
        self.serial = next(_serials)
        self.header = record
        self.board = BoardManager(record.start, record.moves)
        self.seats = {BLACK: seats[0], WHITE: seats[1]}
        self.loss = record.loss
        self.played_here = False
        self.choices: dict[int, Choice] = {}  # how the AIs found their moves, by ply
        black_time, white_time = record.time_left or (record.clock or 0.0,) * 2
        # The clocks at each ply, so that undo gives time back.
        self._clocks = [{BLACK: black_time, WHITE: white_time} for _ in self.board.positions]

    @property
    def mover(self) -> Seat:
        return self.seats[self.board.position.turn]

    @property
    def has_human(self) -> bool:
        return any(seat.is_human for seat in self.seats.values())

    @property
    def result(self) -> Result | None:
        """The result at the current ply."""
        loss = self.loss if self.board.at_end else None
        return judge(self.header.variant, self.board.position, self.time_left(self.board.ply), loss)

    def time_left(self, ply: int) -> tuple[float, float] | None:
        return (self._clocks[ply][BLACK], self._clocks[ply][WHITE]) if self.header.clock else None

    def charge(self, seconds: float) -> bool:
        """Take time from the mover's clock, and say whether any is left."""
        if not self.header.clock:
            return True
        clocks, turn = self._clocks[self.board.ply], self.board.position.turn
        clocks[turn] = max(0.0, clocks[turn] - seconds)
        return clocks[turn] > 0

    def play(self, square: int, choice: Choice | None = None) -> None:
        self.board.position.move(square)  # an illegal move must leave the line whole
        self.cut()
        if choice:
            self.choices[self.board.ply] = choice
        self.board.move(square)
        self._clocks.append(dict(self._clocks[-1]))

    def lose(self, loss: Loss) -> None:
        self.cut()
        self.loss = loss

    def cut(self) -> None:
        """Make the current ply the end of the line, to be played on from."""
        ply = self.board.ply
        if not self.board.at_end:
            self.board = BoardManager(self.header.start, self.board.moves[:ply])
            self.choices = {at: choice for at, choice in self.choices.items() if at < ply}
            del self._clocks[ply + 1 :]
        self.header = replace(self.header, recorded_margin=None, preset=min(self.header.preset, ply))
        self.loss = None
        self.played_here = True

    def branch(self) -> GameState:
        """A copy that can be played on without touching this one."""
        copy = deepcopy(self)
        copy.serial = next(_serials)
        if not self.played_here:  # the people that it names never played the variation
            copy.header = replace(self.header, black="", white="", event="", date=date.today().isoformat())
        return copy

    def human_choices(self) -> list[int]:
        """The plies at which a person had a move to choose."""
        return [
            ply
            for ply, position in enumerate(self.board.positions)
            if ply >= self.header.preset and self.seats[position.turn].is_human and position.selectable
        ]

    def name_of(self, color: Color) -> str:
        return self.header.name_of(color) or self.seats[color].label

    def record(self, ply: int | None = None) -> Record:
        """The game up to `ply`, or the whole line."""
        moves = self.board.moves[:ply]
        whole = len(moves) == len(self.board.moves)
        record = replace(
            self.header,
            moves=moves,
            time_left=self.time_left(len(moves)),
            preset=min(self.header.preset, len(moves)),
            loss=self.loss if whole else None,
            recorded_margin=self.header.recorded_margin if whole else None,
        )
        if not self.played_here:
            return record
        black, white = self.seats[BLACK], self.seats[WHITE]
        limit = white.limit if black.is_human else black.limit
        return replace(
            record,
            black=self.name_of(BLACK),
            white=self.name_of(WHITE),
            seats=(_safe_name(black), _safe_name(white)),
            move_time=limit.seconds,
            depth=limit.depth,
        )


def _safe_name(seat: Seat) -> str:
    """A record never names a command to run."""
    return EXTERNAL if seat.command else seat.who
