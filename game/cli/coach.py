"""The coach's commands."""

import io
import json
import sys
from functools import partial
from random import Random
from threading import Event
from typing import Annotated

from typer import Argument, Option

from game.cli import options, reading
from game.cli.lab import Count, TrainingSeed
from game.cli.progress_bar import progress_bar
from game.cli.solve import ready_engine
from game.coach.review import report
from game.coach.review.judging import judge_game
from game.coach.review.page import review_page
from game.coach.review.verdicts import Review
from game.gameplay.start_list import with_listed_start_preset
from game.lab.endgame_miner import mine_endgames
from game.lab.puzzle_miner import MINED_THEMES, mine_puzzles
from game.rules.variant import standard
from game.support.errors import SettingsError
from game.support.text import listed, quoted


def review(
    file: Annotated[str, Argument(metavar="FILE", help="A game in any format, or its moves typed out.")],
    as_json: options.Json = False,
    html: Annotated[bool, Option("--html", help="Print one page with a graph and diagrams.")] = False,
    plain: Annotated[bool, Option("--plain", help="Explain in a beginner's words.")] = False,
    game: options.GameNumber = None,
    size: options.Size = None,
    variant: options.VariantName = None,
    encoding: options.Encoding = None,
) -> None:
    """Grade every move of a game, and explain the mistakes."""
    if as_json and html:
        raise SettingsError("Choose --json or --html, not both")
    record = reading.game_from(file, game, options.stated_variant(variant, size), encoding)
    verdicts = []
    record = with_listed_start_preset(record)
    engine = ready_engine(record.variant)
    with progress_bar("Reviewing", record.discs_placed) as advance:
        for verdict in judge_game(engine, record, Event()):
            verdicts.append(verdict)
            advance(len(verdicts))
    found = Review(record, tuple(verdicts))
    if html:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        print(review_page(found, plain), end="")
    elif as_json:
        print(json.dumps(report.review_json(found, plain)))
    else:
        lines = [report.verdict_text(verdict, plain) for verdict in verdicts]
        print(*report.heading_lines(found), *lines, *report.summary_lines(found, plain), sep="\n")


def puzzles(
    count: Count = 120,
    seed: TrainingSeed = 1,
    theme: Annotated[
        str | None, Option("--theme", metavar="NAME|all", help="From the middle game too, with themes and ratings.")
    ] = None,
) -> None:
    """Mine puzzles from the engine's own games: by default, endgames with one winning move."""
    themes = {name.lower(): name for name in MINED_THEMES} | {"all": ""}
    if theme is not None and theme.strip().lower() not in themes:
        raise SettingsError(f"{quoted(theme)} is not a theme. Use {listed(list(themes), 'or')}")
    mine = mine_endgames if theme is None else partial(mine_puzzles, theme=themes[theme.strip().lower()])
    engine = ready_engine(standard())
    with progress_bar("Mining", count) as advance:
        for line in mine(engine, count, Random(seed), advance):
            print(line, flush=True)
