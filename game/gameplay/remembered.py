"""New Game's choices, from one launch to the next. They lie between the constants file and the flags."""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from game.gameplay.settings import Settings
from game.opponents.roster import AI
from game.support.errors import SettingsError

PLAYERS = ("black", "white")
# A flag also sets aside the choices that only make sense with the one that it replaces.
_GROUPS = ({*PLAYERS, "opponent", "handicap"}, {"variant_name", "size", "first"}, {"clock", "increment"})
_OPTIONAL = ("depth", "move_time", "clock")


def fingerprint(constants: Settings) -> str:
    """Choices are remembered only while this stays the same."""
    return hashlib.sha256(repr(sorted(asdict(constants).items())).encode()).hexdigest()[:16]


def choices_of(settings: Settings) -> dict[str, Any]:
    """As JSON. Another program is kept only as "ai", since no stored file may name a command."""
    choices = asdict(settings) | {"first": settings.first.id}
    del choices["opponent"]
    return choices | {side: AI for side in PLAYERS if settings.seat(choices[side]).command}


def with_choices(settings: Settings, choices: Mapping[str, Any], flagged: Collection[str]) -> Settings:
    """Choices that are not valid are passed over."""
    set_aside = {"opponent", *flagged}.union(*(group for group in _GROUPS if group & set(flagged)))
    for name in asdict(settings).keys() & choices.keys() - set_aside:
        value = choices[name]
        if value is None and name in _OPTIONAL:
            settings = replace(settings, **{name: choices[name]})
        elif ":" not in str(value):
            with suppress(SettingsError):
                settings = replace(settings, **{name: getattr(Settings().with_flags(**{name: value}), name)})
    return settings
