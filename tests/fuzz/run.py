"""Fuzzes our parsers with cargo-fuzz, on the stable toolchain. The corpus and any findings stay in target/."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
FIXTURES, VECTORS = HERE.parent / "fixtures", HERE.parent / "vectors"
# Each target's dictionary, and the files that it starts from besides those of its name in seeds/.
TARGETS = {
    "request": ("request", []),
    "position": ("games", []),
    "pdn": ("games", [FIXTURES / "match-1.openings"]),
    "duell": ("games", [FIXTURES / "duell-record-1.duell"]),
    "puff": ("games", sorted(FIXTURES.glob("*.puff"))),
    "mat": ("games", [FIXTURES / "puff-match.mat", *sorted(FIXTURES.glob("records/*.mat"))]),
    "sgf": ("games", [FIXTURES / "records/gnubg-match.sgf"]),
    "pasted": ("games", [FIXTURES / "match-1.openings", *sorted(HERE.glob("seeds/p[do]*"))]),
    "dat": (None, [HERE.parents[1] / "daemon/evo/examples/LIGA.DAT"]),
    "suite": ("request", [VECTORS / "perft.jsonl"]),
    "xboard": ("adapters", []),
    "hub": ("adapters", []),
    "dxp": (None, []),
    "ugi": ("adapters", []),
    "ubgi": ("adapters", []),
    "gnubg": (None, []),
}
# Each run of this target takes a connection, whose port stays in use for a minute.
GNUBG_RUNS = 5000


def positions() -> Iterator[str]:
    files = {"perft": "", "checkers-terms": "checkers", "duell-terms": "duell", "puff-plays": "puff"}
    for name, game in (files | {"backgammon-plays": "backgammon", "backgammon-ids": "backgammon"}).items():
        lines = (VECTORS / f"{name}.jsonl").read_text().splitlines()
        for vector in map(json.loads, lines[:: 1 + len(lines) // 20]):
            texts = [vector[key] for key in ("position", "xgid") if key in vector]
            texts += [f"{vector['position_id']}:{vector['match_id']}"] if "match_id" in vector else []
            for text in texts:
                head = [vector.get("game", game), json.dumps(vector.get("rules", {})), text.removeprefix("start")]
                yield "\n".join([*head, *vector.get("moves", []), "11-15", "i1-i5-h5", "bar/22 13/8*"])


def seeds(target: str) -> Iterator[bytes]:
    yield from (path.read_bytes() for path in [*TARGETS[target][1], *sorted(HERE.glob(f"seeds/{target}-*"))])
    if target == "request":
        yield from (FIXTURES / "every-command.jsonl").read_bytes().splitlines()
    if target == "position":
        yield from map(str.encode, positions())


def fuzz(target: str, seconds: int) -> bool:
    corpus, findings = HERE / "target/corpus" / target, HERE / "target/findings"
    for folder in corpus, findings:
        folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    flags = [f"-max_total_time={seconds}", "-timeout=10", "-max_len=4096", f"-artifact_prefix={findings}/{target}-"]
    flags += [f"-dict={HERE}/dictionaries/{name}.dict" for name in [TARGETS[target][0]] if name]
    flags += [f"-runs={GNUBG_RUNS}"] if target == "gnubg" else []
    command = ["cargo", "fuzz", "run", "--fuzz-dir", str(HERE), "--sanitizer", "none", "--codegen-units", "16"]
    return subprocess.run([*command, target, str(corpus), "--", *flags], cwd=HERE).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(TARGETS)}; by default all")
    parser.add_argument("--seconds", type=int, default=60, help="for each target")
    arguments = parser.parse_args()
    if unknown := [target for target in arguments.targets if target not in TARGETS]:
        parser.error(f"there is no target {unknown[0]}")
    if failed := [target for target in arguments.targets or TARGETS if not fuzz(target, arguments.seconds)]:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
