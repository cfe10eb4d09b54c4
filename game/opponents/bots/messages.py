"""What the game and a bot's process say to each other. Each message is one line."""

import base64
import pickle
from typing import NamedTuple

from game.engine.limit import Limit
from game.opponents.trace.tree import Plan
from game.records.record import Record


class MoveRequest(NamedTuple):
    game: Record
    limit: Limit
    seed: int
    patience: float  # the seconds after which it forfeits


class TraceRequest(NamedTuple):
    game: Record
    plan: Plan
    most_nodes: float
    patience: float


class Fault(NamedTuple):
    """It completes a sentence that begins with the bot's name."""

    deed: str


def packed(message: object) -> str:
    return base64.b64encode(pickle.dumps(message)).decode()


def unpacked(line: str | bytes) -> object:
    return pickle.loads(base64.b64decode(line))
