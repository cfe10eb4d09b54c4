"""Turns written moves into a game: it checks each, and puts back the passes that a format leaves out."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

from game.board_manager import Position
from game.records.record import Record
from game.rules.variant import DUO, Variant, standard
from game.support.errors import IllegalMoveError, UnreadableError
from game.support.text import quoted
from game.tile import PASS, Color, parse_square, square_name

# A game of a file, or the reason why it cannot be read. One bad game does not stop the others.
Item = Record | UnreadableError
# Moves alone do not say which board they are for. The first of these on which they are all legal is meant.
_LIKELY_VARIANTS = (standard(8), standard(6), standard(10), standard(12), standard(4), DUO)


@cache
def _squares_by_name(size: int) -> dict[str, int]:
    return {square_name(square, size): square for square in range(size * size)}


class Replay:
    """A game being read. After a bad move, `error` says what was wrong and further moves are ignored."""

    def __init__(self, variant: Variant, start: Position | None = None) -> None:
        self.variant = variant
        self.start = self.position = start or Position.start(variant)
        self.moves: list[int] = []
        self.error: UnreadableError | None = None

    @property
    def placed(self) -> int:
        return len(self.moves) - self.moves.count(PASS)

    def copy(self) -> Replay:
        twin = Replay(self.variant, self.start)
        twin.position, twin.moves, twin.error = self.position, list(self.moves), self.error
        return twin

    def play_all(self, names: Iterable[str]) -> Replay:
        for name in names:
            if self.error:
                break
            self.play(name)
        return self

    def play(self, name: str, color: Color | None = None) -> None:
        """Play a square or a pass by name. `color` is the side that the file says it belongs to."""
        if self.error:
            return
        size = self.variant.size
        try:
            square = _squares_by_name(size).get(name)
            self._play(parse_square(name, size) if square is None else square, color)
        except (IllegalMoveError, UnreadableError) as error:
            reason = str(error).replace("The game", "the game")
            self.error = UnreadableError(f"move {self.placed + 1}, {quoted(name)}, is illegal: {reason}")

    def _play(self, square: int, color: Color | None) -> None:
        position = self.position
        if square == PASS and position.is_over():
            return  # some programs close a game with two passes
        try:
            if color not in (None, position.turn):
                raise IllegalMoveError(f"it is {position.turn.label}'s turn")
            self.position = position.move(square)
        except IllegalMoveError:
            if not position.must_pass():
                raise
            if color is position.turn:
                raise IllegalMoveError(f"{position.turn.label} has no move, and must pass") from None
            self.position = position.move(PASS).move(square)
            self.moves.append(PASS)
        self.moves.append(square)

    def finish(self, **fields: Any) -> Record:
        """The game, with a pass that is due at its end played. Raises UnreadableError after a bad move."""
        if self.error:
            raise self.error
        position, moves = self.position, tuple(self.moves)
        if moves and position.must_pass():
            position, moves = position.move(PASS), (*moves, PASS)
        if position.is_over() or fields.get("loss"):
            fields.pop("recorded_margin", None)
        fields["preset"] = min(fields.get("preset", 0), len(moves))
        return Record(self.variant, self.start, moves, **fields).known_to_reach(position)


def replay_on_likely_board(names: Sequence[str], variant: Variant | None = None) -> Replay:
    """Replay on `variant`, or on the board that the moves fit; failing that, where they get furthest."""
    tries: list[Replay] = []
    for candidate in (variant,) if variant else _LIKELY_VARIANTS:
        replay = Replay(candidate).play_all(names)
        if tries and replay.placed < 2:
            continue  # one move proves nothing: it is more likely a slip on the usual board
        if not replay.error:
            return replay
        tries.append(replay)
    return max(tries, key=lambda replay: replay.placed)


def attempt(read: Callable[..., Record], *arguments: Any) -> Item:
    try:
        return read(*arguments)
    except UnreadableError as error:
        return error


def sized_variant(size: int | str) -> Variant:
    try:
        return standard(int(size))
    except ValueError:
        raise UnreadableError(f"a board of size {quoted(str(size))} is not supported") from None
