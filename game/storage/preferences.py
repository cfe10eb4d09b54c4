"""Looks, sound and help, which are remembered from one launch to the next."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from game.support.folders import config_folder, set_aside, write_atomically
from game.tile import Color

AIDS = {
    "legal": "Show legal moves",
    "flips": "Preview the flips",
    "hints": "Hints and analysis",
    "undo": "Undo",
    "warning": "Warn before a blunder",
}
_OFF_AT_FIRST = {"warning"}


@dataclass
class Preferences:
    high_contrast: bool = False
    reduced_motion: bool = False
    muted: bool = False
    graphics: str = "auto"  # "auto", "low" or "high"
    aids: dict[str, bool] = field(default_factory=dict)  # by names such as "black.hints"
    offer_lessons: bool = True

    def has_aid(self, color: Color, aid: str) -> bool:
        return bool(self.aids.get(f"{color.label.lower()}.{aid}", aid not in _OFF_AT_FIRST))

    def aids_after_toggling(self, color: Color, aid: str) -> dict[str, bool]:
        return self.aids | {f"{color.label.lower()}.{aid}": not self.has_aid(color, aid)}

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
