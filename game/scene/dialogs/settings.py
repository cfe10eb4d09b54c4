"""Looks and sound. The board shows each change behind the dialog."""

from functools import partial

from game.board_manager import Position
from game.rules.variant import standard
from game.scene.navigation import Dialog
from game.scene.ui import Rect, Stack, Ui
from game.scene.ui.cards import draw_small_board
from game.scene.ui.layout import TEXT_SIZES
from game.scene.ui.theme import BOARD_SETS, ROW, SMALL
from game.storage.preferences import KeptPreferences

_SWITCHES = {
    "high_contrast": "High contrast",
    "reduced_motion": "Reduced motion",
    "show_thinking": "Show search depth",
    "move_numbers": "Move numbers on discs",
}
_GRAPHICS = {"auto": "Auto", "low": "Low", "high": "High"}
_VOLUME_STEPS = 20


class SettingsDialog(Dialog):
    title = "Looks and sound"
    lies_aside = True

    def __init__(self, preferences: KeptPreferences) -> None:
        self._preferences = preferences

    def draw(self, ui: Ui, stack: Stack) -> None:
        prefer = self._preferences.change
        now = self._preferences.now
        ui.caption(stack, "Board and discs")
        cells = (cell for _ in range(2) for cell in stack.row(96, gap=6).columns(3, 6))
        for name, cell in zip(BOARD_SETS, cells, strict=False):
            self._draw_set(ui, cell, name)
        stack.row(0, gap=6)
        ui.caption(stack, "Graphics")
        ui.choices(stack.row(ROW, gap=10), "graphics", _GRAPHICS, now.graphics, lambda value: prefer(graphics=value))
        ui.caption(stack, "Text size")
        sizes = {name: name.capitalize() for name in TEXT_SIZES}
        ui.choices(stack.row(ROW, gap=10), "text", sizes, now.text_size, lambda value: prefer(text_size=value))
        ui.caption(stack, "Volume")
        mute, slider = stack.row(ROW, gap=4).cut_right(110, gap=14)
        ui.slider(slider.inset(8, 0), "volume", 0 if now.muted else min(max(now.volume, 0), 1), self._set_volume)
        ui.switch(mute, "muted", "Mute", now.muted, partial(prefer, muted=not now.muted))
        for name, text in _SWITCHES.items():
            on = getattr(now, name)
            ui.switch(stack.row(ROW - 6, gap=2), name, text, on, partial(prefer, **{name: not on}))

    def _set_volume(self, share: float) -> None:
        now = self._preferences.now
        volume = round(share * _VOLUME_STEPS) / _VOLUME_STEPS
        if volume != now.volume or now.muted:
            self._preferences.change(volume=volume, muted=False)

    def _draw_set(self, ui: Ui, cell: Rect, name: str) -> None:
        now = self._preferences.now
        look = BOARD_SETS[name]
        choose = partial(self._preferences.change, board_set=name, high_contrast=False)
        ui.tile(cell, f"set:{name}", choose, name == now.board_set and not now.high_contrast)
        label, picture = cell.inset(2, 7).cut_bottom(20, gap=3)
        ui.canvas.box(picture.centred(58, 58), look.frame_color, 7)
        draw_small_board(ui, picture.centred(48, 48), Position.start(standard(4)), look)
        ui.label(label, name.capitalize(), SMALL - 1, align="centre")
