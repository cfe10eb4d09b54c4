"""The way in to the environment, which can be imported whether PettingZoo is installed or not."""

from typing import Any

from game.rules.variant import Variant, checked_variant
from game.support.errors import OthelloError


class MissingExtraError(OthelloError, ImportError):
    pass


def env(variant: Variant | None = None, render_mode: str | None = None) -> Any:
    """A PettingZoo environment of the agent-by-agent kind, with action masks. By default, on 8x8."""
    try:
        from game.learning.environment import wrapped
    except ModuleNotFoundError as error:
        raise MissingExtraError(f"game.env needs {error.name}. Install it with: pip install pettingzoo") from None
    return wrapped(checked_variant(variant), render_mode)
