"""The AI: its game tree, minimax with alpha-beta pruning, and the choice of a tile (Player.cs).

MAX picks the child with the highest value, and MIN the one with the lowest. `alpha` is what MAX is already
sure of on the way to a node, and `beta` what MIN is sure of. Once they meet, one side would avoid this node,
so its other children cannot matter, and are pruned. Every classic AI is this search with its own evaluation.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum
from random import Random
from threading import Event
from typing import Protocol

from game.board_manager import Position
from game.opponents.choice import Choice, Turn
from game.opponents.roster import Seat, make_opponent
from game.records.record import Record
from game.rules.variant import Variant
from game.tile import PASS, Color

DEPTH = 4  # plies, as in the Unity game
WIN = 10**9  # above any estimate, so that a won game beats a promising one

Terms = dict[str, float]  # the named parts of a leaf's value for MAX


class Kind(Enum):
    MAX = 1  # the AI moves
    MIN = -1  # its opponent moves


class Bound(Enum):
    """What a value says about the true one. Pruning leaves only a bound."""

    EXACT = "="
    AT_LEAST = ">="
    AT_MOST = "<="


class Node:
    """A position in the tree. `move` led to it; `value` is None until a search reaches it."""

    __slots__ = ("bound", "flipped", "kind", "known_children", "move", "position", "value")

    def __init__(self, position: Position, kind: Kind = Kind.MAX, move: int = PASS, flipped: int = 0) -> None:
        self.position = position
        self.kind = kind
        self.move = move
        self.flipped = flipped  # discs that MAX flipped on the way here, less those that MIN flipped
        self.value: float | None = None
        self.bound = Bound.EXACT
        self.known_children: list[Node] = []

    @property
    def player(self) -> Color:
        """The colour of MAX."""
        return self.position.turn if self.kind is Kind.MAX else self.position.turn.opponent

    def expand(self) -> list[Node]:
        """Make the children, unless they are known: one for each legal move, or one for a pass."""
        if not self.known_children:
            position = self.position
            kind, sign = (Kind.MIN, 1) if self.kind is Kind.MAX else (Kind.MAX, -1)
            victims = position.sides[1].bit_count()
            for move in position.find_selectable_tiles() or ([PASS] if position.must_pass() else []):
                after = position.move(move)
                turned = victims - after.sides[0].bit_count()
                self.known_children.append(Node(after, kind, move, self.flipped + sign * turned))
        return self.known_children


def count_flips(node: Node) -> Terms:
    """The Unity game's evaluation."""
    return {"discs flipped, MAX's less MIN's": node.flipped}


class Table(Protocol):
    """Remembers what earlier searches found out about a position."""

    def look_up(self, node: Node, depth: int, alpha: float, beta: float) -> tuple[float, Bound] | None: ...
    def store(self, node: Node, depth: int, value: float, bound: Bound) -> None: ...


class Watcher(Protocol):
    """Is told of each step of a search, as it is taken."""

    def visit(self, node: Node, alpha: float, beta: float) -> None: ...
    def evaluate(self, value: float, terms: Terms) -> None: ...
    def back_up(self, child: Node, best: float, alpha: float, beta: float) -> None: ...
    def cut(self, node: Node) -> None: ...


class OutOfTimeError(Exception):
    """Abandons a search. Nothing from the unfinished depth is trusted."""


@dataclass
class Search:
    """How an AI searches, and how many nodes below the root it has visited."""

    variant: Variant
    evaluation: Callable[[Node], Terms] = count_flips
    order_score: Callable[[Node], float] | None = None  # children that it rates highly are tried first
    prunes: bool = True  # without it, this is plain minimax
    table: Table | None = None
    watcher: Watcher | None = None
    kept_levels: int = 1  # levels of the tree that stay in memory afterwards
    deadline: float = math.inf  # on time.perf_counter
    stop: Event = field(default_factory=Event)
    nodes: int = 0

    def order(self, node: Node) -> None:
        if self.order_score:
            node.expand().sort(key=self.order_score, reverse=True)


def select_tile(search: Search, root: Node, depth: int = DEPTH) -> Node:
    """The best child of a MAX node, or the first of equal ones. The root is given its value."""
    if search.watcher:
        search.watcher.visit(root, -math.inf, math.inf)
    root.value = _best_of_children(search, root, depth, -math.inf, math.inf, level=0)
    root.bound = Bound.EXACT
    return next(child for child in root.known_children if child.value == root.value)


def minimax(search: Search, node: Node, depth: int, alpha: float, beta: float, level: int = 0) -> float:
    """The node's value for MAX, exact if it lies between alpha and beta and otherwise a bound."""
    search.nodes += 1
    if search.watcher:
        search.watcher.visit(node, alpha, beta)
    if depth == 0 or not node.expand():
        node.value, node.bound = utility(search, node), Bound.EXACT
        return node.value
    if time.perf_counter() > search.deadline or search.stop.is_set():
        raise OutOfTimeError

    if search.table and (known := search.table.look_up(node, depth, alpha, beta)):
        node.value, node.bound = known
    else:
        search.order(node)
        node.value = _best_of_children(search, node, depth, alpha, beta, level)
        node.bound = Bound.AT_MOST if node.value <= alpha else Bound.AT_LEAST if node.value >= beta else Bound.EXACT
        if search.table:
            search.table.store(node, depth, node.value, node.bound)
    if level >= search.kept_levels:
        node.known_children = []
    return node.value


def _best_of_children(search: Search, node: Node, depth: int, alpha: float, beta: float, level: int) -> float:
    best = -math.inf if node.kind is Kind.MAX else math.inf
    for child in node.expand():
        value = minimax(search, child, depth - 1, alpha, beta, level + 1)
        if node.kind is Kind.MAX:
            best = max(best, value)
            alpha = max(alpha, best) if search.prunes else alpha
        else:
            best = min(best, value)
            beta = min(beta, best) if search.prunes else beta
        if search.watcher:
            search.watcher.back_up(child, best, alpha, beta)
        if alpha >= beta:
            if search.watcher:
                search.watcher.cut(node)
            break
    return best


def utility(search: Search, leaf: Node) -> float:
    """A finished game counts by the variant's rules, and has no terms. Any other leaf is estimated."""
    value: float
    if leaf.position.is_over():
        terms = {}
        margin = leaf.player * search.variant.margin(*leaf.position.count_pieces())
        value = margin + math.copysign(WIN, margin) if margin else 0
    else:
        terms = search.evaluation(leaf)
        value = sum(terms.values())
    if search.watcher:
        search.watcher.evaluate(value, terms)
    return value


class Player:
    """An AI at the board. Close it when done, or use it in a `with` block."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.opponent = make_opponent(seat)
        self._game: Record | None = None

    def join(self, game: Record) -> None:
        """The opponent is told if this is another game than its last."""
        if self._game and not _is_same_game(self._game, game):
            self.opponent.end_game()
        self._game = game

    def prepare(
        self, variant: Variant, stop: Event | None = None, announce: Callable[[str], None] = lambda _: None
    ) -> None:
        """Do slow one-off work now, so that it is not charged to a move."""
        self.opponent.prepare(variant, self.seat.limit, stop or Event(), announce)

    def select_tile(self, game: Record, seed: int | str | None = None, stop: Event | None = None) -> Choice:
        """Choose a legal move, or PASS where there is none. Setting `stop` gets an answer at once.

        Raises ForfeitError if the opponent fails, and IllegalMoveError if the game is over.
        """
        position = game.position
        moves = position.find_selectable_tiles()
        if not moves:
            position.move(PASS)
            return Choice(PASS, note="forced")
        self.join(game)
        self.prepare(game.variant, stop)
        started = time.perf_counter()
        if len(moves) == 1:
            choice = Choice(moves[0], note="forced")
        else:
            choice = self.opponent.choose(Turn(game, self.seat.limit, Random(seed), stop or Event()))
        return replace(choice, seconds=time.perf_counter() - started)

    def close(self) -> None:
        self.opponent.close()

    def __enter__(self) -> Player:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _is_same_game(earlier: Record, later: Record) -> bool:
    """Without an id to go by, a game is the same while its moves go on from the earlier ones."""
    if earlier.id or later.id:
        return earlier.id == later.id
    return earlier.start == later.start and later.moves[: len(earlier.moves)] == earlier.moves
