"""The moments after the last move: the count on the board, the verdict, and confetti for a person who has won."""

import math
from random import Random

from game.controller import Controller
from game.scene.board.board_view import seconds_to_settle
from game.scene.board.disc_count import DiscCount
from game.scene.platform.audio import Audio
from game.scene.ui import Frame, Rect, Ui
from game.scene.ui.emblems import PERSON_COLORS
from game.scene.ui.theme import faded, rgba

_PAUSE_SECONDS = 0.3  # to see the last position
_VERDICT_SECONDS = 2.8
_CONFETTI = 110


class Ending:
    """Without `animate` nothing moves, and the verdict comes at once."""

    def __init__(self, game: Controller, frame: Frame, audio: Audio, animate: bool) -> None:
        position = game.board.position
        self._frame, self._audio = frame, audio
        self._is_a_win = game.result is not None and game.result.winner in game.humans
        self._has_confetti = self._is_a_win and animate
        self._count = DiscCount(position) if animate and position.is_over() else None
        self._begins = self._verdict_at = frame.now
        if self._count:
            self._begins += seconds_to_settle(position.size) + _PAUSE_SECONDS
            self._verdict_at = self._begins + self._count.counted_at
            for landing in self._count.landings:
                audio.play("count", self._begins + landing)
        self._sound_verdict()

    def _sound_verdict(self) -> None:
        self._audio.play("win" if self._is_a_win else "finish", self._verdict_at)

    @property
    def is_counting(self) -> bool:
        return self._frame.now < self._verdict_at

    @property
    def shows_verdict(self) -> bool:
        return 0 <= self._frame.now - self._verdict_at < _VERDICT_SECONDS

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
        """To the verdict, or from there to the end."""
        was_counting = self.is_counting
        self._count = None
        self._verdict_at = self._frame.now if was_counting else -math.inf
        self._frame.invalidate()
        if was_counting:
            self._audio.cancel()
            self._sound_verdict()

    def draw(self, ui: Ui, board: Rect) -> None:
        since = self._frame.now - self._verdict_at
        if self.is_counting or self.counted_from is not None or (self.shows_verdict and self._has_confetti):
            self._frame.invalidate()
        elif self.shows_verdict:
            self._frame.invalidate(_VERDICT_SECONDS - since)
        if self.shows_verdict and self._has_confetti:
            _draw_confetti(ui, board, since)


def _draw_confetti(ui: Ui, board: Rect, seconds: float) -> None:
    """Thrown up from the middle. The same pieces are made for every frame, so their flight follows from the time."""
    random = Random(1)
    colors = list(PERSON_COLORS.values())[:-1]
    thrown = 1 - math.exp(-3.2 * seconds)
    opacity = min(1.0, 2 * (_VERDICT_SECONDS - seconds))
    for _ in range(_CONFETTI):
        way, reach = random.uniform(-1.15, 0.15) * math.pi, random.uniform(0.15, 0.6) * board.width
        spin = random.uniform(0, 6) + random.uniform(3, 9) * seconds
        x = board.centre_x + math.cos(way) * reach * thrown + 9 * math.sin(spin / 2)
        y = board.centre_y + 0.7 * math.sin(way) * reach * thrown + random.uniform(35, 75) * seconds**1.7
        piece = Rect.around(x, y, 13, 2 + 7 * abs(math.cos(spin)))
        ui.canvas.turned_box(piece, faded(rgba(random.choice(colors)), opacity), 2, 0.6 * spin)
