"""Looks, sound and places, which everyone at this computer shares."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_type_hints

import msgspec

from game.support.folders import config_folder, set_aside, write_atomically

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Stored = TypeVar("Stored", bound="DataclassInstance")


@dataclass(frozen=True)
class Preferences:
    board_set: str = "classic"
    high_contrast: bool = False
    text_size: str = "normal"  # "normal", "large" or "larger"
    reduced_motion: bool = False
    muted: bool = False
    volume: float = 0.75
    graphics: str = "auto"  # "auto", "low" or "high"
    move_numbers: bool = False  # on the discs
    show_thinking: bool = False  # an AI's depth and seconds

    view: list[float] = field(default_factory=list)  # the camera's yaw, pitch and zoom
    window: list[float] = field(default_factory=list)  # its width and height, when it does not fill the screen
    full_screen: bool = False
    folder: str = ""  # where a file dialog last looked
    search: str = ""  # the last in a file's list of games

    person: str = ""  # the id of the profile that is playing
    pair: list[str] = field(default_factory=list)  # those of Black and White in a game of two

    # From before there were profiles. They are what the first profile and the guest begin with.
    aids: dict[str, bool] = field(default_factory=dict)  # by names such as "black.hints"
    offer_lessons: bool = True

    @classmethod
    def load(cls) -> Preferences:
        return with_stored(cls(), _read_stored())

    def save(self, names: Iterable[str]) -> None:
        """Only some, since another running copy may have changed the others. Raises OSError."""
        changes = {name: getattr(self, name) for name in names}
        write_atomically(_path(), json.dumps(_read_stored() | changes, indent=2).encode())


def with_stored(defaults: Stored, stored: Mapping[str, Any]) -> Stored:
    """A value that is missing or of the wrong type keeps its default."""
    changes, types = {}, get_type_hints(type(defaults))
    for found in fields(defaults):
        with suppress(KeyError, msgspec.ValidationError):
            changes[found.name] = msgspec.convert(stored[found.name], types[found.name])
    return replace(defaults, **changes)


def _path() -> Path:
    return config_folder() / "preferences.json"


def _read_stored() -> dict[str, Any]:
    try:
        try:
            return dict(json.loads(_path().read_bytes()))
        except (ValueError, TypeError, RecursionError):
            set_aside(_path())
    except OSError:
        pass
    return {}
