"""The coach's commands."""

from __future__ import annotations

import io
import json
import sys
from random import Random
from threading import Event
from typing import Annotated

from typer import Argument, Option

from game.cli import options
from game.cli.lab import Count, TrainingSeed
from game.cli.progress import progress_bar
from game.cli.solve import ready_engine
from game.rules.variant import standard
from game.support.errors import SettingsError


def review(
    file: Annotated[str, Argument(metavar="FILE", help="A game in any format, or its moves typed out.")],
    as_json: options.Json = False,
    html: Annotated[bool, Option("--html", help="Print one page with a graph and diagrams.")] = False,
    game: options.GameNumber = None,
    size: options.Size = None,
    variant: options.VariantName = None,
) -> None:
    """Grade every move of a game, and explain the mistakes."""
    from game.coach.review import report
    from game.coach.review.page import review_page
    from game.coach.review.verdicts import Review, judge_game

    if as_json and html:
        raise SettingsError("Choose --json or --html, not both")
    record, verdicts = options.game_from(file, game, options.stated_variant(variant, size)), []
    engine = ready_engine(record.variant)
    with progress_bar("Reviewing", record.discs_placed) as advance:
        for verdict in judge_game(engine, record, Event()):
            verdicts.append(verdict)
            advance(len(verdicts))
    found = Review(record, tuple(verdicts))
    if html:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        print(review_page(found), end="")
    elif as_json:
        print(json.dumps(report.review_json(found)))
    else:
        print(*report.heading_lines(found), *map(report.verdict_text, verdicts), *report.summary_lines(found), sep="\n")


def puzzles(count: Count = 120, seed: TrainingSeed = 1) -> None:
    """Mine endgames with one winning move from the engine's own games."""
    from game.coach.learn.puzzles import puzzle_line
    from game.lab.mining import mine_puzzles

    engine = ready_engine(standard())
    with progress_bar("Mining", count) as advance:
        found = mine_puzzles(engine, count, Random(seed), advance)
    print(*map(puzzle_line, found), sep="\n")
