"""The database and the person's own games, as the study room asks about them."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random

from game.board_manager import Position
from game.jobs.handle import JobHandle
from game.jobs.runner import ProcessRunner
from game.people.people import People
from game.records.record import Record
from game.rules.variant import Variant, standard
from game.study.database import Database, DatabaseError, Filter, database_path
from game.study.explorer import Explorer, Findings
from game.study.importing import ImportJob, ImportReport
from game.study.repertoire import START
from game.support.errors import OthelloError
from game.support.notices import Notices
from game.tile import PASS, Color

_OWN_GAMES = 1000  # the latest


class GameCollection:
    """Call `update` often."""

    def __init__(self, people: People, notices: Notices) -> None:
        self.filter = Filter()
        self.only_mine = False
        self.adding: ImportReport | None = None  # while games are being added
        self.added = ""  # how that went
        self.invites_games = True  # while the database is empty, until the person says no
        self._people = people
        self._notices = notices
        self._import: tuple[ProcessRunner, JobHandle] | None = None
        self._own_entries: object = None
        self._findings: tuple[object, Findings] | None = None

    @cached_property
    def _explorer(self) -> Explorer:
        return Explorer(Database(database_path()))

    def own_games(self) -> list[tuple[Record, Color]]:
        """The latest first, each with the colour that the person had."""
        progress = self._people.progress()
        entries = progress.entries[::-1][:_OWN_GAMES] if progress.load_games() else []
        return [(entry.game, sides[0]) for entry in entries if (sides := progress.sides_in(entry.game))]

    def findings(self, variant: Variant, position: Position) -> Findings:
        """Under the filter. The last answer is kept, since a view asks for it at every frame."""
        progress = self._people.progress()
        if progress.load_games() and self._own_entries is not progress.entries:
            self._own_entries = progress.entries
            self._findings = None
            self._explorer.set_own_games(self.own_games(), self._people.profile.name or "You")
        question = (variant, position.move(PASS) if position.must_pass() else position, self.filter, self.only_mine)
        if not self._findings or self._findings[0] != question:
            self._findings = question, self._look(*question)
        return self._findings[1]

    def popularity(self, position: Position) -> dict[int, int]:
        return {row.counts.move: row.counts.games for row in self._look(standard(), position, Filter()).rows}

    def sample(self, count: int, random: Random) -> tuple[Record, ...]:
        found = self._look(standard(), START, Filter())
        return tuple(found.game(index)[0] for index in random.sample(range(found.games), min(found.games, count)))

    @property
    def has_games(self) -> bool:
        with suppress(DatabaseError):  # `findings` reports it
            return len(self._explorer.database) > 0
        return False

    def players_matching(self, text: str) -> list[str]:
        with suppress(DatabaseError):
            return self._explorer.database.players(text)
        return []

    def _look(self, variant: Variant, position: Position, only: Filter, is_mine: bool = False) -> Findings:
        """A database that cannot be used is reported once, and the rest of the room works without it."""
        try:
            return self._explorer.look(variant, position, only, is_mine)
        except DatabaseError as error:
            self._notices.warn(str(error))
            self._explorer.database = Database()
            return self._explorer.look(variant, position, only, is_mine)

    def add_games(self, path: Path) -> None:
        """In a process of its own, so that the engine stays free."""
        if self._import:
            raise OthelloError("Wait until the last games have been added")
        runner = ProcessRunner()
        self._import = runner, JobHandle(runner, ImportJob(database_path(), (path,)))
        self.adding = ImportReport()

    def stop_adding(self) -> None:
        if self._import:
            self._import[1].hurry()

    def update(self) -> None:
        if not self._import or not self._import[1].poll():
            return
        runner, handle = self._import
        self.adding = handle.interim[-1] if handle.interim else self.adding
        self._findings = None
        self._notices.changed.emit()
        if handle.done:
            runner.close()
            self._import = self.adding = None
            self._explorer.database.close()
            self._explorer.database = Database(database_path())
            self.added = str(handle.result or "")
            if problems := [handle.failure.message] if handle.failure else handle.result.problems:
                in_all = f" There were {len(problems):,} problems in all." if problems[1:] else ""
                self._notices.warn(f"{problems[0].rstrip('.')}.{in_all}")

    def close(self) -> None:
        if self._import:
            self._import[0].close(at_once=True)
