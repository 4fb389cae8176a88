"""The engine DLL, called as CheckerBoard calls it. pydraughts judges its moves."""

import contextlib
import importlib
import random
import shutil
from collections.abc import Iterator
from pathlib import Path
from subprocess import Popen
from typing import Any

import pytest
from support import BUILD, HERE, ROOT, compile_c, on_drive, started

draughts: Any = importlib.import_module("draughts")

WHITE, BLACK, MAN, KING = 1, 2, 4, 8
DRAW, WIN, LOSS, UNKNOWN = range(4)
GAME_TYPES = {"english": 21, "italian": 22, "russian": 25, "brazilian": 26, "pool": 23}
START = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12"
Pieces = dict[int, int]


def read_fen(fen: str) -> tuple[int, Pieces]:
    mover, *lists = fen.split(":")
    colours = {"W": WHITE, "B": BLACK}
    items = [(colours[side[0]], item) for side in lists for item in side[1:].split(",") if item]
    return colours[mover], {int(item.lstrip("K")): colour | (KING if item[0] == "K" else MAN) for colour, item in items}


class Engine:
    def __init__(self, host: Popen[str], variant: str) -> None:
        self.host, self.variant = host, variant

    def call(self, *words: object) -> tuple[int, str]:
        assert self.host.stdin and self.host.stdout
        print(*words, file=self.host.stdin, flush=True)
        result, _, rest = self.host.stdout.readline().partition(" ")
        return int(result), rest.strip()

    def command(self, text: str) -> tuple[int, str]:
        return self.call("command", text)

    def square(self, x: int, y: int) -> int:
        return 4 * y + 1 + x // 2 if self.variant == "italian" else 4 * y + 4 - x // 2

    def board(self, pieces: Pieces) -> list[int]:
        return [0 if (x + y) % 2 else pieces.get(self.square(x, y), 0) for x in range(8) for y in range(8)]

    def apply(self, pieces: Pieces, move: list[int]) -> Pieces:
        """Makes a move from its struct alone, as CheckerBoard does."""
        jumps, new, old = move[:3]
        start, end, *points = (self.square(*move[at : at + 2]) for at in range(3, 55, 2))
        after = dict(pieces)
        assert after.pop(start) == old and points[max(jumps, 1)] == end
        assert [after.pop(victim) for victim in points[12 : 12 + jumps]] == move[55 : 55 + jumps]
        return after | {end: new}

    def islegal(self, mover: int, pieces: Pieces, start: int, end: int) -> Pieces | None:
        is_legal, move = self.call("islegal", mover, start, end, *self.board(pieces))
        return self.apply(pieces, list(map(int, move.split()))) if is_legal else None

    def getmove(self, mover: int, pieces: Pieces, limits: str = "0.005 0 0 0") -> tuple[int, Pieces, str]:
        claim, rest = self.call("getmove", mover, limits, *self.board(pieces))
        *numbers, status = rest.split(" ", 131)
        move, board = list(map(int, numbers[:67])), list(map(int, numbers[67:]))
        after = self.apply(pieces, move) if any(move) else pieces
        assert board == self.board(after)
        return claim, after, status


@contextlib.contextmanager
def load(name: str) -> Iterator[Engine]:
    shutil.copy(BUILD / "spielwerk_checkerboard.dll", f"spielwerk-{name}.dll")
    with started("wine", compile_c(HERE / "checkerboard_host.c", "host.exe"), f"spielwerk-{name}.dll") as host:
        yield Engine(host, name)


def in_numbers(board: Any) -> tuple[int, Pieces]:
    """pydraughts names the squares of some variants, as in chess."""
    fen = board.fen
    for file in range(8):
        for rank in range(8):
            fen = fen.replace(f"{'abcdefgh'[file]}{rank + 1}", str(4 * (7 - rank) + file // 2 + 1))
    return read_fen(fen)


@pytest.mark.parametrize("variant", ["english", "italian", "russian", "brazilian"])
def test_a_game_against_random_moves_is_legal(variant: str) -> None:
    board, rng = draughts.Board(variant), random.Random(1)
    ours = in_numbers(board)[0]
    with load(variant) as engine:
        assert engine.command("get gametype") == (1, str(GAME_TYPES[variant]))
        while board.legal_moves():
            (mover, pieces), successors = in_numbers(board), []
            for move in board.legal_moves():
                board.push(move)
                successors.append(in_numbers(board)[1])
                board.pop()
            if mover == ours:
                after = engine.getmove(mover, pieces)[1]
            else:
                wanted = rng.choice(successors)
                own = [square for square, piece in pieces.items() if piece & mover]
                # A capture round a ring leaves no square of its side empty.
                starts = [square for square in own if square not in wanted] or own
                tried = (engine.islegal(mover, pieces, start, end) for start in starts for end in range(1, 33))
                found = [after for after in tried if after is not None]
                assert found and all(after in successors for after in found)
                after = rng.choice(found)
            board.push(board.legal_moves()[successors.index(after)])


def test_pool_is_played_with_flying_kings_and_backward_captures() -> None:
    with load("pool") as engine:
        assert engine.command("get gametype") == (1, "23")
        assert engine.getmove(*read_fen("B:W15,32:B18"))[1] == read_fen("W:W32:B11")[1]
        assert engine.islegal(*read_fen("B:W32:BK4"), 4, 29) == read_fen("W:W32:BK29")[1]
        assert engine.command("get movelist B:W1:B")[0] == 0


def in_any_order(reply: str) -> tuple[str, list[str]]:
    head, _, moves = reply.partition(",")
    return head, sorted(moves.split(";"))


def test_the_lists_of_moves_are_those_of_checkerboards_manual() -> None:
    with load("italian") as engine:
        for fen, moves in [
            ("B:W1:B", "movelist 0"),
            ("B:W31:B3", "movelist 2,0,6,6,3,6;0,6,6,3,7;"),
            ("B:W11,13,19,21:B6,9", "movelist 2,2,6,6,6,22,15,11,5,22,19,5;2,6,6,9,25,18,13,5,25,21,5;"),
        ]:
            understood, reply = engine.command(f"get movelist {fen}")
            assert understood and in_any_order(reply) == in_any_order(moves)


def test_only_what_is_proven_is_claimed() -> None:
    with load("claims") as engine:
        for fen, claim in [(START, UNKNOWN), ("B:W18:B15", WIN), ("W:W5:B1", LOSS), ("W:WK4:BK11,K12,K18", LOSS)]:
            assert engine.getmove(*read_fen(fen), "0.3 0 0 0")[0] == claim, fen
        kings = "B:WK32,21,22:BK1,11,12"
        engine.command(f"set gamehist {kings}" + " 1-5 32-28 5-1 28-32" * 2)
        claim, after, status = engine.getmove(*read_fen(kings))
        assert claim == DRAW and after != read_fen(kings)[1] and "drawn" in status
        assert engine.getmove(BLACK, {1: 3})[::2] == (UNKNOWN, "error: square 1 holds 3, which is no piece")


def test_playnow_and_the_clock_end_a_search_that_would_take_months() -> None:
    with load("hurried") as engine:
        for limits in ["8600000 0 0 1", f"8600000 {2 << 2} {100 << 16 | 1} 0"]:
            _, after, status = engine.getmove(*read_fen(START), limits)
            assert after != read_fen(START)[1] and "depth" in status
            assert engine.call("reload")[0] == 1


def test_options_are_checked_and_outlast_the_gui() -> None:
    Path("tables").mkdir()
    shutil.copy(ROOT / "daemon/engine/weights/checkers-4.tables", "tables")
    options = {"hashsize": "8", "searchthreads": "2", "level": "3", "allscores": "1", "dbpath": on_drive("tables")}
    with load("options") as engine:
        assert all(engine.command(f"set {name} {value}")[0] == 1 for name, value in options.items())
        for refused in ["set level 11", "set hashsize x", "set dbpath nowhere", "get book", "dance", ""]:
            understood, reply = engine.command(refused)
            assert not understood and reply.startswith("error: ")
    with load("options") as engine:
        assert {name: engine.command(f"get {name}")[1] for name in options} == options
        assert engine.getmove(*read_fen(START), "0.3 0 0 0")[2].count(",") == 7
