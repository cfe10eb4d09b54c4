"""Turns mouse and key events into actions on the panels, the board and the camera."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial

from game.scene.board.board_view import BoardView
from game.scene.board.camera_rig import CameraRig
from game.scene.dialogs.help import HelpDialog
from game.scene.platform.events import Event, Place
from game.scene.stage import Keys, Stage
from game.scene.ui.widgets import Hotspot, Ui
from game.tile import Tile
from game.tile_behaviour import TileBehaviour

_DRAG_POINTS = 8  # a press that moves less than this is a click
_TIP_SECONDS = 0.7
_ARROWS = {"arrow_up": (-1, 0), "arrow_down": (1, 0), "arrow_left": (0, -1), "arrow_right": (0, 1)}


@dataclass
class _Press:
    button: str
    place: Place
    spot: Hotspot | None
    tile: TileBehaviour | None
    dragging: bool = False


class Controls:
    def __init__(self, stage: Stage, ui: Ui, board: BoardView, rig: CameraRig) -> None:
        self._stage, self._ui, self._board, self._rig = stage, ui, board, rig
        self._press: _Press | None = None
        self._pointer: Place | None = None
        self._still_since = 0.0

    @property
    def tip(self) -> str:
        """The name of the hotspot whose tip is due."""
        return self._ui.hovered if self._stage.now - self._still_since > _TIP_SECONDS else ""

    def handle(self, event: Event) -> None:
        place = self._in_points(event.place)
        if event.kind == "key":
            self._key(event.name)
        elif event.kind == "text":
            self._text(event.name)
        elif event.kind == "release":
            self._release(event.name, place)
        elif place and event.kind == "wheel":
            self._wheel(1 if event.name == "wheel_up" else -1, place)
        elif place:
            self._ui.focused, self._board.cursor, self._still_since = "", None, math.inf
            spot = self._ui.hotspot_at(*place)
            self._press = _Press(event.name, place, spot, None if spot else self._tile_at(place))
            self._drag(place)

    def point(self, pixels: Place | None) -> None:
        """Follow the pointer, which is None outside the window."""
        place = self._in_points(pixels)
        if place != self._pointer:
            self._pointer, self._still_since = place, self._stage.now
            if place:
                self._board.cursor = None
                self._drag(place)
        spot = self._ui.hotspot_at(*place) if place else None
        self._ui.hovered = spot.name if spot else ""
        orbiting = self._press is not None and self._press.dragging
        self._board.point_at(self._tile_at(place) if place and not spot and not orbiting else None)

    def _in_points(self, pixels: Place | None) -> Place | None:
        scale = self._ui.canvas.scale
        return ((pixels[0] + 0.5) / scale, (pixels[1] + 0.5) / scale) if pixels else None

    def _tile_at(self, place: Place) -> TileBehaviour | None:
        return self._board.tile_at(self._rig.point_on_felt(*place))

    def _drag(self, place: Place) -> None:
        press = self._press
        if press is None:
            return
        if press.spot is None:
            if press.dragging or math.dist(place, press.place) > _DRAG_POINTS:
                self._rig.orbit(place[0] - press.place[0], place[1] - press.place[1])
                press.place, press.dragging = place, True
        elif press.button == "mouse1" and (spot := self._ui.find(press.spot.name)) and spot.drag:
            spot.drag(min(max((place[0] - spot.rect.x) / spot.rect.width, 0.0), 1.0))

    def _release(self, button: str, place: Place | None) -> None:
        if place:
            self._drag(place)
        press, self._press = self._press, None
        if not press or not place or press.dragging or (button, press.button) != ("mouse1", "mouse1"):
            return
        spot = self._ui.hotspot_at(*place)
        if spot and press.spot and spot.action and spot.name == press.spot.name:
            spot.action()
        elif not spot and any(press.tile is tile for tile in self._board.tiles):
            assert press.tile is not None
            press.tile.on_click()

    def _wheel(self, steps: int, place: Place) -> None:
        under = [spot for spot in self._ui.hotspots if spot.rect.contains(*place)]
        if not under:
            self._rig.zoom(steps)
        elif scroll := next((spot.scroll for spot in reversed(under) if spot.scroll), None):
            scroll(steps)

    def _text(self, text: str) -> None:
        if self._stage.dialog:
            self._stage.dialog.type(text)
        elif text in "+=-":
            self._rig.zoom(-1 if text == "-" else 1)
        elif text == "?":
            self._open_help()

    def _key(self, key: str) -> None:
        stage, ui = self._stage, self._ui
        focused = ui.find(ui.focused)
        keys: Keys = {"tab": partial(ui.move_focus, 1), "shift+tab": partial(ui.move_focus, -1), "ctrl+q": stage.quit}
        if stage.dialog:
            arrows = {name: partial(ui.move_focus, sum(step)) for name, step in _ARROWS.items()}
            keys = {**keys, **arrows, "escape": stage.close_dialog, **stage.dialog.keys()}
        else:
            keys = {**keys, **self._board_keys(), **stage.screen.keys()}
        if focused and focused.action and key in ("enter", "space"):
            focused.action()
        elif action := keys.get(key):
            action()

    def _board_keys(self) -> Keys:
        stage, rig = self._stage, self._rig
        return {
            **{name: partial(self._move_cursor, *step) for name, step in _ARROWS.items()},
            **{f"shift+{name}": partial(rig.orbit, 25 * x, 20 * y) for name, (y, x) in _ARROWS.items()},
            **dict.fromkeys(["enter", "space"], self._click_at_cursor),
            "l": self._next_legal_move,
            "t": partial(rig.toggle_top_down, stage.now),
            "r": partial(rig.reset, stage.now),
            "m": self._toggle_sound,
            "c": partial(stage.toggle, "high_contrast"),
            "f1": self._open_help,
            "escape": stage.go_back,
        }

    def _open_help(self) -> None:
        self._stage.open(HelpDialog(self._stage))

    def _toggle_sound(self) -> None:
        self._stage.say("Sound on" if self._stage.preferences.muted else "Sound off")
        self._stage.toggle("muted")

    def _put_cursor(self, square: int) -> None:
        self._board.cursor, self._ui.focused = square, ""
        self._stage.screen.use_cursor()

    def _move_cursor(self, down: int, right: int) -> None:
        size, cursor = self._board.size, self._board.cursor
        if cursor is None:
            self._next_legal_move()
            return
        for _ in range(round(self._rig.view.yaw / 90) % 4):  # the arrows follow the screen, not the board
            down, right = -right, down
        row, column = Tile.at(cursor, size)
        if (target := Tile(row + down, column + right)).is_on_board(size):
            self._put_cursor(target.square(size))

    def _next_legal_move(self) -> None:
        cursor = self._board.cursor
        moves = self._stage.screen.picture().position.find_selectable_tiles() or [cursor or 0]
        self._put_cursor(next((move for move in moves if cursor is None or move > cursor), moves[0]))

    def _click_at_cursor(self) -> None:
        if self._board.cursor is None:
            self._next_legal_move()
        else:
            self._board.tiles[self._board.cursor].on_click()
