"""What the Controller shows to a front end: one immutable picture of the game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from game.board_manager import Position
from game.opponents.choice import Choice
from game.opponents.roster import Seat
from game.records.result import Result
from game.rules.variant import Variant
from game.tile import Color, last_placed


class Status(Enum):
    HUMAN = auto()  # waiting for a person's move
    THINKING = auto()  # waiting for an AI's move
    PASSING = auto()  # the mover has no move, and is about to pass
    PAUSED = auto()
    BROWSING = auto()  # showing an earlier move
    OVER = auto()


@dataclass(frozen=True)
class Snapshot:
    """`moves` and `positions` hold the whole line that is followed; `ply` says which part of it is on the board."""

    serial: int  # changes when another game takes the board
    edits: int  # changes when its tree does
    variant: Variant
    positions: tuple[Position, ...]
    moves: tuple[int, ...]
    ply: int
    preset: int
    status: Status
    seats: Mapping[Color, Seat]
    names: Mapping[Color, str]
    time_left: tuple[float, float] | None
    choices: Mapping[int, Choice]
    result: Result | None  # at the position on the board
    is_finished: bool  # whether the main line has a result
    played_here: bool
    is_study: bool
    paused: bool
    preparing: str  # why the AI is not thinking yet, if the wait is long
    undo_restores: Literal["", "move", "game"]  # one that was deleted, or one that a load replaced
    can_undo: bool
    can_redo: bool
    on_main_line: bool  # whether the line that is followed is the main line, to its end
    in_variation: bool  # whether the position on the board lies off the main line
    unnamed_people: tuple[Color, ...]
    comment: str  # on the move that is shown
    tried: tuple[int, ...]  # the moves that have been played from this position

    @property
    def position(self) -> Position:
        return self.positions[self.ply]

    @property
    def mover(self) -> Seat:
        return self.seats[self.position.turn]

    @property
    def humans(self) -> list[Color]:
        return [color for color, seat in self.seats.items() if seat.is_human]

    @property
    def accepts_move(self) -> bool:
        """Whether a click on a legal tile would be played."""
        return self.status in (Status.HUMAN, Status.BROWSING)

    @property
    def last_move(self) -> int | None:
        """The square of the last disc that was placed."""
        return last_placed(self.moves[: self.ply])

    def has_chosen(self, color: Color) -> bool:
        """Whether a side has a move to take back."""
        return any(at.turn is color and at.selectable for at in self.positions[self.preset : self.ply])

    @property
    def resigner(self) -> Color | None:
        """The person who would give up the game: the one to move, or else the one who waits."""
        if self.result or self.is_study or not self.humans or not self.moves:
            return None
        if self.is_finished and self.status is Status.BROWSING:
            return None
        turn = self.positions[-1].turn if self.status is Status.BROWSING else self.position.turn
        return turn if turn in self.humans else self.humans[0]

    def last_choice(self, color: Color) -> Choice | None:
        """How the AI that plays `color` found its latest move."""
        plies = [ply for ply in self.choices if ply < self.ply and self.positions[ply].turn is color]
        return self.choices[max(plies)] if plies else None


def clock_text(seconds: float) -> str:
    """As in `4:05`; the last ten seconds show tenths."""
    if seconds < 10:
        return f"0:{int(seconds * 10) / 10:04.1f}"
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
