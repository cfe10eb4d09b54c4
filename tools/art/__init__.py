"""The makers of the game's art, which `tools/make_assets.py` runs."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
