"""Explanations that were model-labelled. One that changes has lost its label, and must be labelled again."""

import json
from pathlib import Path

import pytest

from game.coach.reasons.wording import Voice, hint_text
from tests.coach.helpers import hint_in, to_move, verdict_on
from tests.helpers import game_of

SAMPLE = [json.loads(line) for line in Path(__file__).with_name("labelled.jsonl").read_text("utf-8").splitlines()]


def said_now(row):
    position = to_move(game_of(row["moves"]))
    if row["what"] == "hint":
        return hint_text(hint_in(position), Voice())
    return verdict_on(position, row["move"], hurried=row["hurried"]).explanation(Voice())


@pytest.mark.slow
@pytest.mark.parametrize("what", ["mistake", "hint", "praise"])
def test_what_was_labelled_the_real_reason_is_still_said(what):
    rows = [row for row in SAMPLE if row["what"] == what and row["label"] == "real reason"]
    assert len(rows) > 30
    assert [said_now(row) for row in rows] == [row["text"] for row in rows]
