"""How well the nets know backgames and containment games, beside GNU Backgammon's 0-ply.

The positions in backgames.txt come from our own play and were never trained on. Each has the cubeless points that a
rollout gave it, and their standard error.
"""

import argparse
import json
import math
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

POSITIONS = Path(__file__).with_suffix(".txt")
KINDS = ("backgame", "containment")
# Faultless play hardly ever gets into a backgame.
LEVELS = (5, 10)

Ask = Callable[..., Any]
Stones = dict[int, int]


@contextmanager
def daemon(binary: str, weights: str | None, flags: Sequence[str] = ()) -> Iterator[Ask]:
    command = [binary, "serve", *flags, *(["--weights", f"mine={weights}"] if weights else [])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(cmd: str, **fields: Any) -> Any:
            assert process.stdin and process.stdout
            bot = {"bot": "mine"} if weights and cmd in ("go", "eval") else {}
            print(json.dumps({"cmd": cmd, **bot, **fields}), file=process.stdin, flush=True)
            reply = next(reply for reply in map(json.loads, process.stdout) if "info" not in reply)
            return reply["result"] if "result" in reply else sys.exit(f"void: {reply}")

        yield ask


def sides(position: str) -> list[Stones]:
    stacks = [re.findall(r"(\d+)=(\d+)", part.replace("bar", "25")) for part in position.split(":")[1:3]]
    return [{int(point): int(count) for point, count in side} for side in stacks]


def kind_of(own: Stones, other: Stones) -> str | None:
    """A backgame has two anchors and trails by 80 pips. A contained side has stones off or buried, and few back."""
    pips = [sum(point * count for point, count in side.items()) for side in (own, other)]
    if sum(own.get(point, 0) > 1 for point in range(19, 25)) > 1 and pips[0] - pips[1] >= 80:
        return "backgame"
    back, spent = sum(own.get(point, 0) for point in range(19, 26)), 15 - sum(own.get(it, 0) for it in range(4, 26))
    holders = sum(other.get(point, 0) for point in range(3, 26))
    return "containment" if 1 <= back <= 3 and spent >= 10 and holders >= 12 else None


def game(ask: Ask, rng: random.Random) -> Iterator[str]:
    """The positions before each throw of one game, as long as there is contact."""
    levels = dict(zip("WB", LEVELS, strict=True))
    ask("newgame", game="backgammon")
    state = ask("roll", seed=rng.getrandbits(32))
    while True:
        options = {"level": levels[state["position"][0]], "seed": rng.getrandbits(32)}
        state = ask("play", moves=[ask("go", depth=1, options=options)["bestmove"]])
        if sum(max(side, default=-25) for side in sides(state["position"])) <= 25:
            return
        yield state["position"]
        state = ask("roll", seed=rng.getrandbits(32))


def collect(ask: Ask, count: int) -> None:
    """So many positions of each kind, at most one from a game."""
    rng, wanted = random.Random(1), dict.fromkeys(KINDS, count)
    while any(wanted.values()):
        seen = [(kind_of(*sides(it)) or kind_of(*reversed(sides(it))), it) for it in game(ask, rng)]
        for kind in KINDS:
            if wanted[kind] and (fitting := [position for its_kind, position in seen if its_kind == kind]):
                print(kind, rng.choice(fitting), flush=True)
                wanted[kind] -= 1


def roll_out(ask: Ask, games: int) -> None:
    for seed, (kind, position, *_) in enumerate(map(str.split, sys.stdin)):
        found = ask("go", game="backgammon", position=position, rollout=games, depth=1, options={"seed": seed})
        print(f"{kind} {position} {found['score']:.4f} {found['standard_error']:.4f}", flush=True)


def by_gnubg(ids: list[str]) -> list[float]:
    script = ["set player 0 human", "set jacoby off", "set evaluation chequerplay evaluation plies 0"]
    script += [command for it in ids for command in (f"set gnubgid {it}", "eval")]
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "HOME": home, "LC_ALL": "C"}
        command = ["gnubg", "--tty", "--quiet", "--no-rc"]
        printed = subprocess.check_output(command, input="\n".join([*script, ""]), text=True, env=environment)
    return [float(line.split()[6]) for line in printed.splitlines() if line.startswith("static:")]


def measure(ask: Ask) -> None:
    for kind in KINDS:
        rows = [row for row in map(str.split, POSITIONS.read_text().splitlines()) if row[0] == kind]
        places = [{"game": "backgammon", "position": row[1]} for row in rows]
        ours = [ask("eval", **place)["score"] for place in places]
        theirs = by_gnubg([ask("show", **place)["ids"]["gnubg"] for place in places])
        print(f"{len(rows)} of {kind}, each rolled out to ± {statistics.mean(float(row[3]) for row in rows):.3f}")
        for name, scores in (("ours", ours), ("GNU Backgammon", theirs)):
            errors = [abs(score - float(row[2])) for score, row in zip(scores, rows, strict=True)]
            margin = 1.96 * statistics.stdev(errors) / math.sqrt(len(errors))
            print(f"  {name}: a mean error of {statistics.mean(errors):.3f} ± {margin:.3f} points")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--weights", help="in place of the shipped nets")
    parser.add_argument("--collect", type=int, metavar="N", help="print N new positions of each kind")
    parser.add_argument("--roll-out", type=int, metavar="GAMES", help="add rollouts to the positions that are piped in")
    arguments = parser.parse_args()
    with daemon(arguments.binary, arguments.weights) as ask:
        if arguments.collect:
            collect(ask, arguments.collect)
        elif arguments.roll_out:
            roll_out(ask, arguments.roll_out)
        else:
            measure(ask)


if __name__ == "__main__":
    main()
