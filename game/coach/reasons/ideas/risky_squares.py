"""Discs beside an empty corner, whose price is paid too late to be shown as a line."""

from game.coach import features
from game.coach.reasons.comparison import NEXT_TURN, SOON, TWO_TURNS, Comparison, Move
from game.coach.reasons.idea import Example, Sentence, idea
from game.coach.reasons.reason import Evidence
from game.rules.geometry import geometry

_LEAST_EMPTIES = 20  # later than this, such squares have to be played anyway, and only their order matters
_COSTLY_DISCS = 8  # such a square that loses this much is simply a bad square
_LEAST_SHARE = 0.4  # of the loss, that has to come back when the disc is taken away


def _is_at_risk(pair: Comparison, corner: int) -> bool:
    """The risk is not run after the best move too, and the corner does not simply go to the mover."""
    is_shared = corner in pair.best.replies() or pair.played.square in pair.best.own_moves(SOON)
    return pair.empties >= _LEAST_EMPTIES and not is_shared and corner not in pair.played.own_moves()


def _is_the_disc_at_fault(pair: Comparison) -> bool:
    """Lifting any new disc changes the value, so the best move's disc is lifted too, as the measure."""
    played, best = pair.played, pair.best
    usual = pair.look.estimate(best.after) - pair.look.estimate(best.after.with_disc(best.square, None))
    return pair.gain_from(played.after.with_disc(played.square, None)) - usual >= _LEAST_SHARE * pair.loss


def _is_x_square(move: Move) -> bool:
    return features.corner_behind_x_square(move.before, move.square) is not None


def _is_lone_c_square(move: Move) -> bool:
    """A C-square is weak when it stands alone, and much less so at the end of a row."""
    shape = geometry(move.before.size)
    is_joined = shape.neighbours(1 << move.square) & shape.edges & move.after.discs(move.before.turn)
    return features.corner_beside_c_square(move.before, move.square) is not None and not is_joined


@idea(
    kind="x-square",
    term="X-square",
    fault=Sentence(
        "{move} is an X-square, which puts the corner {corner} at risk.",
        "This move is diagonally next to the empty corner {corner}. That can help {other} to get the corner later.",
    ),
    advice=Sentence("{better} runs no such risk.", "It does not help {other} to get that corner."),
    example=Example("........ ........ ..XXO... .XXXOO.. ...XOX.. ...OOO.. ........ ........ X", "g7"),
    is_easy_to_see=True,
)
def risky_x_square(pair: Comparison) -> Evidence | None:
    played = pair.played
    corner = features.corner_behind_x_square(pair.before, played.square)
    if corner is None or pair.empties < _LEAST_EMPTIES or pair.is_shared(_is_x_square):
        return None
    if corner in played.own_moves() or corner in pair.best.replies(NEXT_TURN):
        return None
    is_to_blame = corner in played.replies() or pair.loss >= _COSTLY_DISCS
    return Evidence(corner=corner) if is_to_blame or (pair.is_opening and _is_the_disc_at_fault(pair)) else None


@idea(
    kind="c-square",
    term="C-square",
    fault=Sentence(
        "{move} is a lone C-square, which can be attacked with {corner} at stake.",
        "This move is right next to the empty corner {corner}. That can help {other} to get the corner later.",
    ),
    advice=Sentence("{better} leaves no such target.", "It does not help {other} to get that corner."),
    example=Example("........ ...XXO.. .XXXXX.O ..XXOXO. ..OOXOX. ..O.OOO. ...O.... ........ X", "g1"),
    is_easy_to_see=True,
)
def lone_c_square(pair: Comparison) -> Evidence | None:
    corner = features.corner_beside_c_square(pair.before, pair.played.square)
    if corner is None or not _is_lone_c_square(pair.played) or pair.is_shared(_is_lone_c_square):
        return None
    is_to_blame = _is_at_risk(pair, corner) and (pair.loss >= _COSTLY_DISCS or _is_the_disc_at_fault(pair))
    return Evidence(corner=corner) if is_to_blame else None


@idea(
    kind="c-square",
    term="C-square",
    fault=Sentence(
        "{move} takes a C-square without need, which weakens the edge beside {corner}.",
        "This move is right next to the empty corner {corner}, which can help {other} to get that corner.",
    ),
    advice=Sentence("{better} leaves that edge as it is.", "It does not help {other} to get that corner."),
    example=Example("XX...... OXOXO.O. XXXOXO.. XXXXOO.. XXXXXO.. X.OOOOO. .OX..... .X...... O", "a7"),
    is_easy_to_see=True,
)
def needless_c_square(pair: Comparison) -> Evidence | None:
    played, best = pair.played, pair.best
    corner = features.corner_beside_c_square(pair.before, played.square)
    if corner is None or played.square in best.own_moves(TWO_TURNS) or corner in played.own_moves(SOON):
        return None
    if features.stable_gain(pair.before, played.square) or pair.look.exact:
        return None
    is_elsewhere = not features.edge_of(pair.before, played.square) >> best.square & 1
    return Evidence(corner=corner) if is_elsewhere and features.safe_moves(pair.before) >> best.square & 1 else None
