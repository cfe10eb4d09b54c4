"""The desktop round the window: the room that it leaves, and its scaling."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from game.support import windows

DEFAULT_SIZE = (1280, 800)  # at a scaling of 100%
_MIN_SIDE, _MAX_SIDE = 300, 16_000
_LARGE_ROOM_HEIGHT, _SHARE_OF_LARGE_ROOM = 1300, 0.8
# Where the system does not say: a bar along the top with the title bar under it, a taskbar, and a dock at either side.
_TOP_MARGIN, _BOTTOM_MARGIN, _SIDE_MARGIN = 64, 56, 40


class Area(NamedTuple):
    """In the desktop's pixels."""

    x: int
    y: int
    width: int
    height: int


def first_placement(scaling: float, remembered: Sequence[float] = ()) -> Area:
    """Where the inside of a new window goes: in the middle of the main monitor, and all of it in sight."""
    room = _room(scaling)
    width, height = (round(side * scaling) for side in DEFAULT_SIZE)
    is_remembered = len(remembered) == 2 and all(_MIN_SIDE <= side <= _MAX_SIDE for side in remembered)
    if is_remembered:
        width, height = map(round, remembered)
    if room is None:
        return Area(_SIDE_MARGIN, _TOP_MARGIN, width, height)
    if room.height > _LARGE_ROOM_HEIGHT * scaling and not is_remembered:
        height = round(room.height * _SHARE_OF_LARGE_ROOM)
        width = height * DEFAULT_SIZE[0] // DEFAULT_SIZE[1]
    width, height = min(width, room.width), min(height, room.height)
    return Area(room.x + (room.width - width) // 2, room.y + (room.height - height) // 2, width, height)


def _room(scaling: float) -> Area | None:
    if sys.platform == "win32":
        return Area(*windows.room_for_window())
    if not (monitor := _main_monitor()):
        return None
    top, bottom, side = (round(margin * scaling) for margin in (_TOP_MARGIN, _BOTTOM_MARGIN, _SIDE_MARGIN))
    return Area(monitor.x + side, monitor.y + top, monitor.width - 2 * side, monitor.height - top - bottom)


def _main_monitor() -> Area | None:
    import screeninfo

    try:
        monitor = max(screeninfo.get_monitors(), key=lambda found: bool(found.is_primary))
    except Exception:  # screeninfo fails in many ways on unusual desktops
        return None
    return Area(monitor.x, monitor.y, monitor.width, monitor.height)


def fill_screen(window: Any, fills: bool, usual_size: Sequence[float]) -> None:
    """Go to full screen at the monitor's own resolution, or come back."""
    from panda3d.core import WindowProperties

    pipe = window.get_pipe()
    wanted = WindowProperties()
    place = first_placement(pipe.get_display_zoom(), usual_size)
    if fills:
        place = _main_monitor() or Area(0, 0, pipe.get_display_width(), pipe.get_display_height())
    wanted.set_fullscreen(fills)
    wanted.set_origin(place.x, place.y)
    wanted.set_size(place.width, place.height)
    window.request_properties(wanted)


def scaling_of(window: Any) -> float:
    """How many pixels the person wants to a point, as in 1.5 for 150%."""
    if sys.platform == "win32" and (scaling := windows.scaling_of(_handle(window))):
        return scaling
    return float(window.get_pipe().get_display_zoom())


def allow_input_method(window: Any, allowed: bool) -> None:
    """A Chinese or Japanese input method would swallow the letter keys, so it is let in only for a text field."""
    if sys.platform == "win32":
        windows.allow_input_method(_handle(window), allowed)


def composition(window: Any) -> str:
    """The text that is being put together in an input method. Panda3D stops Windows from showing it."""
    if sys.platform == "win32":
        return windows.composition(_handle(window))
    return ""


def when_display_goes(close: Callable[[], object]) -> None:
    """As it does at a logout. Xlib would then end the process by itself, which Panda3D does not survive."""
    if sys.platform != "linux":
        return

    def leave(_display: int) -> int:
        try:
            close()
        finally:
            os._exit(128 + signal.SIGHUP)

    handler = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p)(leave)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(handler))  # Xlib may call it to the very end
    ctypes.CDLL("libX11.so.6").XSetIOErrorHandler(handler)


def _handle(window: Any) -> int:
    handle = window.get_window_handle()
    return int(handle.get_int_handle()) if handle else 0  # a window that has just been closed has none
