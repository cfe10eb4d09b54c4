from functools import cache

from game.coach.live.hints import give_hint
from game.coach.review.judging import explained, grade_move, review_limit
from game.engine.engine import Engine
from game.engine.loading import PLAYING_MEGABYTES
from game.rules.variant import standard
from game.tile import parse_square


@cache
def review_engine(variant):
    """With the table of a real review, since its size can tip a close call."""
    return Engine(variant, table_megabytes=PLAYING_MEGABYTES)


def verdict_on(position, name, variant=None, hurried=False):
    engine = review_engine(variant or standard())
    move = parse_square(name, position.size)
    analysis = engine.analyse(position, review_limit(position, hurried), also=[move])
    return explained(engine, grade_move(position, move, analysis), hurried)


def hint_in(position, variant=None):
    """At a review's depth, since a hint in play has a time limit and would not be repeatable."""
    engine = review_engine(variant or standard())
    return give_hint(engine, position, engine.analyse(position, review_limit(position), width=2))


def to_move(game):
    """A game's last position, after any pass that is due."""
    position = game.position
    return position.with_turn(position.turn.opponent) if position.must_pass() else position
