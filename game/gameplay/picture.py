"""What a board should show: a position and the marks on it. It holds no rules and draws nothing."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

from game.board_manager import Position

Ink = Literal["legal", "last_move", "accent", "good", "warning", "bad", "info", "text", "black_disc", "white_disc"]


class Shape(IntEnum):
    """Marks differ in shape, and so can be told apart without colour."""

    DOT = 0  # a legal move
    DIAMOND = 1  # the last move
    RING = 2  # a disc that would turn
    BRACKETS = 3  # the keyboard's cursor
    CROSS = 4  # a refused or bad move
    STAR = 5  # the best move
    SQUARE = 6  # a stable disc
    TILE = 7  # a square that is being talked about
    HALO = 8  # a disc that is being talked about
    CIRCLE = 9  # a move that has been played from here

    @property
    def lies_on_the_felt(self) -> bool:
        """The others lie on the disc, where there is one."""
        return self in (Shape.BRACKETS, Shape.TILE, Shape.HALO, Shape.CIRCLE)


class Mark(NamedTuple):
    square: int
    shape: Shape
    ink: Ink


class Tag(NamedTuple):
    """A few characters on a tile. `solid` sets an exact value apart from an estimate."""

    square: int
    text: str
    ink: Ink = "text"
    solid: bool = False
    caption: str = ""  # a small word under the text


class Offset(NamedTuple):
    """Of a disc from its own square, in tiles."""

    right: float = 0.0
    down: float = 0.0
    lift: float = 0.0
    opacity: float = 1.0


@dataclass(frozen=True)
class Picture:
    position: Position
    last_move: int | None = None
    playable: bool = False  # hovering over a legal tile shows a ghost disc
    show_legal: bool = True
    show_flips: bool = True
    marks: tuple[Mark, ...] = ()
    tags: tuple[Tag, ...] = ()
    counted_from: float | None = None  # the time at which the count at the end of the game begins
    is_hurried: bool = False  # the next one follows too soon for discs to turn
