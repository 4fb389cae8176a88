"""A bot's limits for one move."""

from __future__ import annotations

import math
import threading
import time

from ._ledger import Json

# Without a limit on time a move still has to end, so it gets the daemon's default.
DEFAULT_SECONDS = 1.0
MOVES_TO_PLAN_FOR = 30
# Kept back for the reply's way to the referee.
RESERVE_SECONDS = 0.005


class Clock:
    """The limits on this move. Times are seconds, and a limit that does not apply is None."""

    def __init__(self, request: Json | None = None, stop: threading.Event | None = None) -> None:
        """`request` has the fields of a `go`, as in `Clock({"movetime": 100})`."""
        request = request or {}
        own, other = request.get("clock") or {}, request.get("opponent_clock") or {}
        self._began, self._stop, self._polls = time.monotonic(), stop or threading.Event(), 0
        self.time_left = _seconds(own.get("time"))
        """What was on the bot's clock when the move began."""
        self.increment = _seconds(own.get("inc")) or 0.0
        self.opponent_time_left = _seconds(other.get("time"))
        self.movetime = _seconds(request.get("movetime"))
        self.depth: int | None = request.get("depth")
        self.nodes: int | None = request.get("nodes")
        budgets = [] if self.movetime is None else [0.9 * self.movetime]
        if self.time_left is not None:
            share = self.time_left / (own.get("movestogo") or MOVES_TO_PLAN_FOR) + 0.75 * self.increment
            budgets.append(min(share, self.time_left / 2))
        unlimited = math.inf if request.get("infinite") else DEFAULT_SECONDS
        self.budget: float = max(min(budgets, default=unlimited) - RESERVE_SECONDS, 0.0)
        """How long this move may safely take."""

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._began

    def expired(self) -> bool:
        """Whether to move now: the budget is spent, or the bot was told to stop. Each call counts as one node."""
        self._polls += 1
        if self.nodes is not None and self._polls > self.nodes:
            return True
        return time.monotonic() - self._began >= self.budget or self._stop.is_set()


def _seconds(milliseconds: float | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000
