"""The commands for someone who writes a bot: `new-bot` and `explain`."""

import json
import os
import sys
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Argument, Option

from game.cli import options, reading
from game.jobs.trace_job import TraceJob
from game.opponents.bots import starter_text
from game.opponents.trace import printing
from game.opponents.trace.recorder import plain_nodes
from game.opponents.trace.tree import Plan
from game.opponents.trace.wording import saving_text
from game.records.formats.writing import save_text
from game.support.errors import UnwritableError
from game.support.text import printable


def new_bot(file: Annotated[Path, Argument(metavar="[FILE]", help="Where to write it.")] = Path("bot.py")) -> None:
    """Write a small bot to start from."""
    file = file if file.suffix.lower() == ".py" else Path(f"{file}.py")
    name = printable(str(file))
    if os.path.lexists(file):
        raise UnwritableError(f"{name} exists already, and is left as it is. Give the new bot another name")
    save_text(starter_text, file)
    print(f"Wrote {name}. Its first lines say how to play it, watch it think and rate it.")


def explain(
    position: Annotated[str, Argument(metavar="[GAME]", help="A file, moves or a board string.")] = "",
    ai: Annotated[
        str, Option("--ai", metavar="WHO", help="flips, adaptive, otto, frontier, or a bot's FILE.py.")
    ] = "flips",
    depth: Annotated[int, Option("--depth", min=1, max=6, metavar="N", help="Levels of the tree.")] = 2,
    terms: Annotated[bool, Option("--terms", help="Show the evaluation's terms at every leaf.")] = False,
    by_step: Annotated[bool, Option("--trace", help="Tell each step in turn, with alpha and beta.")] = False,
    no_pruning: Annotated[bool, Option("--no-pruning", help="Search as plain minimax does.")] = False,
    no_ordering: Annotated[bool, Option("--no-ordering", help="Try moves from a1 on, row by row.")] = False,
    as_json: options.Json = False,
    size: options.Size = None,
    variant: options.VariantName = None,
    encoding: options.Encoding = None,
) -> None:
    """Print the search of a position: level by level, or step by step."""
    seat = options.computer_seat(ai, None, None)
    game = reading.game_from(position, None, options.stated_variant(variant, size), encoding)
    job = TraceJob(seat, game, Plan(depth, not no_pruning, not no_ordering))
    trace = job.trace(Event(), lambda printed: print(printed, file=sys.stderr))
    if as_json:
        print(json.dumps(printing.as_data(trace, by_step)))
        return
    print(*game.position.rows(empty="."), sep="\n")
    for line in printing.by_step(trace) if by_step else printing.by_level(trace, terms):
        print(line)
    print("", *printing.conclusion(trace), sep="\n")
    if by_step:
        print(saving_text(trace.nodes, plain_nodes(game.position, depth, Event())))
