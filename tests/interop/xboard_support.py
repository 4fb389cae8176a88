"""Starting XBoard through the adapter, and reading what it saves."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import spielwerk

BINARY = sys.argv[1]
WIRE = Path("wire.log")
BOARDS = Path("boards.fen")
QUIET = ["-soundProgram", "", "-startupMessage", "", "-xanimate", "-xexit", "-debug", "-debugfile", str(WIRE)]
PASS = "@@@@"
DICE = [(top, south) for top in range(1, 7) for south in range(1, 7) if south not in (top, 7 - top)]
DIE_LETTERS = "ABCDEFGHIJLMNOPQRSTUVWYZ"


@contextmanager
def xboard(ours: list[str], its: list[str]) -> Iterator[subprocess.Popen[bytes]]:
    """XBoard saves its own board to `BOARDS` at the end of each game."""
    WIRE.write_text("")
    BOARDS.write_text("")
    command = [BINARY, "adapter", "xboard", "--launch", *ours, "--", *QUIET, "-spf", str(BOARDS), *its]
    environment = {**os.environ, "HOME": os.getcwd(), "TMPDIR": os.getcwd(), "NO_AT_BRIDGE": "1"}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL, start_new_session=True) as launcher:
        try:
            yield launcher
        except BaseException:
            print(*wire()[-30:], sep="\n", file=sys.stderr)
            raise
        finally:
            with suppress(ProcessLookupError):
                os.killpg(launcher.pid, signal.SIGKILL)


def wire() -> list[str]:
    """The lines so far, such as `>first go` and `<second move a1a6j`."""
    lines = re.findall(r"^\d+ ([<>]\w+) *: (.*)\n", WIRE.read_text(errors="replace"), re.MULTILINE)
    return [f"{who} {line}" for who, line in lines]


def saved_boards() -> list[str]:
    """With a dot for each empty square."""
    boards = [line.split()[0] for line in BOARDS.read_text().splitlines() if "/" in line]
    return [re.sub(r"\d+", lambda run: "." * int(run[0]), board) for board in boards]


def our_board(engine: spielwerk.Client) -> str:
    """The daemon's current board, as `saved_boards` would give it."""
    shown = engine.call("show")
    if shown["game"] == "checkers":
        turned = "/".join("".join("km.MK"[cell + 2] for cell in row) for row in shown["board"])[::-1]
        return turned if shown["rules"]["first"] == "black" else turned[::-1].swapcase()
    return "/".join("".join(die_letter(cell) if cell else "." for cell in row) for row in shown["board"])


def die_letter(die: spielwerk.Json) -> str:
    letter = "K" if die["king"] else DIE_LETTERS[DICE.index((die["top"], die["south"]))]
    return letter if die["color"] == "white" else letter.lower()


def duell_move(engine: spielwerk.Client, text: str) -> str:
    faces = DICE[DIE_LETTERS.index(text[4].upper())] if text[4:] else None
    for move in engine.call("moves", detail=True)["moves"]:
        if move["path"][0] + move["path"][-1] == text[:4] and faces in (None, (move["top"], move["south"])):
            return str(move["move"])
    raise AssertionError(f"{text} is illegal")


def checkers_move(engine: spielwerk.Client, text: str) -> str:
    """The legal move with the ends and the victims that the hops of one move name."""
    rules = engine.call("show")["rules"]
    size = 2 * rules["order"]

    def number(file: str, rank: str) -> int:
        row, column = size - 1 - (int(rank) - (size != 10)), ord(file) - ord("a")
        index = row * size + column
        return int((index if rules["first"] == "white" else size * size - 1 - index) // 2 + 1)

    hops = [[number(*square) for square in re.findall(r"([a-n])(\d+)", hop)] for hop in text.split(PASS)]
    assert all(before[-1] == after[0] for before, after in pairwise(hops))
    wanted = (hops[0][0], hops[-1][-1], [victim for hop in hops for victim in hop[1:-1]])
    for move in engine.call("moves", detail=True)["moves"]:
        if (move["path"][0], move["path"][-1], move["captures"]) == wanted:
            return str(move["move"])
    raise AssertionError(f"{text} is illegal")
