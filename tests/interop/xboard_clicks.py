"""A user plays in XBoard with the mouse, for either colour. Usage: xboard_clicks.py SPIELWERK"""

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import spielwerk
from xboard_support import BINARY, PASS, checkers_move, duell_move, our_board, saved_boards, wire, xboard

# How far below the window's top the clocks are.
CLOCKS = 45


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)


def xdotool(*words: object) -> str:
    return subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True, check=False).stdout


class User:
    """Plays in XBoard, and the same moves on the daemon's board."""

    def __init__(self, engine: spielwerk.Client, game: str) -> None:
        self.engine, self.game, self.files = engine, game, 9 if game == "duell" else 8
        self.lines_read = 0

    def expect(self, pattern: str) -> str:
        """Waits for the next such line on the wire, and gives its last word."""

        def found() -> list[tuple[int, str]]:
            return [(n, line) for n, line in enumerate(wire(), 1) if n > self.lines_read and re.match(pattern, line)]

        wait_until(found, pattern)
        self.lines_read, line = found()[0]
        return line.split()[-1]

    def window(self) -> dict[str, int]:
        shown = xdotool("search", "--onlyvisible", "--name", "board|Spielwerk", "getwindowgeometry", "--shell")
        return {key: int(value) for key, value in re.findall(r"(\w+)=(-?\d+)", shown)}

    def is_laid_out(self) -> bool:
        window = self.window()
        return bool(window) and 60 < window["HEIGHT"] - 8 * window["WIDTH"] / self.files < 130

    def click(self, square: str) -> None:
        window = self.window()
        pitch = window["WIDTH"] / self.files
        x, y = (ord(square[0]) - ord("a") + 0.5) * pitch, window["HEIGHT"] - (int(square[1]) - 0.5) * pitch
        xdotool("mousemove", window["X"] + int(x), window["Y"] + int(y), "click", 1)

    def move(self, clicks: str) -> None:
        *marked, last = clicks.split()
        for square in marked:
            self.click(square)
            self.expect(f">first lift {square}")
            self.expect("<first highlight .*[BCRY]")
        self.click(last)
        self.expect(">first usermove")

    def pass_turn(self, *, white: bool) -> None:
        window = self.window()
        other_clock = window["X"] + window["WIDTH"] * (3 if white else 1) // 4
        xdotool("mousemove", other_clock, window["Y"] + CLOCKS, "click", 1)
        self.expect(f">first usermove.* {PASS}")

    def note(self, move: str) -> None:
        self.engine.call("play", moves=[move])

    def note_reply(self) -> None:
        text = self.expect("<first move")
        self.note(duell_move(self.engine, text) if self.game == "duell" else checkers_move(self.engine, text))


@contextmanager
def playing(game: str, position: str, *, white: bool) -> Iterator[User]:
    """At the end, XBoard's board must be the daemon's. The engine replies even in these hopeless positions."""
    flags = ["--game", game, "--position", position, "--depth", "2", "--play-on"]
    with spielwerk.spawn(BINARY) as engine, xboard(flags, ["-tc", "60", "-autoFlipView", "false"]) as launcher:
        engine.call("newgame", game=game, position=position)
        user = User(engine, game)
        user.expect("<first setup")
        user.expect("<first pong")
        wait_until(user.is_laid_out, "the window")
        if not white:
            user.click("d5")
            xdotool("key", "ctrl+w")
            user.note_reply()
        yield user
        xdotool("key", "ctrl+q")
        assert launcher.wait(60) == 0
        assert not [line for line in wire() if re.match("<first (Illegal|Error|tellusererror)", line)]
        assert saved_boards()[-1] == our_board(engine), (saved_boards(), our_board(engine))


def either_route_of_a_die() -> None:
    for white, position, routes in [
        (True, "W:Wd4=21,a1=K:Bi8=K", ["d4 d5 e5", "d4 e4 e5"]),
        (False, "W:Wa1=K:Bd6=21,i8=K", ["d6 d5 e5", "d6 e6 e5"]),
    ]:
        for route in routes:
            with playing("duell", position, white=white) as user:
                user.move(route)
                user.note(route)
                user.note_reply()


def a_triple_jump_to_the_crown() -> None:
    for white, position, first, second, move in [
        (True, "B:W9,18,27,29:B4,5", "h2 g3 e5 d6", "d6 c7 b8", "5x14x23x32"),
        (False, "B:W8,28,29:B4,6,15,24", "a7 b6 d4 e3", "e3 f2 g1", "28x19x10x1"),
    ]:
        with playing("checkers", position, white=white) as user:
            user.move(first)
            user.expect(f"<first move {PASS}")
            user.move(second)
            user.note(move)
            user.note_reply()


def the_engine_jumps_three_and_a_move_is_taken_back() -> None:
    with playing("checkers", "B:W28,29:B4,6,15,24,12", white=True) as user:
        user.move("a1 b2")
        first = user.expect("<first move")
        user.pass_turn(white=True)
        user.note("4-8")
        user.note(checkers_move(user.engine, first + PASS + user.expect("<first move")))
    with playing("duell", "start", white=True) as user:
        user.move("a1 a6")
        user.expect("<first move")
        xdotool("key", "ctrl+x")
        user.expect(">first remove")
        user.move("e1 e2")
        user.note("e1-e2")
        user.note_reply()


def analysis_follows_the_moves() -> None:
    with playing("checkers", "start", white=True) as user:
        user.click("d5")
        xdotool("key", "ctrl+a")
        user.expect(r"<first \d+ -?\d+ \d+ \d+ [a-h]3-")
        user.move("c3 d4")
        user.note("11-15")
        user.expect(r"<first \d+ -?\d+ \d+ \d+ [a-h]6-")
        xdotool("key", "ctrl+b")
        user.note_reply()


either_route_of_a_die()
analysis_follows_the_moves()
a_triple_jump_to_the_crown()
the_engine_jumps_three_and_a_move_is_taken_back()
print("clicks play both routes of a die, triple jumps, a pass and an undo, and in analysis")
