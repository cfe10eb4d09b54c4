"""The rules and the keys."""

from game.scene.navigation import Dialog
from game.scene.platform.events import FULL_SCREEN_KEY
from game.scene.ui import Action, Keys, Stack, Ui
from game.scene.ui.theme import SMALL
from game.support.text import table_beside

_HELP = table_beside(__file__, "help.toml")


class HelpDialog(Dialog):
    title = "How to play"
    width = 900
    height = 680

    def __init__(self, close: Action) -> None:
        self._close = close

    def keys(self) -> Keys:
        return dict.fromkeys(["f1", "enter"], self._close)

    def draw(self, ui: Ui, stack: Stack) -> None:
        left, right = (Stack(column) for column in stack.rest.columns(2, 34))
        for section in _HELP["sections"]:
            ui.caption(left, section["caption"])
            for text in section["paragraphs"]:
                ui.paragraph(left, text, SMALL + 1)
            left.row(2)
        ui.caption(right, "Keys")
        for keys, meaning in _HELP["keys"]:
            cell, rest = right.row(27, gap=0).cut_left(142)
            ui.label(cell, keys.format(full_screen=FULL_SCREEN_KEY), SMALL + 1, bold=True)
            ui.label(rest, meaning, SMALL + 1, ui.theme.quiet)
