"""Picks the moves out of a line of text, as people and programs write them."""

import re
from typing import NamedTuple

from game.records.source import plain

_SQUARE = r"[a-z][0-9]{1,2}(?![0-9])"
_PASS = r"(?:pass|pa|ps)(?=[a-z][0-9]|pa|ps|[^a-z]|$)|(?<!-)--(?!-)|@@"
_MOVE = re.compile(f"{_SQUARE}|{_PASS}")
_FILLER = r"[^a-z0-9]|[0-9]{1,3}+(?![0-9])"  # separators and move numbers
_RUN = re.compile(f"(?:{_SQUARE}|{_PASS}|{_FILLER})*+")
_PACKED = re.compile(f"(?:{_SQUARE}){{3}}")
_LATER_RUN = re.compile(
    rf"(?<![a-z0-9])(?:{_SQUARE}[^a-z]{{0,8}}+){{3}}|(?<=[:=])\s{{0,8}}{_SQUARE}[^a-z]{{0,8}}+{_SQUARE}"
)
_NUMBER = re.compile(r"\s*+([0-9]{1,3})\s*+[.):]?\s*+(?=[a-z][0-9])")
_SIDE_WORD = re.compile(rf"\b(?:black|white)\b[:\s]{{0,4}}(?={_SQUARE}|pass)")
_REMARK = re.compile(r"#.*|//(?<!://).*")
# These are ordinary words too, so a move must follow.
_OTHER_PASS = re.compile(
    r"(?<![a-z])(?:pp|pass(?:e[sdn]?|[ot]))(?=[\s,0-9.]{0,8}+[a-l][0-9])|(?<=[0-9])(?:pp){1,2}\b|@@@@"
)
# Programs for chess variants write a move as the drop of a piece, and a pass as a move that goes nowhere.
_DROP = re.compile(r"(?<![a-z@])p?@(?=[a-l][0-9])")
_NULL_MOVE = re.compile(r"\b(?:([a-l][0-9]{1,2})\1|0000)\b")


class MoveLine(NamedTuple):
    names: list[str]  # a word that stands where a move should is kept, so that the replay can name it
    first_number: int | None = None
    before: str = ""  # the words in front of the moves
    after: str = ""


def usual_spelling(text: str) -> str:
    """Moves in plain lower case, with rarer spellings of a pass written as `pass`."""
    text = _OTHER_PASS.sub(" pass ", plain(text).lower())
    if "@" not in text or not _DROP.search(text):
        return text
    return _DROP.sub("", _NULL_MOVE.sub("pass", text))


def moves_in(line: str) -> MoveLine:
    """The moves of a line that has no comments or variations. A title has none."""
    text = _SIDE_WORD.sub(" ", _REMARK.sub(" ", usual_spelling(line)))
    found = _read_run(text)
    if not found.names and (later := _LATER_RUN.search(text)):
        found = _read_run(text[later.start() :])._replace(before=text[: later.start()])
    if not found.names and _PACKED.search(text):
        return MoveLine([text.strip()])  # a damaged transcript must not pass for a title
    return found if found.names else MoveLine([], after=text)


def _read_run(text: str) -> MoveLine:
    run = _RUN.match(text)
    assert run is not None
    names = _MOVE.findall(run[0])
    rest = text[run.end() :].split()
    number = _NUMBER.match(text)
    if len(names) > 1 and run[0].endswith(("  ", "\t")):  # set apart, as a name in a list of openings is
        after = " ".join(word for word in rest if _MOVE.match(word))
        return MoveLine(names, int(number[1]) if number else None, after=after)
    if rest:
        attached = run[0][-1:].isalnum()
        tail = " ".join(rest[1:])
        moves_follow = bool(_RUN.fullmatch(tail) and re.search(rf"(?<!\(){_SQUARE}", tail))
        looks_like_move = len(rest[0]) <= 2 or bool(_MOVE.match(rest[0]) and not rest[0].isalpha())
        if len(names) < 2 and not number and not (names and (moves_follow or (looks_like_move and not tail))):
            return MoveLine([])
        if attached or moves_follow or (looks_like_move and not tail):
            names.append(rest.pop(0))
    return MoveLine(names, int(number[1]) if number else None, after=" ".join(rest))
