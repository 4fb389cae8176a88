"""A checkers match against samuel, with the CPU time that each side took for a move.

Our bot plays under a node limit, so the result does not depend on the machine's load. The run fails if it took more
CPU time than samuel.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path


def milliseconds_a_move(times: Path) -> float:
    rows = [[float(word) for word in line.split()] for line in times.read_text().splitlines()]
    return 1000 * sum(seconds for seconds, _ in rows) / sum(moves for _, moves in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--depth", default="10", help="samuel's")
    parser.add_argument("--nodes", default="20000", help="ours")
    parser.add_argument("--games", default="600")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = Path(folder, "ours"), Path(folder, "theirs")
        bot = [sys.executable, str(Path(__file__).with_name("samuel_bot.py")), arguments.binary, "--times"]
        command = [arguments.binary, "match", "checkers", "--games", arguments.games, "--nodes", arguments.nodes]
        command += ["--bot", f"exec:{shlex.join([*bot, str(ours)])},name=spielwerk,hash=2"]
        command += ["--bot", f"exec:{shlex.join([*bot, str(theirs), '--depth', arguments.depth])},name=samuel"]
        summary = json.loads(subprocess.check_output([*command, "--seed", "1", "--json"]))
        our_time, their_time = milliseconds_a_move(ours), milliseconds_a_move(theirs)
    us, them = summary["standings"]
    print(f"{us['score']:.1%} (+{us['wins']} ={us['draws']} -{us['losses']}), {us['elo']:+.0f} ± {us['elo_error']:.0f}")
    print(f"CPU time a move: spielwerk {our_time:.2f} ms, samuel {their_time:.2f} ms")
    if them["forfeits"]:
        least = us["score"] - them["forfeits"] / int(arguments.games)
        print(f"{least:.1%} if the games that samuel forfeited ({them['forfeits']}) count as our losses")
    if us["forfeits"] or our_time > their_time:
        sys.exit("void: spielwerk forfeited a game, or took more time")


if __name__ == "__main__":
    main()
