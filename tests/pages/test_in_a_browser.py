"""The page in Chromium, as a phone and as a printer."""

import shutil

import pytest

from game.records.formats import format_game, parse_game
from tests.helpers import missing, run
from tests.pages.test_pages import ANNOTATED

pytestmark = pytest.mark.slow
HOSTILE = "<img src=x onerror=alert(1)>" + "w" * 80


@pytest.fixture
def browser():
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium")):
        missing("the page is tried in Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 360)])
def test_the_page_steps_on_a_phone_with_no_script_and_prints_without_its_board(browser, tmp_path, width, height):
    game = parse_game('[Black "Ann"]\n\n' + ANNOTATED.replace("Diagonal", HOSTILE))
    (source := tmp_path / "game.json").write_text(format_game(game))
    (path := tmp_path / "game.html").write_text(run("convert", source, "--to", "html").stdout, "utf-8")
    screen = {"width": width, "height": height}
    page = browser.new_context(viewport=screen, is_mobile=True, has_touch=True, java_script_enabled=False).new_page()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(path.as_uri())
    viewer = page.locator(".viewer:visible")

    def tap(*titles):
        for title in titles:
            box = viewer.get_by_title(title).bounding_box()
            assert box["height"] >= 44 and box["y"] + box["height"] <= height and box["x"] + box["width"] <= width
            page.touchscreen.tap(box["x"] + 10, box["y"] + 10)
        return viewer.locator(".place").inner_text()

    assert tap().startswith("Start · Black to move")
    assert tap("Next", "Next", "Next").startswith("3. c3 · White to move")
    assert viewer.locator(".discs.white").get_attribute("d") == "M3.5 4.5h0M3.5 5.5h0"  # d5 and d6
    page.locator("label.move", has_text="2. f6").tap()
    assert viewer.locator(".comment").inner_text() == HOSTILE
    assert tap("Next").startswith("Variation, 3. e6")
    assert tap("Back", "Back").startswith("1. f5")
    assert tap("End").startswith("4. d3")
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert fetched == [path.as_uri()]

    page.emulate_media(media="print")
    assert viewer.count() == 0 and page.locator("figure:visible").count() == 4
    assert page.evaluate("getComputedStyle(document.querySelector('.felt')).fill") == "rgb(255, 255, 255)"
