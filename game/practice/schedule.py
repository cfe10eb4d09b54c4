"""A person's tries at puzzles and drills: what is due again, and the puzzle rating."""

from __future__ import annotations

import math
import time
from functools import cached_property
from typing import Any, NamedTuple

from game.people.rating import elo_ratings
from game.records.formats.json_text import checked
from game.storage.documents import Documents

_PREFIX = "tries-"
_DAY = 86_400
_INTERVALS = (600, _DAY, 3 * _DAY, 7 * _DAY, 21 * _DAY)  # seconds, by the successes since the last miss


class Try(NamedTuple):
    time: float
    score: float  # 0 for a miss, 1 for a clean success, and a half for one after a hint
    rating: int = 0  # of the puzzle, if it has one


def _tries(fields: dict[str, Any]) -> list[Try]:
    tries = checked(fields["tries"], list[Try])
    if not all(math.isfinite(at.time) and 0 <= at.score <= 1 and 0 <= at.rating < 5000 for at in tries):
        raise ValueError
    return tries


class Schedule:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    @cached_property
    def _tries(self) -> dict[str, list[Try]]:
        return {key.removeprefix(_PREFIX): tries for key, tries in self._documents.read_all(_PREFIX, _tries).items()}

    def tries(self, key: str) -> list[Try]:
        return self._tries.get(key, [])

    def add(self, key: str, score: float, rating: int = 0) -> None:
        stored = self._documents.read(_PREFIX + key, _tries) or self.tries(key)  # another copy may have added to it
        self._tries[key] = [*stored, Try(time.time(), score, rating)]
        self._documents.write(_PREFIX + key, {"tries": self._tries[key]})

    def streak(self, key: str) -> int:
        """The successes since the last miss."""
        tries = self.tries(key)
        return next((count for count, at in enumerate(reversed(tries)) if not at.score), len(tries))

    def due_at(self, key: str) -> float | None:
        """When something that was missed comes back; None if it never was, or has been learned since."""
        tries, streak = self.tries(key), self.streak(key)
        return tries[-1].time + _INTERVALS[streak] if streak < min(len(tries), len(_INTERVALS)) else None

    def is_due(self, key: str) -> bool:
        return (due := self.due_at(key)) is not None and due <= time.time()

    def counts(self, key: str) -> bool:
        """Whether a try now would. One that comes straight after seeing the answer shows nothing."""
        return not self.tries(key) or self.is_due(key)

    @property
    def rating(self) -> int | None:
        """By the first try at each rated puzzle."""
        firsts = sorted(tries[0] for tries in self._tries.values() if tries and tries[0].rating)
        return round(elo_ratings((at.rating, at.score) for at in firsts)[-1]) if firsts else None
