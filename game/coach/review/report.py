"""A review as text and as JSON."""

from typing import Any

from game.coach.reasons.catalogue import idea_of
from game.coach.reasons.reason import Claim, Prize
from game.coach.reasons.wording import Voice
from game.coach.review.book_exits import book_exit_text, book_exits
from game.coach.review.habits import Habit, habits_of
from game.coach.review.story import key_moments
from game.coach.review.verdicts import FAULTS, Grade, Review, Verdict
from game.engine.analysis import value_text
from game.records.summary import pairing, summary
from game.support.text import listed, printable
from game.tile import Color, move_number, square_name, squares_in

LEAD_MEANING = "The lead is the margin in discs at the end, if both sides play their best from here."
LOSS_MEANING = "Discs lost is how much of that final margin a move gives away."
GRADE_PLURALS = {
    Grade.BEST: "Best moves", Grade.INACCURACY: "Inaccuracies", Grade.MISTAKE: "Mistakes", Grade.BLUNDER: "Blunders",
}  # fmt: skip


def loss_text(verdict: Verdict) -> str:
    return value_text(-verdict.loss, verdict.exact)


def verdict_text(verdict: Verdict, plain: bool = False) -> str:
    loss = loss_text(verdict) if verdict.grade in (Grade.GOOD, *FAULTS) else ""
    lead = value_text(verdict.black_lead, verdict.exact)
    reason = verdict.explanation(Voice(plain)) if verdict.reason else ""
    return f"{verdict.name:>14} {lead:>6} {loss:>6}  {verdict.grade.value:10} {reason}".rstrip()


def heading_lines(review: Review) -> list[str]:
    return [
        f"{printable(pairing(review.game))}. {review.game.variant.title}. {summary(review.game)}.",
        f"{LEAD_MEANING} Here it is Black's. Whole numbers are exact, and the others are estimates.",
        LOSS_MEANING,
        f"{'Move':>14} {'Lead':>6} {'Loss':>6}",
    ]


def summary_lines(review: Review, plain: bool = False) -> list[str]:
    lines = [""]
    for color in Color:
        found = review.summary(color)
        grades = ", ".join(f"{GRADE_PLURALS[grade].lower()} {count}" for grade, count in found.grades.items())
        lines.append(f"{color.label} lost {found.loss_a_move:.1f} discs per move: {grades}.")
        if moments := sorted(verdict.number for verdict in key_moments(review, color)):
            numbers = listed(list(map(str, moments)))
            lines.append(f"  Key {'moments: moves' if moments[1:] else 'moment: move'} {numbers}.")
        lines += [f"  {habit.text(Voice(plain))}" for habit in habits_of(review, color)]
    return [*lines, *filter(None, [book_exit_text(review.game)]), review.turning_point]


def _claim_json(claim: Claim, size: int) -> dict[str, Any]:
    return {
        "what": claim.what,
        "squares": [square_name(square, size) for square in squares_in(claim.squares)],
        "side": claim.side.id,
        "after": square_name(claim.after, size),
        "certain": claim.certain,
    }


def _reason_json(verdict: Verdict, plain: bool) -> dict[str, Any]:
    if not (reason := verdict.reason):
        return {"reason": "", "reason_kind": None, "terms": [], "claims": []}
    claims = list(reason.claims)
    if reason.result:
        prize: Prize = "win" if verdict.played.value else "draw"
        claims.append(Claim(prize, 0, reason.side.opponent, reason.played, certain=True))
    return {
        "reason": verdict.explanation(Voice(plain)),
        "reason_kind": reason.result or idea_of(reason).kind,
        "terms": verdict.terms,
        "claims": [_claim_json(claim, reason.size) for claim in claims],
    }


def _verdict_json(verdict: Verdict, plain: bool) -> dict[str, Any]:
    size = verdict.position.size
    graded = verdict.grade is not Grade.PRESET
    return {
        "number": verdict.number,
        "color": verdict.color.id,
        "move": square_name(verdict.played.move, size),
        "best": square_name(verdict.best.move, size) if graded else None,
        "loss": round(verdict.loss, 2),
        "exact": verdict.exact,
        "grade": verdict.grade.value,
        **_reason_json(verdict, plain),
        "black_lead": round(verdict.black_lead, 2),
        "best_line": [square_name(move, size) for move in verdict.best.moves if graded],
    }


def _habit_json(habit: Habit, plain: bool) -> dict[str, Any]:
    numbers = [verdict.number for verdict in habit.examples]
    return {"habit": habit.sort.name, "moves": numbers, "loss": round(habit.loss, 2), "text": habit.text(Voice(plain))}


def review_json(review: Review, plain: bool = False) -> dict[str, Any]:
    players = {}
    exits = book_exits(review.game)
    for color in Color:
        found = review.summary(color)
        grades = {grade.value: count for grade, count in found.grades.items()}
        players[color.id] = {
            "name": review.game.name_of(color), "loss_a_move": round(found.loss_a_move, 2), **grades,
            "left_book": None if (ply := exits.get(color)) is None else move_number(review.game.moves, ply + 1),
            "key_moments": sorted(verdict.number for verdict in key_moments(review, color, plain)),
            "habits": [_habit_json(habit, plain) for habit in habits_of(review, color)],
        }  # fmt: skip
    deciding = review.deciding_move
    moves = [_verdict_json(verdict, plain) for verdict in review.verdicts]
    return {**players, "deciding_move": deciding and deciding.number, "moves": moves}


def lead_text(black_lead: float, exact: bool) -> str:
    leader = "Black" if black_lead > 0 else "White"
    if exact:
        return f"{leader} wins by {abs(round(black_lead))}" if black_lead else "A draw with perfect play"
    return f"{leader} leads by about {abs(black_lead):.1f}" if abs(black_lead) >= 0.5 else "The game is level"


def plain_lead_text(black_lead: float, size: int) -> str:
    share = abs(black_lead) / size**2
    leader = "Black" if black_lead > 0 else "White"
    return "The game is close" if share < 0.06 else f"{leader} stands {'better' if share < 0.25 else 'much better'}"
