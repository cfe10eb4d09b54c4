"""The window's tournament: what has been chosen for it, and how it stands. It goes on behind any screen."""

from contextlib import suppress

from game.engine.limit import Limit
from game.lab.tournament.entrants import entrants_of
from game.lab.tournament.running import USUAL_SECONDS, Rules, Tournament
from game.lab.tournament.schedules import Ladder, RoundRobin, Schedule
from game.lab.tournament.table import Placing
from game.opponents.roster import Seat
from game.rules.variant import standard
from game.support.errors import OthelloError
from game.support.notices import Notices
from game.support.processes import usable_cores


class Contest:
    def __init__(self, notices: Notices) -> None:
        self.players: list[str] = []
        self.kind: type[Schedule] = RoundRobin
        self.games = RoundRobin.usual_games
        self.seconds = USUAL_SECONDS
        self.variant = standard()
        self.tournament: Tournament | None = None  # the latest
        self.standings: list[Placing] = []
        self.is_running = False
        self._notices = notices
        self._workers = max(1, usable_cores() - 1)  # one core is left for the window

    def toggle(self, who: str) -> None:
        self.players = (
            [other for other in self.players if other != who] if who in self.players else [*self.players, who]
        )

    def choose_kind(self, kind: type[Schedule]) -> None:
        self.games = kind.usual_games if self.games == self.kind.usual_games else self.games
        self.kind = kind

    @property
    def can_start(self) -> bool:
        return len(self.players) >= (1 if self.kind is Ladder else 2)

    def start(self) -> None:
        """It goes on with the last such tournament, if that has games left to play. Raises OthelloError."""
        self.stop()
        schedule = self.kind(entrants_of([Seat(who, Limit(self.seconds)) for who in self.players]))
        rules = Rules(self.variant, self.games, self.variant.default_clock)
        earlier = None
        with suppress(OthelloError):
            earlier = Tournament(schedule, rules, self._workers, resume=True)
        if earlier and earlier.is_over:
            earlier.close()
        self._follow(earlier if earlier and not earlier.is_over else Tournament(schedule, rules, self._workers))

    def go_on(self) -> None:
        """With the one that was stopped, whatever has been chosen since."""
        if (stopped := self.tournament) and not self.is_running:
            self._follow(Tournament(stopped.schedule, stopped.rules, self._workers, stopped.folder.path))

    def _follow(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.standings = tournament.standings()
        self.is_running = True

    def update(self) -> None:
        if not (self.tournament and self.is_running):
            return
        try:
            if self.tournament.poll():
                self.standings = self.tournament.standings()
                self._notices.changed.emit()
            if self.tournament.is_over:
                self.stop()
                self._notices.say("The tournament has ended.")
        except OthelloError as error:
            self._notices.warn(f"The tournament has stopped. {error}")
            with suppress(OthelloError):
                self.stop()

    def stop(self) -> None:
        """Its finished games are kept. Raises OthelloError if they cannot be."""
        if self.tournament and self.is_running:
            self.is_running = False
            self.tournament.close()
