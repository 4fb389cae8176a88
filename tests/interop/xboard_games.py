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


def settings_reach_the_bot() -> None:
    its = ["-mg", "1", "-tc", "60", "-size", "33", "-firstOptions", "level=3", "-secondOptions", "bot=random"]
    with xboard(["--game", "checkers", "--depth", "2"], its) as launcher:
        assert launcher.wait(300) == 0
    assert len(games_on_the_wire()) == 1 and not [line for line in wire() if " rejected " in line]
    for sent in (">first option level=3", ">second option bot=random", ">first memory ", ">first cores "):
        assert any(line.startswith(sent) for line in wire()), sent


def engines_resign_and_agree_to_draws() -> None:
    for position, result in [
        ("B:WK32:BK1", "1/2-1/2 {Draw agreed"),
        ("B:WK28,K29,K30,K31,K32:B3", "0-1 {White resigns"),
    ]:
        with xboard(
            ["--game", "checkers", "--position", position, "--depth", "4"], ["-mg", "1", "-tc", "60"]
        ) as launcher:
            assert launcher.wait(300) == 0
            assert any(line.startswith(f">first result {result}") for line in wire())


def play_match(
    engine: spielwerk.Client, game: str, rules: spielwerk.Json, bot: list[str], start: str = "start"
) -> None:
    flags = ["--game", game, "--position", start, *(f"--rule={name}={value}" for name, value in rules.items()), *bot]
    with xboard(flags, ["-mg", str(GAMES), "-matchPause", "50", "-tc", "60", "-size", "33"]) as launcher:
        assert launcher.wait(300) == 0
        games, boards = games_on_the_wire(), saved_boards()
        assert len(games) == GAMES <= len(boards), (len(games), len(boards))
        for (moves, result), board in zip(games, boards[:GAMES], strict=True):
            state = engine.call("newgame", game=game, rules=rules, position=start)
            first = state["rules"].get("first", "white")
            for text in moves:
                move = duell_move(engine, text) if game == "duell" else checkers_move(engine, text)
                state = engine.call("play", moves=[move])
            assert board == our_board(engine), (board, our_board(engine))
            # A game that is not over on the board has been resigned by the side to move.
            other = {"white": "black", "black": "white"}
            winner = state["outcome"]["winner"] if state["turn"] == "over" else other[state["turn"]]
            assert result == {None: "1/2-1/2", first: "1-0"}.get(winner, "0-1"), (result, state)
    print(f"{game} {rules} from {start}: {GAMES} final boards are equal")


settings_reach_the_bot()
engines_resign_and_agree_to_draws()
with spielwerk.spawn(BINARY) as daemon:
    play_match(daemon, "duell", {}, ["--bot", "random"])
    play_match(daemon, "duell", {"ranks": 9}, ["--depth", "2"])
    assert any(re.match(r"<first \d+ -?\d+ \d+ \d+ [a-i]\d[-x]", line) for line in wire()), "no thinking output"
    for order in range(2, 8):
        play_match(daemon, "checkers", {"order": order}, ["--bot", "random"])
    for variant in ("international", "russian", "italian"):
        play_match(daemon, "checkers", {"variant": variant}, ["--bot", "random"])
    # A king's jump round a ring, which goes in two parts, for either side.
    for ring in ("B:W18,19,26,27,29:BK15", "B:W8,K15:B4,18,19,26,27"):
        play_match(daemon, "checkers", {"order": 4}, ["--depth", "3", "--play-on"], ring)
        assert any(line.endswith(f"move {PASS}") for line in wire())
