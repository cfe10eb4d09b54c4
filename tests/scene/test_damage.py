"""The real window, on a folder in which a file of every kind is damaged. OTHELLO3D_DAMAGES sets the number of tries."""

import os
from random import Random

import pytest

from tests.storage.damage import KINDS, damage, restore

# A button that damage has taken away is passed over.
TOURS = (
    ("resume",),
    ("menu", "library", "shelf:deleted", "shelf:favourites"),
    ("menu", "library", "game:2", "review"),
    ("menu", "progress", "chart:losses", "chart:people"),
    ("menu", "settings", "volume"),
    ("menu", "open"),
    (
        "menu",
        "people",
    ),
    ("new-game", "more"),
    ("menu", "learn", "puzzles:next"),
    ("menu", "study", "tools", "afresh", "page:games", "found:1", "end-visit", "filter"),
    ("menu", "study", "tools", "tool:repertoire", "drill:black"),
)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(os.environ.get("OTHELLO3D_DAMAGES", 3))))
def test_no_damaged_file_closes_the_window(launch, sound_home, home, seed):
    restore(sound_home, home)
    random = Random(seed)
    for kind in KINDS:
        damage(random.choice([path for path in sorted(home.glob(kind)) if path.is_file()]), random)
    game = launch("--white", "human")
    game.expected_errors = "(Your latest changes could not be saved.*)?"  # if a file passes for a newer release's
    layers = set()
    for tour in TOURS:
        game.ask("go_home")
        for name in tour:
            if name in game.until(lambda seen: "still reading" not in seen.text).buttons:
                game.press(name)
            layers.add(game.look().layer)
    assert {"LibraryDialog", "ProgressDialog", "SettingsDialog", "StudyScreen", "RepertoireDialog"} <= layers
    game.ask("go_home")
    game.press("new-game", "mode:people", "start")
    before = game.transcript
    game.click(game.until(lambda seen: seen.playable).legal[0])
    game.until(lambda seen: seen.transcript != before)
    assert not list(home.glob("logs/*"))
