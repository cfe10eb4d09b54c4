from hypothesis import given, strategies

from game.app.analysis_tags import analysis_tags
from game.engine.analysis import Analysis, Line
from game.engine.layout import DISC


def tags_for(*values):
    lines = tuple(Line((move,), value) for move, value in enumerate(values))
    return [(tag.text, tag.ink) for tag in analysis_tags(Analysis(lines, 10, False))]


def test_a_tags_colour_says_how_much_its_move_loses():
    assert tags_for(2.34, 2.28, -2.7, -7.7, -7.8) == [
        ("+2.3", "good"),
        ("+2.3", "good"),
        ("-2.7", "text"),
        ("-7.7", "warning"),
        ("-7.8", "bad"),
    ]


@given(strategies.integers(-50 * DISC, 50 * DISC))
def test_tags_that_read_the_same_look_the_same(best):
    tags = tags_for(*((best - loss) / DISC for loss in range(11 * DISC)))
    assert len(set(tags)) == len({text for text, _ in tags})
