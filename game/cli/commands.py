"""The table of subcommands."""

import re
import sys
from collections.abc import Callable

import typer

from game.cli import arena, bench, coach, convert, lab, menu_entry, play, progress, serve, solve, study, tools
from game.cli.reading import names_a_file
from game.support.text import printable
from game.support.version import VERSION

_USAGE_ERROR = 2
_BOARD = re.compile(r"-[-XOxo*]{15}")  # a typed-out board that begins with an empty square is no option

app = typer.Typer(
    help="Othello in 3D. With no command it opens the window, and takes the options of `play`.",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
COMMANDS: dict[str, Callable[..., None]] = {
    "play": play.play,
    "console": play.console,
    "config": play.config,
    "menu-entry": menu_entry.menu_entry,
    "convert": convert.convert,
    "review": coach.review,
    "progress": progress.progress,
    "explore": study.explore,
    "explain": tools.explain,
    "arena": arena.arena,
    "perft": tools.perft,
    "solve": solve.solve,
    "bench": bench.bench,
    "train": lab.train,
    "book": lab.book,
    "starts": lab.starts,
    "puzzles": coach.puzzles,
    "gtp": serve.gtp,
    "nboard": serve.nboard,
    "duo-agent": serve.duo_agent,
}
for _name, _function in COMMANDS.items():
    app.command(_name)(_function)
_database = typer.Typer(help="Your collection of games, for `explore` and the study room.", rich_markup_mode=None)
_database.command("add")(study.add)
app.add_typer(_database, name="database")


def _belongs_to_play(word: str) -> bool:
    """An option or a file, where a command could stand."""
    return word not in (*COMMANDS, "database", "-h", "--help") and (word.startswith("-") or names_a_file(word))


def run(arguments: list[str]) -> int:
    if arguments == ["--version"]:
        print(f"othello3d {VERSION}")
        return 0
    if not arguments or _belongs_to_play(arguments[0]):
        arguments = ["play", *arguments]
    arguments = [f" {word}" if _BOARD.match(word) else word for word in arguments]
    try:
        return int(app(arguments, prog_name="othello3d", standalone_mode=False) or 0)
    except typer.Abort:
        raise KeyboardInterrupt from None
    except Exception as error:
        # typer's usage errors come from click or from its own copy of it, depending on the version.
        if not hasattr(error, "format_message"):
            raise
        command = f"othello3d {arguments[0]}" if arguments[0] in (*COMMANDS, "database") else "othello3d"
        print(f"{printable(error.format_message())}\nSee: {command} --help", file=sys.stderr)
        return _USAGE_ERROR
