"""Runs the other programs that a build needs."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]


def require(*programs: str) -> None:
    if absent := [name for name in programs if not shutil.which(name)]:
        sys.exit(f"Install {', '.join(absent)} first. docs/installing.md says how.")


def run(*command: object, environment: dict[str, str] | None = None) -> str:
    """The program's output. If it fails, the build ends with what it said."""
    words = [str(word) for word in command]
    done = subprocess.run(words, env=environment, stdin=subprocess.DEVNULL, capture_output=True, errors="replace")
    if done.returncode:
        sys.exit(f"{words[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return done.stdout
