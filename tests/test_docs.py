import doctest
import re
from pathlib import Path

import game
from game.cli.commands import COMMANDS
from game.records.formats import parse_game

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def test_the_api_page_runs_and_names_the_whole_api():
    page = ROOT / "docs" / "api.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed
    assert [name for name in game.__all__ if f"`{name}" not in PAGES[page]] == []


def test_the_native_formats_example_opens():
    example = re.search(r"```json\n(.*?)```", PAGES[ROOT / "docs" / "formats.md"], re.DOTALL)[1]
    assert parse_game(example).transcript == "f5d6c3"


def test_links_lead_somewhere_and_every_command_is_shown():
    links = [path.parent / link for path, text in PAGES.items() for link in re.findall(r"\]\(([\w./]+)[#)]", text)]
    assert links and [link for link in links if not link.exists()] == []
    assert [name for name in COMMANDS if not any(f"othello3d {name}" in text for text in PAGES.values())] == []
