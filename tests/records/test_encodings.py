"""Bytes into text: an encoding that is stated, one that is declared, and one that is guessed."""

import pytest
from hypothesis import given, strategies

from game.records.formats import read_games
from game.support.decoding import ENCODINGS, Decoder, decode
from game.support.errors import SettingsError
from tests.helpers import THROWN_AWAY, game_of, run
from tests.pasted import items

PGN = '[Event "x"]\n[Black "{}"]\n\n1. f5 d6 *\n\n'


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        ("(;GM[2]CA[windows-1251]PB[{}];B[f5])", "cp1251", "Иван"),
        ("(;GM[2]PB[{}]CA[GB2312];B[f5])", "gbk", "刘伟镕"),
        ("(;GM[2]CA[EUC-KR]PB[{}];B[f5])", "euc_kr", "김민준"),
        ("(;GM[2]CA[Shift_JIS]PB[{}];B[f5])", "cp932", "髙橋能"),
        ("(;GM[2]CA[ISO-8859-1]PB[{}];B[f5])", "cp1252", "Ève’s"),
        ("(;GM[2]CA[ISO-8859-1]PB[{}];B[f5])", "utf-8", "Zoë"),
        ('[Charset "ISO-8859-2"]\n' + PGN, "iso8859_2", "Łukasz"),
        *(
            (PGN, unicode, "山田 Zoë")
            for unicode in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ),
    ],
)
def test_unicode_and_a_declared_encoding_need_no_warning(text, encoding, name):
    (game,) = items(text.format(name).encode(encoding))
    assert (game.black, game.warnings) == (name, ())


@pytest.mark.parametrize("before", ["", PGN.format("Ann") * 4000], ids=["at once", "far into the file"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("Windows-1252", "Hélène Müller"), ("Windows-1252", "Rock’n’Roll"), ("Windows-1252", "Çelik"),
        ("CP932", "山田能"), ("CP932", "佐藤"), ("Windows-1251", "Алексей Петров"), ("GB18030", "黑方选手"),
        ("CP949", "검은 돌 선수"),
    ],
)  # fmt: skip
def test_a_guess_is_named(before, encoding, name):
    game = items((before + PGN.format(name)).encode(encoding))[-1]
    assert game.black == name and f"taken to be in {encoding}" in game.warnings[0]


def test_the_constants_file_declares_its_encoding_as_python_does():
    assert decode('# coding: cp1251\nOPPONENT = "Ив"'.encode("cp1251")).endswith('"Ив"')


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_bare_moves_in_utf_16_with_no_mark(encoding):
    for length in range(2, len(THROWN_AWAY), 2):
        assert items(THROWN_AWAY[:length].encode(encoding))[0].transcript == THROWN_AWAY[:length]


def test_a_western_diagram_of_middle_dots():
    position = game_of("f5").position
    diagram = "\n".join(map(" ".join, position.rows(empty="·"))) + "\nWhite to move"
    assert items(diagram.encode("cp1252"))[0].position == position


def test_full_width_moves_in_shift_jis_and_a_western_file_joined_to_a_utf_8_one():
    assert items("Ｆ５Ｄ６Ｃ３\r\n\x1a".encode("cp932"))[0].transcript == "f5d6c3"
    joined = items(PGN.format("Zoë").encode() + PGN.format("André").encode("cp1252") + PGN.format("山田").encode())
    assert [game.black for game in joined] == ["Zoë", "André", "山田"]


@given(strategies.text().filter(lambda text: "\0" not in text), strategies.integers(1, 5))
def test_utf_8_is_never_guessed_at_however_it_is_cut_up(text, step):
    data, decoder = text.encode(), Decoder()
    assert "".join(decoder.decode(data[at : at + step]) for at in range(0, len(data), step)) == text


@given(strategies.binary())
def test_any_bytes_become_text_that_can_be_saved(data):
    assert decode(data).encode() or not data.strip(b"\0\xef\xbb\xbf\xfe\xff")


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_stated_encoding_overrules_a_declaration(tmp_path, encoding):
    name = "".join(letter for letter in "éłЖΩğก山한" if letter.encode(encoding, "ignore"))
    (path := tmp_path / "game.sgf").write_bytes(f"(;GM[2]CA[KOI8-R]PB[{name}];B[f5])".encode(encoding))
    assert [(game.black, game.warnings) for game in read_games(path, encoding=encoding)] == [(name, ())]


def test_a_stated_encoding_that_does_not_fit_is_named(tmp_path):
    (path := tmp_path / "game.pgn").write_bytes(PGN.format("Zoë").encode("cp1252"))
    assert "not in utf-8, and was lost" in next(read_games(path, encoding="utf-8")).warnings[0]
    assert "not in the encoding utf-16" in run("convert", path, "--to", "pgn", "--encoding", "utf-16").stderr
    for name in ("klingon", "hex", "idna", "a\0"):
        with pytest.raises(SettingsError, match="not an encoding"):
            next(read_games(path, encoding=name))


def test_a_guess_is_told_once_for_a_file_and_with_whichever_game_is_chosen(tmp_path):
    (path := tmp_path / "games.pgn").write_bytes(PGN.format("Zoë").encode("cp1252") * 3)
    assert run("convert", path, "--to", "pgn").stderr.count("Windows-1252") == 1
    assert "Windows-1252" in run("console", "--white", "human", typed=f"load {path} 3\n").stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "convert {} --to pgn", "console {} --black human --white human", "database add {}", "explore {}", "explain {}",
        "solve {}", "review {}", "arena random random --games 1 --openings {}",
    ],
)  # fmt: skip
def test_each_command_that_reads_games_takes_the_flag(tmp_path, command):
    (path := tmp_path / "game.txt").write_bytes(f"Black: 刘伟\n{THROWN_AWAY[:-8]}".encode("gbk"))
    words = [path if word == "{}" else word for word in command.split()]
    guessed, stated = run(*words), run(*words, "--encoding", "GBK")
    assert "taken to be in" in guessed.stdout + guessed.stderr
    assert "taken to be in" not in stated.stdout + stated.stderr and stated.returncode == 0
