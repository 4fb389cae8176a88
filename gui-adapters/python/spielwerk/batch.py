"""Thousands of games that step in one call, without the GIL. It needs NumPy.

env = spielwerk.batch.env("backgammon", 1024)
step = env.reset(seed=1)
step = env.step(env.sample())
"""

from __future__ import annotations

import secrets
import struct
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Batch, State

__all__ = ["Env", "Step", "env", "move"]


class Step(NamedTuple):
    """Each array has a row for each game, and is the caller's to keep."""

    observation: NDArray[np.int8]
    """The board as the player to act sees it."""
    action_mask: NDArray[np.bool_]
    player: NDArray[np.int8]
    """Who is to act: 0 for White, 1 for Black."""
    reward: NDArray[np.float32]
    """The points won by the player who made the last action."""
    terminated: NDArray[np.bool_]
    """Whether that action ended a game. The row's observation, mask and player are then those of a new one."""


class Env:
    """Games that all begin at `start`. The dice throw themselves, and a finished game is replaced at once."""

    def __init__(self, start: State, num_envs: int) -> None:
        self._games = Batch(start, num_envs, True)
        self.num_envs = num_envs
        self.observation_size, self.action_count = self._games.observation_size, self._games.action_count
        self.reset()

    @property
    def plies(self) -> int:
        """The whole moves and the throws that all steps so far have played."""
        return self._games.plies

    def reset(self, seed: int | None = None) -> Step:
        """Begins all games anew. A seed repeats the dice and `sample`."""
        return self._unpack(self._games.reset(secrets.randbits(64) if seed is None else int(seed) % 2**64))

    def step(self, actions: ArrayLike) -> Step:
        """Makes one action in each game. If any is not legal, it raises `ValueError` and makes none."""
        actions = np.asarray(actions)
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions are integers, not {actions.dtype}")
        return self._unpack(self._games.step(actions.astype(np.int64, copy=False).tobytes()))

    def sample(self) -> NDArray[np.int64]:
        """For each game, the next action of a random legal move."""
        return np.frombuffer(self._games.sample(), np.int64)

    def state(self, index: int) -> State:
        """A copy of one game, as it stands after its last whole move."""
        return self._games.state(index)

    def _unpack(self, frame: bytearray) -> Step:
        games = self.num_envs
        masks_at = games * (4 + self.observation_size)
        return Step(
            reward=np.ndarray(games, np.float32, frame),
            observation=np.ndarray((games, self.observation_size), np.int8, frame, 4 * games),
            action_mask=np.ndarray((games, self.action_count), np.bool_, frame, masks_at),
            player=np.ndarray(games, np.int8, frame, len(frame) - 2 * games),
            terminated=np.ndarray(games, np.bool_, frame, len(frame) - games),
        )


def env(game: str, num_envs: int = 1024, rules: Mapping[str, Any] | None = None, position: str | None = None) -> Env:
    return Env(State(game, rules, position), num_envs)


def move(state: State, policy: Callable[[NDArray[np.int8], NDArray[np.bool_]], SupportsIndex]) -> str:
    """The move that a trained policy makes. `policy(observation, action_mask)` is asked for each of its actions."""
    if state.turn not in ("white", "black"):
        raise ValueError(f"no player is to move: the turn is `{state.turn}`")
    game = Batch(state, 1, False)
    while not game.plies:
        seen = np.frombuffer(game.observe(0, state.turn), np.int8)
        observation, mask = seen[: game.observation_size], seen[game.observation_size :].view(np.bool_)
        game.step(struct.pack("q", policy(observation, mask)))
    return game.state(0).history[state.ply]
