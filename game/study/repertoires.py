"""A person's two repertoires, each in a file of their progress."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from game.storage.documents import Documents
from game.study.repertoire import Repertoire
from game.tile import Color, parse_square, square_name


def _repertoire(color: Color, fields: dict[str, Any]) -> Repertoire:
    return Repertoire(color, [tuple(map(parse_square, line.split())) for line in fields["lines"]])


class Repertoires:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._loaded: dict[Color, Repertoire] = {}

    def _read(self, color: Color) -> Repertoire | None:
        return self._documents.read(f"repertoire-{color.id}", partial(_repertoire, color))

    def __getitem__(self, color: Color) -> Repertoire:
        if color not in self._loaded:
            self._loaded[color] = self._read(color) or Repertoire(color)
        return self._loaded[color]

    def change(self, color: Color, change: Callable[[Repertoire], Repertoire]) -> None:
        """It is read again first, since another running copy may have changed it."""
        self._loaded[color] = changed = change(self._read(color) or self[color])
        self._documents.write(
            f"repertoire-{color.id}", {"lines": [" ".join(map(square_name, line)) for line in changed.lines]}
        )
