"""Finds balanced random starts."""

from collections.abc import Callable
from random import Random

from game.engine.book import book_key
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.lab.arena import random_opening
from game.records.record import Record
from game.tile import PASS

_BALANCED_DISCS = 2.0
_TRIES_A_START = 200


def find_starts(
    engine: Engine, count: int, depth: int, random: Random, advance: Callable[[float], object]
) -> list[Record]:
    """As many random moves as the board is wide, with no pass, to positions that are all different and about level."""
    seen: set[int] = set()
    found: list[Record] = []
    for _ in range(count * _TRIES_A_START):
        game = random_opening(engine.variant, engine.variant.size, random)
        if PASS in game.moves or not game.position.selectable or (key := book_key(game.position)) in seen:
            continue
        seen.add(key)
        checks = ((min(4, depth), 2 * _BALANCED_DISCS), (depth, _BALANCED_DISCS))  # the quick one weeds out most
        if all(abs(engine.analyse(game.position, Limit(depth=plies)).best.value) <= most for plies, most in checks):
            found.append(game)
            advance(len(found))
            if len(found) == count:
                break
    return found
