"""Backgammon beside GNU Backgammon: who wins, who is faster, and how it grades our play.

Times are CPU time, so they do not depend on the machine's load.
"""

import argparse
import json
import math
import os
import re
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

GNUBG = ["gnubg", "--tty", "--quiet", "--no-rc"]
QUIET = ["set threads 1", "set display off", "set confirm new off", "set jacoby off"]
GRADED_DEPTH = 3


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str], script: list[str] | None = None) -> tuple[str, float]:
    before = children_seconds()
    printed = subprocess.check_output(command, input="\n".join([*(script or []), ""]), text=True)
    return printed, children_seconds() - before


def strength(prefix: str, plies: int, cubeful: bool) -> list[str]:
    settings = [f"plies {plies}", "prune on", f"cubeful {'on' if cubeful else 'off'}"]
    return [f"{prefix} {part} evaluation {setting}" for part in ("chequerplay", "cubedecision") for setting in settings]


@contextmanager
def listening_gnubg(plies: int) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    script = [*QUIET, *strength("set evaluation", plies, cubeful=False), f"external 127.0.0.1:{port}", ""]
    Path("listen").write_text("\n".join(script))
    with subprocess.Popen([*GNUBG, "--commands", "listen"], stdout=subprocess.DEVNULL) as gnubg:
        try:
            yield f"gnubg:127.0.0.1:{port}"
        finally:
            gnubg.kill()


def match(binary: str, bots: list[str], flags: str) -> tuple[Any, float]:
    command = [binary, "match", "backgammon", "--concurrency", "1", "--json", *flags.split()]
    printed, seconds = timed(command + [word for bot in bots for word in ("--bot", bot)])
    standings = json.loads(printed)["standings"]
    if any(standing["forfeits"] for standing in standings):
        sys.exit("void: a game was forfeited")
    return next(standing for standing in standings if standing["name"] == "ours"), seconds


def play(binary: str, depth: int, games: int) -> None:
    """Cubeless games on paired dice against its 0-ply."""
    with listening_gnubg(0) as gnubg:
        ours, _ = match(binary, ["spielwerk,name=ours", gnubg], f"--depth {depth} --games {games} --seed {depth}")
    print(f"depth {depth}: {ours['points_per_game']:+.4f} ± {ours['points_error']:.4f} points a game")


def speed(binary: str, games: int) -> None:
    """Evaluations a second, and the time that each side takes for the same games."""
    printed, seconds = timed([binary, "bench", "backgammon", "--depth", "4", "--json"])
    ours = json.loads(printed)["nodes"] / seconds
    (_, start), (printed, seconds) = timed(GNUBG, QUIET), timed(GNUBG, [*QUIET, "calibrate 500"])
    # Its own figure leaves out the making of positions, but is by the wall clock. It is given the better one.
    theirs = max(500 * 1024 / (seconds - start), float(re.findall(r"(\d+) static evaluations/second", printed)[-1]))
    print(f"evaluations a second: {ours:,.0f} to {theirs:,.0f}, {ours / theirs:.1f} times")

    before = children_seconds()
    with listening_gnubg(2) as gnubg:
        _, ours = match(binary, ["spielwerk,name=ours", gnubg], f"--depth {GRADED_DEPTH} --games {games} --seed 1")
    theirs = children_seconds() - before - ours - start
    print(f"seconds a game: {ours / games:.3f} to {theirs / games:.3f} at 2-ply, {theirs / ours:.1f} times as fast")


def grade(binary: str, matches: int, only_cube: bool) -> None:
    """Its 2-ply analysis of both sides in matches to 7 points against ourselves. The cube alone is far quicker."""
    flags = f"--rule cube=true --rule match_length=7 --depth {GRADED_DEPTH} --games {matches} --seed 1"
    match(binary, ["spielwerk,name=ours", "spielwerk,name=twin"], f"{flags} --dice independent --out graded")
    script = [*QUIET, *strength("set analysis", 2, cubeful=True), "set analysis luck off"]
    script += [f"set analysis moves {'off' if only_cube else 'on'}"]
    files = sorted(Path("graded/games").glob("*.mat"))
    for file in files:
        script += [f"import mat {file}", "analyse match", "show statistics match"]
    reports = timed(GNUBG, script)[0].split("Cube statistics" if only_cube else "Chequerplay statistics")[1:]
    if len(reports) != len(files):
        sys.exit(f"void: it graded {len(reports)} of {len(files)} files")
    sections = [("checker play", "Unforced moves"), ("cube", "Close or actual cube decisions")]
    for section, (name, counted) in enumerate(sections[only_cube:]):
        counts = [sum(both_sides(report, counted, 0)) for report in reports]
        losses = [-1000 * sum(both_sides(report, "Error total EMG", section)) for report in reports]
        rate = sum(losses) / sum(counts)
        spread = statistics.stdev(loss - rate * count for loss, count in zip(losses, counts, strict=True))
        error = 1.96 * spread / statistics.mean(counts) / math.sqrt(len(counts))
        print(f"{name}: {rate:.1f} ± {error:.1f} thousandths of a point for each of {sum(counts):.0f} decisions")


def both_sides(report: str, label: str, occurrence: int) -> list[float]:
    """The two columns of a row of its statistics, without what stands in brackets."""
    row = [line for line in report.splitlines() if line.startswith(label)][occurrence]
    left, right = re.sub(r"\([^)]*\)", "", row.removeprefix(label)).split()
    return [float(left), float(right)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=os.path.abspath)
    parser.add_argument("measure", choices=["play", "speed", "grade", "grade-cube"])
    parser.add_argument("games", type=int, help="for grade and grade-cube, the matches")
    parser.add_argument("--depth", type=int, default=1, help="ours, for play")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOME=folder, LC_ALL="C")
        if arguments.measure == "play":
            play(arguments.binary, arguments.depth, arguments.games)
        elif arguments.measure == "speed":
            speed(arguments.binary, arguments.games)
        else:
            grade(arguments.binary, arguments.games, arguments.measure == "grade-cube")


if __name__ == "__main__":
    main()
