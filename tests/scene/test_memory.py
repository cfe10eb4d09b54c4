import pytest

from tests.scene.driver import MOST_MEGABYTES


@pytest.mark.slow
def test_a_first_launch_that_compiles_both_engines_stays_small(launch, tmp_path):
    game = launch("play", "--white", "10", "--time", 0.1, XDG_CACHE_HOME=str(tmp_path / "cache"))
    game.key("a")
    game.play_to_the_end()
    game.press("new-game", "mode:computer", "more", "board:duo", "start")
    game.until(lambda seen: seen.size == 12)
    game.key("a")
    game.play_to_the_end()
    game.key("v")
    game.press("in-full")
    game.until(lambda seen: "save-page" in seen.buttons)
    assert game.megabytes < MOST_MEGABYTES
