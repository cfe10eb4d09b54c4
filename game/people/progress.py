"""What one person has done: games with their worst moves, lessons and puzzles."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import Any

from game.board_manager import BoardManager
from game.coach.review.story import key_moments
from game.coach.review.verdicts import Review
from game.people.profiles import FIRST, people_of
from game.people.rating import FIRST_RATING
from game.practice.puzzles import BEGINNERS_RATING, Puzzle, shipped_puzzles
from game.practice.schedule import Schedule
from game.records.formats import native
from game.records.record import Record
from game.storage.documents import Documents
from game.storage.library import key_of
from game.study.repertoires import Repertoires
from game.support.errors import UnreadableError
from game.support.folders import config_folder, data_folder, remove_stale_drafts
from game.tile import PASS, Color, parse_square, square_name

_SET, _RATING_BAND = 5, 100


@dataclass(frozen=True)
class FinishedGame:
    """A game that a person played here. `loss_a_move` is None until it has been reviewed."""

    game: Record
    time: float
    loss_a_move: float | None = None
    mistakes: tuple[Puzzle, ...] = ()


class Progress:
    """Nothing here raises: a file that cannot be read or written gets one warning."""

    def __init__(self, warn: Callable[[str], object], person: str = FIRST, folder: Path | None = None) -> None:
        self.person = person
        self.documents = Documents(folder or data_folder() / "progress", warn)
        self.practice, self.repertoires = Schedule(self.documents), Repertoires(self.documents)
        self._loader: Thread | None = None
        self._entries: dict[str, FinishedGame] = {}
        self._sorted: tuple[list[FinishedGame], list[Puzzle]] = ([], [])

    @cached_property
    def _done(self) -> set[str]:
        return {key for prefix in ("lesson-", "puzzle-") for key in self.documents.read_all(prefix, dict)}

    def load_games(self) -> bool:
        """Whether the games have been read. The first call starts that on a thread, as there may be thousands."""
        if self._loader is None:
            self._loader = Thread(target=self._load, daemon=True)
            self._loader.start()
        return not self._loader.is_alive()

    def _load(self) -> None:
        for key, entry in self.documents.read_all("game-", _entry).items():
            self._entries.setdefault(key, entry)  # one that has ended meanwhile is newer
        self._sort()

    def _sort(self) -> None:
        entries = sorted(list(self._entries.values()), key=lambda entry: entry.time)  # noqa: C414  (a copy, for threads)
        mistakes = {puzzle.key: puzzle for entry in reversed(entries) for puzzle in entry.mistakes}
        self._sorted = (entries, list(mistakes.values()))

    def _loaded(self) -> tuple[list[FinishedGame], list[Puzzle]]:
        self.load_games()
        assert self._loader is not None
        self._loader.join()
        return self._sorted

    @property
    def entries(self) -> list[FinishedGame]:
        """The earliest first. It waits for `load_games`."""
        return self._loaded()[0]

    @property
    def mistakes(self) -> list[Puzzle]:
        """The latest first. It waits for `load_games`."""
        return self._loaded()[1]

    def tidy(self) -> None:
        for folder in (self.documents.folder, config_folder()):
            remove_stale_drafts(folder)

    def is_done(self, key: str) -> bool:
        """Whether a lesson has been finished, or a puzzle solved."""
        return key in self._done

    def mark_done(self, key: str) -> None:
        if key not in self._done:
            self._done.add(key)
            self.documents.write(key, {"time": time.time()})

    def add_try(self, puzzle: Puzzle, score: float) -> None:
        """A puzzle is solved by a try that counts, with no wrong move."""
        if self.practice.counts(puzzle.key):
            self.practice.add(puzzle.key, score, 0 if self.is_done(puzzle.key) else puzzle.rating)
            if score:
                self.mark_done(puzzle.key)

    def in_order_of_need(self, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
        """Those that are due, then those that were never tried, then the rest."""
        practice = self.practice
        return sorted(
            puzzles, key=lambda at: (not practice.is_due(at.key), self.is_done(at.key), bool(practice.tries(at.key)))
        )

    def puzzle_level(self, playing_rating: int | None) -> int:
        """The puzzle rating, or before there is one, the rating for games."""
        return self.practice.rating or playing_rating or FIRST_RATING

    def next_puzzles(self, theme: str, playing_rating: int | None) -> list[Puzzle]:
        rating = self.puzzle_level(playing_rating)
        puzzles = [puzzle for puzzle in shipped_puzzles() if not theme or theme in puzzle.themes]
        if not theme and rating < BEGINNERS_RATING:
            puzzles = [at for at in puzzles if at.needs_only(self.is_done) or self.practice.is_due(at.key)]
        return self.in_order_of_need(sorted(puzzles, key=lambda at: (abs(at.rating - rating) // _RATING_BAND, at.key)))[
            :_SET
        ]

    def sides_in(self, game: Record) -> list[Color]:
        return [color for color, person in people_of(game).items() if person == self.person]

    def add_game(self, game: Record) -> None:
        stored = self._stored(game)
        if self.sides_in(game) and not (stored and (stored.game.moves, stored.game.loss) == (game.moves, game.loss)):
            self._keep(FinishedGame(game, time.time()))

    def add_review(self, review: Review) -> None:
        game, people = review.game, self.sides_in(review.game)
        if people and game.result:
            summaries = [review.summary(color) for color in people]
            loss = sum(summary.loss for summary in summaries) / max(1, sum(summary.choices for summary in summaries))
            mistakes = tuple(Puzzle.of(game.variant, at) for color in people for at in key_moments(review, color))
            stored = self._stored(game)
            game = replace(game, helped=stored.game.helped) if stored else game
            self._keep(FinishedGame(game, stored.time if stored else time.time(), loss, mistakes))

    def _stored(self, game: Record) -> FinishedGame | None:
        return self.documents.read(key_of(game), _entry)

    def _keep(self, entry: FinishedGame) -> None:
        if self._loader:  # ending a game is no reason to read all the others
            self._entries[key_of(entry.game)] = entry
            self._sort()
        mistakes = [_puzzle_json(puzzle, entry.game) for puzzle in entry.mistakes]
        fields = {"time": entry.time, "game": native.to_json(entry.game), "loss_a_move": entry.loss_a_move}
        self.documents.write(key_of(entry.game), {**fields, "mistakes": mistakes})


def _puzzle_json(puzzle: Puzzle, game: Record) -> dict[str, Any]:
    size = game.variant.size
    return {
        "ply": game.positions.index(puzzle.position),
        "line": [square_name(move, size) for move in puzzle.line],
        "exact": puzzle.exact,
    }


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)


def _puzzle(fields: dict[str, Any], game: Record) -> Puzzle:
    size, position = game.variant.size, game.positions[fields["ply"]]
    line = BoardManager(position, (parse_square(name, size) for name in fields["line"])).moves
    if line[0] == PASS:
        raise UnreadableError("its moves do not fit its position")
    return Puzzle(game.variant, position, line[:1], bool(fields["exact"]), game.moves[fields["ply"]])


def _entry(fields: dict[str, Any]) -> FinishedGame:
    game, loss = native.from_json(fields["game"]), fields["loss_a_move"]
    mistakes = tuple(_puzzle(puzzle, game) for puzzle in fields["mistakes"])
    return FinishedGame(game, _number(fields["time"]), None if loss is None else _number(loss), mistakes)
