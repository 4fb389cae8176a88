import pickle
import random
import sys
import threading

import gymnasium
import numpy as np
import pytest
import spielwerk
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from spielwerk import State


def moves_by_actions(state):
    """The move of every sequence of actions that the masks allow."""
    moves, waiting = [], [[]]
    while waiting:
        actions, given = waiting.pop(), []

        def policy(_, mask, actions=actions, given=given):
            if len(given) == len(actions):
                first, *others = mask.nonzero()[0]
                waiting.extend([*actions, other] for other in others)
                actions.append(first)
            given.append(actions[len(given)])
            return given[-1]

        moves.append(spielwerk.batch.move(state, policy))
    return moves


def seen(state, *actions):
    """The observation and the legal actions after some actions."""
    env = spielwerk.batch.Env(state, 1)
    step = env.reset()
    for action in actions:
        step = env.step([action])
    return step.observation[0].tolist(), step.action_mask[0].nonzero()[0].tolist()


def test_actions_reach_every_legal_move_exactly_once(rule_set):
    state, chance = State(*rule_set), random.Random(3)
    while state.turn != "over" and state.ply < 150:
        if state.turn != "chance":
            assert sorted(moves_by_actions(state)) == sorted(state.moves())
        state.push(state.sample(chance.random()))


def test_actions_and_observations_are_numbered_as_the_manual_says():
    capture = State("checkers", position="B:W6,15,32:B1")
    assert seen(capture)[1] == [4 * 0 + 1]
    observation, actions = seen(capture, 1)
    assert (observation[0], observation[5], observation[9], observation[14], actions) == (0, 0, 3, -1, [4 * 9 + 1])

    def duell(action):
        return spielwerk.batch.move(State("duell"), lambda *_: action)

    assert [duell(0), duell(44 * 2 + 1), duell(44 * 2 + 2)] == ["a1-a6", "c1-c2-d2", "c1-c2-b2"]

    opening = State("backgammon", moves=["W31"])
    actions = iter([6 * 7 + 2, 6 * 5 + 0])
    assert spielwerk.batch.move(opening, lambda *_: next(actions)) == "8/5 6/5"
    observation, _ = seen(opening, 6 * 7 + 2)
    assert (observation[4], observation[7], observation[28:31]) == (1, 2, [1, 1, 1])


def test_both_sides_see_the_same_game_alike():
    assert seen(State("checkers", position="B:WK20,27:B9,K14")) == seen(State("checkers", position="W:W24,K19:BK13,6"))
    assert seen(State("backgammon", moves=["W64"])) == seen(State("backgammon", moves=["B64"]))
    env = spielwerk.pettingzoo.env("duell")
    env.reset()
    assert env.observe("white")["observation"].tolist() == env.observe("black")["observation"].tolist()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_accepts_the_environment(rule_set):
    api_test(spielwerk.pettingzoo.env(*rule_set), num_cycles=300)
    seed_test(lambda: spielwerk.pettingzoo.env(*rule_set), num_cycles=100)


def test_agents_are_rewarded_with_the_points():
    env = pickle.loads(pickle.dumps(spielwerk.pettingzoo.env("backgammon", render_mode="ansi")))
    env.reset(seed=5)
    with pytest.raises(ValueError, match="the mask allows"):
        env.step(154)
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], terminated, *_ = env.last()
        env.step(None if terminated else observation["action_mask"].argmax())
    outcome = env.game_state.outcome
    assert rewards[outcome["winner"]] == outcome["points"] == -min(rewards.values())
    assert env.render() == str(env.game_state)


@pytest.mark.parametrize("game", ["checkers", "duell", "puff", "backgammon"])
def test_gymnasium_accepts_the_environment(game):
    with gymnasium.make("spielwerk.gymnasium:spielwerk/Game-v0", game=game, level=2) as env:
        check_env(env.unwrapped)


def test_a_seed_repeats_a_game_against_a_bot():
    def play(env):
        (_, info), terminated = env.reset(seed=7), False
        while not terminated:
            _, reward, terminated, _, info = env.step(info["action_mask"].argmax())
        return reward, env.game_state.history

    with spielwerk.gymnasium.env("backgammon", limits={"depth": 1}, side="black") as env:
        reward, history = play(env)
        assert (reward, history) == play(env) and reward == env.game_state.points("black") < 0
        env.reset(seed=7)
        _, reward, terminated, _, info = env.step(154)
        assert (reward, terminated, info["illegal_action"]) == (-3, True, True)
    with pytest.raises(spielwerk.Error, match="did you mean `classic`"):
        spielwerk.gymnasium.env("checkers", "clasic")


def test_a_batch_rewards_the_mover_and_begins_again(rule_set):
    env, twin, ended = spielwerk.batch.env(rule_set[0], 8, rule_set[1]), spielwerk.batch.Env(State(*rule_set), 8), 0
    step, _ = env.reset(seed=1), twin.reset(seed=1)
    while ended < 16:
        actions, before = env.sample(), [env.state(game) for game in range(8)]
        assert step.action_mask[np.arange(8), actions].all()
        assert step.player.tolist() == [state.turn == "black" for state in before]
        step = env.step(actions)
        assert all(map(np.array_equal, step, twin.step(actions)))
        assert not step.reward[~step.terminated].any()
        for game in step.terminated.nonzero()[0]:
            ended += 1
            assert env.state(game).ply <= 2
            endings = [State(*rule_set, moves=[*before[game].history, move]) for move in before[game].moves()]
            assert step.reward[game] in {end.points(before[game].turn) for end in endings if end.turn == "over"}


def test_a_bad_action_steps_no_game():
    env = spielwerk.batch.env("checkers", 3)
    good = env.sample()
    for actions, kind, cause in [
        ([good[0], good[1], 0], ValueError, "action 0 is not legal in game 2"),
        ([good[0], good[1] + 2**16, good[2]], ValueError, "in game 1"),
        (good[:2], ValueError, "3 games, but 2 actions"),
        (good / 1, TypeError, "integers"),
    ]:
        with pytest.raises(kind, match=cause):
            env.step(actions)
    assert env.plies == env.state(0).ply == 0
    with pytest.raises(ValueError, match="1 to 262144 games"):
        spielwerk.batch.env("checkers", 10**12)


def test_other_threads_run_during_a_step():
    env, go, ran = spielwerk.batch.env("backgammon", 4096), threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    interval = sys.getswitchinterval()
    # The interpreter now never takes the GIL away, so the other thread runs only if a step gives it up.
    sys.setswitchinterval(1000)
    try:
        go.set()
        for _ in range(5000):
            if not ran:
                env._games.step(bytes(env._games.sample()))
        assert ran
    finally:
        sys.setswitchinterval(interval)
