"""What a person has practised: the lessons and puzzles that are done, each try, and what is due again."""

import math
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from game.practice.puzzles import BEGINNERS_RATING, Puzzle, shipped_puzzles
from game.records.formats.json_text import checked
from game.storage.documents import Documents

_PREFIX = "tries-"
_DAY = 86_400
_PUZZLES_IN_A_SET = 5
_RATING_BAND = 100  # puzzles within it are equally near to a rating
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

    @cached_property
    def _done(self) -> set[str]:
        return {key for prefix in ("lesson-", "puzzle-") for key in self._documents.read_all(prefix, dict)}

    def is_done(self, key: str) -> bool:
        """Whether a lesson has been finished, or a puzzle solved."""
        return key in self._done

    def mark_done(self, key: str) -> None:
        if key not in self._done:
            self._done.add(key)
            now = {"time": time.time()}
            self._documents.change(key, lambda stored: stored or now)

    def tries(self, key: str) -> list[Try]:
        return self._tries.get(key, [])

    def add(self, key: str, score: float, rating: int = 0) -> None:
        attempt = Try(time.time(), score, rating)
        self._tries[key] = [*self.tries(key), attempt]
        self._documents.change(_PREFIX + key, lambda stored: {"tries": [*stored.get("tries", ()), attempt]}, _tries)

    def add_try(self, puzzle: Puzzle, score: float) -> None:
        """A try that comes straight after seeing the answer shows nothing, and does not count."""
        if not self.tries(puzzle.key) or self.is_due(puzzle.key):
            self.add(puzzle.key, score, 0 if self.is_done(puzzle.key) else puzzle.rating)
            if score:
                self.mark_done(puzzle.key)

    def streak(self, key: str) -> int:
        """The successes since the last miss."""
        tries = self.tries(key)
        return next((count for count, at in enumerate(reversed(tries)) if not at.score), len(tries))

    def due_at(self, key: str) -> float | None:
        """When something that was missed comes back; None if it never was, or has been learned since."""
        tries = self.tries(key)
        streak = self.streak(key)
        return tries[-1].time + _INTERVALS[streak] if streak < min(len(tries), len(_INTERVALS)) else None

    def is_due(self, key: str) -> bool:
        return (due := self.due_at(key)) is not None and due <= time.time()

    @property
    def first_tries(self) -> list[Try]:
        """At the rated puzzles, the earliest first."""
        return sorted(tries[0] for tries in self._tries.values() if tries and tries[0].rating)

    def in_order_of_need(self, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
        """Those that are due, then those that were never tried, then the rest."""
        return sorted(puzzles, key=lambda at: (not self.is_due(at.key), self.is_done(at.key), bool(self.tries(at.key))))

    def next_puzzles(self, theme: str, rating: int) -> list[Puzzle]:
        puzzles = [puzzle for puzzle in shipped_puzzles() if not theme or theme in puzzle.themes]
        if not theme and rating < BEGINNERS_RATING:
            puzzles = [at for at in puzzles if at.needs_only(self.is_done) or self.is_due(at.key)]
        puzzles.sort(key=lambda at: (abs(at.rating - rating) // _RATING_BAND, at.key))
        return self.in_order_of_need(puzzles)[:_PUZZLES_IN_A_SET]
