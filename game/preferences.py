"""Looks and sound, which are remembered from one launch to the next."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from game.folders import config_folder, set_aside, write_atomically


@dataclass
class Preferences:
    high_contrast: bool = False
    reduced_motion: bool = False
    muted: bool = False
    graphics: str = "auto"  # "auto", "low" or "high"

    @classmethod
    def load(cls) -> Preferences:
        """The stored preferences. A value that is missing or of the wrong type gets its default."""
        stored, defaults = _read_stored(), cls()
        return cls(
            **{
                field.name: stored[field.name]
                for field in fields(cls)
                if type(stored.get(field.name)) is type(getattr(defaults, field.name))
            }
        )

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
