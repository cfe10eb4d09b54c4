"""Random input in the real window. OTHELLO3D_SOAK sets the number of actions, and OTHELLO3D_SOAK_SEED the seed."""

import os
from random import Random

import pytest

from game.support.folders import cache_folder
from tests.helpers import BLACK_MUST_PASS, THROWN_AWAY, WIPE_OUT, eventually, replayed
from tests.scene.driver import MOST_MEGABYTES

KEYS = [
    "Return", "space", "Escape", "Escape", "Tab", "shift+Tab", "Up", "Down", "Left", "Right", "shift+Left", "Prior",
    "Next", "Home", "End", "BackSpace", "F1", "plus", "minus", *"uyhavkenpstrmcllx", "ctrl+z", "ctrl+c", "ctrl+shift+c",
    "ctrl+l", "ctrl+n", "ctrl+o", "ctrl+s", "5", "d", "w", "x", "Delete", "ctrl+m", "ctrl+Down", "ctrl+Up",
]  # fmt: skip
PASTES = (
    THROWN_AWAY,
    BLACK_MUST_PASS,
    WIPE_OUT,
    f"{WIPE_OUT}\nf5f5\nf5d6",
    "-----OX--XO----- O",
    "f5z9",
    "(;GM[",
    "é",
    "f5 {so} d6 (f6 e6 (c4)) c3",
)
WAYS_IN = (
    (), ("new-game", "mode:computer"), ("menu", "people", "person:guest"), ("menu", "library"), ("menu", "open"),
    ("moves",), ("new-game", "mode:people", "more"), ("menu", "settings"), ("menu", "save"), ("menu", "progress"),
    ("menu", "learn", "lesson-flipping"), ("menu", "learn", "puzzles:next"), ("menu", "study"),
    ("menu", "study", "tools"), ("menu", "learn", "endgames", "start"),
)  # fmt: skip
SIZES = ((800, 600), (1280, 800), (1000, 900), (1700, 620), (300, 200))
# "Up" is left out, and so is typing a path: the file dialogs then stay inside the test's own folder.
AVOIDED = ("quit", "up", "graphics:high", "full-screen")


def act(game, random):
    kind = random.choices(
        ["button", "move", "tile", "key", "paste", "resize", "drag", "kill"], [32, 30, 6, 24, 3, 1, 3, 1]
    )[0]
    seen = game.look()
    if kind == "button":
        x, y, width, height = seen.spots[random.choice([name for name in seen.buttons if name not in AVOIDED])]
        game.click_at(max(0, round(x + width * random.uniform(0.2, 0.8))), max(0, round(y + height / 2)))
    elif kind in ("move", "tile") and not seen.has_dialog:
        square = random.choice(seen.legal if seen.legal and kind == "move" else range(seen.size**2))
        game.click_at(*(max(0, at) for at in game.place_of(square)))
    elif kind == "key":
        key = random.choice(KEYS)
        if key not in ("Return", "space") or seen.focused not in AVOIDED:
            game.key(key)
    elif kind == "paste":
        game.paste(random.choice(PASTES))
    elif kind == "resize":
        game.resize(*random.choice(SIZES))
    elif kind == "drag":
        start, end = ([random.randrange(20, 200), random.randrange(100, 190)] for _ in range(2))
        wheel = random.choice((4, 5))
        game.drag(start, end, button=3)
        game.desktop.mouse(wheel, -wheel)
    elif kind == "kill":
        for worker in game.workers:
            worker.kill()


@pytest.mark.slow
def test_random_input_breaks_nothing(launch, tmp_path):
    random, seen = Random(int(os.environ.get("OTHELLO3D_SOAK_SEED", 1))), set()
    (files := tmp_path / "files" / "more").mkdir(parents=True)
    for number, text in enumerate(PASTES):
        (files.parent / f"{number}.txt").write_text(text, "utf-8")
    folders = {
        "HOME": str(files.parent),
        "USERPROFILE": str(files.parent),
        "XDG_CACHE_HOME": str(cache_folder().parent),
    }
    game = launch("play", files.parent / "0.txt", "--white", "9", "--seed", 1, "--pass-time", 0.2, **folders)
    for step in range(int(os.environ.get("OTHELLO3D_SOAK", 300))):
        if step % 12 == 0:  # chance alone would seldom get behind two buttons
            game.ask("go_home")
            game.press(*WAYS_IN[step // 12 % len(WAYS_IN)])
        act(game, random)
        start, turn, moves, shown = game.ask("line")
        assert replayed(start, turn, moves) == shown
        seen.add(game.look().layer)
    assert {
        "NewGameDialog",
        "PeopleDialog",
        "LibraryDialog",
        "OpenDialog",
        "SaveDialog",
        "ExerciseScreen",
        "PlayScreen",
        "StudyScreen",
    } <= seen
    children = game.workers
    assert len(children) <= 2
    assert game.megabytes < MOST_MEGABYTES
    game.key("ctrl+q")
    assert game.process.wait(60) == 0
    eventually(lambda: not any(child.is_running() for child in children))
