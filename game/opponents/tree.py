"""The game tree: MAX nodes where the AI moves, and MIN nodes where its opponent does."""

from __future__ import annotations

from enum import Enum

from game.board_manager import Position
from game.tile import PASS, Color


class Kind(Enum):
    MAX = 1
    MIN = -1


class Bound(Enum):
    """What a value says about the true one. Pruning leaves only a bound."""

    EXACT = "="
    AT_LEAST = ">="
    AT_MOST = "<="


class Node:
    """A position in the tree. `move` led to it; `value` is None until a search reaches it."""

    __slots__ = ("_children", "bound", "flipped", "kind", "move", "position", "value")

    def __init__(self, position: Position, kind: Kind = Kind.MAX, move: int = PASS, flipped: int = 0) -> None:
        self.position = position
        self.kind = kind
        self.move = move
        self.flipped = flipped  # discs that MAX flipped on the way here, less those that MIN flipped
        self.value: float | None = None
        self.bound = Bound.EXACT
        self._children: list[Node] | None = None

    @property
    def player(self) -> Color:
        """The colour of MAX."""
        return self.position.turn if self.kind is Kind.MAX else self.position.turn.opponent

    @property
    def children(self) -> list[Node]:
        """One child for each legal move, or one for a pass; none when the game is over."""
        if self._children is None:
            self._children = self._expand()
        return self._children

    @property
    def known_children(self) -> list[Node]:
        """The children that have been made so far, without making more."""
        return self._children or []

    def forget_children(self) -> None:
        self._children = None

    def _expand(self) -> list[Node]:
        position = self.position
        kind, sign = (Kind.MIN, 1) if self.kind is Kind.MAX else (Kind.MAX, -1)
        moves = position.find_selectable_tiles() or ([PASS] if position.must_pass() else [])
        victims = position.sides[1].bit_count()
        children = []
        for move in moves:
            after = position.move(move)
            turned = victims - after.sides[0].bit_count()
            children.append(Node(after, kind, move, self.flipped + sign * turned))
        return children
