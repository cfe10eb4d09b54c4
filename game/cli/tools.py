"""The commands that work on positions and files."""

from __future__ import annotations

from typing import Annotated

from typer import Argument

from game.cli import options


def perft(
    depth: Annotated[int, Argument(min=0, max=60, help="Plies; a pass is one.")],
    size: options.Size = None,
    variant: options.VariantName = None,
) -> None:
    """Count the lines of play to a depth."""
    from game import board_manager
    from game.variant import find_variant

    print(board_manager.perft(board_manager.Position.start(find_variant(variant or "standard", size)), depth))
