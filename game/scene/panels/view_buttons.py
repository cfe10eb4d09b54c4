"""The small buttons beside the board that choose how it is seen."""

from game.scene.board.camera_rig import CameraRig
from game.scene.platform.events import FULL_SCREEN_KEY
from game.scene.ui import Action, Button, Rect, Stack, Ui

_SIDE = 32


def draw_view_buttons(ui: Ui, board: Rect, rig: CameraRig, is_full: bool, toggle_full: Action) -> None:
    stack = Stack(board.cut_left(_SIDE)[0])
    tip, icon = ("See it at a slant (T)", "slant") if rig.is_top_down else ("See it from above (T)", "grid")
    screen_tip, screen_icon = ("Leave full screen", "shrink") if is_full else ("Full screen", "expand")
    buttons = [Button("full-screen", f"{screen_tip} ({FULL_SCREEN_KEY})", toggle_full, screen_icon, "quiet")]
    buttons.append(Button("top-down", tip, lambda: rig.toggle_top_down(ui.frame.now), icon, "quiet"))
    if rig.is_displaced:
        buttons.append(Button("reset-view", "Reset the view (R)", lambda: rig.reset(ui.frame.now), "reset", "quiet"))
    for button in buttons:
        ui.button(stack.row(_SIDE, gap=6), button)
