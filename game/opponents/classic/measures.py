"""Things that an evaluation can count, on a board of any size."""

from collections import defaultdict
from functools import cache

from game.player import Node
from game.rules.geometry import geometry
from game.tile import PASS, Tile

# Weights for the top-left quarter of an 8x8 board. Other sizes use the distance from the edges.
Quarter = tuple[tuple[int, int, int, int], ...]


def sides(node: Node) -> tuple[int, int]:
    """The discs of MAX, then those of MIN."""
    return node.position.discs(node.player), node.position.discs(node.player.opponent)


def weight_of_move(quarter: Quarter, child: Node) -> int:
    return 0 if child.move == PASS else square_weight(quarter, child.position.size, child.move)


@cache
def square_weight(quarter: Quarter, size: int, square: int) -> int:
    row, column = (min(at, size - 1 - at, 3) for at in Tile.at(square, size))
    return quarter[row][column]


@cache
def _squares_by_weight(quarter: Quarter, size: int) -> list[tuple[int, int]]:
    masks: dict[int, int] = defaultdict(int)
    for square in range(size * size):
        masks[square_weight(quarter, size, square)] |= 1 << square
    return [(weight, mask) for weight, mask in masks.items() if weight]


def weighted_lead(quarter: Quarter, size: int, own: int, other: int) -> int:
    """The weights of the squares in `own`, less those in `other`."""
    groups = _squares_by_weight(quarter, size)
    return sum(weight * ((own & mask).bit_count() - (other & mask).bit_count()) for weight, mask in groups)


def exposed(discs: int, empty: int, size: int) -> int:
    """The discs that touch an empty square."""
    return discs & geometry(size).neighbours(empty)
