"""Othello as a PettingZoo environment, in which two agents take turns."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from game.board_manager import Position
from game.records.result import judge
from game.rules.variant import Variant
from game.support.errors import SettingsError
from game.tile import PASS, Color


class OthelloEnvironment(AECEnv):
    """`player_0` moves first. An action is a square, or `size * size` for a pass."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "othello_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, variant: Variant, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise SettingsError("The render mode must be ansi, human or None")
        self.variant = variant
        self.render_mode = render_mode
        self.position = Position.start(variant)
        self._pass = variant.size**2
        self._colors = {"player_0": variant.first, "player_1": variant.first.opponent}
        self._agent_with = {color: agent for agent, color in self._colors.items()}
        self.possible_agents = list(self._colors)
        self.action_spaces = {agent: spaces.Discrete(self._pass + 1) for agent in self._colors}
        self.observation_spaces = {agent: self._make_observation_space() for agent in self._colors}

    def _make_observation_space(self) -> Any:
        planes = spaces.Box(0, 1, (self.variant.size, self.variant.size, 2), np.int8)
        return spaces.Dict(observation=planes, action_mask=spaces.Box(0, 1, (self._pass + 1,), np.int8))

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """There is no chance in the game, so the seed changes nothing."""
        self.position = Position.start(self.variant)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        """Two planes: the agent's own discs, then the other's."""
        color = self._colors[agent]
        board = self.position.to_array()
        mask = np.zeros(self._pass + 1, np.int8)
        if color is self.position.turn:
            mask[self.position.find_selectable_tiles()] = 1
            mask[self._pass] = self.position.must_pass()
        planes = np.stack([board == color, board == color.opponent], axis=-1)
        return {"observation": planes.astype(np.int8), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert action is not None
        self.position = self.position.move(PASS if action == self._pass else int(action))
        self.agent_selection = self._agent_with[self.position.turn]
        if result := judge(self.variant, self.position):
            self.rewards = {agent: _reward(color, result.winner) for agent, color in self._colors.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.position)
            return None
        return str(self.position)

    def close(self) -> None:
        """It holds nothing to let go of."""


def _reward(color: Color, winner: Color | None) -> int:
    return 0 if winner is None else 1 if winner is color else -1


def wrapped(variant: Variant, render_mode: str | None) -> Any:
    """As PettingZoo's own board games are: an illegal move ends the game, and costs its player 1."""
    checked = wrappers.TerminateIllegalWrapper(OthelloEnvironment(variant, render_mode), illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(checked))
