"""A player's own opening books, one for each board: the game's book, and on top of it their deep analyses."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import Meta

from game.board_manager import Position
from game.engine.book import Book, Entry, Search, shipped_book
from game.records.formats.json_text import checked
from game.rules.variant import Variant
from game.storage.documents import Documents, Fields
from game.support.text import counted

_SAVING_SECONDS = 3  # after the last change, as a large book takes a frame or two to write
_StoredEntry = tuple[Annotated[float, Meta(ge=-200, le=200)], Annotated[int, Meta(ge=0, le=255)], bool]


class OwnBooks:
    def __init__(self, documents: Documents) -> None:
        self.changes = 0  # so that what was worked out from a book can be kept until the next
        self._documents = documents
        self._books: dict[Variant, Book] = {}
        self._unsaved: dict[Variant, dict[int, Entry]] = {}

    def of(self, variant: Variant) -> Book:
        if variant not in self._books:
            self._books[variant] = shipped_book(variant)
            self._books[variant].learned = self._documents.read(_file_key(variant), _entries) or {}
        return self._books[variant]

    def learn(self, variant: Variant, line: Sequence[Position], searches: Sequence[Search]) -> None:
        """Take in searches of a line's positions, and carry their values back to its start."""
        book = self.of(variant)
        before = dict(book.learned)
        for search in searches:
            book.learn(search)
        searched = {search.position for search in searches}
        book.carry_back(position for position in line if position in searched or book.has_searched(position))
        self._note(variant, {key: entry for key, entry in book.learned.items() if entry != before.get(key)})

    def forget(self, variant: Variant) -> None:
        """Go back to the game's own book."""
        self._save()
        forgotten = self.of(variant).learned
        self.of(variant).learned = {}
        self.changes += 1
        self._documents.clear(_file_key(variant))
        text = f"Your book for {variant.title} is the game's own again. It lost {counted(len(forgotten), 'value')}."
        self._documents.store.notices.offer_undo("Analysis forgotten", text, partial(self._recall, variant, forgotten))

    def _recall(self, variant: Variant, entries: dict[int, Entry]) -> None:
        self.of(variant).learned.update(entries)
        self._note(variant, entries)

    def _note(self, variant: Variant, changed: dict[int, Entry]) -> None:
        if changed:
            self.changes += 1
            self._unsaved.setdefault(variant, {}).update(changed)
            self._documents.store.postpone(self._save, _SAVING_SECONDS)

    def _save(self) -> None:
        while self._unsaved:
            variant, changed = self._unsaved.popitem()
            self._documents.change(_file_key(variant), partial(_with_entries, changed), _entries)


def _file_key(variant: Variant) -> str:
    return f"book-{variant.name}-{variant.size}"


def _entries(stored: Fields) -> dict[int, Entry]:
    entries = checked(stored.get("entries", {}), dict[str, _StoredEntry])
    return {int(key, 16): Entry(*entry) for key, entry in entries.items()}


def _with_entries(changed: dict[int, Entry], stored: Fields) -> Fields:
    return stored | {"entries": stored.get("entries", {}) | {f"{key:014x}": list(at) for key, at in changed.items()}}
