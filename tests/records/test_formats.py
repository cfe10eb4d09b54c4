import io
import json
import re
import struct
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies

from game.records.formats import FORMATS, format_game, parse_game, read_games, read_items
from game.records.formats.writing import shortest_text
from game.records.record import Record
from game.records.result import Loss
from game.records.source import MAX_FILE_BYTES, Source
from game.rules.variant import DUO, standard
from game.support.errors import UnreadableError, UnwritableError
from game.support.text import printable
from game.tile import BLACK, PASS, WHITE, square_name
from tests.helpers import BLACK_MUST_PASS, VARIANTS, WHITE_MUST_PASS, game_of, games, random_game, run, squares

HOSTILE = '<scale:x>]"\\ (;B[a1]) {é日本} “q”]'
TEXT_NAMES = strategies.text(max_size=20) | strategies.just(HOSTILE)


def items(data):

    return list(read_items(Source(io.BytesIO(data.encode() if isinstance(data, str) else data))))


def core(game):
    return game.variant, game.start, game.moves


@given(games(VARIANTS[:-1]), strategies.sampled_from(["ggf", "sgf", "pgn", "json"]), TEXT_NAMES, strategies.data())
@settings(max_examples=150)
def test_whole_games_round_trip_from_any_start_with_any_name(game, name, player, data):
    ply = data.draw(strategies.just(0) | strategies.integers(0, len(game.moves)))
    game = Record(game.variant, game.positions[ply], game.moves[ply:], black=player, white=HOSTILE, date="2020-02-03")
    again = parse_game(format_game(game, name))
    assert core(again) == core(game)
    assert (again.black.strip("? "), again.white, again.date) == (
        printable(player).strip().strip("? "),
        HOSTILE,
        game.date,
    )


@given(games())
def test_a_transcript_reads_back_or_is_refused_and_the_clipboard_text_always_reads_back(game):
    assert core(parse_game(shortest_text(game))) == core(game)
    try:
        assert core(parse_game(format_game(game, "transcript"))) == core(game)
    except UnwritableError:
        assert game.variant != standard()


@given(games())
def test_positions_round_trip(game):
    assert parse_game(format_game(game, "board"), game.variant).position == game.position
    if game.variant == standard():
        again = parse_game(format_game(replace(game, move_time=0.25), "otto"))
        assert (again.position, again.move_time) == (game.position, 0.25)


@pytest.mark.parametrize("name", ["ggf", "sgf", "pgn", "json"])
def test_results_off_the_board_round_trip(name):
    for fields in ({"loss": Loss(WHITE, "time")}, {"loss": Loss(BLACK, "resignation")}, {"recorded_margin": -12}):
        game = game_of("f5d6", **fields)
        assert parse_game(format_game(game, name)) == game


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("moves", [BLACK_MUST_PASS, WHITE_MUST_PASS])
def test_a_game_that_ends_on_a_pass_keeps_its_side_to_move(name, moves):
    game = parse_game(moves)
    assert game.moves[-1] == PASS
    assert parse_game(format_game(game, name)).position == game.position


def test_a_format_refuses_what_it_cannot_hold():
    duo, custom = random_game(DUO, 1, 100), Record(standard(), game_of("f5").position).after(43)
    for game, name in [(duo, "ggf"), (duo, "sgf"), (duo, "pgn"), (duo, "otto"), (custom, "transcript")]:
        with pytest.raises(UnwritableError):
            format_game(game, name)
    with pytest.raises(UnwritableError):  # these moves would read back as a 6x6 game
        format_game(game_of("c2 b2", DUO), "transcript")


def test_version_2_opens_whole():
    path = Path(__file__).parent.with_name("saves") / "version_2.json"
    (game,) = read_games(path)
    nodes = list(game.tree().walk())
    assert (game.transcript, game.komi, game.playing_at) == ("f5d6c3", 0.5, tuple(squares("f5f6")))
    assert [node.comment for node in nodes if node.comment] == ["Club night", "The diagonal\nopening"]
    assert [(node.moves, node.time_left) for node in nodes if node.taken_back] == [(tuple(squares("f5f4")), (58, 55))]
    assert json.loads(run("convert", path, "--to", "json").stdout) == json.loads(path.read_text())


def test_version_1_opens_whole():
    path = Path(__file__).parent.with_name("saves") / "version_1.json"
    duo, small, stopped = read_games(path)
    assert duo == game_of(
        "c2 j8", DUO, black="Human", white="Frontier", event="Club night", date="2026-12-25",
        seats=("human", "frontier"), clock=300, time_left=(291.5, 298.25), move_time=0.5, depth=3, preset=1,
    )  # fmt: skip
    assert (small.start.turn, small.start.count_pieces(), small.loss) == (
        WHITE,
        (3, 2),
        Loss(BLACK, "forfeit", "bot crashed"),
    )
    assert (stopped.transcript, stopped.recorded_margin) == (BLACK_MUST_PASS, -12)
    assert json.loads(run("convert", path, "--to", "json").stdout)["games"] == json.loads(path.read_text())["games"]


def test_a_newer_version_is_refused_and_no_file_names_a_command():
    with pytest.raises(UnreadableError, match="newer"):
        parse_game('{"format": "othello3d", "version": 3, "games": []}')
    text = format_game(game_of("f5", seats=("human", "gtp:rm -r x")))
    assert parse_game(text).seats == ("human", "external")


NUMBERED = "1. F5 f4 2. F3 g4 3. H3 f6 4. G5 g6 5. E6 h6 6. H5 e7 7. E3 d2"
PACKED = "".join(re.findall(r"[a-h]\d", NUMBERED.lower()))


@pytest.mark.parametrize(
    "text",
    [
        NUMBERED,
        NUMBERED.replace(" ", "\n"),
        NUMBERED.replace(" ", "\r\n\r\n"),
        re.sub(r" (\d\.)", r"\r\1", NUMBERED),
        NUMBERED.replace(". ", ".").replace(" ", ",\t"),
        "Game 1: B2 league, 2019\n-----\n\n" + NUMBERED + " 6-12\nA fine game\n",
        f"Moves: {PACKED}",
        f"https://example.org/?moves={PACKED}",
        f'"{PACKED}"  # by a friend',
        f"{PACKED[:10]}\n{PACKED[10:]}",
        "".join(chr(ord(char) + 0xFEE0) for char in PACKED.upper()),
        "".join(f"{'+-'[at % 2]}{move}" for at, move in enumerate(re.findall("..", PACKED))),
        *(NUMBERED.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")),
        f"Partie d'été\n{PACKED}".encode("latin-1"),
    ],
)
def test_a_transcript_as_people_write_it(text):
    (game,) = items(text)
    assert (game.transcript, game.position.count_pieces(), game.position.turn) == (PACKED, (6, 12), BLACK)


@given(strategies.sets(strategies.integers(0, len(NUMBERED.split()))))
def test_line_breaks_anywhere_make_no_difference(breaks):
    text = "".join(word + " \n"[at in breaks] for at, word in enumerate(NUMBERED.split()))
    assert [game.transcript for game in items(text)] == [PACKED]


@pytest.mark.parametrize("written", ["PA", "ps", "pass", "--", " -- ", "\nPass\n", "@@", ""])
def test_written_passes(written):
    assert core(parse_game(f"{BLACK_MUST_PASS}{written}c3")) == core(game_of(f"{BLACK_MUST_PASS}c3"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("f5d6c3d3c4f4f6f3e3z9", "game 1: move 10, 'z9'"),
        ("f5f5", "move 2, 'f5', is illegal: f5 is already taken"),
        ("f5 pass d6", "move 2, 'pass', is illegal: White has a move"),
        ("f5 d6 xx d3", "move 3, 'xx'"),
        ("f5d6c3d", "move 4, 'd'"),
        ("e4", "move 1, 'e4'"),
        ("", "empty"),
        ("Dear diary", "no game"),
        ("X" * 30 + "O" * 31 + " X", "square number of cells"),
        ("-" * 27 + "OX------XO" + "-" * 27, "side to move is missing"),
        ("(;GM[1]SZ[19];B[aa])", "not Othello"),
        ("(;GM[2];W[f5];W[d6])", "move 1, 'f5'"),
        ("(;GM[Othello]TY[8a]BO[8 ];)", "anti"),
        ("(;GM[2];B[f5]", "ends in the middle"),
        ("0 0 0 0 0 0 0 0\n" * 7 + "0 0 3 0 0 0 0 0\n1\n10", "row 8"),
        ("0 0 0 0 0 0 0 0\n" * 8 + "1\n-4", "positive number"),
        ("(;GM[2]" + "(;" * 2000, "nested deeper"),
        ("[" * 100_000, "nested too deeply"),
        ("f5" * 4_200_000, "longer than the limit"),
    ],
    ids=lambda value: value[:24],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(UnreadableError, match=re.escape(message)):
        parse_game(text)


def test_boards_in_other_layouts():
    position = game_of("f5").position
    labelled = "  a b c d e f g h\n" + "\n".join(f"{n} {' '.join(row)} {n}" for n, row in enumerate(position.rows(), 1))
    for text in (
        f"{labelled}\nWhite to move",
        "O\n" + "\n".join(position.rows("*", "o", ".")),
        position.cells("b", "w", ".") + "w",
        f"{position.cells()} O; D6:+0; F4:-6;",
        f"{game_of('').position.cells()} X; f5",
        "8/8/8/3ppp2/3Pp3/8/8/8 w - - 0 1",
    ):
        assert parse_game(text).position == position


def test_a_bad_game_is_skipped_and_counted(tmp_path):
    path = tmp_path / "games.sgf"  # the ending says nothing
    path.write_text("f5d6c3\nf5f6f6e6\nf5f5\nf5f4e3\n")
    done = run("convert", path, "--to", "transcript")
    assert (done.stdout, done.returncode) == ("f5d6c3\nf5f4e3\n", 1)
    assert "game 2: move 3, 'f6'" in done.stderr and "Skipped 2 of 4 games" in done.stderr


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert "limit of 512 MB" in run("convert", tmp_path / "huge", "--to", "pgn").stderr


@pytest.mark.parametrize("name", ["ggf", "sgf", "pgn", "json", "transcript"])
def test_large_files_are_read_in_pieces(name):
    target, game = FORMATS[name], replace(game_of("f5d6c3d3"), event=(HOSTILE * 30).strip())
    found = items(target.file_of(*[game] * 1200))
    assert len(found) == 1200 and {core(item) for item in found} == {core(game)}


def wthor_file(game):
    size = game.variant.size
    codes = bytes((move // size + 1) * (size + 2) + move % size + 1 for move in game.moves if move != PASS)
    header = struct.pack("<BBBBIHHBBBx", 20, 20, 1, 1, 1, 0, 2020, size, 0, 22)
    return header + struct.pack("<HHHBB", 0, 0, 0, 40, 40) + codes.ljust(size * size - 4, b"\0")


def test_wthor_10x10_and_a_cut_file():
    game = random_game(standard(10), 3)
    assert core(items(wthor_file(game))[0]) == core(game)
    assert "cut short" in str(items(wthor_file(game)[:-9])[0])


SAMPLE = replace(random_game(standard(), 7, 45), black="a", clock=9.0, time_left=(1.0, 2.0), seats=("human", "otto"))
SAMPLES = [format_game(SAMPLE, name).encode() for name in FORMATS]
SAMPLES += [wthor_file(SAMPLE), ("X\n1 2\n" + "\n".join(game_of("", DUO).position.rows(empty="."))).encode()]
EDITS = strategies.tuples(
    strategies.integers(0, 400), strategies.integers(0, 9),
    strategies.binary(max_size=3) | strategies.text('[](){}";:\\\n -0189afxBW.,', max_size=4).map(str.encode),
)  # fmt: skip


@given(strategies.sampled_from(SAMPLES), strategies.lists(EDITS, min_size=1, max_size=4))
@settings(max_examples=600)
def test_damaged_files_give_legal_games_or_plain_errors(data, edits):
    for at, length, new in edits:
        data = data[: at % (len(data) + 1)] + new + data[at % (len(data) + 1) + length :]
    try:
        found = items(data)
    except UnreadableError as error:
        found = [error]
    for item in found:
        if isinstance(item, Record):
            assert item.positions[-1] == item.position
            assert core(parse_game(format_game(item))) == core(item)
        else:
            assert str(item).isprintable()


@pytest.mark.slow
def test_every_wthor_game_replays_to_its_recorded_score(corpus):
    for path in sorted((corpus / "wthor").glob("*.wtb")):
        scores, found = path.read_bytes()[16 + 6 :: 68], list(read_games(path))
        assert len(found) == len(scores)
        for game, black_score in zip(found, scores, strict=True):
            assert (game.result.margin if game.result else game.recorded_margin) == 2 * black_score - 64
    assert found[0].black and found[0].event and found[0].date == "2019"


def test_other_programs_files(corpus):
    expected = [game.moves for game in read_games(corpus / "wthor" / "WTH_1977.wtb")]
    for path in corpus.glob("*/edax_1977.*"):
        assert [game.moves for game in read_games(path)] == expected
    counts = {"ggf": 16, "obf": 368, "otto": 3, "duo": 3, "pgn": 333, "sgf": 14, "transcripts": 14, "openings": 11324}
    for folder, count in counts.items():
        assert sum(len(list(read_games(path))) for path in (corpus / folder).iterdir()) == count

    def margins(name):
        return [game.result.margin for game in read_games(corpus / name)]

    assert margins("transcripts/perfect_8x8_takizawa.txt") == [0]
    assert margins("transcripts/perfect_6x6_feinstein.txt") == [-4]
    assert margins("sgf/quarry_8x8_timed.sgf") + margins("sgf/quarry_10x10_passes.sgf") == [16, 48]
    assert margins("pgn/playok.pgn") + margins("ggf/nboard_test2.ggf") == [30, -2, -26, 0]
    (otto,), (duo,) = read_games(corpus / "otto" / "board3.txt"), read_games(corpus / "duo" / "input_1.txt")
    assert (otto.position.turn, otto.move_time, duo.variant, duo.time_left) == (WHITE, 60, DUO, (300, 286.46))
    assert square_name(duo.position.find_selectable_tiles()[0], 12) == "d2"
