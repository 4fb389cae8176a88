#!/usr/bin/env python3
"""GNU Backgammon reads the match files and the SGF that we write, to the same scores, and we read what it writes.

Usage: gnubg_import.py SPIELWERK [FOLDER]...

It checks annotated matches that our bots play, and our export of each .mat and .txt file in the folders.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]

MATCHES: list[tuple[Json, str, str]] = [
    ({"cube": True, "match_length": 7}, "spielwerk", "spielwerk"),
    ({"cube": True, "match_length": 11}, "classic", "spielwerk"),
    ({"cube": True, "match_length": 25}, "random", "classic"),
    ({"cube": True, "match_length": 1}, "classic", "random"),
    ({"cube": True, "jacoby": True}, "spielwerk", "classic"),
    ({"match_length": 5}, "random", "random"),
    ({}, "spielwerk", "random"),
    ({"cube": True, "beavers": True}, "random", "random"),
]
SESSION_GAMES = 5
CUBE_ACTIONS = ("double", "no_double", "take", "drop", "beaver", "raccoon")
# All that GNU Backgammon prints of a file that it likes: the last board, and how the last game ended.
HARMLESS = re.compile(
    r"\s*$| GNU Backgammon  Position ID|\s+Match ID|[ v^][|+]|.* wins a .* points?\.|.* has won the match"
    r"|Will (not )?use the Jacoby rule"
)


class Daemon:
    def __init__(self, binary: str) -> None:
        self.process = subprocess.Popen([binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

    def ask(self, cmd: str, **fields: Any) -> Json:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"cmd": cmd, **fields}), file=self.process.stdin, flush=True)
        reply = next(reply for reply in map(json.loads, self.process.stdout) if "info" not in reply)
        if "error" in reply:
            sys.exit(f"{cmd} failed: {reply['error']}")
        result: Json = reply["result"]
        return result


def play_match(daemon: Daemon, rules: Json, bots: dict[str, str], seed: int) -> list[Json]:
    games: list[Json] = []
    state = daemon.ask("newgame", game="backgammon", rules=rules)
    while True:
        start = state["position"]
        while state["turn"] != "over":
            seed += 1
            if state["turn"] == "chance":
                state = daemon.ask("roll", seed=seed)
            else:
                choice = daemon.ask("go", bot=bots[state["turn"]], depth=1, options={"seed": seed})
                state = daemon.ask("play", moves=[choice["bestmove"]])
        tags = {"White": f"Jörg: {bots['white']}", "Black": bots["black"], "Round": str(len(games) + 1)}
        moves, outcome = daemon.ask("show")["history"], state["outcome"]
        games.append(dict(game="backgammon", rules=rules, position=start, moves=moves, tags=tags, outcome=outcome))
        score = state.get("match")
        if max(score["white"], score["black"]) >= score["length"] if score else len(games) == SESSION_GAMES:
            return games
        state = daemon.ask("newgame", **{"continue": bool(score)})


def throws(text: str) -> list[str]:
    return [max(dice) + min(dice) for dice in re.findall(r" ([1-6]{2}):", re.sub(r"(?m)^;.*", "", text))]


def final_score(daemon: Daemon, games: list[Json]) -> list[int]:
    start = daemon.ask("show", game="backgammon", rules=games[0]["rules"], position=games[0]["position"]).get("match")
    outcomes = [game["outcome"] for game in games if game.get("outcome")]
    return [
        (start[side] if start else 0) + sum(outcome["points"] for outcome in outcomes if outcome["winner"] == side)
        for side in ("white", "black")
    ]


def through_gnubg(gnubg: str, ours: str, commands: str) -> tuple[str, str]:
    """What it prints, and the file `theirs` that the commands make of the file `ours`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "ours.game").write_text(ours, encoding="utf-8")
        printed = subprocess.run(
            [gnubg, "-t", "-q", "-r"],
            input=f"{commands}\nshow score\n",
            cwd=folder,
            env={**os.environ, "HOME": folder, "LC_ALL": "C.UTF-8"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=120,
            check=True,
        ).stdout
        return printed, Path(folder, "theirs.game").read_text(encoding="utf-8", errors="replace")


def score_faults(daemon: Daemon, games: list[Json], printed: str) -> list[str]:
    messages, _, score = printed.partition("for details.\n\n")[2].partition("The score")
    found = [f"it says: {line}" for line in messages.splitlines() if not HARMLESS.match(line)]
    white, black = final_score(daemon, games)
    if not re.search(rf"is: .* {white}, .* {black} \(", score):
        found.append(f"the score should be {white} to {black}{score}")
    return found


def sgf_faults(gnubg: str, daemon: Daemon, games: list[Json]) -> list[str]:
    def gist(text: str) -> list[object]:
        read = daemon.ask("import", text=text)
        notes = [(g["moves"][n["ply"] - 1], n) for g in read["games"] for n in g.get("notes", [])]
        # It keeps the mark of a cube action only together with its own analysis of the cube.
        said = [(n["ply"], n["comment"], move in CUBE_ACTIONS or n.get("mark")) for move, n in notes if "comment" in n]
        results = [g["outcome"] and (g["outcome"]["winner"], g["outcome"]["points"]) for g in read["games"]]
        return [read["errors"], [(g["position"], g["moves"]) for g in read["games"]], results, said]

    ours = daemon.ask("export", format="sgf", games=games)["text"]
    printed, theirs = through_gnubg(gnubg, ours, "load match ours.game\nsave match theirs.game")
    parts = zip(["errors", "moves", "results", "comments and marks"], gist(ours), gist(theirs), strict=True)
    return score_faults(daemon, games, printed) + [f"its SGF has other {name}" for name, a, b in parts if a != b]


def mat_faults(gnubg: str, daemon: Daemon, games: list[Json]) -> list[str]:
    ours = daemon.ask("export", format="mat", games=games)["text"]
    # It goes by its own setting, whatever the file says.
    jacoby = "on" if games[0]["rules"].get("jacoby") else "off"
    commands = f"set jacoby {jacoby}\nimport mat ours.game\nexport match mat theirs.game"
    printed, theirs = through_gnubg(gnubg, ours, commands)
    found = score_faults(daemon, games, printed)
    if throws(theirs) != throws(ours):
        found.append("it has read other throws")
    again = daemon.ask("import", text=theirs)
    if again["errors"] or len(again["games"]) != len(games):
        found.append(f"its own export does not read back: {again['errors']}")
    return found


def main(binary: str, folders: list[str]) -> int:
    gnubg = shutil.which("gnubg", path=os.environ["PATH"] + ":/usr/games")
    if gnubg is None:
        sys.exit("gnubg is not installed")
    daemon = Daemon(binary)
    cases = {
        f"{white} against {black} under {rules}": play_match(daemon, rules, {"white": white, "black": black}, n << 20)
        for n, (rules, white, black) in enumerate(MATCHES)
    }
    if not any("raccoon take" in " ".join(game["moves"]) for games in cases.values() for game in games):
        sys.exit("no game has a raccoon that is taken")
    for folder in folders:
        paths = sorted(path for path in Path(folder).iterdir() if path.suffix in (".mat", ".txt"))
        if not paths:
            sys.exit(f"{folder} holds no match file")
        for path in paths:
            imported = daemon.ask("import", text=path.read_text(encoding="utf-8"))
            for error in imported["errors"]:
                if "is not recorded" not in error["message"]:
                    sys.exit(f"{path}: {error}")
                print(f"{path}:{error['line']}: {error['message']}")
            cases[str(path)] = imported["games"]
    failed = False
    for name, games in cases.items():
        games = [game["record"] for game in daemon.ask("analyse", games=games, depth=1, annotate=True)["games"]]
        found = mat_faults(gnubg, daemon, games) + sgf_faults(gnubg, daemon, games)
        print(f"{'FAILED' if found else 'ok'}: {name}, {len(games)} games", *found, sep="\n  ")
        failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], sys.argv[2:]))
