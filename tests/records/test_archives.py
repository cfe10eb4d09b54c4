"""Compressed files and archives, by every way in."""

import bz2
import gzip
import io
import lzma
import subprocess
import tarfile
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

from game.records.formats import format_game, pick_game
from game.support.errors import UnreadableError
from tests.helpers import COMMAND, THROWN_AWAY, WIPE_OUT, game_of
from tests.pasted import items

GAMES = [game_of(THROWN_AWAY, black="Zoë"), game_of(WIPE_OUT)]
TEXT = "".join(format_game(game, "pgn") for game in GAMES).encode()


def zipped(*files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files:
            archive.writestr(name, content)
    return data.getvalue()


def tarred(content):
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        info = tarfile.TarInfo("./club/games.pgn")
        info.size = len(content)
        archive.addfile(info, io.BytesIO(content))
    return data.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "tar.gz": tarred,
    "zip": lambda data: zipped(("readme.txt", "Hello"), ("a/b.pgn", data), ("__MACOSX/a/._b.pgn", "\0")),
    "lzma zip": lambda data: zipped(("b.pgn", data), method=zipfile.ZIP_LZMA),
    "nested": lambda data: zipped(("inner.zip", zipped(("b.pgn.gz", gzip.compress(data))))),
}


@pytest.mark.parametrize("kind", PACKERS)
def test_a_packed_file_reads_as_a_plain_one_whatever_its_name(tmp_path, kind):
    (path := tmp_path / "download").write_bytes(PACKERS[kind](TEXT))
    assert items(path.read_bytes()) == GAMES
    assert pick_game(path, 2)[0] == GAMES[1]


def test_an_archive_on_standard_input():
    command = [*COMMAND, "convert", "-", "--to", "transcript"]
    done = subprocess.run(command, input=PACKERS["nested"](TEXT), capture_output=True, check=True)
    assert done.stdout.decode().split() == [THROWN_AWAY, WIPE_OUT]


def test_a_bad_member_is_named_and_costs_no_other():
    data = zipped(
        ("a.txt", "f5f5"), ("b.pgn.gz", gzip.compress(TEXT)[:-20]), ("c.pgn", ""), ("d.txt", "f5d6\nor d3 c3")
    )
    *errors, game = items(data)
    assert [str(error)[:24] for error in errors] == [
        "a.txt, game 1: move 2, '",
        "b.pgn.gz: it is damaged ",
        "c.pgn: it is empty",
    ]
    assert game.transcript == "f5d6" and game.warnings[0].startswith("d.txt: ")


def test_a_file_that_is_passed_over_is_named_and_so_is_the_end_of_a_tar_file_that_is_cut():
    (game,) = items(zipped(("a.txt", "f5d6"), ("b.txt", "37 43 18 19")))
    assert game.warnings[0].startswith("b.txt was passed over: it has only numbers")
    game, error = items(gzip.decompress(tarred(b"f5d6"))[:1100])
    assert game.transcript == "f5d6" and "cut short" in str(error)


def locked():
    data = bytearray(zipped(("a.pgn", TEXT)))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"7z\xbc\xaf\x27\x1c\0\4", "7z archive. Unpack it"),
        (locked(), "password"),
        (zipped(("[Content_Types].xml", "")), "office document"),
        (zipped(("a.txt", "Hello")), "none of its files"),
        (zipped(("a.pgn", TEXT))[:-30], "cut short"),
        (gzip.compress(gzip.compress(gzip.compress(gzip.compress(gzip.compress(TEXT))))), "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(UnreadableError, match=cause):
        raise items(data)[0]


@settings(max_examples=300)
@given(strategies.sampled_from(sorted(PACKERS)), strategies.integers(0, 10**6), strategies.integers(1, 255))
def test_a_flipped_byte_never_gives_a_game_that_was_not_packed(kind, place, bits):
    data = bytearray(PACKERS[kind](TEXT))
    data[place % len(data)] ^= bits
    with suppress(UnreadableError):
        assert all(isinstance(item, UnreadableError) or item in GAMES for item in items(bytes(data)))
