"""Being a bot: answering a referee's requests on standard input and output."""

from __future__ import annotations

import json
import os
import queue
import random
import sys
import threading
from collections.abc import Callable, Sequence
from typing import IO, TYPE_CHECKING, SupportsIndex

from ._clock import Clock
from ._ledger import Json
from ._native import State

if TYPE_CHECKING:
    from .results import Outcome

Handler = Callable[[Json, threading.Event], Json]


def serve(
    choose: Callable[[State, Clock], SupportsIndex | str | tuple[SupportsIndex | str, float]],
    *,
    name: str | None = None,
    games: Sequence[str] | None = None,
    on_result: Callable[[State, str, Outcome], object] | None = None,
) -> None:
    """Plays until the referee hangs up. `choose(state, clock)` returns a move, as its index or its text.

    For `spielwerk analyse` it may return a move and its score instead.
    `on_result(state, side, outcome)` hears how each game ended. `games` names those that the bot can play.
    """

    def go(request: Json, stop: threading.Event) -> Json:
        clock, state = Clock(request, stop), _state(request)
        if 0 < len(request.get("searchmoves", ())) < state.move_count():
            state._allow_only(request["searchmoves"])
        # The same seed then gives the same match.
        if (seed := request.get("options", {}).get("seed")) is not None:
            random.seed(f"{seed} {state.ply}")
        move = choose(state.copy(), clock)
        if move is None:
            raise TypeError("choose returned None; it must return a move, as its index or its text")
        if isinstance(move, tuple):
            return {"bestmove": state.move_text(move[0]), "score": max(-1e6, min(float(move[1]), 1e6))}
        return {"bestmove": state.move_text(move)}

    def result(request: Json, _: threading.Event) -> Json:
        if on_result:
            on_result(_state(request), request["side"], request["outcome"])
        return {}

    wants = ["opponent_clock", "result"] if on_result else ["opponent_clock"]
    greeting = {key: value for key, value in {"name": name, "games": games, "wants": wants}.items() if value}
    _converse({"hello": lambda *_: greeting, "go": go, "result": result})


def run_bot(choose: Callable[[Json], str], *, name: str, wants: Sequence[str] = ()) -> None:
    """As `serve`, but `choose` gets each `go` request as it is, and returns one of its `searchmoves`.

    `wants` may ask for `board`, `detail`, `state` and `opponent_clock` in those requests.
    """
    greeting = {"name": name, "wants": list(wants)}
    _converse({"hello": lambda *_: greeting, "go": lambda request, _: {"bestmove": choose(request)}})


def _state(request: Json) -> State:
    return State(request["game"], request.get("rules"), request.get("position"), request.get("moves", ()))


def _converse(handlers: dict[str, Handler]) -> None:
    if sys.stdin.isatty():
        print("This bot waits for a referee. Try it with `spielwerk bot check FOLDER`.", file=sys.stderr)
    requests, replies = _take_over_stdio()
    inbox: queue.SimpleQueue[tuple[bytes, threading.Event] | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    for line, stop in iter(inbox.get, None):
        request = json.loads(line)
        cmd = request["cmd"]
        reply: Json = {"result": {}}
        if cmd in handlers:
            reply = {"result": handlers[cmd](request, stop)}
        elif cmd not in ("newgame", "isready", "stop", "ponderhit", "result", "quit"):
            reply = {"error": {"code": "bad_request", "message": f"this bot has no command `{cmd}`"}}
        replies.write(json.dumps({"id": request.get("id"), **reply}).encode() + b"\n")
        replies.flush()
        if cmd == "quit":
            return


def _take_over_stdio() -> tuple[IO[bytes], IO[bytes]]:
    """Whatever is printed from now on goes to standard error, also by a C library or a child process."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return requests, replies


def _listen(requests: IO[bytes], inbox: queue.SimpleQueue[tuple[bytes, threading.Event] | None]) -> None:
    """Reads on while the bot thinks, so that a `stop` reaches the requests before it."""
    stop = threading.Event()
    try:
        for line in filter(bytes.strip, requests):
            inbox.put((line, stop))
            if b'"stop"' in line and json.loads(line)["cmd"] == "stop":
                stop.set()
                stop = threading.Event()
    finally:
        stop.set()
        inbox.put(None)
