"""Files as players have them: each of the corpus's inputs/, and the whole kind that it stands for."""

import io
import json
import re
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given

from game.records.formats import board, format_game, parse_game, read_games, read_items
from game.records.record import Record
from game.records.source import MAX_GAME_CHARS, Reading, Source
from game.rules.variant import standard
from game.support.errors import UnreadableError
from game.tile import BLACK, PASS, WHITE, square_name
from tests.helpers import COMMAND, THROWN_AWAY, WHITE_MUST_PASS, WIPE_OUT, game_of, games, not_on_windows, run
from tests.pasted import items

# What reading each says. The rest belong to a way in of their own, and are in test_left_out.py.
SAID = {
    **dict.fromkeys(
        (
            "link_with_handicap.txt", "link_with_board.txt", "link_with_board_and_moves.txt", "pp_passes.txt",
            "playstrategy_sgf_resigned.sgf", "edax_book_export.txt", "egaroucid_saved_game.json", "labelled_lines.txt",
            "ggs_archive_bz2.ggf.bz2", "applet_move_grid.txt", "scrzebra_star_zero.txt", "long_property_names.sgf",
            "review_of_forced_wipeout.txt",
        ),
        "",
    ),
    "playstrategy_sgf_anti.sgf": ".*a win for White, does not fit its moves.*anti-Othello.*",
    "drop_moves_with_passes.txt": ".*rows counted from the bottom.*",
    "names_cp1252.pgn": ".*Windows-1252.*",
    "names_cp1251.pgn": ".*Windows-1251.*",
    "names_gbk.pgn": ".*GB18030.*",
    "names_euc_kr.pgn": ".*CP949.*",
}  # fmt: skip
GAME = game_of("f5d6c3d3c4f4f6")
CELLS = GAME.position.cells()


@pytest.mark.parametrize("name", SAID)
def test_each_input(corpus, name):
    expected = json.loads((corpus / "inputs" / "expected.json").read_text("utf-8"))[name]
    found = list(read_games(corpus / "inputs" / name))
    first = found[0]
    assert re.fullmatch(SAID[name], " ".join(warning for game in found for warning in game.warnings))
    if "Any symmetric form" in expected.get("note", ""):
        final = game_of(expected.pop("transcripts")[0]).position
        assert first.position in {final.transformed(way) for way in first.start.own_symmetries()}
    boards = [board.write(game).strip() for game in found]
    facts = {
        "transcripts": [game.transcript for game in found], "boards": boards, "board": boards[0],
        "start": board.write(Record(standard(), first.start)).strip(), "black": first.black, "white": first.white,
    }  # fmt: skip
    assert {key: facts[key] for key in facts.keys() & expected} == {
        key: expected[key] for key in facts.keys() & expected
    }
    if "winner" in expected and not SAID[name]:
        assert first.result.winner.id == expected["winner"]


@pytest.mark.parametrize(
    "text",
    [
        f"https://example.org/view.html?start_board={CELLS}&start_color=white&kifu=f3e6e7",
        f"https://example.org/?kifu=F3E6E7&board={CELLS}O",
        f"See https://example.org/b?pos={CELLS.replace('X', '%2A')}%20O&moves=f3,e6,e7.",
        f'<iframe src="viewer.html?board_color=00ff00&amp;start_board={CELLS}&amp;kifu=f3+e6+e7"></iframe>',
        f"[my game](https://example.org/#/{CELLS}?turn=w&m=1&moves=f3e6e7)",
    ],
)
def test_a_link_with_a_board_and_moves(text):
    (game,) = items(text)
    assert (game.start, game.transcript, game.warnings) == (GAME.position, "f3e6e7", ())


def test_links_with_moves_alone_are_games_of_their_own():
    found = items(
        "https://example.org/v1.62/a/f5d6c3\nhttps://example.org/#d3c3c4\nwww.example.org/?q=e6f4&black=Zo%C3%AB"
    )
    assert [(game.transcript, game.black) for game in found] == [("f5d6c3", ""), ("d3c3c4", ""), ("e6f4", "Zoë")]
    assert run("convert", "-", "--to", "transcript", typed="https://example.org/?kifu=f5d6").stdout == "f5d6\n"
    assert "White to move" in run("explore", "https://example.org/v.html?kifu=f5d6c3").stdout
    assert parse_game("f5d6\nNotes: as in https://example.org/?kifu=d3c3").transcript == "f5d6"


def egaroucid_file(game, **heading):
    def bits(discs):
        return int(f"{discs:064b}"[::-1], 2)

    entries = {}
    for move, at in zip((PASS, *game.moves), game.positions, strict=True):
        own, other = (at.black, at.white)[:: at.turn]
        entry = {"board_player": bits(own), "board_opponent": bits(other), "player": int(at.turn is WHITE)}
        entries.setdefault(str(sum(at.count_pieces())), entry | {"policy": -1 if move == PASS else 63 - move})
    return json.dumps(entries | heading, sort_keys=True)


@given(games([standard()]))
def test_egaroucids_saved_games_from_any_start(game):
    cut = len(game.moves) // 3
    later = Record(game.variant, game.positions[cut], game.moves[cut:])
    found = parse_game(egaroucid_file(later, black_player="Ann", memo="A note", black_discs=-1, white_discs=-1))
    assert (found.start, found.moves, found.black, found.warnings) == (later.start, later.moves, "Ann", ())
    assert found.tree().comment == "A note"


RESULT_FORMS = ['[Result "{}"]\n1. {}', "(;GM[2]RE[{}]{})", "Result: {}\n{}", "(;GM[Othello]RE[{}]{};)"]


def with_result(form, result, game):
    moves = "".join(f";{color.label[0]}[{square_name(move)}]" for color, move in game.colored_moves)
    return parse_game(form.format(result, moves if "GM" in form else game.transcript))


@pytest.mark.parametrize("form", RESULT_FORMS)
@pytest.mark.parametrize("result", ["0-1", "W+R", "W+", "w+Time", "White wins", "White won on time", "Black resigned"])
def test_a_winner_that_the_board_does_not_show_or_contradicts(form, result):
    stopped = with_result(form, result, GAME)
    assert (stopped.result.winner, stopped.warnings) == (WHITE, ())
    over = with_result(form, result, game_of(WIPE_OUT))
    assert over.result.winner is WHITE or "a win for White, does not fit" in over.warnings[0]


@pytest.mark.parametrize("form", RESULT_FORMS)
def test_a_score_is_kept_or_checked_and_an_unknown_result_is_named(form):
    assert [with_result(form, result, GAME).recorded_margin for result in ("40-24", "1/2-1/2", "?")] == [16, 0, None]
    said = [with_result(form, result, game_of(WIPE_OUT)).warnings for result in ("64-0", "13-0", "40-24", "adjourned")]
    assert said[:2] == [(), ()]
    assert "+16 for Black, does not fit" in said[2][0] and "'adjourned', was not understood" in said[3][0]


def test_a_result_is_checked_after_komi():
    text = format_game(game_of(THROWN_AWAY, komi=-4.5), "pgn")
    wrong, right = (parse_game(re.sub(r'Result "[^"]*"', f'Result "{result}"', text)) for result in ("0-1", "1-0"))
    assert (len(wrong.warnings), right.warnings, right.result.winner) == (1, (), BLACK)


@pytest.mark.parametrize(
    "form", ["{} {}", "{}: {}", "{},{}", "{}\t{}", '"{}";"{}"', "{1} {0}", "{1} ({0})", "3) {} = {}"]
)
def test_labelled_lines(form):
    lines = {"Tiger": "f5d6c3d3c4", "Old cow, 2nd way": "f5f6", "虎": "d3c3c4c5", "Parallel": "F5f4E3"}
    text = "\n".join(form.format(*line) for line in lines.items())
    found = read_items(Source(io.BytesIO(text.encode()), reading=Reading(is_list=True)))
    assert [game.transcript for game in found] == [moves.lower() for moves in lines.values()]


@pytest.mark.parametrize(
    "text",
    [
        "{T}  # see https://example.org/openings/f5d6c3", "# from https://example.org/f5d6c3\n{T}",
        "f5 d6 c3 {{see https://example.org/?moves=f5d6c3d3}} d3 c4 f4 f6", "Game 1: {T} (www.example.org/f5d6c3)",
        "https://example.org/?moves=f5/d6/c3/d3/c4;f4f6", "https://example.org/?moves=f5 d6 c3 d3 c4 f4 f6",
        '<a href="https://example.org/?moves={T}">https://example.org/?moves={T}</a>',
        "https://example.org/?post=my-first-othello-tournament&board=othello-general-talk\n{T}",
        '<param name="a" value="Ann"><param name="kifu" value="{T}">',
        "コンパス杯 {T}", "{T} Passo Fundo Open", "{T}\nWhite passes", "f5 d6 c3 d3 c4 f4 f6 (pp. 12-13)",
        "f5d6c3d3c4\nBetter was f5f6\nf4f6", "Moves: f5 d6 c3 d3 c4\nThis line starts with f5 d6 c3\nf4 f6",
        "{T}\nf5d6 is called perpendicular", "Tiger {T}\nThe opening was f5d6c3.", "Chapter 1 f5d6\n{T}",
        "Game id a1b2\n{T}", "2024010112304512 2024010112451200 {T}", "f5d6c3\n0.00\nd3c4f4f6",
        "f5d6 (book)\nc3d3 (book)\nc4f4 (book)\nf6", "(;GM[2]Black[Ann];B[f5];W[d6];B[c3];W[d3];B[c4];W[f4];B[f6])",
    ],
)  # fmt: skip
def test_words_and_links_round_a_game_make_no_other(text):
    assert [getattr(item, "transcript", item) for item in items(text.format(T=GAME.transcript))] == [GAME.transcript]


def test_fields_under_a_link_are_its_own():
    found = items("https://example.org/?moves=f5d6\nBlack: Ann\n\nhttps://example.org/?moves=f5f6\nBlack: Cy")
    assert [game.black for game in found] == ["Ann", "Cy"]


@pytest.mark.parametrize(
    ("result", "margin", "warnings"),
    [("40-24 White wins", -16, 0), ("40-24 for White", -16, 0), ("33-31 (time trouble)", 2, 0), ("Tiebreak", None, 1)],
)
def test_words_in_a_result(result, margin, warnings):
    game = parse_game(f"f5d6\nResult: {result}")
    assert (game.recorded_margin, game.loss, len(game.warnings)) == (margin, None, warnings)


@pytest.mark.parametrize("word", ["PP", "pp", " passe ", " Passed ", " @@@@ "])
@pytest.mark.parametrize("heading", ["", '[Event "x"]\n'])
def test_other_spellings_of_a_pass(word, heading):
    assert parse_game(f"{heading}{WHITE_MUST_PASS}{word}h5").moves[-2] == PASS
    with pytest.raises(UnreadableError, match="move 2"):
        parse_game(f"{heading}f5{word}d6")


@pytest.mark.parametrize("heading", ["", '[Event "x"]\n'])
def test_moves_written_as_drops(heading):
    drops = re.sub("(..)", r"P@\1 ", WHITE_MUST_PASS)
    assert parse_game(f"{heading}{drops} h3h3 @h5").moves == game_of(WHITE_MUST_PASS + "h5").moves


@pytest.mark.parametrize("black", "*X")
@pytest.mark.parametrize("layout", ["{cells} 0", "{packed}\n0 to move", "{spaced}\nWhite to move"])
def test_a_zero_for_a_white_disc(black, layout):
    rows = GAME.position.rows(black, "0", ".")
    text = layout.format(cells="".join(rows), packed="\n".join(rows), spaced="\n".join(map(" ".join, rows)))
    assert [game.position for game in items(text)] == [GAME.position]


@pytest.mark.parametrize("rest", [",21,f3,-2", ";21;f3;0;", "\t21.0\tf3\t(2)", '","21","f3","+2"'])
def test_the_best_move_in_a_line_of_edaxs_book_is_not_played(rest):
    assert parse_game(f"{CELLS} O{rest}").position == GAME.position
    assert parse_game(f"{CELLS} O,f3,e6,e7").transcript == "f3e6e7"


def test_old_sgf_with_long_names():
    game = parse_game("(;GaMe[2]SiZe[8]PlayerBlack[Ann]pw[Bo];Black[f5]Comment[Good];White[d6])")
    assert (game.transcript, game.black, game.white, game.tree().next.comment) == ("f5d6", "Ann", "Bo", "Good")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8/8/8/3wb3/3bw3/8/8/8 b", "FEN in b and w"),
        ("8/8/8/3WB3/3BW3/8/8/8 b - - 0 1", "FEN in b and w"),
        ("0x0000000810000000 0x0000001008000000", "two bitboards"),
        ("black=3c7e7e3c1810a0b1, white=c381818300000000", "two bitboards"),
        ("37 43 18 19 26 29 45 21 20", "number the squares"),
        ("56,64,33,34,43,46,66,36", "number the squares"),
        ("https://example.org/game/AbCdEfGh", "link holds no moves"),
        ("https://example.org/?start_board=XO--XO--XO--XO--XO&kifu=f5", "board"),
        ("https://example.org/?kifu=f5d6z9", "move 3"),
    ],
)
def test_what_is_not_read_is_refused_for_its_true_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_game(text)


@pytest.mark.parametrize("name", ["json", "pgn", "sgf", "ggf"])
def test_a_name_is_cut_at_its_limit_with_a_warning(name):
    fitting, long = (parse_game(format_game(replace(GAME, black="x" * length), name)) for length in (1000, 1001))
    assert (fitting.warnings, long.black) == ((), fitting.black) and "limit of 1,000" in long.warnings[0]


def test_a_json_game_is_read_up_to_its_limit_and_no_further():
    def file_with_a_game_of(length):
        game = '{"moves": "f5", "unknown": ""}'
        game = game.replace('""', f'"{"x" * (length - len(game))}"')
        return f'{{"format": "othello3d", "version": 1, "games": [{game}]}}'

    assert parse_game(file_with_a_game_of(MAX_GAME_CHARS)).transcript == "f5"
    with pytest.raises(UnreadableError, match="limit of 8,388,608"):
        parse_game(file_with_a_game_of(MAX_GAME_CHARS + 1))


@not_on_windows("it needs a shell that can close a stream")
def test_convert_with_its_output_closed_does_not_blame_the_input(tmp_path):
    (path := tmp_path / "game.txt").write_text("f5d6")
    command = ["sh", "-c", '"$@" >&-', "sh", *COMMAND, "convert", path, "--to", "pgn"]
    assert subprocess.run(command, capture_output=True, text=True).stderr == "Standard output: it is closed\n"
