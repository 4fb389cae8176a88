"""A board game against one of Spielwerk's bots, as a Gymnasium environment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._client import Client, spawn
from ._episode import RENDER_MODES, Episode
from ._ledger import Json
from ._native import State

__all__ = ["Env", "env"]

# A limit on nodes, unlike one on time, lets a seed repeat a game.
DEFAULT_LIMITS = {"nodes": 10_000}
MAX_DEALS = 1000

Observation = NDArray[np.int8]


class Env(gymnasium.Env[Observation, SupportsIndex]):
    """The reward is the game's points. `info["action_mask"]` and `action_masks()` tell the legal actions.

    `opponent`, `level` and `options` choose the bot, and `limits` its `depth`, `nodes` or `movetime`. Without a `side`,
    one is drawn for each game. Without an `engine`, the environment starts a `spielwerk` of its own.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(
        self,
        game: str,
        opponent: str = "spielwerk",
        *,
        level: int | None = None,
        options: Mapping[str, Any] | None = None,
        limits: Mapping[str, float] | None = None,
        side: str | None = None,
        rules: Mapping[str, Any] | None = None,
        position: str | None = None,
        render_mode: str | None = None,
        engine: Client | None = None,
    ) -> None:
        if side not in (None, "white", "black"):
            raise ValueError(f"a side is white or black, not {side!r}")
        self._episode, self.render_mode = Episode(State(game, rules, position), render_mode), render_mode
        self.observation_space, self.action_space = self._episode.observation_space(), self._episode.action_space()
        self._fixed_side, self.side, self._is_over = side, side or "white", True
        self._search: Json = {"bot": opponent, **(limits or DEFAULT_LIMITS)}
        self._options: Json = {**(options or {}), **({} if level is None else {"level": level})}
        self._engine, self._owns_engine = engine or spawn(), engine is None
        try:
            # A wrong bot or option should show now, and not in the middle of a game.
            self._ask(self._options)
        except BaseException:
            self.close()
            raise

    @property
    def game_state(self) -> State:
        """A copy of the game, as it stands after its last whole move."""
        return self._episode.state.copy()

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episode.observe(self.side)[1].astype(np.bool_)

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Observation, Json]:
        super().reset(seed=seed)
        # From a late position the bot may win before the agent has acted.
        for _ in range(MAX_DEALS):
            self.side = self._fixed_side or ("white", "black")[self.np_random.integers(2)]
            self._episode.reset(self.np_random)
            self._engine.call("newgame", game=self._episode.state.game)
            self._let_opponent_move()
            if not self._is_over:
                return self._observe()
        raise ValueError(f"from this position the game ends before {self.side} can act")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Json]:
        """Many learners know no masks, so a masked action forfeits the game and sets `info["illegal_action"]`."""
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game is over, or has not begun; call reset")
        if not self.action_masks()[self._episode.checked(action)]:
            self._is_over, (observation, info) = True, self._observe()
            lost = self._episode.state.most_points_lost(self.side)
            return observation, -float(lost), True, False, {**info, "illegal_action": True}
        self._episode.act(action)
        self._let_opponent_move()
        if self.render_mode == "human":
            self.render()
        observation, info = self._observe()
        return observation, float(self._episode.state.points(self.side)), self._is_over, False, info

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        if self._owns_engine:
            self._engine.close()

    def _ask(self, options: Json) -> str:
        state = self._episode.state
        place = {"game": state.game, "rules": state.rules, "position": state.start, "moves": state.history}
        return str(self._engine.call("go", **place, **self._search, options=options)["bestmove"])

    def _let_opponent_move(self) -> None:
        while self._episode.state.turn not in (self.side, "over"):
            self._episode.play(self._ask({"seed": int(self.np_random.integers(2**53)), **self._options}))
        self._is_over = self._episode.state.turn == "over"

    def _observe(self) -> tuple[Observation, Json]:
        observation, mask = self._episode.observe(self.side)
        return observation, {"action_mask": mask, "side": self.side}


env = Env
gymnasium.register("spielwerk/Game-v0", entry_point=f"{__name__}:Env")
