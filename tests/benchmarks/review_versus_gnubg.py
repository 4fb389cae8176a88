"""Game review beside GNU Backgammon's 2-ply analysis: the CPU time of each, and where their findings differ.

Both get the games that we can read, as SGF. Errors and luck are in points at a cube of 1.
"""

import argparse
import json
import os
import re
import resource
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SETTINGS = [
    "set threads 1",
    "set display off",
    "set analysis chequerplay evaluation plies 2",
    "set analysis cubedecision evaluation plies 2",
]
CUBE_ACTIONS = ("double", "no_double", "take", "drop")
LARGE = 0.08


def timed(command: list[str], text: str = "", **options: Any) -> tuple[str, float]:
    def seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = seconds()
    output = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True, **options).stdout
    return output, seconds() - before


def ask(binary: str, cmd: str, **fields: Any) -> Json:
    result: Json = json.loads(timed([binary], json.dumps({"cmd": cmd, **fields}))[0].splitlines()[-1])["result"]
    return result


def their_plays(sgf: str) -> list[tuple[float, float]]:
    """The error and the luck of each play in an analysed file."""
    plays = []
    for node in re.findall(r"(?m)^;[WB]\[\d.*", sgf):
        ranking = re.search(r"\]A\[(\d+)\]((?:\[[^\]]*\])+)", node)
        luck = re.search(r"LU\[([-\d.]+)\]", node)
        scores = [float(entry.split()[9]) for entry in ranking[2][1:-1].split("][")] if ranking else [0.0]
        plays.append((scores[0] - scores[int(ranking[1]) if ranking else 0], float(luck[1]) if luck else 0.0))
    return plays


def their_totals(statistics_text: str, section: str) -> list[float]:
    line = re.search(rf"{section} statistics(?s:.*?)Error total EMG \S+(.*)", statistics_text)
    return [abs(float(number)) for number in re.findall(r"(\S+) +\(.*?\)", line[1])] if line else []


def compare(binary: str, gnubg: str, path: Path, folder: Path) -> tuple[list[float], list[tuple[float, ...]]]:
    games = ask(binary, "import", text=path.read_text(encoding="utf-8"))["games"]
    (folder / "match.sgf").write_text(ask(binary, "export", format="sgf", games=games)["text"], encoding="utf-8")
    (folder / "analysed.sgf").unlink(missing_ok=True)
    printed, our_time = timed([binary, "analyse", "match.sgf", "--depth", "3", "--json"], cwd=folder)
    script = [*SETTINGS, "load match match.sgf", "analyse match", "show statistics match", "save match analysed.sgf"]
    environment = {**os.environ, "HOME": str(folder), "LC_ALL": "C.UTF-8"}
    summary, their_time = timed([gnubg, "-t", "-q", "-r"], "\n".join([*script, ""]), cwd=folder, env=environment)

    reviews = [json.loads(line) for line in printed.splitlines()]
    print(f"{path.name}: {games[0]['rules']['match_length']} points, {our_time:.2f} s against {their_time:.2f} s")
    for field, section in ("play_cost", "Chequerplay"), ("cube_cost", "Cube"):
        ours = [round(sum(review[side].get(field, 0) for review in reviews), 3) for side in ("white", "black")]
        print(f"  {field}: {ours} against {their_totals(summary, section)}")
    plays = [(r["index"], v) for r in reviews for v in r["moves"] if v["move"] not in CUBE_ACTIONS]
    pairs: list[tuple[float, ...]] = []
    for (index, verdict), (error, luck) in zip(plays, their_plays((folder / "analysed.sgf").read_text()), strict=True):
        game = games[index - 1]
        cube = 1 << game["moves"][: verdict["ply"]].count("take")
        pairs.append((verdict["cost"], error, verdict["luck"] / cube, luck))
        if abs(verdict["cost"] - error) >= LARGE:
            place = {key: game[key] for key in ("game", "rules", "position")}
            shown = ask(binary, "show", **place, moves=game["moves"][: verdict["ply"] - 1])
            print(f"  game {index}, ply {verdict['ply']}, {verdict['move']}: {verdict['cost']:.3f} against {error:.3f}")
            print(f"    best {verdict['bestmove']} at {shown['ids']['gnubg']}")
    return [our_time, their_time], pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spielwerk", type=Path)
    parser.add_argument("files", nargs="+", type=Path, help="match files")
    arguments = parser.parse_args()
    gnubg = shutil.which("gnubg", path=os.environ["PATH"] + ":/usr/games") or parser.error("gnubg is not installed")
    with tempfile.TemporaryDirectory() as folder:
        results = [compare(str(arguments.spielwerk.resolve()), gnubg, path, Path(folder)) for path in arguments.files]
    ours, theirs = (sum(times) for times in zip(*(times for times, _ in results), strict=True))
    print(f"CPU time: {ours:.2f} s against {theirs:.2f} s, which is 1 to {theirs / ours:.1f}")
    columns = list(zip(*(pair for _, pairs in results for pair in pairs), strict=True))
    for name, one, other in ("errors", *columns[:2]), ("luck", *columns[2:]):
        difference = statistics.mean(abs(a - b) for a, b in zip(one, other, strict=True))
        print(f"{name} of {len(one)} plays: sum {sum(one):.2f} against {sum(other):.2f}", end=", ")
        print(f"correlation {statistics.correlation(one, other):.3f}, mean difference {difference:.4f}")


if __name__ == "__main__":
    main()
