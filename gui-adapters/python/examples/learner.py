"""Learns checkers by playing itself, with REINFORCE on a small net. It needs NumPy.

python3 learner.py train
spielwerk match checkers --bot "exec:python3 learner.py" --bot random --games 100
"""

from __future__ import annotations

import sys

import numpy as np
import spielwerk
from numpy.typing import NDArray

Array = NDArray[np.float32]
FILE = "learner.npz"
GAMES, STEPS, HIDDEN, RATE, DISCOUNT = 128, 100, 64, 0.01, 0.9
PIECES = np.array([-2, -1, 1, 2], np.int8)


def forward(net: list[Array], observation: NDArray[np.int8], mask: NDArray[np.bool_]) -> tuple[Array, Array, Array]:
    """The inputs, the hidden layer, and each action's probability."""
    inputs = (observation[:, :, None] == PIECES).reshape(len(observation), -1).astype(np.float32)
    hidden = np.maximum(inputs @ net[0], 0)
    logits = hidden @ net[1] - np.float32(1e9) * ~mask
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return inputs, hidden, odds / odds.sum(axis=1, keepdims=True)


def white_lead(step: spielwerk.batch.Step) -> Array:
    lead: Array = (1 - 2 * step.player) * step.observation.clip(-2, 2).sum(axis=1, dtype=np.float32)
    return lead


def gradients(net: list[Array], env: spielwerk.batch.Env, random: np.random.Generator) -> list[Array]:
    """Plays some games, and makes those actions likelier after which a side won, or gained pieces."""
    step, played = env.reset(int(random.integers(2**63))), []
    for _ in range(STEPS):
        inputs, hidden, policy = forward(net, step.observation, step.action_mask)
        actions = (policy.cumsum(axis=1) > 0.999 * random.random((GAMES, 1))).argmax(axis=1)
        sign, lead, step = 1 - 2 * step.player, white_lead(step), env.step(actions)
        white_gain = np.where(step.terminated, 3 * sign * step.reward, white_lead(step) - lead)
        policy[np.arange(GAMES), actions] -= 1
        played.append((inputs, hidden, policy, sign, white_gain, step.terminated))
    white_return, total = np.zeros(GAMES, np.float32), [np.zeros_like(layer) for layer in net]
    for inputs, hidden, error, sign, white_gain, terminated in reversed(played):
        white_return = white_gain + DISCOUNT * ~terminated * white_return
        error *= (sign * white_return)[:, None]
        total[0] += inputs.T @ (error @ net[1].T * (hidden > 0))
        total[1] += hidden.T @ error
    return total


def train(updates: int) -> None:
    env, random = spielwerk.batch.env("checkers", GAMES), np.random.default_rng(1)
    shapes = [(len(PIECES) * env.observation_size, HIDDEN), (HIDDEN, env.action_count)]
    net = [0.1 * random.standard_normal(shape, np.float32) for shape in shapes]
    squares = [np.zeros_like(layer) for layer in net]
    for update in range(1, updates + 1):
        # RMSprop.
        for layer, square, gradient in zip(net, squares, gradients(net, env, random)):
            square += max(0.05, 1 / update) * (gradient**2 - square)
            layer -= RATE * gradient / np.sqrt(square + 1e-6)
    np.savez(FILE, *net)
    print(f"Learned from {env.plies} moves, and saved {FILE}.")


def play() -> None:
    net = list(np.load(FILE).values())

    def likeliest(observation: NDArray[np.int8], mask: NDArray[np.bool_]) -> np.intp:
        return forward(net, observation[None], mask[None])[2].argmax()

    def choose(state: spielwerk.State, _: spielwerk.Clock) -> int | str:
        """The net knows the usual board only."""
        return spielwerk.batch.move(state, likeliest) if state.rules == spielwerk.State("checkers").rules else 0

    spielwerk.serve(choose, name="learner", games=["checkers"])


if __name__ == "__main__":
    if sys.argv[1:2] == ["train"]:
        train(int(sys.argv[2]) if len(sys.argv) > 2 else 100)
    else:
        play()
