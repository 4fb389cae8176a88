"""Monte Carlo tree search for every game: spielwerk match puff --bot "exec:python3 mcts_bot.py" --bot random"""

from __future__ import annotations

import math
from random import random

import spielwerk
from spielwerk import Clock, State

EXPLORATION = 1.2
MAX_PLAYOUT_PLIES = 1000


class Node:
    def __init__(self) -> None:
        self.visits = 0
        self.white_points = 0
        self.children: dict[int, Node] = {}

    def select(self, state: State) -> int:
        """A throw by its probability, else a move that has not been tried, else the best by UCT."""
        if state.turn == "chance":
            return state.sample(random())
        if len(self.children) < state.move_count():
            return len(self.children)
        sign = 1 if state.turn == "white" else -1

        def promise(move: int) -> float:
            child = self.children[move]
            doubt = math.sqrt(math.log(self.visits) / child.visits)
            return sign * child.white_points / child.visits + EXPLORATION * doubt

        return max(self.children, key=promise)


def playout(root: Node, state: State) -> None:
    path = [root]
    while state.turn != "over" and (path[-1].visits or path[-1] is root):
        move = path[-1].select(state)
        state.push(move)
        path.append(path[-1].children.setdefault(move, Node()))
    for _ in range(MAX_PLAYOUT_PLIES):
        if state.turn == "over":
            break
        state.push(state.sample(random()))
    for node in path:
        node.visits += 1
        node.white_points += state.points("white")


def choose(state: State, clock: Clock) -> int:
    root = Node()
    while state.move_count() > 1 and not clock.expired():
        playout(root, state.copy())
    sign = 1 if state.turn == "white" else -1
    ranks = {move: (child.visits, sign * child.white_points) for move, child in root.children.items()}
    return max(ranks, key=ranks.__getitem__, default=0)


if __name__ == "__main__":
    spielwerk.serve(choose, name="mcts")
