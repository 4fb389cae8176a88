"""Alpha-beta for checkers and Duell: spielwerk match checkers --bot "exec:python3 alphabeta_bot.py" --bot random"""

import math

import spielwerk
from spielwerk import Clock, State

WIN = 10_000


def material(state: State) -> int:
    """The lead of the side to move. A checkers king counts twice, and Duell has three numbers for each square."""
    numbers = state.numbers()
    lead = sum(numbers) if state.game == "checkers" else sum((top > 0) - (top < 0) for top in numbers[::3])
    return lead if state.side == "white" else -lead


def value_of(state: State, move: int, depth: int, alpha: float, beta: float, clock: Clock) -> float:
    """What a move is worth to the side that makes it."""
    if clock.expired():
        raise TimeoutError
    mover = state.turn
    state.push(move)
    if state.turn == "over":
        value: float = state.points(mover) * (WIN + depth)
    elif depth == 1:
        value = -material(state)
    else:
        value = beta
        for reply in range(state.move_count()):
            value = min(value, -value_of(state, reply, depth - 1, -value, -alpha, clock))
            if value <= alpha:
                break
    state.pop()
    return value


def choose(state: State, clock: Clock) -> int:
    """Searches one ply deeper each time, beginning with the best move so far."""
    moves = list(range(state.move_count()))
    try:
        for depth in range(1, (clock.depth or 60) + 1):
            alpha = -math.inf
            for move in list(moves):
                if (value := value_of(state, move, depth, alpha, math.inf, clock)) > alpha:
                    alpha = value
                    moves.remove(move)
                    moves.insert(0, move)
    except TimeoutError:
        pass
    return moves[0]


if __name__ == "__main__":
    spielwerk.serve(choose, name="alphabeta", games=["checkers", "duell"])
