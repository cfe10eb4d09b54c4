"""The study room: the game on the board as a study, with the explorer, the repertoire and practice beside it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random

from game.app.application import Application
from game.board_manager import Position
from game.gameplay.snapshot import Status
from game.jobs.handle import JobHandle
from game.jobs.runner import ProcessRunner
from game.practice.drill import Drill
from game.records.formats import read_games
from game.records.orientation import in_usual_orientation
from game.records.record import Record
from game.rules.variant import Variant, standard
from game.study.database import Database, DatabaseError, Filter, database_path
from game.study.explorer import Explorer, Findings
from game.study.importing import ImportJob, ImportReport
from game.study.repertoire import START, Repertoire
from game.support.errors import OthelloError
from game.support.text import counted, searchable
from game.tile import PASS, Color

_ENDGAME_CANDIDATES = 60
_GUESSED_MOVES = 20
_OWN_GAMES = 1000  # the latest


class StudyRoom:
    """Call `update` often."""

    def __init__(self, app: Application) -> None:
        self.filter, self.only_mine = Filter(), False
        self.adding: ImportReport | None = None  # while games are being added
        self.added = ""  # how that went
        self._app, self._controller = app, app.controller
        self._is_open = False
        self.visited: Record | None = None  # the game of the list that was opened last
        self._left_game: int | None = None
        self._was_playing = False
        self._left_study: tuple[int, Record] | None = None  # for a game of the list: its serial, and its line
        self._import: tuple[ProcessRunner, JobHandle] | None = None
        self._own_games: object = None
        self._findings: tuple[object, Findings] | None = None
        self._random = Random(app.launch.seed)

    @cached_property
    def explorer(self) -> Explorer:
        return Explorer(Database(database_path()))

    # Coming and going

    @property
    def is_open(self) -> bool:
        """A game that is played takes the board back."""
        self._is_open &= self._controller.snapshot().is_study
        return self._is_open

    def enter(self) -> None:
        """Any game but a study is left as it is, and a copy is studied. Raises OthelloError."""
        if self.is_open:
            return
        snapshot = self._controller.snapshot()
        self._left_game, self._left_study = None if snapshot.is_study else snapshot.serial, None
        self._was_playing = snapshot.played_here and bool(snapshot.moves) and not snapshot.is_finished
        if not snapshot.is_study:
            copy = Record(snapshot.variant, snapshot.position)
            if snapshot.moves:
                self._app.ask_for_advice("the study room")
                copy = replace(self._controller.record(), seats=None, id="", playing_at=None).with_clock(None)
            self._show(copy, snapshot.moves[: snapshot.ply])
        self._is_open = True

    def leave(self) -> None:
        self._is_open = False
        if self._left_game is not None:
            self._controller.return_to(self._left_game)

    def _show(self, game: Record, moves: Sequence[int]) -> None:
        self._controller.study(game)
        self._controller.show(tuple(moves))

    def open_game(self, game: Record, ply: int) -> None:
        self.enter()
        self._left_study = None
        self._show(game, game.moves[:ply])

    @property
    def is_visiting(self) -> bool:
        return self._left_study is not None and self._left_study[0] != self._controller.snapshot().serial

    def visit(self, game: Record, ply: int) -> None:
        """Open a game of the list. `end_visit` leads back to where the first of them was chosen."""
        if not self.is_visiting:
            self._left_study = self._controller.snapshot().serial, self._controller.line()
        self.visited = game
        self._show(game, game.moves[:ply])

    def end_visit(self) -> None:
        if self._left_study:
            (serial, line), self._left_study = self._left_study, None
            if self._controller.can_return_to(serial):
                self._controller.return_to(serial)
            else:
                self._show(line, line.moves)

    def start_afresh(self) -> None:
        variant = self._controller.snapshot().variant
        self.open_game(Record(variant, Position.start(variant)), 0)

    def turn_game(self) -> None:
        """So that it begins with f5."""
        game, ply = self._controller.record(), self._controller.snapshot().ply
        if (turned := in_usual_orientation(game)).moves == game.moves:
            raise OthelloError("The game is that way round already")
        self._show(replace(turned, id=""), turned.moves[:ply])

    # The explorer

    def update(self) -> bool:
        """Whether there is news."""
        news = self._follow_import()
        progress = self._app.progress
        if self._is_open and progress.load_games() and self._own_games is not progress.entries:
            self._own_games, self._findings, news = progress.entries, None, True
            self.explorer.set_own_games(self.own_games(), self._app.people.profile.name or "You")
        return news

    def own_games(self) -> list[tuple[Record, Color]]:
        """The latest first, each with the colour that the person had."""
        progress = self._app.progress
        entries = progress.entries[::-1][:_OWN_GAMES] if progress.load_games() else []
        return [(entry.game, sides[0]) for entry in entries if (sides := progress.sides_in(entry.game))]

    @property
    def findings(self) -> Findings:
        """For the position on the board."""
        snapshot = self._controller.snapshot()
        position = snapshot.position.move(PASS) if snapshot.status is Status.PASSING else snapshot.position
        question = (snapshot.variant, position, self.filter, self.only_mine)
        if not self._findings or self._findings[0] != question:
            self._findings = question, self._look(*question)
        return self._findings[1]

    def _look(self, variant: Variant, position: Position, only: Filter, is_mine: bool = False) -> Findings:
        """A database that cannot be used is reported once, and the rest of the room works without it."""
        try:
            return self.explorer.look(variant, position, only, is_mine)
        except DatabaseError as error:
            self._app.warned.emit(str(error))
            self.explorer.database = Database()
            return self.explorer.look(variant, position, only, is_mine)

    @property
    def has_games(self) -> bool:
        return bool(self.findings) and len(self.explorer.database) > 0

    def add_games(self, path: Path) -> None:
        """In a process of its own, so that the engine stays free."""
        if self._import:
            raise OthelloError("Wait until the last games have been added")
        runner = ProcessRunner()
        self._import, self.adding = (runner, JobHandle(runner, ImportJob(database_path(), (path,)))), ImportReport()

    def stop_adding(self) -> None:
        if self._import:
            self._import[1].hurry()

    def _follow_import(self) -> bool:
        if not self._import or not self._import[1].poll():
            return False
        runner, handle = self._import
        self.adding, self._findings = handle.interim[-1] if handle.interim else self.adding, None
        if handle.done:
            runner.close()
            self._import = self.adding = None
            self.explorer.database.close()
            self.explorer.database = Database(database_path())
            problems = [handle.failure.message] if handle.failure else handle.result.problems
            if handle.result:
                self.added = str(handle.result)
            if problems:
                more = (
                    f" There {'was' if len(problems) == 2 else 'were'} {counted(len(problems) - 1, 'more problem')}."
                    if problems[1:]
                    else ""
                )
                self._app.warned.emit(f"{problems[0].rstrip('.')}.{more}")
        return True

    def close(self) -> None:
        """A game that was being played is the one to offer next time."""
        if self.is_open and self._was_playing:
            self.leave()
        if self._import:
            self._import[0].close(at_once=True)

    # The repertoire

    def repertoire(self, color: Color) -> Repertoire:
        return self._app.progress.repertoires[color]

    @property
    def last_choice(self) -> tuple[Position, int] | None:
        """The move that led to the board, if a repertoire could hold it."""
        snapshot = self._controller.snapshot()
        if not snapshot.ply or snapshot.positions[0] != START or snapshot.variant != standard():
            return None
        ply = snapshot.ply - 1 - (snapshot.moves[snapshot.ply - 1] == PASS)
        return snapshot.positions[ply], snapshot.moves[ply]

    def is_in_repertoire(self, position: Position, move: int) -> bool:
        return move in self.repertoire(position.turn).moves_at(position)

    def toggle_in_repertoire(self) -> None:
        """The line up to the last move goes into the repertoire of the side that made it, or that move comes out."""
        if not (choice := self.last_choice):
            return
        color, line = choice[0].turn, self._controller.line()
        if self.is_in_repertoire(*choice):
            self._app.progress.repertoires.change(color, lambda repertoire: repertoire.without(*choice))
        else:
            self._app.progress.repertoires.change(color, lambda repertoire: repertoire.with_games([line]))

    def import_repertoire(self, color: Color, path: Path) -> None:
        """Raises OthelloError."""
        before, games = set(self.repertoire(color).lines), list(read_games(path))
        self._app.progress.repertoires.change(color, lambda repertoire: repertoire.with_games(games))
        self._app.said.emit(
            f"Added {counted(len(set(self.repertoire(color).lines) - before), 'line')} for {color.label}."
        )

    def drill(self, color: Color) -> Drill:
        def popularity(position: Position) -> dict[int, int]:
            return {row.counts.move: row.counts.games for row in self._look(standard(), position, Filter()).rows}

        return Drill(self.repertoire(color), self._app.progress.practice, popularity, self._random)

    # Practice

    def game_to_guess(self) -> tuple[Record, int]:
        """The game on the board, unless that is a mere line and the list has games. It begins at the ply given."""
        game, ply, found = self._controller.line(whole=True), self._controller.snapshot().ply, self.findings
        if (game.black and game.white) or len(game.moves) >= _GUESSED_MOVES or not found.games:
            return game, ply
        game, ply = found.game(self._random.randrange(found.games))
        words = searchable(self.filter.player).split()
        named = [color for color in Color if words and all(word in searchable(game.name_of(color)) for word in words)]
        side = named[0] if named else game.result and game.result.winner
        return game, ply + (game.positions[ply].turn is not side)

    def players_matching(self, text: str) -> list[str]:
        with suppress(DatabaseError):  # `findings` reports it
            return self.explorer.database.players(text)
        return []

    def endgame_sources(self, from_database: bool) -> tuple[tuple[Record, ...], int]:
        """Some games to look through, and a seed for playing more."""
        found = self._look(standard(), START, Filter()) if from_database else None
        indexes = self._random.sample(range(found.games), min(found.games, _ENDGAME_CANDIDATES)) if found else []
        return tuple(found.game(index)[0] for index in indexes) if found else (), self._random.getrandbits(32)
