"""A game's review, kept in `reviews/`. It can be worked out again, so a file that does not fit is passed over."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from game.board_manager import BoardManager
from game.coach.reasons.wording import Voice
from game.coach.review.verdicts import Review, Verdict
from game.records.record import Record
from game.storage.store import Store, read_file
from game.support.folders import data_folder
from game.support.version import VERSION
from game.tile import PASS


class _Kept(msgspec.Struct):
    version: str  # another release has another engine and other reasons
    verdicts: tuple[Verdict, ...]


def review_path(game: Record) -> Path:
    """Games that share it get the same review."""
    text = f"{game.variant.key} {game.start.cells()} {game.start.turn.id} {game.transcript} {game.preset}"
    return data_folder() / "reviews" / f"{hashlib.sha256(text.encode()).hexdigest()[:20]}.json"


def keep_review(store: Store, review: Review) -> None:
    if not kept_review(review.game).complete:
        path = review_path(review.game)
        data = msgspec.json.encode(_Kept(VERSION, review.verdicts))
        store.save(lambda: store.write(path, data, read_file(path)))


def kept_review(game: Record) -> Review:
    """With no verdicts, unless all of them have been kept."""
    with suppress(OSError, ValueError, LookupError, RecursionError, msgspec.DecodeError):
        kept = msgspec.json.decode(review_path(game).read_bytes(), type=_Kept)
        placed = [(ply, game.positions[ply], move) for ply, move in enumerate(game.moves) if move != PASS]
        if kept.version == VERSION and placed == [(at.ply, at.position, at.played.move) for at in kept.verdicts]:
            for verdict in kept.verdicts:
                _check(verdict)
            return Review(game, kept.verdicts)
    return Review(game)


def _check(verdict: Verdict) -> None:
    """Raises if its lines cannot be played, or its reason cannot be shown."""
    size = verdict.position.size
    for line in (verdict.played, verdict.best):
        BoardManager(verdict.position, (line.move, *line.moves[1:]))
    for reason in filter(None, (verdict.reason, verdict.praise)):
        evidence = [finding.evidence for finding in reason.findings]
        squares = [reason.played, reason.best, *(square for at in evidence for square in at.squares.values())]
        is_on_the_board = all(0 <= square < size**2 for square in squares)
        if reason.size != size or not is_on_the_board or any((at.discs | at.area) >> size**2 for at in evidence):
            raise ValueError
    for voice in (Voice(), Voice(plain=True), Voice(plain=True, is_you=True)):
        verdict.explanation(voice)
