"""Confetti, for a game that is won and a lesson that is done."""

import math
from random import Random

from game.scene.ui import Rect, Ui
from game.scene.ui.emblems import PERSON_COLORS
from game.scene.ui.theme import faded, rgba

_SECONDS = 2.8
_PIECES = 110


def draw_confetti(ui: Ui, board: Rect, thrown_at: float) -> None:
    """Thrown up from the middle. The same pieces are made for every frame, so their flight follows from the time."""
    seconds = ui.frame.now - thrown_at
    if not 0 <= seconds < _SECONDS:
        return
    ui.frame.invalidate()
    ui.canvas.new_layer()
    random = Random(1)
    colors = list(PERSON_COLORS.values())[:-1]
    thrown = 1 - math.exp(-3.2 * seconds)
    opacity = min(1.0, 2 * (_SECONDS - seconds))
    for _ in range(_PIECES):
        way, reach = random.uniform(-1.15, 0.15) * math.pi, random.uniform(0.15, 0.6) * board.width
        spin = random.uniform(0, 6) + random.uniform(3, 9) * seconds
        x = board.centre_x + math.cos(way) * reach * thrown + 9 * math.sin(spin / 2)
        y = board.centre_y + 0.7 * math.sin(way) * reach * thrown + random.uniform(35, 75) * seconds**1.7
        piece = Rect.around(x, y, 13, 2 + 7 * abs(math.cos(spin)))
        ui.canvas.turned_box(piece, faded(rgba(random.choice(colors)), opacity), 2, 0.6 * spin)
