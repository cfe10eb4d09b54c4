"""A search's values and steps in words, for the window and the terminal alike."""

import math

from game.opponents.trace.tree import Branch, Step, Trace
from game.player import WIN, Bound, Kind
from game.support.text import counted, table_beside
from game.tile import PASS, square_name

_SENTENCES = table_beside(__file__, "sentences.toml")
_THOUSAND, _MILLION = 10**3, 10**6
ALPHA_AND_BETA: str = _SENTENCES["alpha_and_beta"]
BOUNDS: str = _SENTENCES["bounds"]
_SIGNS = {Bound.EXACT: "", Bound.AT_LEAST: "≥ ", Bound.AT_MOST: "≤ "}


def value_text(value: float) -> str:
    if math.isinf(value):
        return "+∞" if value > 0 else "-∞"
    if abs(value) >= WIN:
        return f"{'win' if value > 0 else 'loss'} by {abs(value) - WIN:g}"
    return f"{value:+.0f}" if abs(value) >= 1000 else f"{value:+.4g}" if value else "0"


def worth_text(value: float, bound: Bound = Bound.EXACT) -> str:
    """For use within a sentence."""
    article = "a " if WIN <= abs(value) < math.inf else ""
    return _SIGNS[bound] + article + value_text(value)


def short_value_text(value: float | None, bound: Bound = Bound.EXACT) -> str:
    """For a node of the tree, or a tile."""
    if value is None:
        return ""
    size = abs(value)
    if math.isinf(value) or not value:
        text = value_text(value)
    elif size >= WIN:
        text = f"win +{size - WIN:g}" if value > 0 else f"loss -{size - WIN:g}"
    elif size >= 10 * _THOUSAND:
        unit, letter = (_MILLION, "M") if size >= 0.9995 * _MILLION else (_THOUSAND, "k")
        text = f"{value / unit:+.3g}{letter}"
    else:
        text = f"{value:+.0f}" if size >= 100 else f"{value:+.3g}"
    return _SIGNS[bound] + text.replace("-", "−")


def saving_text(nodes: int, plain_nodes: int) -> str:
    return f"{counted(nodes, 'node')}, against {plain_nodes:,} for plain minimax ({nodes / plain_nodes:.0%})."


def sentence(trace: Trace, number: int) -> str:
    """What happens at one step, and why."""
    step = trace.steps[number]
    branch = step.branch
    subject = step.child or branch
    return _template(trace, number).format(
        color=trace.start.turn.label,
        mover=branch.parent.kind.name if branch.parent else "",
        other=branch.kind.name,
        move=square_name(subject.move, trace.start.size),
        value=worth_text(step.value or 0),
        returned=worth_text(subject.value or 0, subject.bound),
        alpha=worth_text(step.alpha),
        beta=worth_text(step.beta),
        line=" ".join(trace.names_of(trace.best_line)),
        rival=" ".join(trace.names_of(better_line(trace, number))),
        skipped=counted(len(branch.cut_children), "move"),
    )


def _template(trace: Trace, number: int) -> str:
    step = trace.steps[number]
    if step.kind == "back_up":
        return str(_SENTENCES[step.branch.kind.name][_effect(trace, number)])
    if step.kind == "cut":
        return str(_SENTENCES[step.branch.kind.name]["cut"])
    return str(_SENTENCES["choice" if step.kind == "choice" else _arrival(trace, step)])


def _arrival(trace: Trace, step: Step) -> str:
    if not step.branch.parent:
        return "start"
    if step.kind == "leaf" and not step.branch.terms:
        return "game_over" if step.value else "game_drawn"
    if step.branch.move == PASS:
        return f"{step.kind}_by_pass"
    return step.kind if step.kind == "leaf" or trace.plan.prunes else "visit_unpruned"


def _effect(trace: Trace, number: int) -> str:
    """What a value that has come up does to its node."""
    step = trace.steps[number]
    before = trace.latest_step(step.branch, number - 1)
    assert before is not None
    if step.value == before.value:
        return "keeps"
    if (step.alpha, step.beta) != (before.alpha, before.beta):
        return "narrows"
    return "improves" if trace.plan.prunes else "improves_unpruned"


def better_line(trace: Trace, number: int) -> Branch:
    """At a cut, the move higher up that the other side would sooner play. At any other step, the step's own branch."""
    step = trace.steps[number]
    if step.kind != "cut":
        return step.branch
    limit = step.alpha if step.branch.kind is Kind.MIN else step.beta
    rivals = (child for above in step.branch.path if above.kind is not step.branch.kind for child in above.children)
    return next(child for child in rivals if child.value == limit and child.steps[-1] < step.branch.steps[0])
