"""The CPU time and peak memory of the binary at a usual size of each input, and at ten times that.

The run fails if either grows more than twice as fast as the work itself does. It needs Linux.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# A child's peak memory begins at its parent's, so a small process of its own starts the binary.
LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, file=sys.stderr)
sys.exit(os.waitstatus_to_exitcode(status))
"""


@dataclass
class Cost:
    seconds: float
    mib: float


@dataclass
class Bench:
    binary: str
    folder: Path

    def run(self, arguments: list[str], stdin: str = "") -> tuple[Any, Cost]:
        command = [sys.executable, "-S", "-c", LAUNCHER, self.binary, *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(done.stderr)
        return json.loads(done.stdout.splitlines()[-1]), Cost(*map(float, done.stderr.split()[-2:]))

    def ask(self, request: dict[str, object], listed: str, count: int) -> Cost:
        """The cost of a request whose result must list so many things."""
        reply, cost = self.run([], json.dumps(request) + "\n")
        if len(reply.get("result", {}).get(listed, [])) != count:
            sys.exit(f"expected {count} {listed}, not {str(reply)[:300]}")
        return cost

    def match(self, games: int) -> Cost:
        """Plays a match of random moves, or resumes it if it has been played."""
        arguments = ["match", "checkers", "--bot", "random", "--bot", "random", "--depth", "1", "--seed", "1", "--json"]
        openings = self.folder / "openings"
        openings.write_text("11-15\n")
        arguments += ["--openings", str(openings), "--games", str(games), "--out", str(self.folder / str(games))]
        return self.run(arguments)[1]

    def played(self, games: int) -> Path:
        if not (self.folder / str(games)).exists():
            self.match(games)
        return self.folder / str(games)


def pdn(bench: Bench, games: int) -> Cost:
    return bench.ask({"cmd": "import", "text": (bench.played(games) / "games.pdn").read_text()}, "games", games)


def journal(bench: Bench, games: int) -> Cost:
    bench.played(games)
    return bench.match(games)


def report(bench: Bench, games: int) -> Cost:
    return bench.run(["report", str(bench.played(games)), "--json"])[1]


def review(bench: Bench, games: int) -> Cost:
    record = bench.played(games) / "games.pdn"
    return bench.run(["analyse", str(record), "--depth", "1", "--option", "hash=1", "--json"])[1]


def variations(bench: Bench, count: int) -> Cost:
    text = "1. 11-15 " + "(1. 9-13 {A remark} 22-18) " * count + "23-19 *"
    return bench.ask({"cmd": "import", "game": "checkers", "text": text}, "games", 1)


def sgf(bench: Bench, games: int) -> Cost:
    game = {"game": "backgammon", "moves": ["W31", "8/5 6/5", "42", "8/4 6/4"]}
    exported, _ = bench.run([], json.dumps({"cmd": "export", "format": "sgf", "games": [game]}) + "\n")
    return bench.ask({"cmd": "import", "text": exported["result"]["text"] * games}, "games", games)


def suite(bench: Bench, problems: int) -> Cost:
    file = bench.folder / "suite.jsonl"
    file.write_text('{"game": "checkers", "perft": [7, 49]}\n' * problems)
    return bench.run(["suite", str(file), "--json"])[1]


def league(bench: Bench, games: int) -> Cost:
    entries, out = bench.folder / "entries", bench.folder / f"season-{games}"
    entries.mkdir(exist_ok=True)
    arguments = ["league", "checkers", "--entries", str(entries), "--out", str(out), "--games", str(games), "--json"]
    return bench.run([*arguments, "--bot", "random", "--bot", "random,name=other", "--depth", "1"])[1]


def history(bench: Bench, plies: int) -> Cost:
    moves = ["4-8", "29-25", "8-4", "25-29"] * (plies // 4)
    return bench.ask({"cmd": "show", "game": "checkers", "position": "B:WK29:BK4", "moves": moves}, "history", plies)


def field(bench: Bench, clubs: int) -> Cost:
    lineups = [f"{n % 7} {n % 5} {20 + n % 11} {20 + n % 13} {20 + n % 17}" for n in range(clubs)]
    dat = f"{clubs}\n0\n28\n30\n2\n10000\n0\nJ\nJ\n" + "".join(f"Club {n}\n{row}\n" for n, row in enumerate(lineups))
    return bench.ask({"cmd": "evo.run", "dat": dat, "seed": 1}, "table", clubs)


# Each input with its usual size, and the factor by which the work grows at ten times that.
CASES: list[tuple[str, Callable[[Bench, int], Cost], int, int]] = [
    ("PDN file, games", pdn, 500, 10),
    ("journal, games", journal, 500, 10),
    ("report, games", report, 500, 10),
    ("review, games", review, 20, 10),
    ("PDN game, variations", variations, 2_000, 10),
    ("SGF file, games", sgf, 1_000, 10),
    ("suite, problems", suite, 1_000, 10),
    ("league, games", league, 500, 10),
    ("move history, plies", history, 10_000, 10),
    # Every club meets every other.
    ("EVO field, clubs", field, 100, 100),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    binary, too_steep = parser.parse_args().binary, []
    with tempfile.TemporaryDirectory() as folder:
        for name, measure, size, growth in CASES:
            small, large = (measure(Bench(binary, Path(folder)), count) for count in (size, 10 * size))
            times = f"{small.seconds:.3f} -> {large.seconds:.3f} s"
            print(f"{name:<20} {size:>6} -> {10 * size:<7} {times}  {small.mib:.0f} -> {large.mib:.0f} MiB")
            if large.seconds > 2 * growth * small.seconds or large.mib > 2 * 10 * small.mib:
                too_steep.append(name)
    if too_steep:
        sys.exit(f"grows too fast: {'; '.join(too_steep)}")


if __name__ == "__main__":
    main()
