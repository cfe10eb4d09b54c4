"""Explanations that were model-labelled. One that changes has lost its label, and must be labelled again."""

import json
from itertools import groupby
from operator import itemgetter

import pytest

from tests.helpers import run


@pytest.mark.slow
def test_what_was_labelled_the_real_reason_is_still_said(corpus, tmp_path):
    lines = (corpus / "coach" / "model_labels_1_1.jsonl").read_text("utf-8").splitlines()
    sample = [row for row in map(json.loads, lines) if row["label"] == "real reason"]
    said = []
    for transcript, rows in groupby(sample, itemgetter("transcript")):
        (tmp_path / "game.txt").write_text(transcript)
        moves = json.loads(run("review", tmp_path / "game.txt", "--json").stdout)["moves"]
        said += [moves[row["number"] - 1]["reason"] for row in rows]
    assert len(said) > 30
    assert said == [row["sentence"] for row in sample]
