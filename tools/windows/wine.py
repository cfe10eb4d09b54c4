"""Runs a command with the installer's Python under Wine, on the checkout's code.

    xvfb-run -a python -m tools.windows.wine FOLDER -m pytest

FOLDER keeps the Python and Wine's own files from one run to the next.
"""

from __future__ import annotations

import os
import shutil
import sys
import tomllib
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

from tools.windows import dlls, runtime
from tools.windows.programs import PROJECT, require, run

# Wine 8 has no crealf in its C runtime and no VariantToString for its wbemprox; the rest would only make noise.
_OVERRIDES = "ucrtbase=n,b;wbemprox=;mscoree,mshtml=;winemenubuilder.exe,winedbg.exe,winealsa.drv="


def windows_path(path: Path) -> str:
    """As Wine names a file of this machine."""
    return "Z:" + str(path.absolute()).replace("/", "\\")


def wine_environment(prefix: Path) -> dict[str, str]:
    return os.environ | {
        "WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _OVERRIDES, "LC_ALL": "C.UTF-8",
    }  # fmt: skip


def make_prefix(prefix: Path, c_runtime: Path) -> None:
    """An empty Windows 10, with the two system DLLs that Wine 8 lacks."""
    require("wine", "wineserver")
    environment, system = wine_environment(prefix), prefix / "drive_c" / "windows" / "system32"
    run("wine", "wineboot", "--init", environment=environment)
    run("wine", "winecfg", "-v", "win10", environment=environment)
    run("wineserver", "--wait", environment=environment)
    (system / c_runtime.name).unlink()
    shutil.copy(c_runtime, system)
    dlls.make_dll(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})


def prepare(folder: Path) -> None:
    if not (folder / "runtime").exists():
        runtime.assemble(folder / "runtime", folder)
    if not (folder / "test-packages").exists():
        project = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["project"]
        runtime.add_packages(folder / "test-packages", *project["optional-dependencies"]["test"])
        runtime.precompile(folder / "test-packages", folder)
    if not (folder / "prefix").exists():
        make_prefix(folder / "prefix", folder / "windows-python" / "ucrtbase.dll")


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folder = Path(sys.argv[1]).absolute()
    prepare(folder)
    environment = wine_environment(folder / "prefix")
    environment["PYTHONPATH"] = f"{windows_path(PROJECT)};{windows_path(folder / 'test-packages')}"
    if corpus := environment.get("OTHELLO3D_CORPUS"):
        environment["OTHELLO3D_CORPUS"] = windows_path(Path(corpus))
    # Input stays open, as a terminal's does. Output is piped, since Python under Wine cannot write to a Unix file.
    command = ["wine", str(folder / "runtime" / "python.exe"), *sys.argv[2:]]
    with Popen(command, env=environment, bufsize=0, stdin=PIPE, stdout=PIPE, stderr=STDOUT) as python:
        assert python.stdout is not None
        while text := python.stdout.read(4096):
            sys.stdout.buffer.write(text)
            sys.stdout.flush()
        python.wait()
    sys.exit(python.returncode)


if __name__ == "__main__":
    main()
