"""One game at a time, as the environments of PettingZoo and Gymnasium need it."""

from __future__ import annotations

import operator
import struct
from typing import SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import Batch, State

RENDER_MODES = ["ansi", "human"]
# No observation holds more than the points of the longest match.
LARGEST_NUMBER = 99


class Episode:
    def __init__(self, start: State, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode is ansi or human, not {render_mode!r}")
        self._game, self._render_mode = Batch(start, 1, False), render_mode
        self.state = self._game.state(0)

    def observation_space(self) -> spaces.Box[np.int8]:
        return spaces.Box(-LARGEST_NUMBER, LARGEST_NUMBER, (self._game.observation_size,), np.int8)

    def mask_space(self) -> spaces.Box[np.int8]:
        return spaces.Box(0, 1, (self._game.action_count,), np.int8)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(self._game.action_count)

    def reset(self, generator: np.random.Generator) -> None:
        self._game.reset(int(generator.integers(2**63)))
        self.state = self._game.state(0)

    def act(self, action: SupportsIndex) -> None:
        self._game.step(struct.pack("q", self.checked(action)))
        self.state = self._game.state(0)

    def play(self, move: str) -> None:
        self._game.play(0, move)
        self.state = self._game.state(0)

    def checked(self, action: SupportsIndex) -> int:
        if not 0 <= (number := operator.index(action)) < self._game.action_count:
            raise ValueError(f"there is no action {number}, only 0 to {self._game.action_count - 1}")
        return number

    def observe(self, side: str) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
        """The observation, and the mask, which is empty unless the side is to act."""
        both = np.frombuffer(self._game.observe(0, side), np.int8)
        return both[: self._game.observation_size], both[self._game.observation_size :]

    def render(self) -> str | None:
        if self._render_mode == "human":
            print(self.state)
        return str(self.state) if self._render_mode == "ansi" else None
