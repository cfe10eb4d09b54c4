"""Looks, sound and help, which are remembered from one launch to the next."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from game.gameplay.aids import Aid
from game.support.folders import config_folder, set_aside, write_atomically
from game.tile import Color


@dataclass(frozen=True)
class Preferences:
    high_contrast: bool = False
    reduced_motion: bool = False
    muted: bool = False
    graphics: str = "auto"  # "auto", "low" or "high"
    aids: dict[str, bool] = field(default_factory=dict)  # by names such as "black.hints"
    offer_lessons: bool = True

    def has_aid(self, color: Color, aid: Aid) -> bool:
        return bool(self.aids.get(f"{color.id}.{aid.value}", aid.is_on_at_first))

    def aids_after_toggling(self, color: Color, aid: Aid) -> dict[str, bool]:
        return self.aids | {f"{color.id}.{aid.value}": not self.has_aid(color, aid)}

    @classmethod
    def load(cls) -> Preferences:
        """The stored preferences. A value that is missing or of the wrong type gets its default."""
        stored, defaults = _read_stored(), asdict(cls())
        return cls(**{name: stored[name] for name, value in defaults.items() if type(stored.get(name)) is type(value)})

    def save(self) -> None:
        """Raises OSError. Keys that a newer version wrote are kept."""
        write_atomically(_path(), json.dumps(_read_stored() | asdict(self), indent=2).encode())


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
