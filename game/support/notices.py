"""What the game has to tell its user. Any part may post here, and a front end shows it."""

from collections.abc import Callable
from typing import NamedTuple

from game.support.signals import Signal


class Undoable(NamedTuple):
    """Something that was deleted or replaced, in words, and the way to bring it back."""

    title: str
    text: str
    undo: Callable[[], object]


class Report(NamedTuple):
    """How reading some files went, with a line for each thing that was left out or assumed."""

    summary: str
    problems: list[str]
    warnings: list[str]


class Notices:
    def __init__(self) -> None:
        self.changed: Signal[[]] = Signal()  # anything that a front end shows, here or in any other part
        self.remarks: list[str] = []  # passing ones, which the front end takes
        self.warnings: list[str] = []  # these stay until they have been read
        self.undoables: list[Undoable] = []  # the latest last
        self.reports: list[Report] = []  # the latest last

    def say(self, text: str) -> None:
        self.remarks.append(text)
        self.changed.emit()

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)
            self.changed.emit()

    def report(self, report: Report) -> None:
        """One with no lines is only a passing remark."""
        if report.problems or report.warnings:
            self.reports.append(report)
            self.changed.emit()
        else:
            self.say(report.summary)

    def withdraw(self, warning: str) -> None:
        if warning in self.warnings:
            self.warnings.remove(warning)
            self.changed.emit()

    def offer_undo(self, title: str, text: str, undo: Callable[[], object]) -> None:
        self.undoables.append(Undoable(title, text, undo))
        self.changed.emit()

    def undo_latest(self) -> None:
        """One that fails stays on offer."""
        latest = self.undoables[-1]
        latest.undo()
        self.undoables[:] = [other for other in self.undoables if other is not latest]
