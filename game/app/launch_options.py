"""What a front end is started with."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from game.controller import Controller
from game.gameplay.settings import Settings
from game.records.record import Record
from game.storage.autosave import Autosave
from game.support.errors import OthelloError


@dataclass(frozen=True)
class Launch:
    settings: Settings
    seed: int | None = None
    resume: bool = False
    file: Path | None = None
    game: Record | None = None  # the game of `file` to start with
    remark: str = ""  # on the rest of `file`
    flagged: frozenset[str] = field(default_factory=frozenset)  # the settings that flags gave

    def open_on(self, controller: Controller, autosave: Autosave, say: Callable[[str], object]) -> None:
        """Put the first game on the board. Flags beat what a file says about players and time."""
        settings, game = self.settings, self.game
        if self.resume:
            if not autosave.offer:
                raise OthelloError("There is no interrupted game to resume")
            autosave.resume(autosave.offer, settings)
        elif game:
            limits = {name: getattr(settings, name) for name in self.flagged & {"move_time", "depth"}}
            game = replace(game, **limits)
            if "clock" in self.flagged:
                game = replace(game, clock=settings.clock or None, time_left=None)
            black, white = settings.seats_for(game)
            chosen = replace(settings, move_time=game.move_time or settings.move_time)
            black = chosen.seat(settings.black) if "black" in self.flagged else black
            white = chosen.seat(settings.white) if "white" in self.flagged else white
            controller.load(game, (black, white))
            if self.remark:
                say(self.remark)
