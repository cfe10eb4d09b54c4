"""What reading some files had to leave out or assume, each with its file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from game.records.formats import read_items
from game.records.record import Record
from game.records.replay import Item
from game.records.source import FileWarning, Reading, open_source
from game.rules.variant import Variant
from game.support.notices import Report
from game.support.text import printable


@dataclass
class LeftOut:
    problems: list[str] = field(default_factory=list)  # games and files that were not read
    warnings: list[str] = field(default_factory=list)  # on those that were read in part, or on an assumption

    def report(self, summary: str) -> Report:
        unused = f" Left out {len(self.problems):,} that could not be used." if self.problems else ""
        return Report(summary + unused, self.problems, self.warnings)

    def refuse(self, text: str) -> None:
        self.problems.append(text)

    def warn(self, text: str) -> None:
        self.warnings.append(text)

    def games(self, name: str, items: Iterable[Item], first: int = 1) -> Iterator[tuple[int, Record]]:
        """The games among a file's items, each with its number. All else is noted."""
        said = set[str]()
        for number, item in enumerate(items, first):
            if not isinstance(item, Record):
                self.refuse(f"{name}, {item}")
                continue
            for warning in item.warnings:
                if not isinstance(warning, FileWarning):
                    self.warn(f"{name}, game {number}: {warning}")
                elif warning not in said:
                    said.add(warning)
                    self.warn(f"{name}: {warning}")
            yield number, item

    def openings(self, path: Path, encoding: str | None, variant: Variant | None = None) -> list[tuple[str, Record]]:
        """Those of a list or a repertoire, each with its place for messages. Raises UnreadableError."""
        name = printable(path.name)
        with open_source(path, Reading(encoding, is_list=True)) as source:
            games = self.games(name, read_items(source, variant))
            return [(f"{name}, game {number}", game) for number, game in games]
