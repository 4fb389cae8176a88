"""The board games as PettingZoo environments, with the agents `white` and `black`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from ._episode import RENDER_MODES, Episode
from ._native import State

__all__ = ["Env", "env"]


class Env(AECEnv):  # type: ignore[misc]
    """The dice throw themselves. An agent may act several times running, and is rewarded with the game's points."""

    metadata = {"name": "spielwerk_v0", "render_modes": RENDER_MODES, "is_parallelizable": False}

    def __init__(self, start: State, render_mode: str | None = None) -> None:
        super().__init__()
        self._start, self.render_mode = start.copy(), render_mode
        self._episode, self._generator = Episode(start, render_mode), np.random.default_rng()
        self.possible_agents = ["white", "black"]
        self.action_spaces = {agent: self._episode.action_space() for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(observation=self._episode.observation_space(), action_mask=self._episode.mask_space())
            for agent in self.possible_agents
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """As with PettingZoo's own games, a copy is a new environment that must be reset."""
        return Env, (self._start, self.render_mode)

    @property
    def game_state(self) -> State:
        """A copy of the game, as it stands after its last whole move."""
        return self._episode.state.copy()

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self._episode.reset(self._generator)
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.truncations = dict.fromkeys(self.agents, False)
        self._settle()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        observation, mask = self._episode.observe(agent)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: SupportsIndex | None) -> None:
        """An action that the mask forbids raises `ValueError`, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} must act; None is only for an agent whose game is over")
        self._episode.act(action)
        self._settle()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _settle(self) -> None:
        state = self._episode.state
        self.agent_selection: str = state.side or self.agents[0]
        self.rewards = {agent: state.points(agent) for agent in self.agents}
        # Points come only at the end, so they are all that has accumulated.
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, state.turn == "over")


def env(
    game: str, rules: Mapping[str, Any] | None = None, position: str | None = None, render_mode: str | None = None
) -> Env:
    return Env(State(game, rules, position), render_mode)
