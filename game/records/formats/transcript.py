"""Transcripts: squares run together, as in `f5d6c3`. A game may take one line or many."""

from __future__ import annotations

from collections.abc import Iterator

from game.board_manager import Position
from game.records.formats.movetext import MoveLine, moves_in
from game.records.record import Record
from game.records.replay import Item, Replay, attempt, replay_on_likely_board
from game.records.source import MAX_GAME_CHARS, Source, game_too_long
from game.rules.variant import Variant, standard
from game.support.errors import UnwritableError
from game.tile import PASS_WORDS


class _Draft:
    """The moves of one game so far. Its board is not certain until the last of them."""

    def __init__(self, names: list[str], variant: Variant | None) -> None:
        self.names = names
        self.replay = replay_on_likely_board(names, variant)
        self.longest_line = len(names)

    def extended(self, names: list[str], variant: Variant | None) -> Replay:
        longer = self.replay.copy().play_all(names)
        if longer.error and not self.replay.error and (len(self.names) < 2 or longer.variant.size != 8):
            return replay_on_likely_board(self.names + names, variant)
        if self.replay.error and len(self.names) < 2:
            return replay_on_likely_board(self.names + names, variant)
        return longer


def read(source: Source, variant: Variant | None = None) -> Iterator[Item]:
    draft: _Draft | None = None
    after_break = False
    for text in source.lines():
        line = moves_in(text)
        if not line.names or (draft is None and set(line.names) <= PASS_WORDS):
            after_break = True
            continue
        fresh = _Draft(line.names, variant)
        longer = draft.extended(line.names, variant) if draft else None
        if draft and longer and _continues(draft, longer, fresh, line, after_break):
            draft.names += line.names
            draft.replay, draft.longest_line = longer, max(draft.longest_line, len(line.names))
            if len(draft.names) > MAX_GAME_CHARS // 2:
                raise game_too_long()
        else:
            if draft:
                yield attempt(draft.replay.finish)
            draft = fresh
        after_break = False
    if draft:
        yield attempt(draft.replay.finish)


def _continues(draft: _Draft, longer: Replay, fresh: _Draft, line: MoveLine, after_break: bool) -> bool:
    """Whether a line goes on with the game above it. The rules decide where the layout does not."""
    opens_game = fresh.replay.placed >= min(len(line.names), 4)
    if line.first_number == 1 or (opens_game and after_break and line.first_number is None and len(line.names) > 1):
        return False
    if not longer.error or set(line.names) <= PASS_WORDS:
        return True
    if draft.longest_line == len(line.names) == 1:
        return not after_break  # one move to a line
    if draft.replay.position.is_over() or len(line.names) > 30:
        return False
    if draft.replay.error and line.names[0] == draft.names[0]:
        return False
    if draft.replay.error or line.first_number:
        return not opens_game
    return longer.placed - draft.replay.placed >= fresh.replay.placed


def write(game: Record) -> str:
    if game.start != Position.start(game.variant):
        raise UnwritableError("a transcript cannot hold a game that starts from another position")
    text = game.transcript
    if not text:
        raise UnwritableError("a transcript cannot hold a game without moves")
    if game.variant != standard():
        again = replay_on_likely_board(moves_in(text).names)
        if again.error or again.variant != game.variant:
            raise UnwritableError(f"a transcript of these moves would not show that they are {game.variant.title}")
    return text + "\n"
