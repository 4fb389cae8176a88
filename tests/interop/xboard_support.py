"""Starting XBoard through the adapter, and reading what it saves."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
        return "/".join("".join("km.MK"[cell + 2] for cell in row) for row in shown["board"])[::-1]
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


def checkers_move(text: str, size: int) -> str:
    """From the hops of one move, which name the victims, to the landing squares on the board as we have it."""
    path: list[tuple[int, int]] = []
    for hop in text.split(PASS):
        first, *victims, last = [
            (ord(f) - ord("a"), int(r) - (size != 10)) for f, r in re.findall(r"([a-n])(\d+)", hop)
        ]
        path = path or [first]
        assert path[-1] == first
        for file, rank in victims:
            path.append((2 * file - path[-1][0], 2 * rank - path[-1][1]))
        path += [] if victims else [last]
        assert path[-1] == last
    return "-".join(f"{chr(ord('a') + size - 1 - file)}{size - rank}" for file, rank in path)
