"""The user's folders, and writing into them safely."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

APP = "othello3d"


def _home() -> Path | None:
    home = os.environ.get("OTHELLO3D_HOME")
    return Path(home).expanduser() if home else None


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path(APP, appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path(APP, appauthor=False)


def cache_folder() -> Path:
    return platformdirs.user_cache_path(APP, appauthor=False)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace a file so that a crash leaves either the old contents or the new. Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is free, so that nothing overwrites it. Raises OSError."""
    number = 1
    while (target := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    return path.rename(target)


def try_lock(path: Path) -> BinaryIO | None:
    """The open lock file, or None if another process holds it. Raises OSError."""
    file = path.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        file.close()
        return None
    return file


def why(error: OSError) -> str:
    """The system's reason, without its number."""
    return (error.strerror or str(error)).lower()
