"""The game with all that lies round it, and the rules of conduct that hold in the window and the console alike."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from game.app.autosave import Autosave
from game.app.launch import Launch
from game.coach.review.kept_reviews import keep_review, kept_review
from game.coach.review.reviewer import Reviewer
from game.coach.review.verdicts import Review
from game.controller import Controller
from game.gameplay import remembered
from game.gameplay.aids import Aid, is_allowed
from game.gameplay.settings import Settings, load_settings
from game.gameplay.setup import Setup
from game.gameplay.start_list import with_listed_start_preset
from game.jobs.runner import JobRunner
from game.people.people import Pair, People
from game.people.progress import Progress
from game.records.record import Record
from game.storage.library import SavedGame
from game.storage.preferences import Preferences
from game.support.errors import IllegalMoveError, OthelloError
from game.support.folders import reason_for
from game.support.signals import Signal
from game.tile import Color


class Application:
    """Connect to its signals, then call `start`. Call `close` at the end."""

    def __init__(self, launch: Launch, runner: JobRunner, remembers: bool = False) -> None:
        """Without `remembers`, only the constants and the flags set up a game, as a script would expect."""
        self.said: Signal[[str]] = Signal()  # a passing message
        self.warned: Signal[[str]] = Signal()  # one that should stay until it has been read
        self.remarked: Signal[[str]] = Signal()  # a warning that is true only of the game on the board
        self.settings_changed: Signal[[]] = Signal()  # those of new games, the preferences or a profile
        self.launch, self.runner = launch, runner
        self._early_warnings: list[str] = []  # from before anyone could connect
        self.warned.connect(self._early_warnings.append)
        self.preferences = Preferences.load()
        self.people = People(self.preferences, self.warned.emit)
        self._constants = remembered.fingerprint(load_settings()) if remembers else ""
        self._forget_outdated_choices()
        self.settings = self._usual_settings()
        self.controller = Controller(self._setup(), runner, seed=launch.seed)
        self.controller.notice.connect(self.said.emit)
        self.autosave = Autosave(self.controller, self.warned.emit)
        self.autosave.finished.connect(self.people.add_game)

    @property
    def progress(self) -> Progress:
        return self.people.progress()

    def start(self, open_file: bool = True, waiting: bool = False) -> None:
        """Look for an interrupted game, and put the first game on the board. `waiting` is as for `open_game`."""
        for warning in list(self._early_warnings):
            self.warned.emit(warning)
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

    # What is remembered

    def prefer(self, **changes: Any) -> None:
        """Change preferences, and remember them."""
        self.preferences = replace(self.preferences, **changes)
        self.settings_changed.emit()
        try:
            self.preferences.save(changes)
        except OSError as error:
            self.said.emit(f"This choice holds until you quit, but cannot be saved: {reason_for(error)}.")

    def change_profile(self, person: str = "", /, **changes: Any) -> None:
        """By default that of the person who is playing."""
        self.people.profiles.change(person or self.people.current, **changes)
        self.controller.rename(self.people.named)
        self.settings_changed.emit()

    def switch_to(self, person: str) -> None:
        """Another person takes the computer, and gets a new game with their own last choices."""
        self.people.current = person
        self.prefer(person=person, pair=list(self.people.pair))
        self.new_game(self._usual_settings(), remember=())

    def remove_profile(self, person: str) -> None:
        is_involved = person in (
            self.people.current,
            *(seat.person for seat in self.controller.snapshot().seats.values()),
        )
        self.people.profiles.remove(person)
        if is_involved:
            self.switch_to(self.people.current)

    def _forget_outdated_choices(self) -> None:
        """Editing the constants file always takes effect, even if it is later edited back."""
        profiles = self.people.profiles
        for person in profiles.ids:
            if self._constants and profiles[person].choices and profiles[person].constants != self._constants:
                profiles.change(person, choices={})

    def _usual_settings(self) -> Settings:
        choices = self.people.profile.choices if self._constants else {}
        return remembered.with_choices(self.launch.settings, choices, self.launch.flagged)

    # Putting games on the board

    def _setup(self) -> Setup:
        setup = self.settings.setup()
        black, white = self.people.seated(setup.seats)
        return replace(setup, black=black, white=white)

    def new_game(self, settings: Settings, pair: Pair | None = None, remember: Iterable[str] | None = None) -> None:
        """`remember` names the settings that the next launch begins with; by default all."""
        self.settings, choices = settings, remembered.choices_of(settings)
        if pair and pair != self.people.pair:
            self.people.pair = pair
            self.prefer(pair=list(pair))
        if self._constants and (names := list(choices if remember is None else remember)):
            choices = self.people.profile.choices | {name: choices[name] for name in names}
            self.people.profiles.change(self.people.current, choices=choices, constants=self._constants)
        self.settings_changed.emit()
        self.controller.new_game(self._setup())

    def play_again(self, swap: bool = False, opponent: str = "") -> None:
        """The players of the game on the board meet again, or its person meets another `opponent`."""
        snapshot, settings, pair = self.controller.snapshot(), self.settings, None
        if snapshot.played_here:
            seats, variant = snapshot.seats.values(), snapshot.variant
            black, white = (seat.who if seat.is_human else opponent or seat.who for seat in seats)
            settings = replace(settings, black=black, white=white, variant_name=variant.name, size=variant.size)
            people = [seat.person for seat in seats if seat.is_human]
            if len(people) == 2:
                pair = (people[1], people[0]) if swap else (people[0], people[1])
            elif people and people[0] != self.people.current and people[0] in self.people.profiles.ids:
                self.people.current = people[0]
                self.prefer(person=people[0])
        settings = settings.with_colors_swapped() if swap else settings
        self.new_game(settings, pair, (*remembered.PLAYERS, "handicap") if swap or opponent else ())

    def open_game(self, game: Record, by_flags: bool = False, waiting: bool = False) -> None:
        """Seat a game from a file or the clipboard.

        With `waiting` no AI moves until it is told to, and a game that seats nobody is opened for study.
        `by_flags` is for the file that the launch named: flags beat what it says about players and time.
        """
        settings, flagged = self.settings, self.launch.flagged if by_flags else frozenset()
        game = replace(game, **{name: getattr(settings, name) for name in flagged & {"move_time", "depth"}})
        if "clock" in flagged:
            game = game.with_clock(settings.clock or None, settings.increment)
        elif not game.clock and not game.seats:
            game = game.with_clock(self.controller.setup.clock, self.controller.setup.increment)
        if waiting and not game.seats and not flagged & {"black", "white", "opponent"}:
            self.controller.study(game)
        else:
            seats = self.people.seated(settings.seats_for(game, flagged), game)
            mover = game.position.turn.pick(*seats)
            self.controller.load(game, seats, paused=waiting and not mover.is_human and not game.result)
        for warning in game.warnings:
            self.remarked.emit(warning)

    def open_saved(self, saved: SavedGame) -> None:
        """A game of the library. An unfinished one that was played here goes on where it stopped."""
        game = saved.record
        if game.seats:
            seats = self.people.seated(self.settings.seats_for(game), game)
            self.controller.load(game, seats, played_here=not game.result)
        else:
            self.controller.study(game)
        self.autosave.adopt(saved)

    def resume(self) -> None:
        if not self.autosave.offer:
            raise OthelloError("There is no interrupted game to resume")
        self.open_saved(self.autosave.offer)

    def play_from(self, position: Record) -> None:
        """Begin a game from a position that has been set up."""
        setup = self._setup()
        self.controller.load(position.with_clock(setup.clock, setup.increment), setup.seats, played_here=True)

    def continue_from(self, line: Record, settings: Settings, pair: Pair | None = None) -> None:
        """Begin a game with the moves of a line. They are not graded, and the game counts as one with help."""
        self.people.pair = pair or self.people.pair
        setup, day = (
            replace(settings, variant_name=line.variant.name, size=line.variant.size).setup(),
            date.today().isoformat(),
        )
        game = Record(line.variant, line.start, line.moves, date=day, preset=len(line.moves), helped=bool(line.moves))
        self.controller.load(
            game.with_clock(setup.clock, setup.increment), self.people.seated(setup.seats), played_here=True
        )

    def play_on(self) -> None:
        """Go on from the position on the board. In a study, the person takes the side to move against the usual AI."""
        snapshot, seats = self.controller.snapshot(), self._setup().seats
        turn = snapshot.position.turn
        if turn.opponent.pick(*seats).is_human and not turn.pick(*seats).is_human:
            seats = seats[::-1]
        self.controller.play_on(seats if snapshot.is_study else None)

    # Who may do what

    def _has_aid(self, color: Color, aid: Aid) -> bool:
        return self.people.profiles[self.controller.snapshot().seats[color].person].has_aid(aid)

    def allows(self, aid: Aid, color: Color | None = None) -> bool:
        """By default for the side to move."""
        snapshot = self.controller.snapshot()
        return is_allowed(aid, color or snapshot.position.turn, snapshot, self._has_aid)

    @property
    def _undoing_sides(self) -> list[Color]:
        return [color for color in Color if self.allows(Aid.UNDO, color)]

    @property
    def can_undo(self) -> bool:
        """A person who has undo can go back to their own last move, whatever has been played since."""
        snapshot, sides = self.controller.snapshot(), self._undoing_sides
        has_move = any(snapshot.has_chosen(color) for color in snapshot.humans if color in sides)
        return bool(snapshot.undo_restores) or (snapshot.can_undo and (has_move or len(sides) == len(Color)))

    def undo(self) -> None:
        if not self.controller.snapshot().can_undo:
            raise IllegalMoveError("There is nothing to undo")
        if not self.can_undo:
            raise OthelloError("Undo is switched off for this player. The window has the switch, under Players")
        self.controller.undo(self._undoing_sides)

    def check_hint(self) -> None:
        """Raises OthelloError, with the reason, unless the side to move may have a hint."""
        snapshot = self.controller.snapshot()
        if not self.allows(Aid.HINTS):
            raise OthelloError("Hints are switched off for this player. The window has the switch, under Players")
        if not (snapshot.accepts_move and snapshot.position.selectable):
            raise OthelloError("A hint needs a move of yours to be due")

    def reviewer(self, game: Record) -> Reviewer:
        """A game is worked through once. Its review is kept, and goes into its players' progress."""

        def keep(review: Review) -> None:
            keep_review(review)
            self.people.add_review(review)

        return Reviewer(self.runner, kept_review(game), keep)

    def reads_plainly(self, color: Color) -> bool:
        """Of the person who sits there, or else of the one at the computer."""
        return self.people.reads_plainly(self.controller.snapshot().seats[color].person)

    def ask_for_advice(self, source: str) -> None:
        """A game in play is marked as helped. Raises OthelloError if one of its players may have no help."""
        snapshot = self.controller.snapshot()
        in_play = snapshot.played_here and not snapshot.is_finished
        if in_play and not all(self._has_aid(color, Aid.HINTS) for color in snapshot.humans):
            raise OthelloError(f"A player has hints switched off, so {source} waits until the game is over")
        self.controller.note_help()

    def game_to_review(self) -> Record:
        """The line that is shown. Raises OthelloError, with the reason, if it cannot be reviewed now."""
        game = self.controller.line(whole=True)
        if not game.discs_placed:
            raise OthelloError("There is no move to review yet")
        self.ask_for_advice("the review")
        is_main_line = self.controller.snapshot().on_main_line  # a variation is nobody's progress
        return with_listed_start_preset(game if is_main_line else replace(game, seats=None))
