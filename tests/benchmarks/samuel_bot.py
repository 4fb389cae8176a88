"""samuel (`pip install samuel==0.1.9`, GPL) as an `exec:` bot, in a process of its own.

Without `--depth` it passes on to spielwerk instead. Either way it appends the CPU seconds and the number of
its moves to the file that `--times` names, so that both sides of a match are measured alike.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]
Answer = Callable[[Message], Message]


def pieces(fen: str) -> set[tuple[str, str]]:
    fields = fen.strip().rstrip(".").split(":")[1:]
    return {(field[0], piece) for field in fields for piece in field[1:].split(",") if piece}


class Samuel:
    def __init__(self, depth: int) -> None:
        from samuel import engine  # type: ignore[import-not-found,import-untyped,unused-ignore]

        data = Path(sys.prefix, "share/samuel/data")
        engine.init("", *(str(data / f"{count}pc.cdb") for count in (2, 3, 4)))
        engine.setlevel(3, depth, 100)
        self.engine = engine
        self.seconds = 0.0

    def answer(self, request: Message, rules: Answer) -> Message:
        if request["cmd"] != "go":
            return {}
        place: Message = {key: request[key] for key in ("game", "rules", "position", "moves") if key in request}
        listing = rules({"cmd": "moves", "detail": True, **place})
        side = 1 if listing["side"] == "black" else 2
        self.engine.setposfromFEN(listing["position"] + ".")
        self.engine.setcomputercolour(side)
        before = time.process_time()
        self.engine.cmove(str(side))
        self.seconds += time.process_time() - before
        after = pieces(self.engine.getFEN())
        # Its king cannot end a jump where it began; the arena then records a forfeit.
        return {"bestmove": next((m["move"] for m in listing["moves"] if pieces(m["position"]) == after), "none")}


class Daemon:
    def __init__(self, binary: str) -> None:
        self.process = subprocess.Popen([binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, request: Message) -> Message:
        assert self.process.stdin and self.process.stdout
        print(json.dumps(request), file=self.process.stdin, flush=True)
        result: Message = next(reply for reply in map(json.loads, self.process.stdout) if "info" not in reply)["result"]
        return result

    def seconds(self) -> float:
        """Of all its threads, reading requests and writing replies included."""
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="spielwerk, for the rules")
    parser.add_argument("--depth", type=int, help="play as samuel at this depth; else pass on to spielwerk")
    parser.add_argument("--times", type=Path, required=True)
    arguments = parser.parse_args()
    # samuel prints to standard output.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    daemon, moves = Daemon(arguments.binary), 0
    samuel = Samuel(arguments.depth) if arguments.depth else None
    for request in map(json.loads, sys.stdin):
        # Like samuel, and like itself on a clock, our bot spends nothing on a forced move.
        if len(request.get("searchmoves", [])) == 1:
            request["depth"] = 1
        result = samuel.answer(request, daemon.ask) if samuel else daemon.ask(request)
        print(json.dumps({"id": request["id"], "result": result}), file=replies, flush=True)
        moves += request["cmd"] == "go"
    with arguments.times.open("a") as times:
        print(samuel.seconds if samuel else daemon.seconds(), moves, file=times)


if __name__ == "__main__":
    main()
