"""Turns mouse and key events into actions on the panels, the board and the camera."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from game.scene.board.board_view import BoardView
from game.scene.board.camera_rig import CameraRig
from game.scene.navigation import Navigator
from game.scene.platform.events import TEXT_FOLLOWS_KEY, Event, Place
from game.scene.ui import Action, Hotspot, Keys, Ui
from game.scene.wheel import WheelLimit
from game.storage.preferences import KeptPreferences
from game.tile import Tile
from game.tile_behaviour import TileBehaviour

_DRAG_POINTS = 20  # a press that moves less than this is a click
_DOUBLE_CLICK_POINTS = 8
_WHEEL_POINTS = 100
_TIP_SECONDS = 0.7
_DOUBLE_CLICK_SECONDS = 0.4
_ARROWS = {"arrow_up": (-1, 0), "arrow_down": (1, 0), "arrow_left": (0, -1), "arrow_right": (0, 1)}


@dataclass
class _Press:
    button: str
    place: Place
    spot: Hotspot | None
    tile: TileBehaviour | None
    scroll: Callable[[float], object] | None  # of the list or page that it is on
    dragging: bool = False

    def move_on(self, place: Place) -> None:
        self.place = place
        self.dragging = True


class Controls:
    def __init__(
        self,
        navigator: Navigator,
        ui: Ui,
        board: BoardView,
        rig: CameraRig,
        shortcuts: Keys,
        preferences: KeptPreferences,
    ) -> None:
        self._navigator = navigator
        self._ui = ui
        self._board = board
        self._rig = rig
        self._shortcuts = shortcuts
        self._preferences = preferences
        self._frame = ui.frame
        self._press: _Press | None = None
        self._last_press: tuple[Place, float] = ((0, 0), -math.inf)
        self._pointer: Place | None = None
        self._tip_due = math.inf
        self._opened_by_key = False
        self._zooming = WheelLimit(steps_a_second=4)
        self._scrolling = WheelLimit(steps_a_second=12)

    def tip(self) -> str:
        """The id of the hotspot whose tip is due."""
        if (wait := self._tip_due - self._frame.now) > 0:
            self._frame.invalidate(wait)
            return ""
        return self._ui.hovered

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
            self._begin_press(event, place)

    def _begin_press(self, event: Event, place: Place) -> None:
        self._ui.focused = ""
        self._tip_due = self._frame.now + _TIP_SECONDS  # a finger cannot hover, but it can rest
        self._board.set_cursor(None)
        spot = self._ui.hotspot_at(*place)
        self._press = _Press(event.name, place, spot, None if spot else self._tile_at(place), self._scroll_at(place))
        (last_place, last_time) = self._last_press
        self._last_press = (place, self._frame.now)
        if spot and spot.point and event.name == "mouse1":
            is_soon = self._frame.now - last_time < _DOUBLE_CLICK_SECONDS
            is_double = is_soon and math.dist(place, last_place) < _DOUBLE_CLICK_POINTS
            spot.point(*place, "extend" if event.shifted else "double" if is_double else "press")
        else:
            self._drag(place)

    def point(self, pixels: Place | None) -> None:
        """Follow the pointer, which is None outside the window."""
        place = self._in_points(pixels)
        spot = self._ui.hotspot_at(*place) if place else None
        hovered = spot.id if spot else ""
        if place != self._pointer:
            if hovered or self._press:
                self._frame.invalidate()
            self._pointer = place
            self._tip_due = self._frame.now + _TIP_SECONDS
            if place:
                self._board.set_cursor(None)
                self._drag(place)
        if hovered != self._ui.hovered:
            self._ui.hovered = hovered
            self._frame.invalidate()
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
        has_left = press.dragging or math.dist(place, press.place) > _DRAG_POINTS
        spot = press.spot and (self._ui.find(press.spot.id) or press.spot)
        if press.tile is not None and press.button == "mouse1":  # a hand that slips on a square never turns the board
            if (tile := self._tile_at(place)) is not None and (tile is not press.tile or press.dragging):
                press.dragging |= self._navigator.screen.sweep(press.tile.square, tile.square, press.dragging)
        elif not spot:
            if has_left:
                self._rig.orbit(place[0] - press.place[0], place[1] - press.place[1])
                press.move_on(place)
        elif press.button != "mouse1":
            return
        elif spot.drag:
            spot.drag(min(max((place[0] - spot.rect.x) / spot.rect.width, 0.0), 1.0))
        elif spot.point and (press.dragging or math.dist(place, press.place) > 2):
            press.dragging = True
            spot.point(*place, "extend")
        elif has_left and press.scroll:
            press.scroll(press.place[1] - place[1])
            press.move_on(place)

    def _release(self, button: str, place: Place | None) -> None:
        if place:
            self._drag(place)
        press = self._press
        self._press = None
        self._tip_due = math.inf
        if not press or not place or press.dragging or (button, press.button) != ("mouse1", "mouse1"):
            return
        if math.dist(place, press.place) <= _DRAG_POINTS:  # it may have slipped over an edge
            place = press.place
        spot = self._ui.hotspot_at(*place)
        if spot and press.spot and spot.action and spot.id == press.spot.id:
            spot.action()
        elif press.tile is not None and (place == press.place or press.tile is self._tile_at(place)):
            self._tap(press.tile)

    def _tap(self, tile: TileBehaviour) -> None:
        board = self._board
        if not any(tile is other for other in board.tiles):  # the board has changed its size meanwhile
            return
        picture = self._navigator.screen.picture()
        is_a_move = picture.playable and tile.square in picture.position.find_selectable_tiles()
        is_preview = self._preferences.now.taps_twice and is_a_move and board.held != tile.square
        board.hold(tile.square if is_preview else None)
        if not is_preview:
            tile.on_click()

    def _scroll_at(self, place: Place) -> Callable[[float], object] | None:
        return next((at.scroll for at in reversed(self._ui.hotspots) if at.scroll and at.contains(*place)), None)

    def _wheel(self, steps: int, place: Place) -> None:
        spot = self._ui.hotspot_at(*place)
        dialog = self._navigator.dialog
        if not spot or (dialog and dialog.lies_aside and spot.id == "outside"):
            if self._zooming.allows(steps, self._frame.now):
                self._rig.zoom(steps)
        elif (scroll := self._scroll_at(place)) and self._scrolling.allows(steps, self._frame.now):
            scroll(-steps * _WHEEL_POINTS)

    def _text(self, text: str) -> None:
        dialog = self._navigator.dialog
        if field := (dialog or self._navigator.screen).field:
            if not self._opened_by_key:
                field.buffer.insert(text)
                self._ui.focused = ""
        elif dialog:
            return
        elif text in "+=-":
            self._rig.zoom(-1 if text == "-" else 1)
        elif text == "?" and (open_help := self._shortcuts["f1"]):
            open_help()
        self._opened_by_key = False

    def _key(self, key: str) -> None:
        navigator = self._navigator
        ui = self._ui
        layer = navigator.dialog or navigator.screen
        focused = ui.find(ui.focused)
        always: Keys = {
            "tab": partial(ui.move_focus, 1),
            "shift+tab": partial(ui.move_focus, -1),
            "ctrl+q": navigator.quit,
            "f11": self._shortcuts["f11"],
        }
        around: dict[str, Action | None] = {}
        if navigator.dialog:
            around = {name: partial(ui.move_focus, sum(step)) for name, step in _ARROWS.items()}
            around["escape"] = navigator.close_dialog
            around["page_up"] = partial(navigator.dialog.page.scroll, -2 * _WHEEL_POINTS)
            around["page_down"] = partial(navigator.dialog.page.scroll, 2 * _WHEEL_POINTS)
        elif not layer.field:
            around = {**self._shortcuts, **self._board_keys()}
        field = layer.field
        action = {**always, **around, **(field.keys() if field else {}), **layer.keys()}.get(key)
        if focused and focused.action and key in ("enter", "space"):
            action = focused.action
        if action:
            action()
        # A key that opens a field may be followed by its own letter, which is not meant for the field.
        opened = (navigator.dialog or navigator.screen).field is not field
        self._opened_by_key = TEXT_FOLLOWS_KEY and opened and (len(key) == 1 or key == "space")

    def _board_keys(self) -> Keys:
        now = self._frame.now
        return {
            **{name: partial(self._move_cursor, *step) for name, step in _ARROWS.items()},
            **{f"shift+{name}": partial(self._rig.orbit, 25 * x, 20 * y) for name, (y, x) in _ARROWS.items()},
            **dict.fromkeys(["enter", "space"], self._click_at_cursor),
            "l": self._next_legal_move,
            "t": partial(self._rig.toggle_top_down, now),
            "r": partial(self._rig.reset, now),
            "escape": self._navigator.go_back,
        }

    def _put_cursor(self, square: int) -> None:
        self._board.set_cursor(square)
        self._ui.focused = ""
        self._navigator.screen.use_cursor()

    def _move_cursor(self, down: int, right: int) -> None:
        cursor = self._board.cursor
        if cursor is None:
            self._next_legal_move()
            return
        for _ in range(round(self._rig.view.yaw / 90) % 4):  # the arrows follow the screen, not the board
            down, right = -right, down
        row, column = Tile.at(cursor, self._board.size)
        if (target := Tile(row + down, column + right)).is_on_board(self._board.size):
            self._put_cursor(target.square(self._board.size))

    def _next_legal_move(self) -> None:
        cursor = self._board.cursor
        moves = self._navigator.screen.picture().position.find_selectable_tiles() or [cursor or 0]
        self._put_cursor(next((move for move in moves if cursor is None or move > cursor), moves[0]))

    def _click_at_cursor(self) -> None:
        if self._board.cursor is None:
            self._next_legal_move()
        else:
            self._board.tiles[self._board.cursor].on_click()
