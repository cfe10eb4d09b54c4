"""Adds files, folders and zip files of games to the database, a batch at a time."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from game.jobs.job import Job, WorkerState
from game.jobs.messages import Interim, SendReply
from game.records.formats import read_items
from game.records.record import Record
from game.records.source import open_source
from game.study.database import Database, identity_of
from game.support.errors import UnreadableError
from game.support.folders import reason_for
from game.support.text import counted, printable

_BATCH_GAMES = 4000
_MAX_UNPACKED_BYTES = 2**31
_MAX_ZIP_DEPTH = 2
_NAME_FILES = (".jou", ".trn")  # of WTHOR, which its .wtb files read for themselves


@dataclass
class ImportReport:
    added: int = 0
    known: int = 0
    other_files: int = 0  # in a folder or a zip file, with no game in them
    problems: list[str] = field(default_factory=list)
    share: float = 0.0  # of the work, that is done

    def __str__(self) -> str:
        text = f"Added {counted(self.added, 'game')}."
        text += f" {self.known:,} {'was' if self.known == 1 else 'were'} there already." if self.known else ""
        return text + (f" {counted(self.other_files, 'file')} held no games." if self.other_files else "")


class Importer:
    def __init__(self, database: Database, stop: Event, advance: Callable[[ImportReport], object]) -> None:
        self._database, self._stop, self._advance = database, stop, advance
        self._tally = ImportReport()
        self._batch: list[tuple[bytes, Record]] = []

    def add(self, paths: Sequence[Path]) -> ImportReport:
        """What is added stays, however the work ends. Raises DatabaseError."""
        self._add_all([(path, printable(str(path))) for path in paths], 1.0, is_named=True, depth=0)
        self._save()
        return self._tally

    def _add_all(self, paths: list[tuple[Path, str]], share: float, is_named: bool, depth: int) -> None:
        """Each path comes with its name for messages, and gets a part of `share` by its size."""
        files = [
            (file, name + (f"/{printable(file.relative_to(path).as_posix())}" if file != path else ""), file == path)
            for path, name in paths
            for file in _files_in(path)
        ]
        sizes = [max(1, os.path.getsize(file)) if os.path.isfile(file) else 1 for file, *_ in files]  # noqa: PTH113, PTH202
        for (file, name, is_itself), size in zip(files, sizes, strict=True):
            if self._stop.is_set():
                return
            began = self._tally.share
            part = share * size / sum(sizes)
            if file.suffix.lower() == ".zip" and depth < _MAX_ZIP_DEPTH and os.path.isfile(file):  # noqa: PTH113
                self._add_zip(file, name, part, depth)
            elif file.suffix.lower() not in _NAME_FILES:
                self._add_file(file, name, part, is_named and is_itself)
            self._tally.share = began + part

    def _add_zip(self, path: Path, name: str, share: float, depth: int) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                _unpack(path, Path(folder))
            except (OSError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError) as error:
                reason = reason_for(error) if isinstance(error, OSError) else printable(str(error)[:100]).lower()
                self._tally.problems.append(f"Cannot unpack {name}: {reason}")
            else:
                self._add_all([(Path(folder), name)], share, is_named=False, depth=depth + 1)

    def _add_file(self, path: Path, name: str, share: float, is_named: bool) -> None:
        """A game that is twice in one file was played twice, so each copy is numbered."""
        began = self._tally.share
        copies = Counter[bytes]()
        problems = list[str]()
        try:
            with open_source(path) as source:
                for item in read_items(source):
                    if self._stop.is_set():
                        return
                    if isinstance(item, UnreadableError):
                        problems.append(f"{name}, {item}")
                    elif item.moves:
                        copies[identity := identity_of(item)] += 1
                        self._batch.append((identity + copies[identity].to_bytes(4), item))
                    if len(self._batch) >= _BATCH_GAMES:
                        self._tally.share = began + share * source.bytes_read / (source.size or source.bytes_read)
                        self._save()
        except UnreadableError as error:
            problems.append(str(error).replace(printable(str(path)), name))
        if copies or is_named:
            self._tally.problems += problems or ([] if copies else [f"{name} holds positions, but no moves"])
        else:
            self._tally.other_files += 1

    def _save(self) -> None:
        added = self._database.add(self._batch) if self._batch else 0
        self._tally.added += added
        self._tally.known += len(self._batch) - added
        self._batch = []
        self._advance(self._tally)


def _files_in(path: Path) -> Iterator[Path]:
    if not os.path.isdir(path):  # noqa: PTH112
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        files = (Path(folder, name) for name in sorted(names) if not name.startswith("."))
        yield from filter(Path.is_file, files)


def _unpack(path: Path, folder: Path) -> None:
    """WTHOR's years are published as zip files with no names in them, so any that lie beside one go with it."""
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise ValueError(f"it holds more than {_MAX_UNPACKED_BYTES // 2**30} GB")
        archive.extractall(folder)
    with suppress(OSError):
        names = [file for file in path.parent.iterdir() if file.suffix.lower() in _NAME_FILES]
        for place in {file.parent for file in folder.rglob("*") if file.suffix.lower() == ".wtb"}:
            for file in names:
                shutil.copyfile(file, place / f"beside-{file.name}")


@dataclass(frozen=True)
class ImportJob(Job):
    """Sends each ImportReport."""

    database: Path
    paths: tuple[Path, ...]

    def run(self, state: WorkerState, stop: Event, send: SendReply) -> ImportReport:
        with closing(Database(self.database)) as database:
            return Importer(database, stop, lambda tally: send(Interim(tally))).add(self.paths)
