"""How often people reach each opening position. It tells the book where to look, and never what a move is worth."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.board_manager import Position
from game.records.record import Record
from game.records.summary import year_of
from game.rules.variant import Variant
from game.study.position_keys import key_of, keys_by_ply

_OPENING_PLIES = 36
_HALF_LIFE_YEARS = 13  # fashions change: in WTHOR, a line that is so much older is half as likely to be played again
_CHANCE_GAMES = 0.75  # taken off each count, since a position that was reached once is seldom reached again


class Visits(NamedTuple):
    games: int = 0
    expected: float = 0.0  # in as many games again


class Popularity:
    def __init__(self, variant: Variant, games: Iterable[Record]) -> None:
        self._variant = variant
        self._visits: dict[int, Visits] = {}
        if usable := [game for game in games if game.variant == variant]:
            self._count(usable)

    def _count(self, games: list[Record]) -> None:
        years = np.array([year_of(game) for game in games])
        years[years == 0] = years.max()
        weights = 0.5 ** ((years.max() - years) / _HALF_LIFE_YEARS)
        weights /= weights.mean()
        for ply in islice(keys_by_ply(self._variant, games), _OPENING_PLIES):
            keys, which, counts = np.unique(ply.keys, return_inverse=True, return_counts=True)
            expected = np.bincount(which, weights[ply.games]) * (1 - _CHANCE_GAMES / counts)
            self._visits.update(zip(keys.tolist(), map(Visits, counts.tolist(), expected.tolist()), strict=True))

    def of(self, position: Position) -> Visits:
        return self._visits.get(key_of(self._variant, position)[0], Visits())
