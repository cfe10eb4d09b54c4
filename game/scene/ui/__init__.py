"""The flat kit that panels and dialogs are drawn with. These are the parts that nearly all of them use."""

from game.scene.ui.frame import Frame
from game.scene.ui.layout import Layout
from game.scene.ui.rect import Rect, Stack
from game.scene.ui.scroller import Page, Scroller
from game.scene.ui.text_field import TextField
from game.scene.ui.widgets import Action, Button, Hotspot, Keys, Style, Ui

__all__ = [
    "Action", "Button", "Frame", "Hotspot", "Keys", "Layout", "Page",
    "Rect", "Scroller", "Stack", "Style", "TextField", "Ui",
]  # fmt: skip
