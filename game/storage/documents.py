"""A folder of small, versioned JSON files. Each holds one thing, so two running copies never undo each other's news."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from game.records.formats.json_text import NewerVersionError, check_version, parse_json
from game.support.folders import data_folder, reason_for, set_aside, write_atomically
from game.support.text import decode

Value = TypeVar("Value")
_FORMAT, _VERSION = "othello3d-progress", 2


class Documents:
    """Nothing here raises: a file that cannot be read or written gets one warning."""

    def __init__(self, folder: Path, warn: Callable[[str], object]) -> None:
        self.folder, self._warn = folder, warn
        self._untouchable: set[str] = set()
        self._has_warned = False

    def read_all(self, prefix: str, convert: Callable[[dict[str, Any]], Value]) -> dict[str, Value]:
        found = {path.stem: self.read(path.stem, convert) for path in self.folder.glob(f"{prefix}*.json")}
        return {key: value for key, value in found.items() if value is not None}

    def read(self, key: str, convert: Callable[[dict[str, Any]], Value]) -> Value | None:
        path = self.folder / f"{key}.json"
        with suppress(OSError):
            try:
                return convert(check_version(parse_json(decode(path.read_bytes())), _FORMAT, _VERSION))
            except NewerVersionError:
                self._untouchable.add(key)
                self._warn("Some of your progress comes from a newer Othello 3D, and was left alone.")
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
                self._warn(f"A file of your progress was damaged, and was set aside as {set_aside(path)}")
        return None

    def write(self, key: str, fields: dict[str, Any]) -> None:
        try:
            if key not in self._untouchable:
                text = json.dumps({"format": _FORMAT, "version": _VERSION, **fields}, ensure_ascii=False)
                write_atomically(self.folder / f"{key}.json", text.encode())
        except OSError as error:
            if not self._has_warned:
                self._warn(f"Progress cannot be saved in {data_folder()}: {reason_for(error)}. You can play on.")
            self._has_warned = True
