"""A letter is all that one side has to say: the whole game, and its wishes. Each takes the place of the one before."""

import json
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import msgspec
from msgspec import Meta

from game.records.formats.json_text import check_version, checked, parse_json
from game.remote.shared_game import Count, SharedGame
from game.support.errors import UnreadableError
from game.support.text import printable

FORMAT = "othello3d-letter"
VERSION = 1
_MAX_NAME = 20
_MAX_SERIAL = 2**40  # so that counting on from one that has arrived stays in range
_Key = Annotated[str, Meta(pattern=r"\A[a-z-]{0,20}\Z")]  # it is looked up, and never shown


@dataclass(frozen=True)
class Writer:
    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]  # the same in all their games, to keep the score by
    name: str
    emblem: _Key
    color: _Key

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", " ".join(printable(self.name).split())[:_MAX_NAME].rstrip())


@dataclass(frozen=True)
class Request:
    """To take a move back."""

    serial: Count  # of the letter that first had it
    back_to: Count  # a ply


@dataclass(frozen=True)
class Letter:
    """A wish is None until its writer has made up their mind."""

    serial: Count
    writer: Writer
    game: SharedGame
    wants_clock: bool | None = None
    wants_help: bool | None = None
    wants_rematch: bool | None = None
    requests: Annotated[tuple[Request, ...], Meta(max_length=100)] = ()  # those that have had no answer
    answered: Count = 0  # the serial of the other side's latest request that has had one
    phrase: _Key = ""
    phrase_serial: Count = 0
    disagrees: bool = False  # with the other side's moves
    has_left: bool = False

    @cached_property
    def text(self) -> str:
        fields = {"format": FORMAT, "version": VERSION} | msgspec.to_builtins(self)
        return json.dumps(fields, sort_keys=True, separators=(",", ":"))

    @property
    def rank(self) -> tuple[int, str]:
        """The text settles it if one side has written from two computers at once."""
        return self.serial, self.text


def first_serial() -> int:
    """The time, so that it also beats whatever the same seat has written from a computer that is now lost."""
    return int(time.time())


def parse_letter(text: str) -> Letter:
    """Raises ValueError, of which NewerVersionError is a kind."""
    letter = checked(check_version(parse_json(text), FORMAT, VERSION), Letter)
    if letter.serial > _MAX_SERIAL or max(letter.game.stage) > _MAX_SERIAL:
        raise UnreadableError("its numbers are too high")
    letter.game.check()
    return letter
