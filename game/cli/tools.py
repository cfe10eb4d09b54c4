"""The commands that work on positions and files."""

from typing import Annotated

from typer import Argument, Option

from game.board_manager import Position
from game.cli import options, reading
from game.lab.perft import count_quickly
from game.opponents.choice import Turn
from game.opponents.classic import explain as explanation
from game.opponents.classic.searcher import Searcher
from game.opponents.roster import ROSTER, Seat, make_opponent
from game.rules.variant import find_variant
from game.support.errors import OthelloError


def perft(
    depth: Annotated[int, Argument(min=0, max=60, help="Plies; a pass is one.")],
    size: options.Size = None,
    variant: options.VariantName = None,
) -> None:
    """Count the lines of play to a depth."""
    rules = find_variant(variant or "standard", size)
    print(count_quickly(rules, Position.start(rules), depth))


def explain(
    position: Annotated[str, Argument(metavar="[GAME]", help="A file, moves or a board string.")] = "",
    ai: Annotated[str, Option("--ai", metavar="WHO", help="flips, adaptive, otto or frontier.")] = "flips",
    depth: Annotated[int, Option("--depth", min=1, max=6, metavar="N", help="Levels of the tree.")] = 2,
    terms: Annotated[bool, Option("--terms", help="Show the evaluation's terms at every leaf.")] = False,
    size: options.Size = None,
    variant: options.VariantName = None,
    encoding: options.Encoding = None,
) -> None:
    """Print a position's search tree, level by level."""
    seat = Seat(options.computer_seat(ai, None, None).who)
    searcher = make_opponent(seat) if seat.who in ROSTER and seat.who.isalpha() else None
    if not isinstance(searcher, Searcher):
        raise OthelloError("Only flips, adaptive, otto and frontier have a tree to show")
    game = reading.game_from(position, None, options.stated_variant(variant, size), encoding)
    if game.position.is_over():
        raise OthelloError("The game is over, so there is nothing to search")
    print(*game.position.rows(empty="."), sep="\n")
    for line in explanation.explain(searcher, Turn(game), depth, terms):
        print(line)
