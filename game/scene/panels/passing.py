"""Announces a pass across the board, and the first time that a person meets one says why."""

from __future__ import annotations

from game.app.application import Application
from game.gameplay.snapshot import Snapshot, Status
from game.scene.panels.sides import is_you, name_of
from game.scene.ui.cards import Note, draw_banner
from game.scene.ui.rect import Rect
from game.scene.ui.widgets import Ui

_READING_SECONDS = 2.5  # added to the first pass, unless passes have been made quick
_LEAST_USUAL_SECONDS = 1.0
_NOTE_PLIES = 4
_REASON = "Every move must flip a disc. A side that cannot flip any misses its turn, and the other plays again."


class PassNotice:
    def __init__(self, app: Application) -> None:
        self._app = app
        self._explained: tuple[int, int] | None = None  # the serial and ply of the pass that is being explained
        self._reading = 0.0

    def update(self, snapshot: Snapshot, elapsed: float) -> bool:
        """Whether the game should wait for the reader."""
        app, seats = self._app, snapshot.seats
        if snapshot.status is not Status.PASSING or not snapshot.played_here:
            self._reading = 0.0
            return False
        for person in (seats[color].person for color in snapshot.humans):
            if not app.people.profiles[person].knows_passing:
                self._explained = (snapshot.serial, snapshot.ply)
                self._reading = _READING_SECONDS if app.settings.pass_time >= _LEAST_USUAL_SECONDS else 0.0
                app.change_profile(person, knows_passing=True)
        self._reading -= elapsed
        return self._reading > 0

    def note(self, snapshot: Snapshot) -> Note | None:
        """It outlasts the banner by a few moves."""
        serial, ply = self._explained or (0, 0)
        if serial != snapshot.serial or not ply < snapshot.ply <= ply + _NOTE_PLIES or snapshot.result:
            return None
        return Note("pass", "Why a pass?", _REASON, ink="info", dismiss=lambda: setattr(self, "_explained", None))

    def draw(self, ui: Ui, board: Rect, snapshot: Snapshot) -> None:
        if snapshot.status is Status.PASSING:
            turn = snapshot.position.turn
            title = "You must pass" if is_you(snapshot, turn) else f"{name_of(snapshot, turn)} must pass"
            is_first = self._explained == (snapshot.serial, snapshot.ply)
            draw_banner(ui, board, title, _REASON if is_first else f"{turn.label} has no move.", ui.theme.info)
