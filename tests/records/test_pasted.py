"""What people paste: it is read rightly, or a warning or a refusal says why not."""

import json
import re
from dataclasses import replace

import pytest

from game.records.formats import FORMATS, board, format_game, parse_game, read_games
from game.records.record import Record
from game.rules.variant import standard
from game.support.errors import UnreadableError
from game.tile import BLACK, WHITE
from tests.helpers import THROWN_AWAY, game_of, random_game, run, squares
from tests.pasted import CASES, expected_results, items

GAME = game_of("f5d6c3d3c4f4f6")
ROWS = GAME.position.rows()


@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_each_pasted_input_in_convert_and_the_console(corpus, tmp_path, name):
    path, expected = corpus / "pasted" / name, expected_results(corpus)[name]
    done = run("convert", path, "--to", "json")
    games = items(done.stdout) if done.stdout else []
    if "transcripts" in expected:
        assert [game.transcript for game in games] == expected["transcripts"]
    if "board" in expected:
        assert [board.write(game).strip() for game in games] == [expected["board"]]
    if "start" in expected:
        assert board.write(Record(standard(), games[0].start)).strip() == expected["start"]
    if "winner" in expected:
        assert games[0].result.winner.id == expected["winner"]
    for field in {"black", "white", "event"} & expected.keys():
        assert getattr(games[0], field) == expected[field]
    assert re.fullmatch(CASES[name], done.stderr, re.DOTALL), done.stderr

    said = run("console", "--white", "human", typed=f"load {path}\nsave {tmp_path / 'again.json'}\n").stdout
    assert re.search(CASES[name].strip(".*"), said, re.DOTALL)
    moves = games[0].moves if games else ()
    assert next(read_games(tmp_path / "again.json")).moves[: len(moves) or None] == moves  # a saved AI plays on


def test_every_pasted_input_has_a_case(corpus):
    assert CASES.keys() == expected_results(corpus).keys()


def drawn(black, white, empty, gap=" ", row=lambda number, cells: f"{number} {cells}"):
    marks = {"X": black, "O": white, "-": empty}
    return "\n".join(row(number, gap.join(map(marks.get, cells))) for number, cells in enumerate(ROWS, 1))


@pytest.mark.parametrize(
    "text",
    [
        drawn("X", "O", ".") + "\nWhite to move",
        "White's turn\n" + drawn("⚫\ufe0f", "⚪\ufe0f", "🟩", "", lambda _, cells: cells),
        drawn("●", "○", "＋", "") + "\n白の番",
        drawn("#", "O", "-") + "\nTurn: white",
        drawn("B", "W", "_", ",", lambda _, cells: cells) + "\nW",
        drawn("X", "O", " ", " | ", lambda n, cells: f"{n} | {cells} |\n  +---+---+---+---+---+---+---+---+") + "\nO",
        "+--------+\n" + drawn("*", "o", ".", "", lambda _, cells: f"|{cells}|") + "\n+--------+\nwhite to play",
        drawn(
            "X",
            "O",
            ".",
            row=lambda n, cells: f"{n} {cells}" + {2: " O to move", 4: "  Black: 8 (b2 next?)"}.get(n, ""),
        ),
        "\n".join(reversed(drawn("X", "O", ".").split("\n"))) + "\nO",
        "  h g f e d c b a\n" + drawn("X", "O", ".", row=lambda n, cells: f"{n} {cells[::-1]}") + "\nO",
        "--------\n" + drawn("X", "O", ".") + "\n--------\nO",
        f"Position: {GAME.position.cells()} white to move",
        f"{GAME.transcript}\n{drawn('X', 'O', '.')}",
    ],
)
def test_a_diagram_in_any_usual_symbols(text):
    assert [game.position for game in items(text)] == [GAME.position]


@pytest.mark.parametrize("between", [" ", "; ", "\n", "\n\n", "\nMoves: ", "\nThen came\n1. "])
@pytest.mark.parametrize(
    "position", [f"{GAME.position.cells()} O", drawn("X", "O", ".") + "\nO\n", drawn("X", "O", ".") + "\n"]
)
def test_moves_after_a_board_are_played_on_it(position, between):
    (game,) = items(f"{position}{between}f3 e6\ne7")
    assert (game.start, game.transcript) == (GAME.position, "f3e6e7")


def test_boards_and_transcripts_in_one_file_stay_apart():
    found = items(f"{GAME.position.cells()} O\nf5f6\n\n{GAME.position.cells()} O\nf5f5")
    assert [getattr(game, "transcript", "refused") for game in found] == ["", "f5f6", "", "refused"]


@pytest.mark.parametrize("moves", [THROWN_AWAY, GAME.transcript, random_game(standard(10), 1).transcript])
@pytest.mark.parametrize("layout", ["|{}|", " {} ", ",{}"])
def test_a_grid_of_numbered_moves(moves, layout):
    game = parse_game(moves)
    size, numbers = (
        game.variant.size,
        {move: number for number, move in enumerate(squares(moves, game.variant.size), 1)},
    )
    cells = [str(numbers.get(at) or {"X": "●", "O": "○", "-": "."}[mark]) for at, mark in enumerate(game.start.cells())]
    rows = (layout[0].join(cell.rjust(2) for cell in cells[at : at + size]) for at in range(0, size * size, size))
    assert (
        parse_game("\n".join(f"{number}{layout.format(row)}" for number, row in enumerate(rows, 1))).moves == game.moves
    )


def test_fields_belong_to_their_own_game_and_notes_add_no_moves():
    above = items("Black: Ann\nWhite: Bo\nf5d6c3\nBlack: Cy\nf5f6\nResult: 0-1")
    below = items("f5d6c3\nBlack: Ann\nWhite: Bo\nNotes: d3 c4 next\nf4 is then good\nf5f6e6f4e3c5c4e7c6\nBlack: Cy")
    for games in (above, below):
        assert [(game.black, game.white, game.transcript[:4]) for game in games] == [
            ("Ann", "Bo", "f5d6"),
            ("Cy", "", "f5f6"),
        ]
    assert above[1].result.winner is WHITE
    assert (below[0].transcript, below[0].tree().comment) == ("f5d6c3", "d3 c4 next\nf4 is then good")
    assert parse_game("Black: f5\nWhite: d6").transcript == "f5d6"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("f5d6c3\nI think d3 c4 f4 would follow", "d3 c4 f4"),
        ("f5d6c3\nd3 c4 was the plan", "d3 c4"),
        ("f5 d6 c3 and then maybe d3", "d3"),
        ('[Event "x"]\n1. f5 d6 2. c3 *\nBetter was c5 or c4', "c5 or c4"),
        ('[Event "x"]\n1. f5 d6 2. c3 (2. c5 f4 3. e3 *', "never closed"),
        ("(;GM[2];B[f5];W[d6];B[c3]);W[d3])", "W[d3]"),
        ("(;GM[2];B[f5];W[d6](;B[c3])(;AB[a1];B[c4]))", "adds or removes"),
        ("(;GM[2]RE[B+99];B[f5];W[d6];B[c3])", "impossible"),
        (format_game(game_of("f5d6c3")) + "and then d3 c4", "d3 c4"),
    ],
)
def test_what_looks_like_part_of_a_game_is_never_skipped_silently(text, named):
    (game,) = items(text)
    assert game.transcript == "f5d6c3" and named in " ".join(game.warnings)


def test_no_game_of_a_file_is_lost_to_the_one_before():
    untagged = items('[Event "x"]\n1. f5 d6 *\n\n1. d3 c3 *')
    unclosed = items("(;GM[2];B[f5]\n(;GM[2];B[d3];W[c3])")
    commented = items('[Event "1"]\n1. f5 {a\n[Event "2"]\n1. d3 c3 {b} *')
    assert [games[1].transcript for games in (untagged, unclosed, commented)] == ["d3c3"] * 3
    assert "parenthesis is missing" in str(unclosed[0]) and "never closed" in str(commented[0])


@pytest.mark.parametrize(
    "words", ["(;GM[Othello]BO[8 ]", '[Event "x"]', '{"format": 1}', "CA[Shift_JIS] é", GAME.position.cells()]
)
def test_words_in_a_name_or_a_note_do_not_decide_the_format(words):
    for name in ("json", "pgn", "sgf", "ggf"):
        assert parse_game(format_game(replace(GAME, black=words), name)).black == words
    for text in (f"{GAME.transcript}\nNotes: {words}", f"# {words}\n{GAME.transcript}"):
        assert [game.moves for game in items(text)] == [GAME.moves]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("c4b4", "b4 would not flip any black disc$"),
        ("f4f5", "mirrored board, or rows counted from the bottom"),
        ("f4d3c6d6c5a1", "mirrored board, or rows counted from the bottom"),
        ("c3c4b3c6f4f3c5e6d6f5", "parallel start"),
        ("c2b4c5d2a1", "move 5.*6x6"),
    ],
)
def test_a_refusal_names_the_likely_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_game(text)


@pytest.mark.parametrize("name", ["json", "pgn", "sgf", "ggf"])
def test_komi_and_a_result_without_discs_read_back(name):
    close = game_of(THROWN_AWAY, komi=-4.5)
    assert (game_of(THROWN_AWAY).result.winner, parse_game(format_game(close, name)).result.winner) == (WHITE, BLACK)
    assert parse_game(format_game(parse_game("(;GM[2]RE[W+];B[f5])"), name)).result.winner is WHITE
    assert "komi" in FORMATS["transcript"].leaves_out(close)


def test_anti_othello_is_refused_in_either_case():
    with pytest.raises(UnreadableError, match="anti"):
        parse_game("(;GM[Othello]TY[8A];)")


def test_othello_quest_in_a_code_fence_with_a_resignation():
    turns = [{"m": "f5"}, {"m": "d6"}, {"s": "LOSE:RESIGN"}]
    text = json.dumps({"players": [{"name": "Ann"}, {"name": "Bo"}], "position": {"moves": turns}}, indent=1)
    game = parse_game(f"My game:\n```json\n{text}\n```")
    assert (game.transcript, game.white, game.result.winner, game.warnings) == ("f5d6", "Bo", WHITE, ())
