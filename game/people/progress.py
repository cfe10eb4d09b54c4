"""What one person has done: games with their worst moves, lessons and puzzles."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import Thread
from typing import Annotated, Any

from msgspec import Meta

from game.board_manager import BoardManager
from game.coach.review.story import key_moments
from game.coach.review.verdicts import Review
from game.people.profiles import people_of
from game.people.rating import puzzle_rating
from game.practice.lessons import lessons
from game.practice.puzzles import Puzzle, shipped_puzzles
from game.practice.schedule import Schedule
from game.records.formats import native
from game.records.formats.json_text import checked
from game.records.record import Record
from game.storage.documents import Documents, Fields
from game.storage.library import key_of
from game.study.repertoires import Repertoires
from game.support.errors import UnreadableError
from game.tile import PASS, Color, parse_square, square_name

_Discs = Annotated[float, Meta(ge=-1000, le=1000)]


@dataclass(frozen=True)
class FinishedGame:
    """A game that a person played here. `loss_a_move` is None until it has been reviewed."""

    game: Record
    time: float
    loss_a_move: float | None = None
    mistakes: tuple[Puzzle, ...] = ()


class Progress:
    def __init__(self, person: str, documents: Documents) -> None:
        self.person = person
        self.schedule = Schedule(documents)
        self.repertoires = Repertoires(documents)
        self._documents = documents
        self._loader: Thread | None = None
        self._entries: dict[str, FinishedGame] = {}
        self._sorted: tuple[list[FinishedGame], list[Puzzle]] = ([], [])
        self._is_loaded = False

    def load_games(self) -> bool:
        """Whether the games have been read. The first call starts that on a thread, as there may be thousands."""
        if self._loader is None:
            self._loader = Thread(target=self._load, daemon=True)
            self._loader.start()
        return self._is_loaded

    def _load(self) -> None:
        for key, entry in self._documents.read_all("game-", _entry).items():
            self._entries.setdefault(key, entry)  # one that has ended meanwhile is newer
        self._sort()
        self._is_loaded = True
        self._documents.store.notices.changed.emit()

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

    @property
    def lessons_done(self) -> int:
        return sum(self.schedule.is_done(lesson.key) for lesson in lessons())

    @property
    def puzzles_solved(self) -> int:
        return sum(self.schedule.is_done(puzzle.key) for puzzle in shipped_puzzles())

    @property
    def puzzle_rating(self) -> int | None:
        results = [(first.rating, first.score) for first in self.schedule.first_tries]
        return round(puzzle_rating(results)) if results else None

    def sides_in(self, game: Record) -> list[Color]:
        return [color for color, person in people_of(game).items() if person == self.person]

    def add_game(self, game: Record) -> None:
        """Only the end of a game calls this, and a game's first result stands for good."""
        fields = {"time": time.time(), "game": native.to_json(game), "loss_a_move": None, "mistakes": []}
        self._change(key_of(game), lambda stored: stored or fields)

    def add_review(self, review: Review) -> None:
        """It goes with the result of that very game, if there is one. It never makes or changes a result."""
        entry = self._documents.read(key_of(review.game), _entry)
        if not entry or (entry.game.start, entry.game.moves) != (review.game.start, review.game.moves):
            return
        game = entry.game
        sides = self.sides_in(game)
        summaries = [review.summary(color) for color in sides]
        loss = sum(summary.loss for summary in summaries) / max(1, sum(summary.choices for summary in summaries))
        mistakes = [Puzzle.of(game.variant, at) for color in sides for at in key_moments(review, color)]
        findings = {"loss_a_move": loss, "mistakes": [_puzzle_json(puzzle, game) for puzzle in mistakes]}
        self._change(key_of(game), lambda stored: stored and stored | findings)

    def _change(self, key: str, edit: Callable[[Fields], Fields]) -> None:
        self._documents.change(key, edit, _entry)
        if self._loader and (entry := self._documents.read(key, _entry)):  # there is no need to read all the others
            self._entries[key] = entry
            self._sort()


def _puzzle_json(puzzle: Puzzle, game: Record) -> dict[str, Any]:
    size = game.variant.size
    line = [square_name(move, size) for move in puzzle.line]
    return {"ply": game.positions.index(puzzle.position), "line": line, "exact": puzzle.exact}


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)


def _puzzle(fields: dict[str, Any], game: Record) -> Puzzle:
    position = game.positions[fields["ply"]]
    line = BoardManager(position, (parse_square(name, game.variant.size) for name in fields["line"])).moves
    if line[0] == PASS:
        raise UnreadableError("its moves do not fit its position")
    return Puzzle(game.variant, position, line[:1], bool(fields["exact"]), game.moves[fields["ply"]])


def _entry(fields: dict[str, Any]) -> FinishedGame:
    game = native.from_json(fields["game"])
    loss = checked(fields["loss_a_move"], _Discs) if fields["loss_a_move"] is not None else None
    mistakes = tuple(_puzzle(puzzle, game) for puzzle in fields["mistakes"])
    return FinishedGame(game, _number(fields["time"]), loss, mistakes)
