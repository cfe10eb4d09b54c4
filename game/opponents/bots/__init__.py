"""Bots: one Python file each, with `choose(position)` or `evaluate(position, me)`, in a process of its own."""

from pathlib import Path


def starter_text() -> str:
    return Path(__file__).with_name("starter.py").read_text(encoding="utf-8")
