"""The opening book: values that the engine has worked out, looked up by position under every symmetry."""

import hashlib
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from game.board_manager import Position
from game.engine.analysis import Analysis, Line
from game.engine.data_files import data_path
from game.engine.engine import Engine
from game.engine.limit import Limit
from game.rules.geometry import geometry
from game.rules.variant import Variant

_STEPS_A_DISC = 100
_MUCH_DEEPER = 2  # plies


def book_key(position: Position) -> int:
    """The same for positions that differ only by a turn of the board, a mirror or the names of the colours."""
    least = geometry(position.size).least_image(*position.sides)
    return int.from_bytes(hashlib.sha256(repr(least).encode()).digest()[:7])


class Entry(NamedTuple):
    value: float  # the mover's lead
    depth: int  # how many plies of the best line the value has seen, in the book and in the search that follows it
    is_searched: bool  # its best moves have entries too
    is_direct: bool = False  # the value is one search's, and was not carried back. A book's file does not say


class Search(NamedTuple):
    position: Position
    depth: int
    values: Sequence[tuple[int, float]]  # its best moves, each with the mover's lead

    @classmethod
    def of(cls, position: Position, analysis: Analysis) -> "Search":
        """A move that loses by force is left out, however few discs it costs."""
        values = [(line.move, line.value) for line in analysis.lines if not line.loses_early]
        return cls(position, analysis.depth, values)


def search_for_the_book(engine: Engine, position: Position, depth: int, width: int) -> Search:
    return Search.of(position, engine.analyse(position, Limit(depth=depth), width=width))


class Book:
    """Entries by key, on top of those of another book. What it learns does not change that one."""

    def __init__(self, base: Mapping[int, Entry]) -> None:
        self.learned: dict[int, Entry] = {}
        self._base = base

    def entry(self, position: Position) -> Entry | None:
        key = book_key(position)
        return self.learned.get(key) or self._base.get(key)

    def value(self, position: Position) -> float | None:
        """For the mover."""
        return entry.value if (entry := self.entry(position)) else None

    def has_learned(self, position: Position) -> bool:
        """Whether its value is another than the book beneath has."""
        key = book_key(position)
        learned, beneath = self.learned.get(key), self._base.get(key)
        return bool(learned and (not beneath or learned.is_direct or learned.value != beneath.value))

    def has_searched(self, position: Position) -> bool:
        return bool((entry := self.entry(position)) and entry.is_searched)

    def lines(self, position: Position) -> list[Line]:
        """The moves that the book knows here, best first."""
        entries = self._entries_after(position) if self.has_searched(position) else {}
        return sorted((Line((move,), -entry.value) for move, entry in entries.items()), key=lambda line: -line.value)

    def _entries_after(self, position: Position) -> dict[int, Entry]:
        entries = {move: self.entry(position.move(move)) for move in position.find_selectable_tiles()}
        return {move: entry for move, entry in entries.items() if entry}

    def learn(self, search: Search) -> None:
        """What the book has seen more of stays as it is."""
        for move, value in search.values:
            after = search.position.move(move)
            known = self.entry(after)
            if not known or known.depth < search.depth - 1:
                is_searched = bool(known and known.is_searched)
                self.learned[book_key(after)] = Entry(-value, search.depth - 1, is_searched, is_direct=True)

    def carry_back(self, positions: Iterable[Position]) -> None:
        """Give each of some searched positions the value of its best move, the later positions first.

        A value from a much deeper search of the position itself is not given up for that.
        """
        for position in sorted(positions, key=lambda position: position.empty.bit_count()):
            if not (entries := self._entries_after(position)):
                continue
            best = min(entries.values())
            entry = Entry(-best.value, best.depth + 1, is_searched=True)
            known = self.entry(position)
            if known and known.is_direct and known.depth > entry.depth + _MUCH_DEEPER:
                entry = known._replace(is_searched=True)
            if entry != known:
                self.learned[book_key(position)] = entry


class PackedEntries(Mapping[int, Entry]):
    """A book's file. It stays in arrays, as a dict of them would take far more memory."""

    def __init__(self, data: bytes) -> None:
        with np.load(io.BytesIO(data)) as file:
            self._keys, self._steps, self._depths, self._searched = (
                file[name] for name in ("keys", "steps", "depths", "searched")
            )

    def __getitem__(self, key: int) -> Entry:
        at = self._keys.searchsorted(key)
        if at == len(self._keys) or self._keys[at] != key:
            raise KeyError(key)
        return Entry(int(self._steps[at]) / _STEPS_A_DISC, int(self._depths[at]), bool(self._searched[at]))

    def __iter__(self) -> Iterator[int]:
        return map(int, self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def packed(entries: Mapping[int, Entry]) -> bytes:
    keys = sorted(entries)
    in_order = [entries[key] for key in keys]
    file = io.BytesIO()
    np.savez_compressed(
        file,
        keys=np.array(keys, np.int64),
        steps=np.array([round(entry.value * _STEPS_A_DISC) for entry in in_order], np.int16),
        depths=np.array([entry.depth for entry in in_order], np.uint8),
        searched=np.array([entry.is_searched for entry in in_order], bool),
    )
    return file.getvalue()


@cache
def _shipped_entries(variant: Variant) -> Mapping[int, Entry]:
    """Empty for a board that has no book."""
    path = data_path(variant, "book.npz")
    return PackedEntries(path.read_bytes()) if path.exists() else {}


def shipped_book(variant: Variant) -> Book:
    return Book(_shipped_entries(variant))
