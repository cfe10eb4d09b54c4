"""Games that end long before the board is full."""

from game.board_manager import BoardManager, Position
from game.coach.reasons.comparison import Comparison
from game.coach.reasons.idea import Example, Sentence, idea
from game.coach.reasons.reason import Evidence
from game.engine.analysis import Line

_EARLY_PLIES = 8
_PLAYS_ON = Sentence("{better} keeps the game going.", "It keeps the game going.")
_MISSES_AN_EARLY_WIN = Sentence("{move} misses an early win.", "This move misses a quick way to win.")


def _early_end(position: Position, line: Line) -> Position | None:
    end = BoardManager(position, line.moves[:_EARLY_PLIES]).position
    return end if end.is_over() and end.empty.bit_count() >= end.size else None


def _early_loss(pair: Comparison) -> Evidence | None:
    """The move played soon ends in defeat, and the best move lasts longer."""
    played, best = pair.played_line, pair.best_line
    is_no_slower = _early_end(pair.before, best) and len(best.moves) <= len(played.moves)
    if not _early_end(pair.before, played) or played.value > 0 or is_no_slower:
        return None
    return Evidence(claims=(pair.played.claim("win", 0, pair.other),))


@idea(
    kind="early end",
    fault=Sentence("{move} misses a wipe-out.", "This move misses a quick way to win."),
    advice=Sentence(
        "{better} leads to a wipe-out, in which {other} loses every disc.",
        "It wins the game by taking away all of {other}'s discs.",
    ),
    example=Example("e6f6f5f4e3d7d3c4d6", "c7"),
    is_merit=True,
    is_easy_to_see=True,
)
def wipes_out(pair: Comparison) -> Evidence | None:
    end = _early_end(pair.before, pair.best_line)
    return Evidence() if end and not end.discs(pair.other) else None


@idea(
    kind="early end",
    fault=_MISSES_AN_EARLY_WIN,
    advice=Sentence(
        "{better} ends the game while {side} is ahead.",
        "It ends the game while {side} is ahead.",
        "It ends the game while you are ahead.",
    ),
    example=Example("d5j8k8l8b2", "h10", is_duo=True),
    is_merit=True,
    is_easy_to_see=True,
)
def ends_ahead(pair: Comparison) -> Evidence | None:
    return Evidence() if pair.best_line.wins_early and pair.best.after.is_over() else None


@idea(
    kind="early end",
    fault=_MISSES_AN_EARLY_WIN,
    advice=Sentence(
        "{better} forces a win: within a few moves neither side can move, and {side} is ahead.",
        "It soon ends the game, with {side} ahead.",
        "It soon ends the game, with you ahead.",
    ),
    example=Example("j11k11k10k9c2", "b4", is_duo=True),
    is_merit=True,
    is_easy_to_see=True,
)
def forces_early_win(pair: Comparison) -> Evidence | None:
    return Evidence() if pair.best_line.wins_early else None


@idea(
    kind="early end",
    fault=Sentence(
        "{move} ends the game while {side} is behind.",
        "This move ends the game while {side} is behind.",
        "This move ends the game while you are behind.",
    ),
    advice=_PLAYS_ON,
    example=Example("k10d2e4k11d1e5e6i11b2", "k9", is_duo=True),
    is_easy_to_see=True,
)
def ends_behind(pair: Comparison) -> Evidence | None:
    return _early_loss(pair) if pair.played.after.is_over() else None


@idea(
    kind="early end",
    fault=Sentence(
        "{move} lets {other} end the game by taking every one of {side}'s discs.",
        "This move lets {other} end the game by taking every one of {side}'s discs.",
        "This move lets {other} end the game by taking every one of your discs.",
    ),
    advice=_PLAYS_ON,
    example=Example("e6f4e3f6g5d6e7", "f5"),
    is_easy_to_see=True,
)
def allows_wipe_out(pair: Comparison) -> Evidence | None:
    end = _early_end(pair.before, pair.played_line)
    return _early_loss(pair) if end and not end.discs(pair.side) else None


@idea(
    kind="early end",
    fault=Sentence(
        "{move} lets {other} end the game early and win.", "This move lets {other} end the game early and win."
    ),
    advice=_PLAYS_ON,
    example=Example("c2j8", "e4", is_duo=True),
    is_easy_to_see=True,
)
def allows_early_end(pair: Comparison) -> Evidence | None:
    return _early_loss(pair)
