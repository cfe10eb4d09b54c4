"""Puts facts into words and marks. The sentences are whole, in `sentences.toml`, so that they can be translated."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from game.coach.reasons.facts import Fact
from game.gameplay.picture import Ink, Mark, Shape
from game.support.text import counted, listed, table_beside
from game.tile import Color, square_name, squares_in

STARRED, THIS_MOVE = "the starred move", "this move"
_LATER_MOVE = "that next move"
_MAX_NAMED_DISCS = 4


class Sentence(NamedTuple):
    full: str
    plain: str
    sure: str = ""  # takes the place of `full` where the outcome is certain
    again: str = ""  # takes the place of either where the same idea has just been explained
    term: str = ""


@cache
def sentences() -> dict[str, Sentence]:
    table = table_beside(__file__, "sentences.toml")
    return {name: Sentence(**fields) for name, fields in table.items()}


class _Number(int):
    """`{n[0]:disc}` is written as `1 disc` or `3 discs`."""

    def __format__(self, noun: str) -> str:
        return counted(int(self), noun) if noun else str(int(self))


class _Name(NamedTuple):
    """`{side:plays}` is written as `Black plays` or `you play`, and `{side:'s}` as `Black's` or `your`."""

    color: Color
    is_you: bool

    def __format__(self, ending: str) -> str:
        if ending == "'s":
            return "your" if self.is_you else f"{self.color.label}'s"
        verb = {"is": "are", "has": "have"}.get(ending, ending.removesuffix("s")) if self.is_you else ending
        return f"{'you' if self.is_you else self.color.label} {verb}".strip()


def _sentence(fact: Fact, size: int, plain: bool, pointer: str, is_repeated: bool, you: Color | None) -> str:
    sentence, discs = sentences()[fact.id], [square_name(square, size) for square in squares_in(fact.discs)]
    is_sure = sentence.sure and all(outcome.certain for outcome in fact.outcomes)
    area = [square_name(square, size) for square in squares_in(fact.area)] or [""]
    template = sentence.plain if plain else sentence.sure if is_sure else sentence.full
    text = ((is_repeated and sentence.again) or template).format(
        move=pointer or square_name(fact.move, size),
        side=_Name(fact.side, fact.side is you),
        other=_Name(fact.side.opponent, fact.side.opponent is you),
        at=[square_name(square, size) for square in fact.at],
        discs=listed(discs if len(discs) <= _MAX_NAMED_DISCS else [*discs[:3], f"{len(discs) - 3} more"]),
        line=" ".join(square_name(square, size) for square in fact.at[1:]),
        area=listed(area),
        edge=f"{area[0]}–{area[-1]}",
        n=[_Number(number) for number in fact.numbers],
    )
    return re.sub(r"(^|\. )[a-z](?![0-9])", lambda start: start[0].upper(), text)


def say(
    facts: Sequence[Fact],
    size: int,
    plain: bool = False,
    side: Color | None = None,
    pointers: Mapping[int, str] | None = None,
    is_you: bool = False,
) -> str:
    """`pointers` has words for the moves of `side` that are marked on a board. Plain words may call that side "you"."""
    you = side if plain and is_you else None

    def pointer(fact: Fact) -> str:
        if side and fact.side is not side:
            return f"{fact.side.label}'s {square_name(fact.move, size)}"
        return pointers.get(fact.move, _LATER_MOVE) if pointers else ""

    def subject(index: int, fact: Fact) -> str:
        """A move that two sentences running begin with is "it" in the second."""
        pair = facts[index - 1 : index + 1] if index and pointers else ()
        is_again = pair and all(at[1:3] == fact[1:3] and sentences()[at.id].plain.startswith("{move} ") for at in pair)
        return "it" if is_again else pointer(fact)

    told = [
        _sentence(fact, size, plain, subject(index, fact), sentences()[fact.id].term in terms_of(facts[:index]), you)
        for index, fact in enumerate(facts)
    ]
    return " ".join(filter(None, told))


def terms_of(facts: Iterable[Fact]) -> list[str]:
    return list(dict.fromkeys(term for fact in facts if (term := sentences()[fact.id].term)))


def marks_of(facts: Iterable[Fact], side: Color, is_fault: bool) -> tuple[Mark, ...]:
    """Squares are tinted and discs are ringed: in red where they tell against `side`, and otherwise in green."""
    marks: dict[tuple[int, Shape], Ink] = {}
    for fact in facts:
        is_gain = any(outcome.side is side for outcome in fact.outcomes)
        ink: Ink = "good" if is_gain or (fact.side is side and not is_fault) else "bad"
        named = fact.at[:1] if "{line}" in sentences()[fact.id].full else fact.at
        reply = () if fact.side is side else (fact.move,)
        for square in squares_in(fact.area):
            marks.setdefault((square, Shape.TILE), "info")
        marks |= {(square, Shape.TILE): ink for square in (*named, *reply)}
        marks |= {(square, Shape.HALO): ink for square in squares_in(fact.discs)}
    return tuple(Mark(square, shape, ink) for (square, shape), ink in marks.items())
