"""Real processes: two consoles, and the relay that a club runs."""

import re

import pytest

from tests.helpers import WIPE_OUT, run
from tests.remote.relays import free_port
from tests.remote.terminal import Terminal

MOVES = re.findall("..", WIPE_OUT)


def test_two_consoles_play_through_a_clubs_relay_and_come_back_after_a_kill(tmp_path, monkeypatch):
    port = free_port()
    monkeypatch.setenv("OTHELLO3D_RELAYS", f"ws://127.0.0.1:{port}")
    with Terminal(tmp_path / "club", "relay", "--port", port) as relay:
        relay.expect(f"Relay: ws://127.0.0.1:{port}")
        with Terminal(tmp_path / "anna", "console", "--invite", "--name", "Anna", "--clock", 600) as anna:
            anna.expect("can see your internet address")
            code = anna.code
            anna.type(MOVES[0])
            anna.expect("Waiting for your friend")
            assert anna.finish() == 0
    with (
        Terminal(tmp_path / "club", "relay", "--port", port) as relay,  # it has kept the invitation
        Terminal(tmp_path / "anna", "console") as anna,
    ):
        relay.expect("Relay: ")
        with Terminal(tmp_path / "ben", "console", "--join", code.lower().replace("-", " "), "--name", "Ben") as ben:
            ben.expect("Anna invites you.*You play White")
            ben.expect("Anna would like a clock. Each side has 10:00. Type yes or no")
            ben.type("yes", "say rude words", "say hello", "hint", MOVES[1])
            ben.expect("Only fixed phrases")
            ben.expect("until you both allow them")
            ben.expect("Your move has been sent")
        anna.expect("Ben is waiting: it is your move")
        anna.type("friends 1")
        anna.expect("Ben says: Hello!")
        with Terminal(tmp_path / "ben", "console", "--join", code) as ben:
            anna.type("d3")
            ben.expect("Black d3 .* clocks")
            anna.type("undo")
            ben.expect("Anna asks to take back d3")
            ben.type("y")
            anna.expect("Back to move 2")
            anna.type(*MOVES[2::2])
            ben.type(*MOVES[3::2])
            for console in (anna, ben):
                console.expect("Result: Black 13, White 0")
            ben.expect("So far, Ben won 0, Anna won 1")
            ben.type("y")
            anna.expect("Ben asks for a rematch")
            anna.type("yes")
            ben.expect("Black: Ben. White: Anna")
            assert ben.finish() == 0


def test_the_host_can_have_white_and_a_wrong_code_fails(tmp_path, relay):
    with Terminal(tmp_path / "anna", "console", "--invite", "--white", "human", "--size", 6) as anna:
        assert "Black: Friend. White: Human" in anna.expect(r"(?s)Code: .*code is ready")[0]
        anna.type("quit")
        assert anna.process.wait(60) == 0
    with Terminal(tmp_path / "ben", "console", "--join", "2222-3333-4444") as ben:
        assert ben.finish() == 1 and "No game has this code" in ben.output


@pytest.mark.parametrize(
    ("arguments", "relays", "cause"),
    [
        (["console", "--join", "ABCD"], "", "12 letters and digits"),
        (["console", "--invite", "--resume"], "", "only one of"),
        (["console", "--invite"], "example.invalid", "OTHELLO3D_RELAYS: 'example.invalid' is not"),
        (["console", "--black", "friend"], "", "--black cannot be"),
        (["relay", "--address", "nowhere"], "", "cannot start"),
    ],
)
def test_bad_input_names_its_cause(arguments, relays, cause, monkeypatch):
    monkeypatch.setenv("OTHELLO3D_RELAYS", relays or "ws://127.0.0.1:9")
    done = run(*arguments)
    assert done.returncode and cause in done.stderr and "Traceback" not in done.stderr


def test_the_console_goes_on_with_pasted_moves():
    typed = "f5\nf5d6\npaste F5 D6 C3\npaste e6\nd3\n"
    said = run("console", "--white", "human", typed=typed).stdout
    assert "4. White d3" in said and said.count("goes on with the pasted moves") == 2 and "does not continue" in said
