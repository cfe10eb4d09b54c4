"""Compiles a kernel once, and keeps the machine code in the user's cache folder.

The folder is named after all the sources, and a file after its kernel and the CPU. Damaged code could do anything, so a
file begins with its own checksum.
"""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from game.engine.layout import Function, Signatures, WordKind
from game.support.folders import cache_folder, write_atomically
from game.support.processes import Child, python_command

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(r"^ *from game\.([\w.]+) import (.+)", re.MULTILINE)
_CHECKSUM_BYTES = 32
_STALE_SECONDS = 30 * 86_400


@dataclass(frozen=True, eq=False)
class Kernel:
    """Functions of one module that are compiled together."""

    name: str
    module: str
    signatures: Signatures


def compiled_sources() -> list[Path]:
    """The kernels, and every module of ours that they import, however indirectly: any may hold a compiled constant."""
    waiting = [_PACKAGE / name for name in ("engine/compiler.py", "engine/kernel/entries.py", "lab/training/kernel.py")]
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
    digest.update(repr((str(_PACKAGE), sys.version, numba_installed, settings)).encode())
    return digest.hexdigest()[:16]


def _folder() -> Path:
    return cache_folder() / "engine" / _build_name()


def _kept_code(path: Path) -> bytes:
    """Empty if there is none, or if it is damaged."""
    try:
        data = path.read_bytes()
    except OSError:
        return b""
    checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    return code if hashlib.sha256(code).digest() == checksum else b""


def is_compiled(kernel: Kernel, kind: WordKind) -> bool:
    """Whether loading is likely to be quick. This imports nothing heavy."""
    return any(map(_kept_code, _folder().glob(f"{kernel.name}-{kind.name}-*.code")))


@cache
def load(kernel: Kernel, kind: WordKind) -> dict[str, Function]:
    """Its functions by name. With no usable cache it still compiles."""
    from game.engine import machine_code

    build = hashlib.sha256(f"{machine_code.cpu_description()} {kernel.signatures}".encode()).hexdigest()[:8]
    path = _folder() / f"{kernel.name}-{kind.name}-{build}.code"
    code = _kept_code(path) or _compile_and_keep(kernel, kind, path)
    with suppress(OSError):
        os.utime(path.parent)
    return machine_code.linked(code, kernel.signatures)


def _compile_and_keep(kernel: Kernel, kind: WordKind, path: Path) -> bytes:
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(path.with_suffix(".lock")))  # if another launch is compiling, use its work
            _remove_stale_builds(path.parent)
        if not (code := _kept_code(path)):
            code = _compile(kernel, kind)
            with suppress(OSError):
                write_atomically(path, hashlib.sha256(code).digest() + code)
    return code


def _compile(kernel: Kernel, kind: WordKind) -> bytes:
    command = [*python_command("game.engine.compiler"), json.dumps([kernel.module, kind.rows, kernel.signatures])]
    compiler = Child(command, dies_with_parent=True, stderr=subprocess.PIPE)
    try:
        code, errors = compiler.communicate()
    finally:
        compiler.end(grace=0)
    if compiler.returncode:
        raise RuntimeError(f"The engine could not be compiled:\n{errors.decode(errors='replace')}")
    return code


def _remove_stale_builds(current: Path) -> None:
    for build in current.parent.iterdir():
        if build != current and time.time() - build.stat().st_mtime > _STALE_SECONDS:
            shutil.rmtree(build, ignore_errors=True)
