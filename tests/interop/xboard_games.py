"""Two engines play in XBoard, whose own final boards and results must be ours. Usage: xboard_games.py SPIELWERK"""

import re

import spielwerk
from xboard_support import BINARY, PASS, checkers_move, duell_move, our_board, saved_boards, wire, xboard

GAMES = 4


def games_on_the_wire() -> list[tuple[list[str], str]]:
    """Each game's moves, with the hops of a long jump joined, and the result that XBoard announced."""
    games: list[tuple[list[str], str]] = []
    moves: list[str] = []
    for who, command, *rest in (line.split() for line in wire() if " " in line.strip()):
        assert command not in ("Illegal", "Error", "tellusererror"), rest
        if who.startswith("<") and command == "move":
            moves.append(rest[0])
        elif (who, command) == (">first", "result") and moves:
            games.append((" ".join(moves).replace(f" {PASS} ", PASS).split(), rest[0]))
            moves = []
    return games


def play_match(engine: spielwerk.Client, game: str, rules: dict[str, int], bot: list[str]) -> list[str]:
    flags = ["--game", game, *(f"--rule={name}={value}" for name, value in rules.items()), *bot]
    with xboard(flags, ["-mg", str(GAMES), "-matchPause", "50", "-tc", "60", "-size", "33"]) as launcher:
        assert launcher.wait(300) == 0
        games, boards = games_on_the_wire(), saved_boards()
        assert len(games) == GAMES <= len(boards), (len(games), len(boards))
        for (moves, result), board in zip(games, boards[:GAMES], strict=True):
            state = engine.call("newgame", game=game, rules=rules)
            first = state["side"]
            for text in moves:
                move = duell_move(engine, text) if game == "duell" else checkers_move(text, 2 * rules["order"])
                state = engine.call("play", moves=[move])
            assert board == our_board(engine), (board, our_board(engine))
            assert result == {None: "1/2-1/2", first: "1-0"}.get(state["outcome"]["winner"], "0-1"), (result, state)
    print(f"{game} {rules}: {GAMES} final boards are equal")
    return [move for moves, _ in games for move in moves]


with spielwerk.spawn(BINARY) as daemon:
    play_match(daemon, "duell", {}, ["--bot", "random"])
    play_match(daemon, "duell", {"ranks": 9}, ["--depth", "2"])
    assert any(re.match(r"<first \d+ -?\d+ \d+ \d+ [a-i]\d[-x]", line) for line in wire()), "no thinking output"
    played = [
        move for order in range(2, 8) for move in play_match(daemon, "checkers", {"order": order}, ["--bot", "random"])
    ]
    print(f"{sum(PASS in move for move in played)} jumps took more than two pieces")
