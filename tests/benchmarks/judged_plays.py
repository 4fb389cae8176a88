"""Our depths beside GNU Backgammon's and Open Sage's: what each one's plays lose, and the CPU time that they take.

All get the same turns of cubeless games. Where their plays differ, Open Sage's 3ply judges where they lead.
That takes out the dice's luck, which would hide such small differences in any number of games that can be afforded.

Needs `pip install bgsage`.
"""

import argparse
import importlib
import math
import os
import random
import statistics
import tempfile
import time
from dataclasses import dataclass
from typing import Any

from backgames import Ask, daemon, sides
from versus_gnubg import children_seconds, listening_gnubg

bgsage = importlib.import_module("bgsage")

# As Open Sage has it: the other side's bar, the mover's points with the other's stones negative, and the mover's bar.
Board = tuple[int, ...]


@dataclass
class Turn:
    game: int
    position: str
    dice: list[int]


@dataclass
class Player:
    plays: list[Board]
    seconds: float


def board(position: str, mover: str) -> Board:
    own, other = sides(position)[:: 1 if mover == "W" else -1]
    return (other.get(25, 0), *(own.get(it, 0) - other.get(25 - it, 0) for it in range(1, 25)), own.get(25, 0))


def turns_of(ask: Ask, games: int) -> list[Turn]:
    """The turns with a choice in so many games at depth 1."""
    rng, turns = random.Random(1), []
    for game in range(games):
        state = ask("newgame", game="backgammon")
        while not state.get("outcome"):
            state = ask("roll", seed=rng.getrandbits(32))
            if len(ask("moves")["moves"]) > 1:
                turns.append(
                    Turn(game, state["position"], [int(die) for die in state["position"].split("dice=")[1][:2]])
                )
            state = ask("play", moves=[ask("go", depth=1)["bestmove"]])
    return turns


def through_daemon(binary: str, turns: list[Turn], spec: str | None, **limits: Any) -> Player:
    """The time is that of the daemon, less what it needs to pass the requests on."""

    def run(**fields: Any) -> tuple[list[str], float]:
        before = children_seconds()
        with daemon(binary, None, ["--bot", f"{spec},name=peer"] if spec else []) as ask:
            moves = [ask("go", game="backgammon", position=turn.position, **fields)["bestmove"] for turn in turns]
        return moves, children_seconds() - before

    (moves, seconds), (_, idle) = run(bot="peer" if spec else "spielwerk", **limits), run(bot="random")
    with daemon(binary, None) as ask:
        places = [
            {"game": "backgammon", "position": it.position, "moves": [move]}
            for it, move in zip(turns, moves, strict=True)
        ]
        after = [ask("position", **place)["position"] for place in places]
    return Player(
        [board(position, turn.position[0]) for turn, position in zip(turns, after, strict=True)], seconds - idle
    )


def gnubg(binary: str, turns: list[Turn], plies: int) -> Player:
    """Its time is what the process took, which is only known once that has ended."""
    with listening_gnubg(plies) as spec:
        plays = through_daemon(binary, turns, spec, movetime=60_000).plays
        before = children_seconds()
    return Player(plays, children_seconds() - before)


def analyzer(level: str) -> Any:
    return bgsage.BgBotAnalyzer(eval_level=level, cubeful=False, parallel_threads=1)


def sage(turns: list[Turn], level: str) -> Player:
    bot, before = analyzer(level), time.process_time()
    found = [bot.checker_play(list(board(turn.position, turn.position[0])), *turn.dice, jacoby=False) for turn in turns]
    return Player([tuple(result.moves[0].board) for result in found], time.process_time() - before)


def losses(turns: list[Turn], players: list[Player], games: int) -> list[list[float]]:
    """For each player and game, the points that a side's plays lose beside the best of all players' plays."""
    judge, lost = analyzer("3ply"), [[0.0] * games for _ in players]
    for number, turn in enumerate(turns):
        plays = [player.plays[number] for player in players]
        if len(set(plays)) > 1:
            worth = {it: judge.post_move_analytics(list(it), jacoby=False).cubeless_equity for it in set(plays)}
            for sums, play in zip(lost, plays, strict=True):
                sums[turn.game] += (max(worth.values()) - worth[play]) / 2
    return lost


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("games", type=int)
    parser.add_argument("--deepest", type=int, default=3, help="our greatest depth")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOME=folder, LC_ALL="C")
        with daemon(arguments.binary, None) as ask:
            turns = turns_of(ask, arguments.games)
        depths = range(1, arguments.deepest + 1)
        players = {f"depth {depth}": through_daemon(arguments.binary, turns, None, depth=depth) for depth in depths}
        players |= {f"gnubg {plies}-ply": gnubg(arguments.binary, turns, plies) for plies in (0, 2)}
        players |= {f"Open Sage {level}": sage(turns, level) for level in ("1ply", "2ply")}
    lost = dict(zip(players, losses(turns, list(players.values()), arguments.games), strict=True))
    print(f"{len(turns)} turns; points a game ahead of gnubg's 0-ply and of its 2-ply; CPU time a turn")
    for name, player in players.items():
        leads = [
            [theirs - own for own, theirs in zip(lost[name], lost[f"gnubg {it}-ply"], strict=True)] for it in (0, 2)
        ]
        figures = [
            f"{statistics.mean(it):+.4f} ± {1.96 * statistics.stdev(it) / math.sqrt(len(it)):.4f}" for it in leads
        ]
        print(f"{name:16}", *figures, f"{1000 * player.seconds / len(turns):7.3f} ms", sep="   ")


if __name__ == "__main__":
    main()
