"""Random games of each variant, in which pydraughts and we must have the same moves, and it must read our PDN.

Usage: draughts_rules.py SPIELWERK [GAMES]
"""

import importlib
import random
import sys
from typing import Any

import spielwerk

# pydraughts has no type information.
draughts: Any = importlib.import_module("draughts")
pdn: Any = importlib.import_module("draughts.PDN")

GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 3
# It does not play pool.
THEIR_NAMES = {"international": "standard", "brazilian": "brazilian", "russian": "russian", "italian": "italian"}


def our_form(variant: str, board: Any) -> str:
    return spielwerk.State("checkers", {"variant": variant}, board.fen).position


def their_moves(variant: str, board: Any) -> dict[str, Any]:
    """By the position that each leads to."""
    moves = {}
    for move in board.legal_moves():
        board.push(move)
        moves[our_form(variant, board)] = move
        board.pop()
    return moves


def our_moves(state: spielwerk.State) -> dict[str, str]:
    moves = {}
    for move in state.moves():
        state.push(move)
        moves[state.position] = move
        state.pop()
    return moves


def play(variant: str, chance: random.Random) -> spielwerk.State:
    state, board = spielwerk.State("checkers", {"variant": variant}), draughts.Board(THEIR_NAMES[variant])
    while state.outcome is None:
        ours, theirs = our_moves(state), their_moves(variant, board)
        assert ours.keys() == theirs.keys(), (state.position, ours.keys() ^ theirs.keys())
        # Its Russian endings are counted from the last capture, even if the lone piece was still a man then.
        assert not board.is_over() or variant in ("russian", "brazilian"), state.history
        after = chance.choice(sorted(ours))
        state.push(ours[after])
        board.push(theirs[after])
    # It starts the count of an ending anew at a man's move, which the federations do not.
    if state.outcome["reason"] != "ending_limit":
        winner = {draughts.WHITE: "white", draughts.BLACK: "black", 0: None}[board.winner()]
        assert winner == state.outcome["winner"], state.history
    return state


def record_is_read(engine: spielwerk.Client, variant: str, state: spielwerk.State) -> None:
    game = {"game": "checkers", "rules": state.rules, "moves": state.history}
    read = pdn.PDNReader(pdn_text=engine.call("export", games=[game])["text"]).games[0]
    assert read.variant == THEIR_NAMES[variant], read.variant
    board = draughts.Board(read.variant)
    for text in read.moves:
        board.push(draughts.Move(board, pdn_move=text.replace(":", "x")))
    assert our_form(variant, board) == state.position, state.history


with spielwerk.spawn(sys.argv[1]) as daemon:
    for name in THEIR_NAMES:
        games = [play(name, random.Random(f"{name} {seed}")) for seed in range(GAMES)]
        for finished in games:
            record_is_read(daemon, name, finished)
        print(f"{name}: the same moves in {sum(finished.ply for finished in games)} positions")
