import json
import sys

import pytest

from tests.helpers import THROWN_AWAY, command_line, run


@pytest.mark.slow
def test_bench_times_the_engine_a_peer_and_the_window(desktop, home):
    peer = command_line(sys.executable, "-c", "pass")
    done = run("bench", "--json", "--positions", THROWN_AWAY[:100], "--peer", peer, **desktop.environment)
    figures = json.loads(done.stdout)
    for name in ("signature", "endgames, 1 thread", "1 thread against the peer", "first frame", "flips, low graphics"):
        assert figures[name]["value"] > 0
    assert figures["search view, low graphics"]["value"] > 0
    assert not home.exists()
