"""What a player has done: games with their reviews, lessons and puzzles.

Each is a small file of its own in `progress/`, so two running copies never write over each other's news.
"""

from __future__ import annotations

import hashlib
import json
import math
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from game.board_manager import BoardManager
from game.coach.learn.puzzles import Puzzle
from game.coach.review.verdicts import Review
from game.player import HUMAN
from game.records.formats import native
from game.records.record import Record
from game.support.errors import UnreadableError
from game.support.folders import data_folder, reason_for, set_aside, write_atomically
from game.support.text import decode, printable
from game.tile import Color, parse_square, square_name

_FORMAT, _VERSION = "othello3d-progress", 1


def people_in(game: Record) -> list[Color]:
    """The sides that a person played at this program."""
    return [color for color, who in zip(Color, game.seats or (), strict=False) if who == HUMAN]


@dataclass(frozen=True)
class FinishedGame:
    """A game that a person played here. `loss_a_move` is None until it has been reviewed."""

    game: Record
    time: float
    loss_a_move: float | None = None
    mistakes: tuple[Puzzle, ...] = ()


def _key_of(game: Record) -> str:
    text = f"{game.start.cells()} {game.transcript} {game.seats} {game.date}"
    return f"game-{hashlib.sha256(text.encode()).hexdigest()[:16]}"


class Progress:
    """Nothing here raises: a file that cannot be read or written gets one warning."""

    def __init__(self, warn: Callable[[str], object]) -> None:
        self._warn = warn
        self._folder = data_folder() / "progress"
        self._untouchable: set[str] = set()
        self._has_warned = False

    @cached_property
    def _done(self) -> set[str]:
        paths = [*self._folder.glob("lesson-*.json"), *self._folder.glob("puzzle-*.json")]
        return {path.stem for path in paths if self._read(path, dict)}

    @cached_property
    def _entries(self) -> dict[str, FinishedGame]:
        return {path.stem: entry for path in self._folder.glob("game-*.json") if (entry := self._read(path, _entry))}

    @property
    def entries(self) -> list[FinishedGame]:
        """The earliest first."""
        return sorted(self._entries.values(), key=lambda entry: entry.time)

    @property
    def mistakes(self) -> list[Puzzle]:
        """The latest first."""
        return list({puzzle.key: puzzle for entry in reversed(self.entries) for puzzle in entry.mistakes}.values())

    def is_done(self, key: str) -> bool:
        """Whether a lesson has been finished, or a puzzle solved."""
        return key in self._done

    def mark_done(self, key: str) -> None:
        if key not in self._done:
            self._done.add(key)
            self._write(key, {"time": time.time()})

    def add_game(self, game: Record) -> None:
        if people_in(game) and not self._stored(game):
            self._keep(FinishedGame(game, time.time()))

    def add_review(self, review: Review, puzzles: Mapping[int, Puzzle]) -> None:
        game, people = review.game, people_in(review.game)
        if people and game.result:
            summaries = [review.summary(color) for color in people]
            loss = sum(summary.loss for summary in summaries) / max(1, sum(summary.choices for summary in summaries))
            mistakes = tuple(puzzles[verdict.ply] for verdict in review.worst(people))
            self._keep(
                replace(self._stored(game) or FinishedGame(game, time.time()), loss_a_move=loss, mistakes=mistakes)
            )

    def _stored(self, game: Record) -> FinishedGame | None:
        return self._read(self._folder / f"{_key_of(game)}.json", _entry)  # type: ignore[no-any-return]

    def _keep(self, entry: FinishedGame) -> None:
        if "_entries" in vars(self):  # ending a game is no reason to read all the others
            self._entries[_key_of(entry.game)] = entry
        mistakes = [_puzzle_json(puzzle, entry.game) for puzzle in entry.mistakes]
        fields = {"time": entry.time, "game": native.to_json(entry.game), "loss_a_move": entry.loss_a_move}
        self._write(_key_of(entry.game), {**fields, "mistakes": mistakes})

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
                return convert(native.check_version(native.parse_json(decode(path.read_bytes())), _FORMAT, _VERSION))
            except native.NewerVersionError:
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
