"""The moments after the last move: the count on the board, the verdict, and confetti for a person who has won."""

import math

from game.controller import Controller
from game.scene.board.board_view import seconds_to_settle
from game.scene.board.disc_count import DiscCount
from game.scene.panels.confetti import draw_confetti
from game.scene.platform.audio import Audio
from game.scene.ui import Frame, Rect, Ui

_PAUSE_SECONDS = 0.3  # to see the last position
_SETTLING_SECONDS = 0.6  # a click that was meant for the board must not land on a button that has just come


class Ending:
    def __init__(self, game: Controller, frame: Frame, audio: Audio) -> None:
        self._game = game
        self._frame = frame
        self._audio = audio
        self._count: DiscCount | None = None
        self._has_confetti = False
        self._begins = self._verdict_at = -math.inf

    def begin(self, animate: bool) -> None:
        """Without `animate` nothing moves, and the verdict comes at once."""
        position = self._game.board.position
        self._has_confetti = self._is_a_win and animate
        self._count = DiscCount(position) if animate and position.is_over() else None
        self._begins = self._verdict_at = self._frame.now
        if self._count:
            self._begins += seconds_to_settle(position.size) + _PAUSE_SECONDS
            self._verdict_at = self._begins + self._count.counted_at
            for landing in self._count.landings:
                self._audio.play("count", self._begins + landing)
        self._sound_verdict()

    @property
    def _is_a_win(self) -> bool:
        """A bot that has crashed is nothing to celebrate."""
        result = self._game.result
        return result is not None and result.winner in self._game.humans and not self._game.is_forfeited

    def _sound_verdict(self) -> None:
        self._audio.play("win" if self._is_a_win else "finish", self._verdict_at)

    @property
    def is_counting(self) -> bool:
        return self._frame.now < self._verdict_at

    @property
    def has_settled(self) -> bool:
        return self._frame.now >= self._verdict_at + _SETTLING_SECONDS

    @property
    def counted_from(self) -> float | None:
        """As `Picture.counted_from`."""
        return self._begins if self._count and 0 <= self._frame.now - self._begins < self._count.ends_at else None

    @property
    def counts(self) -> tuple[int, int] | None:
        """The discs that have been counted so far, while that goes on."""
        is_under_way = self.is_counting and self.counted_from is not None
        return self._count.counts(self._frame.now - self._begins) if self._count and is_under_way else None

    def skip(self) -> None:
        """To the verdict."""
        self.stop()
        self._verdict_at = self._frame.now
        self._sound_verdict()

    def stop(self) -> None:
        if self.is_counting:
            self._audio.cancel()
        self._count = None
        self._verdict_at = -math.inf

    def draw(self, ui: Ui, board: Rect) -> None:
        if not self.has_settled or self.counted_from is not None:
            self._frame.invalidate()
        if self._has_confetti:
            draw_confetti(ui, board, self._verdict_at)
