"""Checks the moves of a large file's games side by side, which is far quicker than one by one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from game.board_manager import Position
from game.records.replay import Replay, squares_by_name
from game.rules.variant import Variant
from game.support.errors import UnreadableError
from game.tile import PASS, PASS_WORDS

Unread = TypeVar("Unread")

_BATCH_MOVES = 200_000  # which bounds the memory
_LEAST_MOVES = 40  # that a game counts as, since even an empty one takes memory
_LEAST_GAMES = 200  # fewer are quicker one by one
_END = -2  # after a game's last move


def batches(games: Iterable[Unread], moves_in: Callable[[Unread], int]) -> Iterator[list[Unread]]:
    """An error in reading is raised only after the games that came before it."""
    batch: list[Unread] = []
    moves = 0
    try:
        for game in games:
            batch.append(game)
            moves += max(moves_in(game), _LEAST_MOVES)
            if moves >= _BATCH_MOVES:
                yield batch
                batch = []
                moves = 0
    except UnreadableError:
        yield batch
        raise
    yield batch


def replay_together(variant: Variant, games: Sequence[Sequence[str]]) -> list[Replay | None]:
    """Each game's moves from the start, by name. None for one that needs its own Replay, as a wrong one does."""
    if len(games) < _LEAST_GAMES:
        return [None] * len(games)
    import numpy as np  # only here, so that a small file opens in milliseconds

    from game.rules import rows

    size = variant.size
    start = Position.start(variant)
    most_plies = 2 * size**2
    codes = {name: square - _END for name, square in (squares_by_name(size) | dict.fromkeys(PASS_WORDS, PASS)).items()}
    is_sound = np.ones(len(games), bool)
    written = bytearray()
    for number, names in enumerate(games):
        try:
            coded = bytes(map(codes.__getitem__, names[:most_plies]))
        except KeyError:
            coded = b""
            is_sound[number] = False
        written += coded.ljust(most_plies + 1, b"\0")
    squares = np.frombuffer(written, np.uint8).astype(np.int16) + _END

    cursors = np.arange(len(games)) * (most_plies + 1)
    own, other = (rows.rows_of([discs], size).repeat(len(games), axis=1) for discs in start.sides)
    plies = []
    while (moves := np.where(is_sound, squares[cursors], _END)).max() != _END:
        placed = rows.rows_with(moves, size) & ~(own | other)
        flipped = rows.flips_of(own, other, placed)
        is_played = flipped.any(axis=0)
        cursors += is_played | (moves == PASS)
        # Any other move is right only after a pass, whether that is written or not.
        if (stuck := np.flatnonzero(~is_played & (moves != _END))).size:
            mine, theirs = own.take(stuck, 1), other.take(stuck, 1)
            is_sound[stuck] = ~rows.moves_of(mine, theirs).any(axis=0) & rows.moves_of(theirs, mine).any(axis=0)
            moves[stuck] = PASS
            placed[:, stuck] = 0
        own, other = other ^ flipped, own | flipped | placed
        plies.append(moves)

    lines = np.array(plies, np.int16).reshape(-1, len(games)).T
    lengths = (lines != _END).sum(axis=1).tolist()
    last_turn = start.turn.opponent if len(plies) % 2 else start.turn
    black, white = map(rows.masks_of, last_turn.pick((own, other), (other, own)))
    turns = (start.turn, start.turn.opponent)
    replays: list[Replay | None] = [None] * len(games)
    for number in np.flatnonzero(is_sound).tolist():
        replays[number] = replay = Replay(variant, start)
        replay.moves = lines[number, : lengths[number]].tolist()
        replay.position = Position(size, black[number], white[number], turns[lengths[number] % 2])
    return replays
