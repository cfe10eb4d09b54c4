"""Turns the pointer's presses, drags and wheel into actions on the panels, the board and the camera."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from game.scene.board.board_view import BoardView
from game.scene.board.camera_rig import CameraRig
from game.scene.navigation import Navigator
from game.scene.platform.events import Event, Place
from game.scene.ui import Hotspot, Ui
from game.scene.wheel import WheelLimit
from game.storage.preferences import KeptPreferences
from game.tile_behaviour import TileBehaviour

_DRAG_POINTS = 20  # a press that moves less than this is a click
_DOUBLE_CLICK_POINTS = 8
_WHEEL_POINTS = 100
_TIP_SECONDS = 0.7
_DOUBLE_CLICK_SECONDS = 0.4
_NO_CLICK = ((0.0, 0.0), -math.inf)
_SLIDE_POINTS = 6  # after which a press on a slider is known to go along it, or across


@dataclass
class _Press:
    button: str
    place: Place
    spot: Hotspot | None
    tile: TileBehaviour | None
    scroll: Callable[[float], object] | None  # of the list or page that it is on
    is_from_a_tray: bool
    dragging: bool = False

    def move_on(self, place: Place) -> None:
        self.place = place
        self.dragging = True


def _slide(slider: Hotspot, place: Place) -> None:
    assert slider.drag is not None
    slider.drag(min(max((place[0] - slider.rect.x) / slider.rect.width, 0.0), 1.0))


class Pointer:
    def __init__(
        self,
        navigator: Navigator,
        ui: Ui,
        board: BoardView,
        rig: CameraRig,
        preferences: KeptPreferences,
    ) -> None:
        self._navigator = navigator
        self._ui = ui
        self._board = board
        self._rig = rig
        self._preferences = preferences
        self._frame = ui.frame
        self._press: _Press | None = None
        self._last_click: tuple[Place, float] = _NO_CLICK  # on a button, or in a text field
        self._pointer: Place | None = None
        self._tip_due = math.inf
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
        if event.kind == "release":
            self._release(event.name, place)
        elif place and event.kind == "wheel":
            self._wheel(1 if event.name == "wheel_up" else -1, place)
        elif place:
            self._begin_press(event, place)

    def _begin_press(self, event: Event, place: Place) -> None:
        spot = self._ui.hotspot_at(*place)
        last_place, last_time = self._last_click
        is_soon = time.perf_counter() - last_time < _DOUBLE_CLICK_SECONDS
        is_double = is_soon and math.dist(place, last_place) < _DOUBLE_CLICK_POINTS
        if is_double and not (spot and (spot.point or spot.repeats)):
            return  # many people always click twice, and the second would hit whatever the first has brought up
        self._last_click = _NO_CLICK
        self._ui.focused = ""
        self._pointer = place
        self._tip_due = self._frame.now + _TIP_SECONDS  # a finger cannot hover, but it can rest
        self._board.set_cursor(None)
        tile = None if spot else self._tile_at(place)
        is_from_a_tray = not spot and self._board.is_on_a_tray(self._rig.point_on_felt(*place))
        self._press = _Press(event.name, place, spot, tile, self._scroll_at(place), is_from_a_tray)
        if spot and spot.point and event.name == "mouse1":
            self._last_click = (place, time.perf_counter())
            spot.point(*place, "extend" if event.shifted else "double" if is_double else "press")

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
            if has_left and not (press.is_from_a_tray and press.button == "mouse1"):
                self._rig.orbit(place[0] - press.place[0], place[1] - press.place[1])
                press.move_on(place)
        elif press.button != "mouse1":
            return
        elif spot.drag:
            right, down = (abs(now - then) for now, then in zip(place, press.place, strict=True))
            if press.dragging or right > max(down, _SLIDE_POINTS):
                press.dragging = True
                _slide(spot, place)
            elif press.scroll and down > _SLIDE_POINTS:
                press.spot = Hotspot("", spot.rect)  # it is the page that is meant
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
        if spot and press.spot and spot.id == press.spot.id:
            if spot.drag:
                _slide(spot, place)
            elif spot.action:
                spot.action()
                self._last_click = (place, time.perf_counter())
        elif press.is_from_a_tray and not spot and (tile := self._tile_at(place)) is not None:
            tile.on_click()  # a disc has been carried there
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
