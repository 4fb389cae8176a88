"""Random steps a second from Python, beside OpenSpiel: CPU time on one thread, the best of several rounds in turn.

Needs `pip install ./gui-adapters/python numpy open_spiel`.

A step of ours is a whole move or a throw. OpenSpiel counts each jump of a capture and each half of a double as a step,
so it takes more steps for the same game. The batched loop also makes an observation and a mask for every action.
"""

from __future__ import annotations

import argparse
import importlib
import time
from collections.abc import Callable
from random import choice, random, randrange, seed

import spielwerk

pyspiel = importlib.import_module("pyspiel")

Loop = Callable[[str, float], int]


def openspiel(name: str, until: float) -> int:
    game, steps, sample = pyspiel.load_game(name), 0, pyspiel.sample_action
    while time.process_time() < until:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(sample(state.chance_outcomes(), random())[0])
            else:
                state.apply_action(choice(state.legal_actions()))
            steps += 1
    return steps


def alike(name: str, until: float) -> int:
    """The loop of `openspiel`, call for call."""
    start, steps = spielwerk.State(name), 0
    while time.process_time() < until:
        state = start.copy()
        while state.turn != "over":
            if state.turn == "chance":
                state.push(state.sample(random()))
            else:
                state.push(randrange(state.move_count()))
            steps += 1
    return steps


def sampled(name: str, until: float) -> int:
    """The loop of the manual."""
    start, steps = spielwerk.State(name), 0
    while time.process_time() < until:
        state = start.copy()
        while state.turn != "over":
            state.push(state.sample(random()))
            steps += 1
    return steps


def batched(name: str, until: float) -> int:
    env = spielwerk.batch.env(name, 1024)
    env.reset(seed=1)
    while time.process_time() < until:
        env.step(env.sample())
    return env.plies


def speed(loop: Loop, game: str, seconds: float) -> float:
    began = time.process_time()
    return loop(game, began + seconds) / (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each loop in each round")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    seed(1)
    loops: list[Loop] = [openspiel, alike, sampled, batched]
    for game in ("checkers", "backgammon"):
        rounds = [[speed(loop, game, arguments.seconds) for loop in loops] for _ in range(arguments.rounds)]
        best = [max(speeds) for speeds in zip(*rounds, strict=True)]
        for loop, steps in zip(loops, best, strict=True):
            print(f"{game:12}{loop.__name__:11}{steps:12,.0f} steps/s {steps / best[0]:6.1f} x")


main()
