import copy
import pickle
import random
from collections import Counter

import pytest
import spielwerk
from spielwerk import State


def test_a_random_game_agrees_with_the_daemon(rule_set):
    state, chance = State(*rule_set), random.Random(1)
    with spielwerk.spawn() as engine:
        engine.call("newgame", game=state.game, rules=state.rules)
        while True:
            listed = engine.call("moves")
            assert (state.turn, state.side, state.position) == (listed["turn"], listed["side"], listed["position"])
            assert state.moves() == [move["move"] for move in listed["moves"]]
            if state.turn == "over":
                break
            if state.turn == "chance":
                assert state.probabilities() == [move["probability"] for move in listed["moves"]]
            index = state.sample(chance.random())
            engine.call("play", moves=[state.move_text(index)])
            state.push(index if state.ply % 2 else state.move_text(index))
        assert state.outcome == listed["outcome"]
        assert state.points(state.outcome["winner"] or "white") == state.outcome["points"]
        assert state.points("white") == -state.points("black")


def test_copies_and_pickles_keep_the_whole_game(rule_set):
    state, chance, hashes = State(*rule_set), random.Random(2), []
    while state.ply < 30 and state.turn != "over":
        hashes.append(state.hash())
        state.push(state.sample(chance.random()))
    for twin in (state.copy(), copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (twin, hash(twin), twin.history) == (state, hash(state), state.history)
        for earlier in reversed(hashes):
            twin.pop()
            assert twin.hash() == earlier
        assert twin == State(*rule_set) != state


@pytest.mark.parametrize("game, depth", [("checkers", 5), ("duell", 2)])
def test_push_and_pop_walk_the_tree(game, depth):
    def leaves(depth):
        if depth == 1:
            return state.move_count()
        total = 0
        for move in range(state.move_count()):
            state.push(move)
            total += leaves(depth - 1)
            state.pop()
        return total

    state = State(game)
    with spielwerk.spawn() as engine:
        assert leaves(depth) == engine.call("perft", game=game, depth=depth)["nodes"]


def test_throws_are_sampled_by_their_probabilities():
    state = State("backgammon", {"start": "white"})
    drawn = Counter(state.move_text(state.sample((step + 0.5) / 36)) for step in range(36))
    assert drawn == {throw: 1 if throw[0] == throw[1] else 2 for throw in state.moves()}


def test_a_board_is_an_array_and_a_picture():
    checkers = State("checkers", position="B:WK32:B1,5")
    assert {(*at, int(checkers.board()[at])) for at in zip(*checkers.board().nonzero())} == {
        (0, 1, -1),
        (1, 0, -1),
        (7, 6, 2),
    }
    assert list(State("duell").board()[0, :, 0]) == [5, 1, 2, 6, 7, 6, 2, 1, 5]
    assert list(State("backgammon").board()[:6]) == [-2, 0, 0, 0, 0, 5] == State("backgammon").numbers()[:6]
    assert checkers._repr_svg_().startswith("<svg") and checkers.position in repr(checkers)


def test_a_draw_that_nobody_claimed_is_played_past():
    shuffle = ["1-5", "32-28", "5-1", "28-32"]
    assert State("checkers", position="B:WK32:BK1", moves=2 * shuffle).outcome["reason"] == "repetition"
    assert State("checkers", position="B:WK32:BK1", moves=[*2 * shuffle, "1-6"]).turn == "white"


def test_a_match_goes_on_to_its_next_game():
    moves = ["W31", 0, "double", "drop"]
    following = State("backgammon", {"cube": True, "match_length": 3}, moves=moves).next_game()
    assert (following.turn, following.numbers()[34:36]) == ("chance", [0, 1])


@pytest.mark.parametrize(
    "action, kind, cause",
    [
        (lambda _: State("chekers"), ValueError, "did you mean `checkers`"),
        (lambda _: State("checkers", {"ordr": 5}), ValueError, "did you mean `order`"),
        (lambda _: State("checkers", {"order": 10**30}), ValueError, "from 2 to 13"),
        (lambda _: State("checkers", {"order": float("nan")}), ValueError, "no rule has"),
        (lambda _: State("checkers", "B:W32:B1"), TypeError, "rules are a dict"),
        (lambda _: State("checkers", position="B:W99:B1"), ValueError, "99"),
        (lambda _: State("checkers", moves="11-15"), TypeError, "moves are a list"),
        (lambda _: State("checkers", moves=["11-15", "22-18", "8-11"]), ValueError, r"moves\[2\].*must capture"),
        (lambda _: State("checkers", position="B:W32:B").push(0), IndexError, "the game is over"),
        (lambda state: state.push(7), IndexError, "only 0 to 6"),
        (lambda state: state.push(-1), IndexError, "no move -1"),
        (lambda state: state.push(2**70), IndexError, "only 0 to 6"),
        (lambda state: state.push(1.0), TypeError, "not float"),
        (lambda state: state.push("\0" * 1000), ValueError, "not legal"),
        (lambda state: state.pop(), IndexError, "no move has been played"),
        (lambda state: state.sample(1), ValueError, "from 0 to below 1"),
        (lambda state: state.probabilities(), ValueError, "chance turn"),
        (lambda state: state.points("red"), ValueError, "white or black"),
        (lambda state: state.next_game(), ValueError, "not part of a match"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(action, kind, cause):
    state = State("checkers")
    with pytest.raises(kind, match=cause):
        action(state)
    assert state == State("checkers")
