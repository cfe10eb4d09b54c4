"""The rules and the keys."""

from game.scene.navigation import Dialog
from game.scene.ui import Action, Keys, Stack, Ui
from game.scene.ui.theme import SMALL

_RULES = (
    "Place a disc so that a straight line of the other colour lies between it and another disc of yours. "
    "Every such line flips to your colour, in all eight directions.",
    "Each move must flip at least one disc. If you have no move, you pass automatically.",
    "The game ends when neither side can move. The side with more discs wins.",
)
_DUO = (
    "Duo-Othello is played on 12×12 from eight discs. White starts, and Black gets one extra point. "
    "A tie goes to the side with more time left, and then to Black."
)
_MOUSE = "Click a dotted square to play. Drag to turn the board, and use the wheel to zoom."
_STUDY = (
    "Looking back through a game changes nothing. To try other moves, go to the study room: "
    "there they become variations, and circles mark those that have been tried."
)
_SECTIONS = {"Rules": _RULES, "Duo-Othello": [_DUO], "Mouse": [_MOUSE], "Trying other moves": [_STUDY]}
_KEYS = (
    ("Arrows, L", "Move the cursor; next legal move"),
    ("Enter, Space", "Play at the cursor"),
    ("U, Y", "Undo; redo"),
    ("H, A", "Hint; analysis"),
    ("V, K, X", "Review; learn; study room"),
    ("Page Up, Down", "Step through the game"),
    ("Home, End", "The start; the last move"),
    ("Ctrl+Up, Down", "Between variations"),
    ("W", "Write a comment"),
    ("Del, Ctrl+M", "In a study: delete; make main line"),
    ("P, S", "Pause; step, or move now"),
    ("N, Esc", "New game; menu"),
    ("Ctrl+O, S, L", "Open; save as; your games"),
    ("Ctrl+C, V", "Copy; paste a game"),
    ("E", "Edit the position"),
    ("T, R, F11", "Top-down; reset view; full screen"),
    ("Shift+arrows, + –", "Turn the board; zoom"),
    ("M, C", "Mute; high contrast"),
    ("Tab", "Go through the buttons"),
    ("F1, ?", "This help"),
)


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
        for caption, paragraphs in _SECTIONS.items():
            ui.caption(left, caption)
            for text in paragraphs:
                ui.paragraph(left, text, SMALL + 1)
            left.row(2)
        ui.caption(right, "Keys")
        for keys, meaning in _KEYS:
            cell, rest = right.row(27, gap=0).cut_left(142)
            ui.label(cell, keys, SMALL + 1, bold=True)
            ui.label(rest, meaning, SMALL + 1, ui.theme.quiet)
