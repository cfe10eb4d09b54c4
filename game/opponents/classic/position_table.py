"""A hash map from positions to what a search found out about them.

A Zobrist hash turns a position into one number. Compression modulo a prime turns that into a bucket.
"""

from random import Random
from typing import NamedTuple

from game.board_manager import Position
from game.player import Bound, Kind, Node
from game.rules.variant import SIZES
from game.tile import WHITE, squares_in

PRIME = 109_345_121
BUCKET_SIZE = 8


class Entry(NamedTuple):
    depth: int
    value: float
    bound: Bound


class PositionTable:
    """A fixed number of buckets, each a small map. When one is full, its oldest entry goes."""

    def __init__(self, buckets: int = 8192, hash_bits: int = 64) -> None:
        random = Random(0)
        squares = range(max(SIZES) ** 2)
        self._black_keys = [random.getrandbits(hash_bits) for _ in squares]
        self._white_keys = [random.getrandbits(hash_bits) for _ in squares]
        self._white_to_move_key = random.getrandbits(hash_bits)
        self._scale = random.randrange(1, PRIME)
        self._shift = random.randrange(PRIME)
        # Inside a bucket the key is the whole position, so two that share a hash are never confused.
        self._buckets: list[dict[tuple[Position, Kind], Entry]] = [{} for _ in range(buckets)]
        self.hits = 0

    def zobrist_hash(self, position: Position) -> int:
        """The XOR of a random number for each disc, and one for the side to move."""
        value = self._white_to_move_key if position.turn is WHITE else 0
        for square in squares_in(position.black):
            value ^= self._black_keys[square]
        for square in squares_in(position.white):
            value ^= self._white_keys[square]
        return value

    def compress(self, hash_value: int) -> int:
        """A bucket's number, by multiply, add and divide."""
        return (self._scale * hash_value + self._shift) % PRIME % len(self._buckets)

    def look_up(self, node: Node, depth: int, alpha: float, beta: float) -> tuple[float, Bound] | None:
        """A stored value, if it was searched to this same depth and settles this window."""
        entry = self._bucket(node).get((node.position, node.kind))
        if entry is None or entry.depth != depth:
            return None
        settles = {Bound.EXACT: True, Bound.AT_LEAST: entry.value >= beta, Bound.AT_MOST: entry.value <= alpha}
        if not settles[entry.bound]:
            return None
        self.hits += 1
        return entry.value, entry.bound

    def store(self, node: Node, depth: int, value: float, bound: Bound) -> None:
        bucket = self._bucket(node)
        bucket[node.position, node.kind] = Entry(depth, value, bound)
        if len(bucket) > BUCKET_SIZE:
            del bucket[next(iter(bucket))]

    def _bucket(self, node: Node) -> dict[tuple[Position, Kind], Entry]:
        return self._buckets[self.compress(self.zobrist_hash(node.position))]
