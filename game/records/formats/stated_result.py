"""A result as files and people write it. Every format gets every spelling, since programs mix them."""

import re
from typing import Any

from game.records.replay import UNSTATED, Replay
from game.records.result import Cause, Loss
from game.records.source import plain
from game.support.text import quoted
from game.tile import BLACK, WHITE, Color

_LONGEST = 100
_NO_RESULT = re.compile(r"[-*?\s]*+|void|unknown|unfinished|0-0")
_DRAW = re.compile(r"0|=|1[/⁄]2 ?- ?1[/⁄]2|0[.,]5 ?- ?0[.,]5|(?:draw|tie|jigo|引き?分).*")
_SCORE = re.compile(r"([0-9]{1,3}) ?[-:] ?([0-9]{1,3})\b(.*)")  # Black's discs first, or 1-0 for Black's win
_LEAD = re.compile(r"([bw])(?:lack|hite)? ?\+ ?(?:([0-9]{1,3}(?:\.[0-9]*)?)|([rtf]))?.*")
_IN_WORDS = re.compile(r"([bw])(?:lack|hite)(?:| (wins?|won)\b.*| (resign|los|forfeit|ran out).*)")
_CAUSES: dict[str, Cause] = {"resign": "resignation", "time": "time", "forfeit": "forfeit"}


def result_fields(stated: str, replay: Replay, termination: str = "", komi: float = 0.0) -> dict[str, Any]:
    """A Record's fields. `komi` is what a lead or a draw has had taken off. One that is not understood is named."""
    text = " ".join(plain(stated[:_LONGEST]).lower().split()).rstrip(".")
    cause = next((cause for word, cause in _CAUSES.items() if word in f"{termination.lower()[:7]} {text}"), UNSTATED)
    if _NO_RESULT.fullmatch(text):
        return {}
    if _DRAW.fullmatch(text):
        return {"recorded_margin": round(komi)}
    if score := _SCORE.fullmatch(text):
        return _score_fields(int(score[1]), int(score[2]), cause, replay)
    if lead := _LEAD.fullmatch(text):
        if lead[2]:
            return {"recorded_margin": round(_color(lead[1]) * float(lead[2]) + komi)}
        cause = next((cause for word, cause in _CAUSES.items() if word[0] == lead[3]), cause)
        return {"loss": Loss(_color(lead[1]).opponent, cause)}
    if words := _IN_WORDS.fullmatch(text):
        named = _color(words[1])
        return {"loss": Loss(named if words[3] else named.opponent, cause)}
    replay.warnings.append(f"Its result, {quoted(stated.strip())}, was not understood, and was ignored.")
    return {}


def _color(letter: str) -> Color:
    return BLACK if letter == "b" else WHITE


def _score_fields(black: int, white: int, cause: Cause, replay: Replay) -> dict[str, Any]:
    if black + white > replay.variant.size**2 + 1:
        replay.warnings.append(f"Its result, {black}-{white}, is impossible, and was ignored.")
        return {}
    if black != white and (cause != UNSTATED or black + white == 1):
        return {"loss": Loss(WHITE if black > white else BLACK, cause)}
    return {"recorded_margin": black - white} if black + white else {}
