"""New Game's choices, from one launch to the next. Each lasts until the constant that it stands for is edited."""

import hashlib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from game.gameplay.settings import Settings
from game.opponents.roster import HUMAN, ROSTER
from game.support.errors import SettingsError

Choices = dict[str, Any]  # as JSON, by the names of the settings

# One of a group also sets aside the others, which only make sense with it.
_GROUPS = ({"black", "white", "handicap"}, {"variant_name", "size", "first"}, {"clock", "increment", "tournament_game"})
_OPTIONAL = ("depth", "move_time", "clock")


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def digests(constants: Settings) -> dict[str, str]:
    """The values themselves are not kept, since no stored file may name a command."""
    numbers_alike = {name: float(value) if isinstance(value, int) else value for name, value in vars(constants).items()}
    return {name: _digest(value) for name, value in numbers_alike.items()}


def digest_of_all(constants: Settings) -> str:
    return _digest(digests(constants))


def digests_from_version_1_1(digest: str, constants: Settings) -> dict[str, str]:
    """It kept one digest of them all. If that does not fit, they are taken to have been those that it shipped."""
    known_then = [(name, value) for name, value in asdict(constants).items() if name != "tournament_game"]
    return digests(constants if digest == _digest(sorted(known_then)) else Settings())


def _names_a_program(value: object) -> bool:
    return ":" in str(value) or str(value).strip().lower().endswith(".py")


def choices_of(settings: Settings) -> Choices:
    """A bot or another program is left out."""
    black, white = settings.players
    choices = asdict(settings) | {"first": settings.first.id, "black": black, "white": white}
    del choices["opponent"]
    return with_last_opponent({name: value for name, value in choices.items() if not _names_a_program(value)})


def with_last_opponent(choices: Choices) -> Choices:
    players = [str(choices.get(side)) for side in ("black", "white")]
    opponents = [who for who in players if who in ROSTER]
    return choices | {"opponent": opponents[0]} if opponents and HUMAN in players else choices


def without(choices: Choices, names: Collection[str]) -> Choices:
    dropped = {*names, "black"} if "opponent" in names else set(names)  # the players may have been that opponent
    dropped = dropped.union(*(group for group in _GROUPS if group & dropped))
    return {name: value for name, value in choices.items() if name not in dropped}


def with_choices(settings: Settings, choices: Mapping[str, Any]) -> Settings:
    """Choices that are not valid are passed over."""
    for name in asdict(settings).keys() & choices.keys():
        value = choices[name]
        if value is None and name in _OPTIONAL:
            settings = replace(settings, **{name: choices[name]})
        elif value is not None and not _names_a_program(value):
            with suppress(SettingsError):
                settings = replace(settings, **{name: getattr(Settings().with_flags(**{name: value}), name)})
    return settings
