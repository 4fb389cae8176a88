from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from .results import Color, Outcome, Turn

__all__ = ["Batch", "State"]

@final
class State:
    """A game in progress. A move is its text, or its index among `moves()`. A call that raises changes nothing."""

    def __new__(
        cls,
        game: str,
        rules: Mapping[str, Any] | None = None,
        position: str | None = None,
        moves: Iterable[SupportsIndex | str] = (),
    ) -> State: ...
    @property
    def game(self) -> str: ...
    @property
    def rules(self) -> dict[str, Any]:
        """Every rule option."""
    @property
    def position(self) -> str:
        """The current position as text."""
    @property
    def start(self) -> str:
        """The position at which `history` begins."""
    @property
    def history(self) -> list[str]:
        """The moves and throws that have been played."""
    @property
    def ply(self) -> int: ...
    @property
    def turn(self) -> Turn:
        """white, black, chance or over. One side may act several times running."""
    @property
    def side(self) -> Color | None:
        """The side that acts or is about to throw."""
    @property
    def outcome(self) -> Outcome | None:
        """The winner, points and reason of a finished game."""
    def points(self, side: str) -> int:
        """What a side has won: negative for a loss, and 0 for a draw or a game that goes on."""
    def most_points_lost(self, side: str) -> int:
        """The most that a side can still lose in this game at the present cube."""
    def move_count(self) -> int: ...
    def moves(self) -> list[str]:
        """The legal moves, or the throws of a chance turn, in a fixed order."""
    def move_text(self, move: SupportsIndex | str) -> str: ...
    def move_detail(self, move: SupportsIndex | str) -> dict[str, Any]:
        """A move's `path` and `captures`, or its `steps`."""
    def probabilities(self) -> list[float]:
        """How likely each throw of a chance turn is."""
    def sample(self, fraction: float) -> int:
        """Turns `random.random()` into the index of a move: a throw by its probability, and any other move evenly."""
    def push(self, move: SupportsIndex | str) -> None: ...
    def pop(self) -> None:
        """Takes back the last move or throw."""
    def next_game(self) -> State:
        """The next game of the match that this finished game belongs to."""
    def numbers(self) -> list[int]:
        """The board as plugins get it, with White's pieces positive. It needs no NumPy."""
    def board(self) -> NDArray[np.int32]:
        """The same numbers as an array: by row and column in checkers, and by rank, file and face in Duell."""
    def hash(self) -> int:
        """64 bits that are equal for equal positions, in every process."""
    def copy(self) -> State: ...
    def _allow_only(self, moves: Sequence[str]) -> None: ...
    def _repr_svg_(self) -> str: ...
    def __copy__(self) -> State: ...
    def __deepcopy__(self, _memo: object) -> State: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Batch:
    def __new__(cls, start: State, count: int, restarts: bool) -> Batch: ...
    @property
    def plies(self) -> int: ...
    @property
    def observation_size(self) -> int: ...
    @property
    def action_count(self) -> int: ...
    def reset(self, seed: int) -> bytearray: ...
    def step(self, actions: bytes) -> bytearray: ...
    def sample(self) -> bytearray: ...
    def observe(self, game: int, side: str) -> bytearray: ...
    def state(self, game: int) -> State: ...
    def play(self, game: int, text: str) -> None: ...
