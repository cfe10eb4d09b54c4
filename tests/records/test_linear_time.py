"""Reading takes time in proportion to the length, whatever is repeated.

No test should depend on the machine's speed, so this only asks that ten times the text take far less than a hundred
times the processor's time.
"""

import gc
import io
import time
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies

from game.records.formats import read_items
from game.records.source import Source
from game.support.errors import UnreadableError

pytestmark = pytest.mark.slow

OPENINGS = [
    "",
    "f5",
    "f5\n",
    '[Event "x"]\n',
    '[Event "x"]\n1. f5 {',
    "(;GM[2]",
    "(;GM[2]C[",
    '{"a": "',
    "Notes: ",
    "https://x/?",
    '[Result "',
    "X\n1 1\n",
]
FRAGMENTS = [
    "\u0301\u0316", "\u200b\n", "pass\n", " ", "\n", "\t", "{", "}", "{}", "(", ")", "()", "(f5", "(f5)", "[", "]",
    "[x]", "pass ", "XXXXOOOO ", "# x\n",
    '[a "', '"', "\\", ";", ";B[f5]", "(;", "-", "XO", "X O ", "--------\n", "1", "1.", "1 ", "f5", "f5 ", "a", "a: ",
    "black ", "|", ":", "#", "%\n", "8/", "{\n", '[Event "x"]\n', "Black: x\n", "{[%clk 0:0:1]}", "0 0 0 0 0 0 0 0\n",
    "http://", "&kifu=f5", "www.", "*0.", "@", "P@f5 ", "0x00 ", "000 ", "b/", "<param ", "f5f6\n", "Cow f5f6\n",
]  # fmt: skip
_SMALL, _NOISE_SECONDS = 4000, 0.02


def seconds_to_read(text):
    gc.disable()  # one sweep of all that earlier tests have left takes longer than the reading
    started = time.process_time()
    try:
        with suppress(UnreadableError):
            for _ in read_items(Source(io.BytesIO(text.encode()))):
                pass
        return time.process_time() - started
    finally:
        gc.enable()


def check_linear(opening, fragment):
    repeats = _SMALL // len(fragment)
    small, large = (seconds_to_read(f"{opening}{fragment * count}!") for count in (repeats, 10 * repeats))
    assert large < 30 * max(small, _NOISE_SECONDS / 2), (opening, fragment, small, large)


@pytest.mark.parametrize("opening", OPENINGS)
def test_each_fragment_repeated(opening):
    for fragment in FRAGMENTS:
        check_linear(opening, fragment)


@given(strategies.sampled_from(OPENINGS), strategies.lists(strategies.sampled_from(FRAGMENTS), min_size=2, max_size=3))
@settings(max_examples=60)
def test_fragments_mixed(opening, fragments):
    check_linear(opening, "".join(fragments))
