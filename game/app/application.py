"""The game with all that lies round it, and the rules of conduct that hold in the window and the console alike."""

from __future__ import annotations

from dataclasses import replace

from game.app.launch import Launch
from game.controller import Controller
from game.gameplay.aids import Aid, is_allowed
from game.gameplay.settings import Settings
from game.jobs.runner import JobRunner
from game.records.record import Record
from game.storage.autosave import Autosave
from game.storage.library import SavedGame
from game.storage.preferences import Preferences
from game.storage.progress import Progress
from game.support.errors import IllegalMoveError, OthelloError
from game.support.folders import reason_for
from game.support.signals import Signal
from game.tile import Color


class Application:
    """Connect to its signals, then call `start`. Call `close` at the end."""

    def __init__(self, launch: Launch, runner: JobRunner) -> None:
        self.said: Signal[[str]] = Signal()  # a passing message
        self.warned: Signal[[str]] = Signal()  # one that should stay until it has been read
        self.remarked: Signal[[str]] = Signal()  # a warning that is true only of the game on the board
        self.settings_changed: Signal[[]] = Signal()  # those of new games, or the preferences
        self.launch, self.runner = launch, runner
        self.settings = launch.settings
        self.preferences = Preferences.load()
        self.controller = Controller(self.settings.setup(), runner, seed=launch.seed)
        self.controller.notice.connect(self.said.emit)
        self.progress = Progress(self.warned.emit)
        self.autosave = Autosave(self.controller, self.warned.emit)
        self.autosave.finished.connect(self.progress.add_game)

    def start(self, open_file: bool = True, waiting: bool = False) -> None:
        """Look for an interrupted game, and put the first game on the board. `waiting` is as for `open_game`."""
        self.autosave.look_for_interrupted()
        self.progress.tidy()
        if self.launch.resume:
            self.resume()
        elif self.launch.game and open_file:
            self.open_game(self.launch.game, by_flags=True, waiting=waiting)
            if self.launch.remark:
                self.said.emit(self.launch.remark)

    def close(self) -> None:
        self.autosave.close()

    # Putting games on the board

    def new_game(self, settings: Settings) -> None:
        self.settings = settings
        self.settings_changed.emit()
        self.controller.new_game(settings.setup())

    def open_game(self, game: Record, by_flags: bool = False, waiting: bool = False) -> None:
        """Seat a game from a file or the clipboard.

        With `waiting` no AI moves until it is told to, and a game that seats nobody is opened for study.
        `by_flags` is for the file that the launch named: flags beat what it says about players and time.
        """
        settings, flagged = self.settings, self.launch.flagged if by_flags else frozenset()
        game = replace(game, **{name: getattr(settings, name) for name in flagged & {"move_time", "depth"}})
        if "clock" in flagged:
            game = game.with_clock(settings.clock or None)
        elif not game.clock and not game.seats:
            game = game.with_clock(self.controller.setup.clock)
        if waiting and not game.seats and not flagged & {"black", "white", "opponent"}:
            self.controller.study(game)
        else:
            seats = settings.seats_for(game, flagged)
            mover = game.position.turn.pick(*seats)
            self.controller.load(game, seats, paused=waiting and not mover.is_human and not game.result)
        for warning in game.warnings:
            self.remarked.emit(warning)

    def open_saved(self, saved: SavedGame) -> None:
        """A game of the library. An unfinished one that was played here goes on where it stopped."""
        game = saved.record
        if game.seats:
            self.controller.load(game, self.settings.seats_for(game), played_here=not game.result)
        else:
            self.controller.study(game)
        self.autosave.adopt(saved)

    def resume(self) -> None:
        if not self.autosave.offer:
            raise OthelloError("There is no interrupted game to resume")
        self.open_saved(self.autosave.offer)

    def play_from(self, position: Record) -> None:
        """Begin a game from a position that has been set up."""
        setup = self.settings.setup()
        self.controller.load(position.with_clock(setup.clock), setup.seats, played_here=True)

    def play_on(self) -> None:
        """Go on from the position on the board. In a study, the person takes the side to move against the usual AI."""
        snapshot, seats = self.controller.snapshot(), self.settings.setup().seats
        turn = snapshot.position.turn
        if turn.opponent.pick(*seats).is_human and not turn.pick(*seats).is_human:
            seats = seats[::-1]
        self.controller.play_on(seats if snapshot.is_study else None)

    # Who may do what

    def allows(self, aid: Aid, color: Color | None = None) -> bool:
        """By default for the side to move."""
        snapshot = self.controller.snapshot()
        return is_allowed(aid, color or snapshot.position.turn, snapshot, self.preferences.has_aid)

    @property
    def can_undo(self) -> bool:
        snapshot = self.controller.snapshot()
        return bool(snapshot.undo_restores) or (snapshot.can_undo and self.allows(Aid.UNDO, snapshot.last_chooser))

    def undo(self) -> None:
        if not self.controller.snapshot().can_undo:
            raise IllegalMoveError("There is nothing to undo")
        if not self.can_undo:
            raise OthelloError("Undo is switched off for this player. The window's menu has the switch")
        self.controller.undo()

    def check_hint(self) -> None:
        """Raises OthelloError, with the reason, unless the side to move may have a hint."""
        snapshot = self.controller.snapshot()
        if not self.allows(Aid.HINTS):
            raise OthelloError("Hints are switched off for this player. The window's menu has the switch")
        if not (snapshot.accepts_move and snapshot.position.selectable):
            raise OthelloError("A hint needs a move of yours to be due")

    def game_to_review(self) -> Record:
        """The line that is shown. Raises OthelloError, with the reason, if it cannot be reviewed now."""
        game, snapshot = self.controller.line(whole=True), self.controller.snapshot()
        if not game.discs_placed:
            raise OthelloError("There is no move to review yet")
        in_play = snapshot.played_here and not snapshot.is_finished
        if in_play and not all(self.preferences.has_aid(color, Aid.HINTS) for color in snapshot.humans):
            raise OthelloError("A player has hints switched off, so the review waits until the game is over")
        return game if snapshot.on_main_line else replace(game, seats=None)  # a variation is nobody's progress

    def prefer(self, **changes: object) -> None:
        """Change preferences, and remember them."""
        self.preferences = replace(self.preferences, **changes)  # type: ignore[arg-type]
        self.settings_changed.emit()
        try:
            self.preferences.save()
        except OSError as error:
            self.said.emit(f"This choice holds until you quit, but cannot be saved: {reason_for(error)}.")
