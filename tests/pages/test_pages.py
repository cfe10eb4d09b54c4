"""Sharing: the web page of a game, and diagrams."""

import io
from html.parser import HTMLParser

import pytest
from hypothesis import given, strategies
from PIL import Image

from game.pages.diagram_png import _caption, diagram_png
from game.pages.game_page import game_page
from game.records.formats import format_game, parse_game
from game.support.errors import OthelloError, UnwritableError
from game.support.text import printable_lines
from game.tile import PASS
from tests.app.copy import Copy, two_people
from tests.helpers import BLACK_MUST_PASS, WIPE_OUT, game_of, games, run

ANNOTATED = "1. f5 {The usual} d6 (1... f6 {Diagonal} 2. e6 (2. c4) f4) 2. c3 d3 *"


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags = []
        self.texts = []
        self.feed(page)

    def handle_starttag(self, tag, fields):
        self.tags.append((tag, dict(fields)))

    def handle_data(self, text):
        self.texts.append(text)

    def count(self, name):
        return sum(tag == name for tag, _ in self.tags)

    @property
    def steps(self):
        return [fields["id"] for tag, fields in self.tags if tag == "input"]

    @property
    def targets(self):
        return {
            fields[name].lstrip("#") for _, fields in self.tags for name in ("for", "href", "src") if name in fields
        }

    @property
    def leads_outside(self):
        return self.targets - {fields.get("id") for _, fields in self.tags} - {"data:,"}


@given(
    strategies.text(min_size=1) | strategies.sampled_from(['"><script src=x>', "</title></style><img src=x>", "&lt;"])
)
def test_whatever_a_user_writes_stays_text(words):
    def page_with(text):
        game = game_of("f5d6", title=f"A{text}", black=f"A{text}", white=f"A{text}", event=f"B{text}", date=text)
        root = game.tree()
        root.next.comment = f"C{text}"
        return Parsed(game_page([game.with_tree(root)]))

    page = page_with(words)
    assert page.tags == page_with("harmless").tags
    assert {printable_lines(f"A{words}"), printable_lines(f"C{words}")} <= set(page.texts)


@given(games())
def test_every_move_has_a_step_and_nothing_leads_outside(game):
    page = Parsed(game_page([game, game]))
    assert len(set(page.steps)) == 2 * (len(game.moves) + 1)
    assert not page.leads_outside and not page.count("script")


def test_variations_follow_the_move_that_they_replace():
    page = game_page([parse_game(ANNOTATED)])
    order = ["1. f5", "The usual", "2. d6", "2. f6", "Diagonal", "3. e6", "3. c4", "4. f4", "3. c3", "4. d3"]
    places = [page.index(f">{text}<") for text in order]
    assert places == sorted(places)
    assert Parsed(page).count("figure") == 4  # one for each comment, the last position and the score sheet


def test_a_thousand_variations_and_a_pass_make_a_page():
    game = game_of(BLACK_MUST_PASS).after(PASS)
    root = game.tree()
    waiting = [root]
    for _ in range(1000):
        node = waiting.pop()
        waiting += map(node.add, node.position.find_selectable_tiles()[:2])
    page = Parsed(game_page([game.with_tree(root)]))
    assert len(page.steps) == len(list(root.walk())) and "pass" in page.texts


@pytest.mark.slow
def test_convert_writes_one_page_and_the_coach_only_if_asked(tmp_path):
    game = parse_game(f"{WIPE_OUT[:4]} {{Żółw}} {WIPE_OUT[4:]}")
    (path := tmp_path / "two.pgn").write_text(format_game(game, "pgn") + format_game(game_of("f5"), "pgn"), "utf-8")
    both = run("convert", path, "--to", "html", PYTHONIOENCODING="ascii").stdout
    assert Parsed(both).count("section") == 2 and "Żółw" in both and "Coach:" not in both
    first = run("convert", path, "--to", "HTML", "--game", 1, "--coach", "--black-and-white").stdout
    assert "Żółw" in first and "Coach: blunder" in first and '<body class="games">' in first
    assert not Parsed(first).leads_outside
    assert run("review", path, "--html", "--black-and-white").stdout == first
    assert "holds 2 games" in run("convert", path, "--to", "html", "--game", 3).stderr
    assert "go with --to html" in run("convert", path, "--to", "pgn", "--coach").stderr
    assert "or html" in run("convert", path, "--to", "pdf").stderr


def test_a_page_waits_for_the_coach_who_is_silent_in_a_tournament_game():
    copy = two_people().click(WIPE_OUT).comment("Mine")
    page = copy.web_page(copy.board.document.record)
    page.toggle_coach()
    with pytest.raises(UnwritableError, match="not ready"):
        page.text(False)
    page.poll()
    assert "Mine" in page.text(False) and "Coach:" in page.text(False)
    assert "Mine" in copy.reviewed().web_page().text(False)
    serious = Copy(tournament_game=True).click("f5")
    with pytest.raises(OthelloError, match="tournament game"):
        serious.web_page(serious.board.document.record).toggle_coach()


def test_a_diagram_says_who_is_to_move_and_can_do_without_colour():
    assert _caption(game_of("f5", black="Léa")) == "Black: Lea\nAfter move 1: Black 4, White 1. White to move"
    assert _caption(game_of(WIPE_OUT)).endswith("The game is over")
    for is_plain in (False, True):
        picture = Image.open(io.BytesIO(diagram_png(game_of("f5d6"), True, black_and_white=is_plain)))
        assert all(red == green == blue for _, (red, green, blue) in picture.getcolors(2**20)) == is_plain
