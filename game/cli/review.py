"""`othello3d review`: of one game, or of all the games of a player."""

import io
import json
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Argument, Option

from game.cli import options, reading
from game.cli.progress_bar import progress_bar
from game.cli.solve import ready_engine
from game.coach.review import report
from game.coach.review.verdicts import Review
from game.coach.review.whole_game import judge_game
from game.coach.survey.report import survey_json, survey_lines
from game.coach.survey.review_pool import ReviewPool
from game.coach.survey.survey import PlayersGame, ReviewedGame, Survey, reviewed_game
from game.engine.loading import PLAYING_MEGABYTES
from game.gameplay.start_list import with_listed_start_preset
from game.pages.game_page import PageStyle, game_page
from game.pages.survey_page import survey_page
from game.records.formats import read_items
from game.records.left_out import LeftOut
from game.records.record import Record
from game.records.source import Reading
from game.rules.variant import Variant
from game.storage.store import Store
from game.study.database import database_path
from game.study.players_games import DatabaseShelf, games_under, players_in, ready_for_review, the_player
from game.support.errors import OthelloError, SettingsError
from game.support.notices import Notices
from game.support.text import printable

_POLL_SECONDS = 0.01


def review(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A game in any format, or its moves typed out.")
    ] = None,
    as_json: options.Json = False,
    html: Annotated[bool, Option("--html", help="Print one page with charts and diagrams.")] = False,
    plain: options.Plain = False,
    black_and_white: options.BlackAndWhite = False,
    game: options.GameNumber = None,
    player: Annotated[
        list[str] | None,
        Option("--player", metavar="NAME", help="All their games, in FILE or the database. Repeat it for other names."),
    ] = None,
    latest: Annotated[int | None, Option("--latest", min=1, metavar="N", help="Only so many of them.")] = None,
    jobs: options.Jobs = None,
    size: options.Size = None,
    variant: options.VariantName = None,
    encoding: options.Encoding = None,
) -> None:
    """Grade every move of a game, and explain the mistakes. With --player, show where a player's discs go."""
    if as_json and html:
        raise SettingsError("Choose --json or --html, not both")
    style = PageStyle(black_and_white, plain)
    board = options.stated_variant(variant, size)
    if not player:
        if latest:
            raise SettingsError("--latest goes with --player")
        if file is None:
            raise SettingsError("Give a game to review, or --player NAME")
        _print_review(review_of(reading.game_from(file, game, board, encoding), jobs), as_json, html, style)
        return
    if game:
        raise SettingsError("Choose --game or --player, not both")
    left_out = reading.PrintedLeftOut()
    names, games = _in_file(Path(file), player, board, encoding, left_out) if file else _in_database(player, latest)
    survey = Survey(names[0], _reviewed(ready_for_review(games, latest), jobs))
    if html:
        print_page(survey_page(survey, style))
    else:
        print(json.dumps(survey_json(survey)) if as_json else "\n".join(survey_lines(survey)))
    left_out.finish(len(survey))


def print_page(page: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(page, end="")


def review_of(game: Record, threads: int | None = None) -> Review:
    game = with_listed_start_preset(game)
    engine = ready_engine(game.variant, table_megabytes=PLAYING_MEGABYTES)
    verdicts = []
    with progress_bar("Reviewing", game.discs_placed) as advance:
        for verdict in judge_game(engine, game, Event(), threads):
            verdicts.append(verdict)
            advance(len(verdicts))
    return Review(game, tuple(verdicts))


def _print_review(found: Review, as_json: bool, html: bool, style: PageStyle) -> None:
    plain = style.plain
    if html:
        print_page(game_page([found.game], [found], style))
    elif as_json:
        print(json.dumps(report.review_json(found, plain)))
    else:
        lines = [report.verdict_text(verdict, plain) for verdict in found.verdicts]
        print(*report.heading_lines(found), *lines, *report.summary_lines(found, plain), sep="\n")


def _in_file(
    file: Path, wanted: Sequence[str], variant: Variant | None, encoding: str | None, left_out: LeftOut
) -> tuple[list[str], list[PlayersGame]]:
    """The player's whole names, and their games."""
    with reading.source_of(file, Reading(encoding)) as source:
        games = list(left_out.games(printable(str(file)), read_items(source, variant)))
    players = players_in(game for _, game in games)
    names = [the_player(text, players) for text in wanted]
    return names, games_under(names, games)


def _in_database(wanted: Sequence[str], latest: int | None) -> tuple[list[str], list[PlayersGame]]:
    shelf = DatabaseShelf(database_path())
    if not (players := shelf.players()):
        raise SettingsError("The database is empty. Give a file, or fill it with: othello3d database add PATH")
    names = [the_player(text, players) for text in wanted]
    return names, shelf.games_of(names, latest, LeftOut())


def _reviewed(games: Sequence[PlayersGame], jobs: int | None) -> list[ReviewedGame]:
    """In the order of their numbers, whichever worker was first."""
    reviewed: list[ReviewedGame] = []
    store = Store(Notices())
    pool = ReviewPool(games, store, lambda played, found: reviewed.append(reviewed_game(played, found)), jobs)
    with closing(pool), progress_bar("Reviewing", len(games)) as advance:
        while not pool.done:
            if not pool.poll():
                time.sleep(_POLL_SECONDS)
            advance(len(reviewed))
    if not store.is_saved:
        print(f"The reviews cannot be kept in {store.folder}, and will be worked out again.", file=sys.stderr)
    if pool.problem:
        raise OthelloError(pool.problem)
    return sorted(reviewed, key=lambda game: game.number)
