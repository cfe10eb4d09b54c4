from PIL import Image

from game import format_game
from tests.helpers import THROWN_AWAY, game_of

ROOM = "window.router.room"
ATTEMPT = "navigator.screen.attempt"
READY = "navigator.screen.picture().playable"
GAMES = [
    game_of(THROWN_AWAY, black="Bo", white="Ann Lee", date="1999"),
    game_of("e6f4c3c4d3d6e3", black="Cy", white="Ann Lee", date="2010", recorded_margin=-8),
    game_of("f5d6c3d3c4b3", black="Di", white="Ann Lee", date="2021", recorded_margin=4),
    game_of("f5d6c3d3c4b5", black="Ann Lee", white="Bo", date="2021", recorded_margin=4),
]


def type_path(game, path):
    game.key("ctrl+a")
    game.type(f"{path}\n")


def test_what_one_player_answers_to_the_tiger_and_how_it_scores(launch, tmp_path):
    (folder := tmp_path / "years").mkdir()
    for number, record in enumerate(GAMES):
        (folder / f"{number}.json").write_text(format_game(record))
    game = launch("--white", "human")
    game.click("d3")
    game.press("learn", "study", "tools", "afresh", "add-games")
    type_path(game, folder)
    game.press("whole-folder")
    game.wait_for_text("Added 4 games")
    game.press("explore:f5", "explore:d6")
    game.click("c3", "d3", "c4")
    game.press("filter")
    game.type("ann lee")
    game.press("color:white", "done")
    game.wait_for_text("Tiger 3 games · ann lee as White")
    assert game.ask(f"[row.counts[1:] for row in {ROOM}.findings.rows[:2]]") == [[2, 0, 0, 2], [1, 1, 0, 0]]
    assert "f4" in game.texts and "100%" in game.texts and "Aubrey" in game.texts

    game.press("page:games", "found:1")
    assert game.wait_for("snapshot.names[1] == 'Cy' and [snapshot.ply, controller.record().transcript]") == [
        5,
        "f5d6c3d3c4f4c5",
    ]
    game.press("tools", "move_numbers", "tool:picture")
    type_path(game, tmp_path / "tiger")
    game.wait_for_text("Saved tiger.png")
    assert Image.open(tmp_path / "tiger.png").width > 600 and game.ask("ui.canvas.texts[:5]") == list("12345")

    game.press("tools", "tool:guess")
    game.click("f4")
    game.wait_for_text("Ann Lee played f4 too")
    game.press("back", "end-visit")
    assert game.wait_for("ui.find('found:2') and snapshot.names[1] != 'Cy'") and game.transcript == "f5d6c3d3c4"
    game.press("tools", "tool:guess")
    game.wait_for_text("Guess the moves of Ann Lee")
    game.press("back", "leave-study")
    assert game.wait_for("snapshot.played_here") and game.transcript == "d3"

    game.press("learn", "study")
    game.click("c3")
    game.key("ctrl+q")
    assert game.process.wait(60) == 0
    assert launch("--resume").transcript == "d3"


def test_a_drill_gives_the_missed_line_first_after_a_restart(launch, tmp_path):
    (path := tmp_path / "lines.pgn").write_text("1. f5 d6 (1... f6 2. e6) 2. c3 *")
    game = launch("--seed", 1)
    game.press("learn", "study")
    game.click("f5", "f4", "e3")
    game.press("mark", "tools", "tool:repertoire", "import:black")
    type_path(game, path)
    game.wait_for_text("3 lines")
    game.press("drill:black")
    game.click("f5")
    game.wait_for(f"{READY} and {ATTEMPT}.position.empty.bit_count() == 58")
    missed = game.ask(f"{ATTEMPT}.position.rows()")
    game.click(
        game.ask(f"[at for at in {ATTEMPT}.position.find_selectable_tiles() if at not in {ATTEMPT}._expected][0]")
    )
    game.wait_for_text("Not your line")
    game.click(game.wait_for("[mark.square for mark in marks() if mark.shape.name == 'STAR']")[0])
    game.wait_for_text("1 slip")
    game.close()

    again = launch("--seed", 2)
    again.press("learn", "study", "tools", "tool:repertoire")
    again.wait_for_text("1 weak spot will come first")
    again.press("drill:black")
    again.wait_for_text("You have missed this line before")
    again.click("f5")
    assert again.wait_for(f"{ATTEMPT}.position.empty.bit_count() == 58 and {ATTEMPT}.position.rows()") == missed


def test_an_endgame_to_the_last_move_and_a_game_from_an_opening(launch):
    game = launch("--seed", 1)
    game.press("learn", "endgames", "empties:4", "start")
    game.wait_for_text("You can")
    while game.wait_for(f"{ATTEMPT}.state == 'done' or {READY}") and game.ask(f"{ATTEMPT}.state") != "done":
        empties = game.ask(f"{ATTEMPT}.position.empty.bit_count()")
        game.click(game.ask(f"{ATTEMPT}.position.find_selectable_tiles()[0]"))
        game.wait_for(f"{ATTEMPT}.position.empty.bit_count() < {empties} or {ATTEMPT}.state == 'wrong'")
        if game.ask(f"{ATTEMPT}.state") == "wrong":
            game.press("retry")
    lost = game.ask(f"{ATTEMPT}.lost")
    game.wait_for_text(f"Discs lost in all: {lost}" if lost else "You played it perfectly")

    game.press("study-it")
    assert game.ask("snapshot.position.empty.bit_count(), snapshot.positions[-1].is_over()") == [4, True]
    game.press("tools", "tool:openings")
    game.type("buffalo hok")
    game.wait_for_text("1 opening.")
    game.press("play", "side:white", "more", "clock")
    game.type("3\n")
    game.wait_for("snapshot.ply == 7")
    assert game.transcript.startswith("f5f6e6f4c3c4")
    assert game.ask(f"snapshot.preset, snapshot.time_left[1] > 170, {ROOM}.is_open") == [6, True, False]
