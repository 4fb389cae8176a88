"""Checkers, Duell, Puff and backgammon for bots and learners, and a client of the Spielwerk engine.

state = spielwerk.State("checkers")
state.push("11-15")

with spielwerk.spawn() as engine:
    print(engine.call("go", game="checkers", moves=state.history, depth=8)["bestmove"])
"""

import importlib
from typing import TYPE_CHECKING

from ._bot import run_bot, serve
from ._client import Client, connect, spawn
from ._clock import Clock
from ._jobs import Job
from ._ledger import Error, Json
from ._native import State

__all__ = ["Client", "Clock", "Error", "Job", "Json", "State", "connect", "run_bot", "serve", "spawn"]

if TYPE_CHECKING:
    from . import aio as aio
    from . import batch as batch
    from . import gymnasium as gymnasium
    from . import pettingzoo as pettingzoo
    from . import results as results
else:

    def __getattr__(name: str) -> object:
        """Loads these modules on first use, since they need other libraries or would slow a bot's start."""
        if name in ("aio", "batch", "gymnasium", "pettingzoo", "results"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
