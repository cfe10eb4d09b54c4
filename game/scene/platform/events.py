"""Reads the window's input as one ordered list, in which each click has its own position."""

import sys
from itertools import compress, pairwise
from typing import Any, Literal, NamedTuple

from panda3d.core import ButtonEvent

Place = tuple[float, float]
TEXT_FOLLOWS_KEY = sys.platform == "win32"  # X11 and macOS report the typed character first
FULL_SCREEN_KEY = "Ctrl+Cmd+F" if sys.platform == "darwin" else "F11"  # macOS takes F11 for itself
_MOUSE_BUTTONS = {"mouse1", "mouse2", "mouse3", "wheel_up", "wheel_down"}
_MODIFIERS = {"control": "ctrl", "meta": "ctrl", "shift": "shift", "alt": "alt"}  # meta is macOS's Command
_KEY_MOVES = (ButtonEvent.T_down, ButtonEvent.T_repeat, ButtonEvent.T_up)


class Event(NamedTuple):
    """`name` is a mouse button, a key such as `ctrl+z` or `arrow_left`, or a typed character."""

    kind: Literal["press", "release", "wheel", "key", "text"]
    name: str
    place: Place | None = None  # in pixels
    shifted: bool = False


def _repeats(trail: list[Place | None]) -> list[Place]:
    return [place for before, place in pairwise(trail) if place and place == before]


class EventReader:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._device = window.get_input_device(0)
        self._device.enable_pointer_events()
        self._held: set[str] = set()
        self._first_half = ""
        self._last_place: Place | None = None

    @property
    def pointer(self) -> Place | None:
        pointer = self._window.get_pointer(0)
        return (pointer.x, pointer.y) if pointer.in_window else None

    def read(self) -> list[Event]:
        raw = []
        if self._device.has_button_event():
            batch = self._device.get_button_events()
            raw = [(event.type, event.button.name, event.keycode) for event in batch.events]
        places = iter(self._click_places([(kind, name) for kind, name, _ in raw]))
        events = []
        for kind, name, keycode in raw:
            if name in _MOUSE_BUTTONS:
                place = next(places)
                if not name.startswith("wheel"):
                    is_shifted = "shift" in self._held
                    events.append(Event("release" if kind == ButtonEvent.T_up else "press", name, place, is_shifted))
                elif kind == ButtonEvent.T_down:
                    events.append(Event("wheel", name, place))
            elif event := self._key_event(kind, name, keycode):
                events.append(event)
        return events

    def _key_event(self, kind: int, name: str, keycode: int) -> Event | None:
        if kind == ButtonEvent.T_keystroke:
            # Ctrl with Alt is how Windows reports AltGr, which types.
            commanding = not self._held.isdisjoint(("control", "meta")) and "alt" not in self._held
            typed = self._typed(keycode)
            return Event("text", typed) if typed and typed.isprintable() and not commanding else None
        is_pressed = kind in (ButtonEvent.T_down, ButtonEvent.T_repeat) and name[1:] not in _MODIFIERS
        if name in _MODIFIERS:
            if kind == ButtonEvent.T_up:
                self._held.discard(name)
            elif kind in (ButtonEvent.T_down, ButtonEvent.T_resume_down):
                self._held.add(name)
        elif is_pressed or (kind == ButtonEvent.T_raw_down and self._layout_lacks(name)):
            if name == "f" and self._held == {"control", "meta"}:
                return Event("key", "f11")
            return Event("key", "+".join([*sorted({_MODIFIERS[held] for held in self._held}), name]))
        return None

    def _layout_lacks(self, key: str) -> bool:
        """Whether a key of the US keyboard bears a letter that is nowhere on the person's own layout.

        A shortcut goes by its letter wherever the layout puts that. With Cyrillic or Greek keys, it goes by position.
        """
        if len(key) != 1 or not key.isalpha():
            return False
        layout = self._window.get_keyboard_map()
        return all(layout.get_mapped_button(index).name != key for index in range(layout.get_num_buttons()))

    def _typed(self, code: int) -> str:
        """Windows sends a rare character as two UTF-16 halves."""
        first_half = self._first_half
        self._first_half = ""
        character = chr(code) if 0 <= code < 0x110000 else ""
        if "\ud800" <= character < "\udc00":
            self._first_half = character
            return ""
        return (first_half + character).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")

    def _click_places(self, raw: list[tuple[int, str]]) -> list[Place | None]:
        """Where the pointer was at each mouse event, however far it moved later in the same frame.

        Panda3D lists buttons and movements apart, but some events repeat the position in the list of movements.
        """
        before = self._last_place
        trail = []
        if self._device.has_pointer_event():
            moves = self._device.get_pointer_events()
            trail = [(moves.get_xpos(index), moves.get_ypos(index)) for index in range(moves.get_num_events())]
            self._last_place = trail[-1]
        if sys.platform == "win32":  # where the list opens with the pointer's present place, out of order
            return self._places_on_windows(raw, _repeats([before, *trail[1:]]), before)
        repeats = _repeats([before, *trail])
        # On X11 every button and key repeats it. The other kinds of event, and a modifier without its side, are
        # second reports of one key. They are matched from the end, as a stray repeat can come before a movement.
        is_mouse = [
            name in _MOUSE_BUTTONS
            for kind, name in raw
            if name in _MOUSE_BUTTONS or (kind in _KEY_MOVES and name not in _MODIFIERS)
        ]
        for events in (is_mouse, [True] * sum(is_mouse)):
            if len(repeats) >= len(events):
                return list(compress(repeats[len(repeats) - len(events) :], events))
        return [self.pointer] * sum(is_mouse)

    def _places_on_windows(
        self, raw: list[tuple[int, str]], repeats: list[Place], place: Place | None
    ) -> list[Place | None]:
        """Only a press repeats the position, apart from a stray repeat at the end.

        A release is where its press was, or else where the last frame ended.
        """
        mouse = [(kind, name) for kind, name in raw if name in _MOUSE_BUTTONS]
        is_press = [kind == ButtonEvent.T_down and not name.startswith("wheel") for kind, name in mouse]
        presses = iter(repeats)
        places = []
        for pressed, (_, name) in zip(is_press, mouse, strict=True):
            place = next(presses, self._last_place) if pressed else place
            places.append(self._last_place if name.startswith("wheel") else place)
        return places
