"""What one person has done: games with their reviews, lessons and puzzles.

Each is a small file of its own, so two running copies never write over each other's news.
"""

from __future__ import annotations

import json
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from threading import Thread
from typing import Any

from game.board_manager import BoardManager
from game.coach.learn.puzzles import Puzzle
from game.coach.review.verdicts import Review
from game.records.formats import native
from game.records.formats.json_text import NewerVersionError, check_version, parse_json
from game.records.record import Record
from game.storage.library import key_of
from game.storage.profiles import FIRST, people_of
from game.support.errors import UnreadableError
from game.support.folders import (
    config_folder,
    data_folder,
    reason_for,
    remove_stale_drafts,
    set_aside,
    write_atomically,
)
from game.support.text import decode, printable
from game.tile import Color, parse_square, square_name

_FORMAT, _VERSION = "othello3d-progress", 1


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
        self.person, self._warn = person, warn
        self._folder = folder or data_folder() / "progress"
        self._untouchable: set[str] = set()
        self._has_warned = False
        self._loader: Thread | None = None
        self._entries: dict[str, FinishedGame] = {}
        self._sorted: tuple[list[FinishedGame], list[Puzzle]] = ([], [])

    @cached_property
    def _done(self) -> set[str]:
        paths = [*self._folder.glob("lesson-*.json"), *self._folder.glob("puzzle-*.json")]
        return {path.stem for path in paths if self._read(path, dict)}

    def load_games(self) -> bool:
        """Whether the games have been read. The first call starts that on a thread, as there may be thousands."""
        if self._loader is None:
            self._loader = Thread(target=self._load, daemon=True)
            self._loader.start()
        return not self._loader.is_alive()

    def _load(self) -> None:
        for path in self._folder.glob("game-*.json"):
            if entry := self._read(path, _entry):
                self._entries.setdefault(path.stem, entry)  # one that has ended meanwhile is newer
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
        for folder in (self._folder, config_folder()):
            remove_stale_drafts(folder)

    def is_done(self, key: str) -> bool:
        """Whether a lesson has been finished, or a puzzle solved."""
        return key in self._done

    def mark_done(self, key: str) -> None:
        if key not in self._done:
            self._done.add(key)
            self._write(key, {"time": time.time()})

    def sides_in(self, game: Record) -> list[Color]:
        return [color for color, person in people_of(game).items() if person == self.person]

    def add_game(self, game: Record) -> None:
        stored = self._stored(game)
        if self.sides_in(game) and not (stored and (stored.game.moves, stored.game.loss) == (game.moves, game.loss)):
            self._keep(FinishedGame(game, time.time()))

    def add_review(self, review: Review, puzzles: Mapping[int, Puzzle]) -> None:
        game, people = review.game, self.sides_in(review.game)
        if people and game.result:
            summaries = [review.summary(color) for color in people]
            loss = sum(summary.loss for summary in summaries) / max(1, sum(summary.choices for summary in summaries))
            mistakes = tuple(puzzles[verdict.ply] for verdict in review.worst(people))
            stored = self._stored(game)
            game = replace(game, helped=stored.game.helped) if stored else game
            self._keep(FinishedGame(game, stored.time if stored else time.time(), loss, mistakes))

    def _stored(self, game: Record) -> FinishedGame | None:
        return self._read(self._folder / f"{key_of(game)}.json", _entry)  # type: ignore[no-any-return]

    def _keep(self, entry: FinishedGame) -> None:
        if self._loader:  # ending a game is no reason to read all the others
            self._entries[key_of(entry.game)] = entry
            self._sort()
        mistakes = [_puzzle_json(puzzle, entry.game) for puzzle in entry.mistakes]
        fields = {"time": entry.time, "game": native.to_json(entry.game), "loss_a_move": entry.loss_a_move}
        self._write(key_of(entry.game), {**fields, "mistakes": mistakes})

    def _write(self, key: str, fields: dict[str, Any]) -> None:
        try:
            if key not in self._untouchable:
                text = json.dumps({"format": _FORMAT, "version": _VERSION, **fields}, ensure_ascii=False)
                write_atomically(self._folder / f"{key}.json", text.encode())
        except OSError as error:
            if not self._has_warned:
                self._warn(f"Progress cannot be saved in {data_folder()}: {reason_for(error)}. You can play on.")
            self._has_warned = True

    def _read(self, path: Path, convert: Callable[[dict[str, Any]], Any]) -> Any:
        with suppress(OSError):
            try:
                return convert(check_version(parse_json(decode(path.read_bytes())), _FORMAT, _VERSION))
            except NewerVersionError:
                self._untouchable.add(path.stem)
                self._warn("Some of your progress comes from a newer Othello 3D, and was left alone.")
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
                self._warn(f"A file of your progress was damaged, and was set aside as {set_aside(path)}")
        return None


def _puzzle_json(puzzle: Puzzle, game: Record) -> dict[str, Any]:
    size = game.variant.size
    return {
        "ply": game.positions.index(puzzle.position),
        "values": {square_name(move, size): value for move, value in puzzle.values.items()},
        "line": [square_name(move, size) for move in puzzle.line],
        "exact": puzzle.exact,
        "reason": puzzle.reason,
    }


def _number(value: Any) -> float:
    if not math.isfinite(value):
        raise ValueError
    return float(value)


def _puzzle(fields: dict[str, Any], game: Record) -> Puzzle:
    size, position = game.variant.size, game.positions[fields["ply"]]
    values = {parse_square(name, size): _number(value) for name, value in fields["values"].items()}
    line = BoardManager(position, (parse_square(name, size) for name in fields["line"])).moves
    if sorted(values) != position.find_selectable_tiles() or line[0] not in values:
        raise UnreadableError("its moves do not fit its position")
    played = game.moves[fields["ply"]]
    return Puzzle(game.variant, position, values, line, bool(fields["exact"]), played, printable(fields["reason"]))


def _entry(fields: dict[str, Any]) -> FinishedGame:
    game, loss = native.from_json(fields["game"]), fields["loss_a_move"]
    mistakes = tuple(_puzzle(puzzle, game) for puzzle in fields["mistakes"])
    return FinishedGame(game, _number(fields["time"]), None if loss is None else _number(loss), mistakes)
