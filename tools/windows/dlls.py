"""Reads and makes Windows DLLs with binutils, so that no compiler is needed."""

from __future__ import annotations

import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tools.windows.programs import run

_RETURN_ZERO = ".text\n.globl return_zero\nreturn_zero: xor %eax, %eax\nret\n"


def imports_of(binary: Path) -> dict[str, list[str]]:
    """The functions that a binary takes from each DLL, by the DLL's name in lower case."""
    tables = re.findall(r"DLL Name: (\S+)\n.*\n((?:\t.+\n)*)", run("objdump", "-p", binary))
    return {name.lower(): [row.split()[2] for row in rows.splitlines()] for name, rows in tables}


def make_dll(path: Path, exports: dict[str, str]) -> None:
    """Each name is exported as another DLL's function (`advapi32.Name`), or as `return_zero`."""
    with tempfile.TemporaryDirectory() as folder:
        source, elf, coff, definition = (Path(folder) / name for name in ("dll.s", "dll.o", "dll.obj", "dll.def"))
        source.write_text(_RETURN_ZERO)
        rows = "".join(f"{name} = {target}\n" for name, target in sorted(exports.items()))
        definition.write_text(f"LIBRARY {path.name}\nEXPORTS\n{rows}")
        run("as", "--64", "-o", elf, source)
        run("objcopy", "-O", "pe-x86-64", "--only-section=.text", elf, coff)
        run("ld", "-m", "i386pep", "--shared", "--no-insert-timestamp", "-e", "0", "-o", path, coff, definition)


def replace_with_empty_dll(path: Path, users: Iterable[Path]) -> None:
    """Put in a DLL's place one that has every function that `users` import, each doing nothing."""
    names = {name for user in users for name in imports_of(user).get(path.name.lower(), [])}
    make_dll(path, dict.fromkeys(names, "return_zero"))
