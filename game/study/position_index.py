"""Which games of the database reach a position, and how they go on.

It is not a row for each position, which would be eight million rows for WTHOR. Each batch of games adds one packed
array to each bucket, and a position's key says which bucket to read.
"""

import sqlite3
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from game.records.record import Record
from game.records.summary import winner_sign, year_of
from game.rules.variant import Variant
from game.study.position_keys import END, keys_by_ply

TABLES = """
    CREATE TABLE IF NOT EXISTS batches (id INTEGER PRIMARY KEY, games BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS positions (bucket INTEGER NOT NULL, batch INTEGER NOT NULL, packed BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS positions_by_bucket ON positions (bucket);
"""
# A game's visit to a position. Version 1 of the database stored them like this, in the table `postings`.
POSTING = np.dtype([("key", "<i8"), ("game", "<u4"), ("move", "<i2"), ("way", "u1"), ("winner", "i1"), ("year", "<u2")])
_POSTING_BUCKETS = 256

# A bucket and a check hold 42 bits of a key, so in WTHOR about one search in a million finds a stray game.
_BUCKET_BITS = 10
_PLACE_BITS = 12  # of a game in its batch. The way lies above them
_PACKED = np.dtype([("check", "<u4"), ("way_and_place", "<u2"), ("move", "u1")])
_GAME = np.dtype([("game", "<u4"), ("winner", "i1"), ("year", "<u2")])
_NO_RESULT = 2


def add_to_index(connection: sqlite3.Connection, variant: Variant, added: Sequence[tuple[int, Record]]) -> None:
    """Each game with its number."""
    for first in range(0, len(added), 1 << _PLACE_BITS):
        batch = added[first : first + (1 << _PLACE_BITS)]
        facts = np.array([(number, _winner(game), year_of(game)) for number, game in batch], _GAME)
        batch_id = connection.execute("INSERT INTO batches VALUES (NULL, ?)", (facts.tobytes(),)).lastrowid
        rows = ((bucket, batch_id, packed) for bucket, packed in _buckets(variant, [game for _, game in batch]))
        connection.executemany("INSERT INTO positions VALUES (?, ?, ?)", rows)


def _winner(game: Record) -> int:
    return _NO_RESULT if (winner := winner_sign(game)) is None else winner


def _buckets(variant: Variant, games: Sequence[Record]) -> Iterator[tuple[int, bytes]]:
    places, keys, ways, moves = map(np.concatenate, zip(*keys_by_ply(variant, games), strict=True))
    packed = np.empty(len(keys), _PACKED)
    packed["check"] = keys >> _BUCKET_BITS
    packed["way_and_place"] = ways << _PLACE_BITS | places
    packed["move"] = moves - END
    buckets = (keys & (1 << _BUCKET_BITS) - 1).astype(np.uint16)
    in_order = packed.take(np.argsort(buckets, kind="stable")).tobytes()
    start = 0
    for bucket, size in enumerate((np.bincount(buckets) * _PACKED.itemsize).tolist()):
        if size:
            yield bucket, in_order[start : start + size]
        start += size


def postings_at(connection: sqlite3.Connection, key: int) -> list[NDArray[np.void]]:
    check, bucket = divmod(key % (1 << 32 + _BUCKET_BITS), 1 << _BUCKET_BITS)
    found = []
    for batch, blob in connection.execute("SELECT batch, packed FROM positions WHERE bucket = ?", (bucket,)).fetchall():
        packed = np.frombuffer(blob, _PACKED)
        if len(packed := packed[packed["check"] == check]):
            (facts,) = connection.execute("SELECT games FROM batches WHERE id = ?", (batch,)).fetchone()
            postings = np.zeros(len(packed), POSTING)
            postings["way"], places = np.divmod(packed["way_and_place"], 1 << _PLACE_BITS)
            postings["move"] = packed["move"].astype(np.int16) + END
            postings[["game", "winner", "year"]] = np.frombuffer(facts, _GAME)[places]
            found.append(postings)
    return found


def postings_of_version_1(connection: sqlite3.Connection, key: int) -> NDArray[np.void]:
    """Games that release 1.1.0 added stay as they are, so that no one waits for a migration."""
    blobs = connection.execute("SELECT packed FROM postings WHERE bucket = ?", (key % _POSTING_BUCKETS,))
    postings = np.frombuffer(b"".join(blob for (blob,) in blobs), POSTING)
    return np.asarray(postings[postings["key"] == key])
