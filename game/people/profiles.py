"""The people who play here. Each has a folder in `profiles/`; the first one's progress lies in `progress/`."""

from __future__ import annotations

import json
import os
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from game.gameplay.aids import Aid
from game.opponents.roster import HUMAN, ROSTER, Seat
from game.records.formats.json_text import NewerVersionError, check_version, parse_json
from game.records.record import Record
from game.records.source import plain
from game.storage.preferences import Preferences, with_stored
from game.support.errors import OthelloError, UnreadableError
from game.support.folders import data_folder, reason_for, set_aside, write_atomically
from game.support.text import decode, printable
from game.tile import BLACK, WHITE, Color

FIRST, GUEST = "first", "guest"  # these two are always there
COLORS = ("gold", "coral", "rose", "violet", "sky", "teal", "lime", "slate")
MAX_NAME, MAX_PROFILES = 20, 8
_FORMAT, _VERSION = "othello3d-profile", 1
_ID = re.compile(r"[0-9a-z]{1,32}")


@dataclass(frozen=True)
class Profile:
    name: str = ""
    color: str = COLORS[0]
    aids: dict[str, bool] = field(default_factory=dict)
    offer_lessons: bool = True
    knows_passing: bool = False
    wording: str = ""  # the coach's: "plain", "full", or else as suits the rating
    choices: dict[str, Any] = field(default_factory=dict)  # from New Game
    constants: str = ""  # the fingerprint of the constants that they were made with

    def has_aid(self, aid: Aid) -> bool:
        return self.aids.get(aid.value, aid.is_on_at_first)


def people_of(game: Record) -> dict[Color, str]:
    """The profile on each side that a person played here. A game from before profiles is the first one's."""
    sides = [color for color, who in zip(Color, game.seats or (), strict=False) if who == HUMAN]
    return {color: color.pick(*game.people) or usual for color, usual in zip(sides, (FIRST, GUEST), strict=False)}


def shown_name(game: Record, color: Color, names: Mapping[str, str]) -> str:
    """A side's name in the window, or "" if it has none. `names` has those of the profiles."""
    name, who, people = game.name_of(color), color.pick(*game.seats or ("", "")), people_of(game)
    if who in ROSTER and name in ("", ROSTER[who].label):
        return ROSTER[who].name
    if who == HUMAN and name in ("", Seat().label):
        return names.get(people[color]) or ("You" if len(people) == 1 else "")
    return name


class Profiles:
    """Nothing here raises for a file: one that cannot be read or written gets a warning."""

    def __init__(self, preferences: Preferences, warn: Callable[[str], object]) -> None:
        self._folder, self._warn = data_folder() / "profiles", warn
        self._untouchable: set[str] = set()

        def aids_of(color: Color) -> dict[str, bool]:
            stored = preferences.aids.items()
            return {name.partition(".")[2]: on for name, on in stored if name.startswith(color.id)}

        self._profiles = {
            FIRST: Profile(aids=aids_of(BLACK), offer_lessons=preferences.offer_lessons),
            GUEST: Profile(color=COLORS[-1], aids=aids_of(WHITE)),
        }
        with suppress(OSError):
            for path in sorted(self._folder.iterdir()):
                if _ID.fullmatch(path.name) and path.is_dir():
                    profile = with_stored(self._profiles.get(path.name, Profile()), self._read(path.name))
                    self._profiles[path.name] = _tidied(profile)

    def __getitem__(self, person: str) -> Profile:
        """Someone who is not known here is a guest."""
        return self._profiles.get(person, self._profiles[GUEST])

    @property
    def ids(self) -> list[str]:
        """Without the guest, the oldest first."""
        return [person for person in self._profiles if person != GUEST]

    def title(self, person: str) -> str:
        """A name, even for someone who has not given one."""
        return self[person].name or (f"Player {self.ids.index(person) + 1}" if person in self.ids else "Guest")

    @property
    def names(self) -> dict[str, str]:
        """Empty while nobody needs telling apart."""
        is_alone = len(self.ids) == 1 and not self[FIRST].name
        return {} if is_alone else {person: self.title(person) for person in self._profiles}

    def progress_folder(self, person: str) -> Path:
        return data_folder() / "progress" if person == FIRST else self._folder / person / "progress"

    def add(self) -> str:
        if len(self.ids) >= MAX_PROFILES:
            raise OthelloError(f"There is room for {MAX_PROFILES} players")
        person, used = f"{time.time_ns() // 1000:014x}{os.urandom(2).hex()}", [self[at].color for at in self.ids]
        self._profiles[person] = Profile(color=min(COLORS[::3] + COLORS[1::3] + COLORS[2::3], key=used.count))
        self.change(person, **asdict(self[person]))
        return person

    def change(self, person: str, /, **changes: Any) -> None:
        """Only the changes are written, since another running copy may have made others."""
        self._profiles[person] = profile = _tidied(replace(self[person], **changes))
        stored = self._read(person) | {name: getattr(profile, name) for name in changes}
        try:
            if person not in self._untouchable:
                text = json.dumps({**stored, "format": _FORMAT, "version": _VERSION}, ensure_ascii=False, indent=2)
                write_atomically(self._path(person), text.encode())
        except OSError as error:
            self._warn(f"Players cannot be saved in {data_folder()}: {reason_for(error)}. You can play on.")

    def remove(self, person: str) -> None:
        """Its folder is only renamed, so that nothing is lost."""
        try:
            with suppress(FileNotFoundError):
                (self._folder / person).rename(self._folder / f"{person}.removed")
        except OSError as error:
            raise OthelloError(f"{self.title(person)} cannot be removed: {reason_for(error)}") from None
        del self._profiles[person]

    def _path(self, person: str) -> Path:
        return self._folder / person / "profile.json"

    def _read(self, person: str) -> dict[str, Any]:
        with suppress(OSError):
            try:
                return check_version(parse_json(decode(self._path(person).read_bytes())), _FORMAT, _VERSION)
            except NewerVersionError:
                self._untouchable.add(person)
                self._warn("A player's profile comes from a newer Othello 3D, and was left alone.")
            except UnreadableError:
                self._warn(f"A player's profile was damaged, and was set aside as {set_aside(self._path(person))}")
        return {}


def _tidied(profile: Profile) -> Profile:
    name = " ".join(printable(profile.name).split())[:MAX_NAME]
    color, wording = (plain(text).strip(" .").lower() for text in (profile.color, profile.wording))
    return replace(
        profile,
        name=name,
        color=color if color in COLORS else COLORS[0],
        wording=wording if wording in ("plain", "full") else "",
    )
