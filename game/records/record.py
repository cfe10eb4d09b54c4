"""The one type behind every file format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from game.board_manager import BoardManager, Position
from game.records.result import Loss, Result, judge
from game.records.tree import FrozenNode, GameNode, Path, freeze, thaw
from game.rules.variant import Variant
from game.tile import BLACK, PASS, Color, square_names

EXTERNAL = "external"  # the seat of another program: a record never names a command to run
FRIEND = "friend"  # the seat of a person at another computer
MAX_DEPTH = 60
MAX_SECONDS = 86_400


@dataclass(frozen=True)
class Record:
    """A game, finished or not. `moves` is its main line, with every pass; pairs hold Black's value, then White's."""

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
    komi: float = 0.0  # taken off Black's lead
    nodes: tuple[FrozenNode, ...] = field(default=(), repr=False)  # the whole tree; empty for a bare line of moves
    playing_at: Path | None = None  # where play stopped, if that is not the end of the main line
    id: str = ""  # stays the same however a game that was begun here goes on
    warnings: tuple[str, ...] = field(default=(), compare=False)  # on what reading it left out or had to assume
    increment: float = 0.0  # seconds that each move adds to its side's clock
    people: tuple[str, str] = ("", "")  # the ids of the profiles that played here, or of a friend far away
    helped: bool = False  # by a hint, analysis, a warning or a move taken back, while it was being played
    title: str = ""
    is_tournament_game: bool = False  # played here, with a clock and no help

    def tree(self) -> GameNode:
        """The root of a new copy of the game's tree, to walk or to change."""
        root = thaw(self.start, self.nodes)
        root.end_main_line(self.moves).loss = self.loss
        return root

    def with_tree(self, root: GameNode) -> Record:
        """The game with the start, moves, comments and variations of a tree."""
        line = root.main_line()
        moves = tuple(node.move for node in line[1:])
        end = line[-1]
        game = replace(self, start=root.position, moves=moves, nodes=freeze(root), loss=end.loss)
        if (game.start, moves) != (self.start, self.moves):
            time_left = end.time_left or self.time_left
            preset = min(self.preset, len(moves))
            game = replace(game, time_left=time_left, recorded_margin=None, preset=preset)
        return game.known_to_reach(end.position)

    def with_clock(self, seconds: float | None, increment: float = 0.0) -> Record:
        """The game with a fresh clock for each side, or with none."""
        nodes = tuple(node._replace(time_left=None) for node in self.nodes) if self.is_annotated else ()
        return replace(self, clock=seconds, increment=increment if seconds else 0.0, time_left=None, nodes=nodes)

    def with_warnings(self, warnings: Sequence[str]) -> Record:
        if tuple(warnings) == self.warnings:
            return self
        return replace(self, warnings=tuple(warnings)).known_to_reach(self.position)

    def line(self, moves: Path | None = None) -> Record:
        """The game as a bare line of moves: its main line, or another."""
        bare = replace(self, nodes=(), playing_at=None)
        if moves in (None, self.moves):
            return bare.known_to_reach(self.position)
        preset = min(self.preset, len(moves or ()))
        return replace(bare, moves=moves or (), preset=preset, loss=None, recorded_margin=None)

    @property
    def is_annotated(self) -> bool:
        """Whether it has comments or variations."""
        return len(self.nodes) > len(self.moves) + 1 or any(node.comment for node in self.nodes)

    @property
    def has_move_clocks(self) -> bool:
        return any(node.time_left for node in self.nodes)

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
        return judge(self.variant, self.position, self.time_left, self.loss, self.komi)

    @property
    def transcript(self) -> str:
        """The moves run together, without passes."""
        names = square_names(self.variant.size)
        return "".join([names[move] for move in self.moves if move != PASS])

    @property
    def discs_placed(self) -> int:
        return len(self.moves) - self.moves.count(PASS)

    @property
    def move_numbers(self) -> dict[int, int]:
        """By square. A pass has no number."""
        return {move: number for number, move in enumerate((move for move in self.moves if move != PASS), 1)}

    @property
    def colored_moves(self) -> list[tuple[Color, int]]:
        """Each move with its mover. As passes are moves, the sides simply alternate."""
        sides = (self.start.turn, self.start.turn.opponent)
        return [(sides[ply % 2], move) for ply, move in enumerate(self.moves)]

    def movers_from(self, ply: int) -> set[Color]:
        """The sides that have placed a disc from that ply on."""
        return {color for color, move in self.colored_moves[ply:] if move != PASS}

    def name_of(self, color: Color) -> str:
        return self.black if color is BLACK else self.white
