"""The one type behind every file format."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from game.board_manager import BoardManager, Position
from game.records.result import Loss, Result, judge
from game.rules.variant import Variant
from game.tile import BLACK, PASS, Color, square_name


@dataclass(frozen=True)
class Record:
    """A game, finished or not. `moves` holds every pass; pairs hold Black's value, then White's."""

    variant: Variant
    start: Position
    moves: tuple[int, ...] = ()
    black: str = ""
    white: str = ""
    event: str = ""
    date: str = ""
    seats: tuple[str, str] | None = None  # who played here, by the names that --black takes
    clock: float | None = None
    time_left: tuple[float, float] | None = None
    move_time: float | None = None
    depth: int | None = None
    preset: int = 0  # opening moves that the players did not choose
    loss: Loss | None = None
    recorded_margin: int | None = None  # Black's lead as a file gives it, for a game that stops early

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The start, and the position after each move."""
        return BoardManager(self.start, self.moves).positions

    @cached_property
    def position(self) -> Position:
        """The last position."""
        return self.positions[-1]

    def after(self, square: int) -> Record:
        """The game with one more move. Raises IllegalMoveError."""
        return replace(self, moves=(*self.moves, square)).known_to_reach(self.position.move(square))

    def known_to_reach(self, position: Position) -> Record:
        """Spare `position` a replay, for a caller that has just played the moves."""
        self.__dict__["position"] = position
        return self

    @property
    def result(self) -> Result | None:
        return judge(self.variant, self.position, self.time_left, self.loss)

    @property
    def transcript(self) -> str:
        """The moves run together, without passes."""
        return "".join(square_name(move, self.variant.size) for move in self.moves if move != PASS)

    @property
    def discs_placed(self) -> int:
        return len(self.moves) - self.moves.count(PASS)

    @property
    def colored_moves(self) -> list[tuple[Color, int]]:
        """Each move with its mover. As passes are moves, the sides simply alternate."""
        sides = (self.start.turn, self.start.turn.opponent)
        return [(sides[ply % 2], move) for ply, move in enumerate(self.moves)]

    def name_of(self, color: Color) -> str:
        return self.black if color is BLACK else self.white
