"""Every way in tells what it left out, and in which file."""

import shutil
import tempfile
import zipfile
from threading import Event

import pytest

from game.gameplay.start_list import add_start_list, listed_starts
from game.study.database import Database
from game.study.importing import Importer
from game.support.errors import OthelloError
from game.tile import WHITE
from tests.app.copy import Copy
from tests.helpers import eventually, run

MIXED = "Tiger f5d6c3d3c4\nf5f5f5f5\nc2b4c5d2 on a small board\nCow f5 f6 e6 d6 c5\n"


def add_repertoire(path):
    repertoires = (copy := Copy()).people.progress().repertoires
    repertoires.add_file(WHITE, path)
    return repertoires[WHITE].lines, [
        line for report in copy.notices.reports for line in report.problems + report.warnings
    ]


def add_starts(path):
    add_start_list((copy := Copy()).store, path)
    return listed_starts(), [line for report in copy.notices.reports for line in report.problems + report.warnings]


def imported(*paths):
    report = Importer(Database(), Event(), lambda report: None).add(paths)
    return report.added, report.left_out.problems + report.left_out.warnings


@pytest.mark.parametrize("add", [add_repertoire, add_starts])
@pytest.mark.parametrize(("name", "count"), [("labelled_lines.txt", 4), ("two_openings.txt", 2)])
def test_each_line_of_a_list_is_an_opening(corpus, add, name, count):
    lines, said = add(corpus / "inputs" / name)
    assert (len(lines), said) == (count, [])


def test_any_other_reading_warns_that_it_joined_two_lines(corpus):
    assert "was joined to the line above" in run("explore", corpus / "inputs" / "two_openings.txt").stderr


@pytest.mark.parametrize("add", [add_repertoire, add_starts])
def test_a_list_keeps_its_good_lines_and_names_the_others(tmp_path, add):
    (path := tmp_path / "mine.txt").write_text(MIXED)
    lines, (slip, small) = add(path)
    assert len(lines) == 2 and slip.startswith("mine.txt, game 2: move 2, 'f5'")
    assert small.startswith("mine.txt, game 3: ") and "8×8" in small
    path.write_text("f5f5")
    with pytest.raises(OthelloError, match="move 2, 'f5', is illegal"):
        add(path)


def test_a_slip_in_a_named_line_is_given_with_its_move_and_its_line(tmp_path):
    (path := tmp_path / "mine.txt").write_text(
        "My lines\n\nTiger f5d6c3d3c4\nSlip f5f6e6h8\nOther slip f5 f4 a1\nCow f5f6\n"
    )
    lines, (first, second) = add_starts(path)
    assert len(lines) == 2 and "move 4, 'h8'" in first and "line 4" in first and "line 5" in second


def test_adding_a_file_again_in_the_right_encoding_corrects_its_names(tmp_path):
    (path := tmp_path / "club.pgn").write_bytes('[Black "Jiří"]\n1. f5 d6 *\n'.encode("cp1250") * 2)
    database = Database()
    for encoding, figures in ((None, (2, 0, 0)), ("cp1250", (0, 2, 0)), (None, (0, 0, 2)), ("cp1250", (0, 0, 2))):
        report = Importer(database, Event(), bool, encoding).add([path])
        assert (report.added, report.respelled, report.known) == figures
    assert (len(database), database.players("ji"), database.game(2).black) == (2, ["Jiří"], "Jiří")


def test_a_stated_encoding_changes_no_names_in_a_folder_or_in_utf_8_and_can_be_taken_back(tmp_path):
    (folder := tmp_path / "club").mkdir()
    (folder / "old.pgn").write_bytes('[Black "Hélène"]\n1. f5 d6 *'.encode("cp1252"))
    (folder / "new.pgn").write_bytes('[Black "Hélas"]\n1. f5 f6 *'.encode())
    database = Database()
    for path, encoding, names in (
        (folder, None, ["Hélas", "Hélène"]),
        (folder, "cp1250", ["Hélas", "Hélène"]),
        (folder / "new.pgn", "cp1250", ["Hélas", "Hélène"]),
        (folder / "old.pgn", "cp1250", ["Hélas", "Hélčne"]),
        (folder / "old.pgn", "cp1252", ["Hélas", "Hélène"]),
    ):
        Importer(database, Event(), bool, encoding).add([path])
        assert (len(database), database.players("h")) == (2, names)


def test_a_slip_in_a_variation_and_variations_that_a_list_cannot_hold(corpus):
    path = corpus / "inputs" / "slip_in_a_variation.pgn"
    (warning,) = add_repertoire(path)[1]
    assert warning.startswith("slip_in_a_variation.pgn, game 1: ") and "'e2', is illegal" in warning
    assert "without its variations" in add_starts(path)[1][1]


@pytest.mark.parametrize("packed", [False, True])
def test_a_slip_inside_a_folder_or_a_zip_file_is_named(corpus, tmp_path, packed):
    (folder := tmp_path / "club").mkdir()
    for name in ("slip_in_a_folder.pgn", "slip_in_a_variation.pgn", "names_gbk.pgn", "edax_book_export.txt"):
        shutil.copyfile(corpus / "inputs" / name, folder / name)
    done = run("database", "add", shutil.make_archive(folder, "zip", folder) if packed else folder)
    assert (done.stdout, done.returncode) == ("Added 2 games. The database holds 2.\n", 1)
    for words in ("folder.pgn, game 1: move 6", "variation.pgn, game 1: A var", "gbk.pgn: Its text", "3 positions"):
        assert words in done.stderr


def test_other_files_in_a_folder_are_named_but_are_no_failure(tmp_path):
    (folder := tmp_path / "club").mkdir()
    for name, data in {"a.pgn": b"f5d6", "notes.txt": b"Rooms a1 b2 c3", "photos.rar": b"Rar!\x1a\7"}.items():
        (folder / name).write_bytes(data)
    done = run("database", "add", folder)
    assert done.returncode == 0 and "notes.txt" in done.stderr and "RAR archive" in done.stderr


def test_two_members_of_one_name_and_a_damaged_member(corpus):
    added, (damaged,) = imported(*(corpus / "inputs" / name for name in ("same_name_twice.zip", "damaged_lzma.zip")))
    assert added == 2 and "damaged_lzma.zip/a.pgn: it is damaged" in damaged


def test_a_zip_file_is_never_unpacked_onto_the_disk(tmp_path, monkeypatch):
    """So a kill can leave nothing behind."""
    with zipfile.ZipFile(path := tmp_path / "games.zip", "w") as archive:
        archive.writestr("a.txt", "f5d6")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no such folder"))
    assert imported(path) == (1, [])


def test_games_that_are_added_in_the_background_get_a_report(tmp_path):
    (path := tmp_path / "mine.txt").write_text(MIXED)
    copy = Copy()
    copy.collection.add_games(path)
    eventually(lambda: copy.collection.update() or copy.notices.reports)
    ((summary, lines, _),) = copy.notices.reports
    assert summary == "Added 1 game. Left out 1 that could not be used." and "mine.txt, game 2" in lines[0]
