import os
import re
import signal
import subprocess
import sys
import time
from random import Random

import pytest

from game.records.formats import read_games
from game.rules.variant import standard
from tests.app.copy import Copy, two_people
from tests.helpers import BLACK_MUST_PASS, COMMAND, WIPE_OUT, engine_for, eventually, not_on_windows, run


def console(typed, *options):
    done = run("console", "--black", "human", "--white", "human", *options, typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def moves_in(output):
    return " ".join(re.findall(r"(?:Black|White) ([a-l]\d+|passes)\b", output))


def test_every_way_to_type_a_move_and_bad_input():
    output = console("F5\n6 4\n1\nz9\na1\n99\n\x1b[2Jwhat\n-1\n\nｄ３\nundo\nredo\nhelp\nquit\nc4\n")
    assert moves_in(output) == "f5 d6 c3 d3 d3"
    for message in ("not on the 8x8", "would not flip", "moves 1 to", "not a move", "cannot pass", "Back to move 3"):
        assert message in output
    assert "\x1b" not in output
    assert " 4 . . . O X . . ." in output and "1) d3  2) c4  3) f5  4) e6" in output


@pytest.mark.parametrize("typed_pass", ["", "pass\n", "-1\n"])
def test_a_pass_is_automatic_but_may_be_typed(typed_pass):
    output = console(f"{BLACK_MUST_PASS}\n{typed_pass}c3\n")
    assert moves_in(output).endswith("f8 passes c3")
    assert "cannot pass" not in output


def test_the_result_and_play_again():
    output = console(f"{WIPE_OUT}\ny\nf5\n")
    assert "Result: Black 13, White 0. Black wins." in output
    assert moves_in(output).endswith("c5 f5")
    assert "Result: Black 6, White 6. Black wins. Black's bonus" in console("c2 j8 e4 h10\nn\n", "--variant", "duo")


def test_two_ais_finish_without_input_show_time_and_depth_and_repeat_by_seed():
    first, again = (console("", "--black", "flips", "--white", "random", "--size", 6, "--seed", 5) for _ in range(2))
    assert "Result: " in first and re.search(r"\d\.\d\d s, depth 4", first)
    assert moves_in(first) == moves_in(again)


def test_the_console_never_imports_ursina():
    script = "import sys, game.cli.commands, game.console.play; sys.exit('ursina' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_save_and_load(tmp_path):
    path = tmp_path / "my game.otto"
    output = console(f"{BLACK_MUST_PASS}\nsave {path}\nsave {path}\nnew\nload {tmp_path / 'no'}\nload {path}\nb4\n")
    assert "exists" in output and "no such file" in output and "White b4" in output
    assert path.read_text().splitlines()[8:] == ["2", "10"]


def test_an_otto_file_sets_the_side_and_the_time(corpus):
    output = run("console", corpus / "otto" / "board3.txt", "--white", "flips", "--black", "human").stdout
    assert re.search(r" 1\. White [a-h]\d", output)


NEEDS_PTY = not_on_windows("Windows has no pty; tests/installer plays in its console instead")


class Terminal:
    def __init__(self, *arguments, **environment):
        self.keys, screen = os.openpty()
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | environment
        self.process = subprocess.Popen(
            [*COMMAND, *arguments], stdin=screen, stdout=screen, stderr=screen,
            env=environment | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"},
        )  # fmt: skip
        os.close(screen)
        self.text = ""

    def expect(self, text, then=None):
        while text not in self.text:
            self.text += os.read(self.keys, 4096).decode(errors="replace")
        if then is not None:
            os.write(self.keys, then.encode() + b"\n")


@NEEDS_PTY
def test_a_terminal_gets_the_menu_colour_and_a_clean_ctrl_c():
    terminal = Terminal("console")
    terminal.expect("3D window", "")
    terminal.expect("Black [", "nobody")
    terminal.expect("cannot be", "human")
    terminal.expect("White [", "random")
    terminal.expect("to move>", "f5")
    terminal.expect(" 2. White")
    assert "●" in terminal.text and "\x1b[" in terminal.text
    terminal.process.send_signal(signal.SIGINT)
    assert terminal.process.wait(30) == 0


@NEEDS_PTY
def test_no_color_gets_letters_and_a_clock_falls_while_nobody_types():
    terminal = Terminal("console", "--clock", "0.3", "--black", "human", NO_COLOR="1")
    terminal.expect("White wins. Black ran out of time.")
    terminal.expect("Play again?", "n")
    assert "\x1b[" not in terminal.text and "O X" in terminal.text
    assert terminal.process.wait(30) == 0


@pytest.mark.slow
def test_a_game_killed_at_random_moments_always_resumes(home):
    random, plies, options = Random(1), 0, ["--black", "flips", "--white", "flips", "--variant", "duo"]
    for _ in range(6):
        command = [*COMMAND, "console", *options, *["--resume"] * bool(plies)]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
            next(line for line in process.stdout if line.startswith(f"{plies + 2:2}. "))
            time.sleep(random.random() / 50)
            process.kill()
        kept = Copy().matchmaker.offer.record
        assert kept.discs_placed >= plies + 2
        assert (kept.variant.name, kept.seats, kept.clock) == ("duo", ("flips", "flips"), 300)
        assert max(kept.time_left) < 300
        plies = kept.discs_placed
    assert f"move {plies}. Type resume" in console("")
    assert eventually(lambda: [next(read_games(path)) for path in home.glob("playing/*.json")]) == [kept]


def test_a_comment_is_saved_and_a_format_that_cannot_hold_it_says_so(tmp_path):
    output = console(f"f5\ncomment The usual start\nsave {tmp_path / 'a.sgf'}\nsave {tmp_path / 'a.ggf'}\n")
    assert "C[The usual start]" in (tmp_path / "a.sgf").read_text()
    assert output.count("cannot hold variations or comments") == 1


@NEEDS_PTY
def test_resign_while_the_ai_thinks_is_the_persons_resignation():
    terminal = Terminal("console", "--white", "flips", "--depth", "40")
    terminal.expect("to move>", "f5")
    terminal.expect(" 1. Black", "resign")
    terminal.expect("White wins. Black resigned.")
    terminal.expect("Play again?", "n")
    assert terminal.process.wait(30) == 0


def test_new_after_a_resumed_game_seats_the_same_opponent_as_the_window_does():
    Copy(white="otto", size=6, depth=1).click("c2").close()
    headings = re.findall(r"Standard .*White: .*", run("console", typed="resume\nnew\n").stdout)
    assert headings[1:] == ["Standard 6x6. Black: Human. White: Otto."] * 2


def test_the_blunder_warning_holds_a_move_until_it_is_typed_again():
    copy = two_people().click(WIPE_OUT[:-4])
    copy.people.profiles.change("guest", aids={"warning": True})
    copy.close()
    engine_for(standard())  # nobody is kept waiting while it compiles
    before, after = console("f5\nf5\n", "--resume").split("Are you sure? This move lets Black end the game")
    assert (moves_in(before)[-2:], moves_in(after)) == ("e7", "f5")


def test_a_study_and_a_puzzle_leave_the_game_alone():
    output = console("f5\nstudy\nf6\nresign\nback\npuzzle\nhint\nhint\nback\nd6\n")
    assert "Study: Black (X) to move" in output and "That is for a game in play" in output and "Marked: " in output
    assert Copy().transcripts == ["f5d6", "f5f6"]


def test_undo_brings_back_the_games_that_were_replaced_and_restore_a_comment(tmp_path):
    (path := tmp_path / "game.txt").write_text("d3c3")
    loads = f"load {path}\nload {path}\nboard\nundo\nundo"
    console(f"f5\ncomment one\ncomment two\nrestore\n{loads}\nf6\ncomment a\ncomment b\nundo\nd6\n")
    assert (Copy().transcripts, Copy().comments) == (["f5d6"], {"one", "b"})


def test_a_finished_game_is_stepped_through_and_varied_in_a_study(tmp_path):
    (path := tmp_path / "game.txt").write_text(WIPE_OUT)
    assert "Back to move 7" in console(f"load {path}\nstudy\nundo\nundo\nredo\ng4\n")
    assert Copy().transcripts == [WIPE_OUT] and WIPE_OUT[:-2] + "g4" in Copy().lines


def test_the_players_that_flags_name_play_on_from_a_finished_file(tmp_path):
    (path := tmp_path / "game.txt").write_text(WIPE_OUT)
    output = run("console", path, "--black", "random", "--white", "random", typed="undo\nundo\ngo\n").stdout
    assert output.count("Result: ") == 2


def test_a_seed_gives_the_games_that_it_always_has(tmp_path):
    (path := tmp_path / "game.txt").write_text("f5d6")
    typed = f"y\nload {path}\n"
    output = run("console", "--black", "random", "--white", "random", "--seed", 3, "--size", 4, typed=typed).stdout
    openings = [moves_in(game)[:17] for game in output.split("Standard")[1:]]
    assert openings == ["a2 a3 a4 a1 d3 b4", "d3 d4 a2 a1 b1 d2", "f5 d6 c3 f4 e6 d3"]  # as release 1.1.0 plays them


def test_a_folder_that_cannot_be_written_fails_neither_the_command_nor_a_save(tmp_path, home):
    home.write_text("a file is in the way")
    (path := tmp_path / "game.txt").write_text("My notes")
    output = console(f"f5\nsave! {path}\n")
    assert "cannot be saved" in output and "No copy can be kept" in output and path.read_text().strip() == "f5"


def test_a_file_that_is_replaced_is_kept(tmp_path, home):
    (path := tmp_path / "game.txt").write_text("My notes")
    assert "is kept in" in console(f"f5\nsave! {path}\n")
    assert [kept.read_text() for kept in home.glob("deleted/*")] == ["My notes"]
