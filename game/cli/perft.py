"""`othello3d perft`."""

from typing import Annotated

from typer import Argument

from game.board_manager import Position
from game.cli import options
from game.lab.perft import count_quickly
from game.rules.variant import find_variant


def perft(
    depth: Annotated[int, Argument(min=0, max=60, help="Plies; a pass is one.")],
    size: options.Size = None,
    variant: options.VariantName = None,
) -> None:
    """Count the lines of play to a depth."""
    rules = find_variant(variant or "standard", size)
    print(count_quickly(rules, Position.start(rules), depth))
