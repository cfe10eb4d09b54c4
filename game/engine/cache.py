"""Compiles the kernel once, and keeps the machine code in the user's cache folder.

numba's own checks miss a change in a helper's file, and it may crash on a damaged file. So each function gets a
folder named after all the sources, a lock, and a seal with a checksum of the folder's contents.
"""

import hashlib
import os
import platform
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any

from game.engine.layout import WordKind
from game.support.folders import cache_folder, write_atomically

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^ *from game\.([\w.]+) import (.+)", re.MULTILINE)
_SEAL = "seal"
_STALE_SECONDS = 30 * 86_400
_one_at_a_time = Lock()  # numba's cache folder is a global setting


def compiled_sources() -> list[Path]:
    """The kernels, and every module of ours that they import, however indirectly: any may hold a compiled constant."""
    waiting = [*_PACKAGE.glob("engine/kernel/*.py"), _PACKAGE / "lab" / "training" / "kernel.py"]
    found: set[Path] = set()
    while waiting:
        if (path := waiting.pop()) not in found and path.is_file():
            found.add(path)
            for module, names in _IMPORT.findall(path.read_text("utf-8")):
                base = _PACKAGE.joinpath(*module.split("."))
                waiting += [base.with_suffix(".py"), *(base / f"{name}.py" for name in re.findall(r"\w+", names))]
    return sorted(found)


@cache
def _build_name() -> str:
    """Changes with anything that would make the machine code differ."""
    digest = hashlib.sha256()
    for source in compiled_sources():
        digest.update(source.read_bytes())
    numba = find_spec("numba")
    numba_installed = Path(numba.origin).stat().st_mtime if numba and numba.origin else 0
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    digest.update(repr((str(_PACKAGE), sys.version, platform.machine(), numba_installed, settings)).encode())
    return digest.hexdigest()[:16]


def _folder(name: str, kind: WordKind) -> Path:
    return cache_folder() / "engine" / _build_name() / f"{name}-{kind.name}"


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.glob("*/*.nb?")):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest().encode()


def is_compiled(kind: WordKind, name: str = "search_entry") -> bool:
    """Whether loading will be quick. This does not import numba."""
    try:
        return (_folder(name, kind) / _SEAL).read_bytes() == _checksum(_folder(name, kind))
    except OSError:
        return False


@cache
def load(function: Callable[..., Any], kind: WordKind, *argument_types: Any) -> Callable[..., Any]:
    """`function`, compiled for a kind's state and the other arguments. With no usable cache it still compiles."""
    import numba
    from filelock import FileLock

    signature = (numba.from_dtype(kind.state_type)[::1], *argument_types)
    folder = _folder(function.__name__, kind)

    def build(cached: bool) -> Any:
        jit = numba.njit([signature], nogil=True, _nrt=False, no_cfunc_wrapper=True, error_model="numpy", cache=cached)
        return jit(function)

    with _one_at_a_time, ExitStack() as held, suppress(OSError):
        folder.parent.mkdir(parents=True, exist_ok=True)
        held.enter_context(FileLock(folder.with_suffix(".lock")))  # if another launch is compiling, use its work
        if not is_compiled(kind, function.__name__):
            _remove_stale_builds(folder.parent)
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(exist_ok=True)
        held.callback(setattr, numba.config, "CACHE_DIR", numba.config.CACHE_DIR)
        numba.config.CACHE_DIR = str(folder)
        loaded: Callable[..., Any] = build(cached=True)
        with suppress(OSError):
            if not is_compiled(kind, function.__name__):
                write_atomically(folder / _SEAL, _checksum(folder))
            os.utime(folder.parent)
        return loaded
    return build(cached=False)  # type: ignore[no-any-return]


def _remove_stale_builds(current: Path) -> None:
    for build in current.parent.iterdir():
        if build != current and time.time() - build.stat().st_mtime > _STALE_SECONDS:
            shutil.rmtree(build, ignore_errors=True)
