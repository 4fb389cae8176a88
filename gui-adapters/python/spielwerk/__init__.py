"""A client of the Spielwerk game engine. Requests and results are the protocol's JSON objects, as dicts.

with spielwerk.spawn() as engine:
    print(engine.call("go", game="checkers", depth=8)["bestmove"])
"""

from __future__ import annotations

import contextlib
import json
import os
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any

__all__ = ["Client", "Error", "Job", "Json", "connect", "run_bot", "spawn"]

Json = dict[str, Any]


class Error(Exception):
    """The daemon has refused a request. That changed nothing, and the connection goes on."""

    def __init__(self, details: Json) -> None:
        super().__init__(details)
        self.details = details
        """The whole error, with `field`, `line` and `legal` where they apply."""
        self.code: str = details["code"]

    def __str__(self) -> str:
        return ": ".join(self.details[key] for key in ("field", "message") if key in self.details)


class Job:
    """A request under way. Iterating over it gives its `info` objects until it ends."""

    def __init__(self, client: Client, request_id: int) -> None:
        self._client, self._id = client, request_id
        self._info: Json | None = None
        self._final: Json | None = None

    def __iter__(self) -> Iterator[Json]:
        while self._info is not None or self._final is None:
            info, self._info = self._info, None
            if info is None:
                self._client._receive()
            else:
                yield info

    def result(self) -> Json:
        """Waits for the end, and raises `Error` if the request has failed."""
        while self._final is None:
            self._client._receive()
        if "error" in self._final:
            raise Error(self._final["error"])
        result: Json = self._final["result"]
        return result

    def stop(self) -> Json:
        """Ends the job early, and returns the best that it has so far."""
        self._client.call("stop", target=self._id)
        return self.result()


class Client:
    """One connection, for one thread. `spawn` and `connect` make it. If it breaks, calls raise `ConnectionError`."""

    def __init__(self, replies: IO[bytes], requests: IO[bytes], release: Callable[[], object]) -> None:
        self._replies, self._requests, self._release = replies, requests, release
        self._jobs: dict[int, Job] = {}
        self._last_id = 0

    def call(self, cmd: str, /, **fields: Any) -> Json:
        """Sends a request and waits for its result."""
        return self.start(cmd, **fields).result()

    def start(self, cmd: str, /, **fields: Any) -> Job:
        """Sends a request without waiting. Other calls may be made while it runs."""
        self._last_id += 1
        self._requests.write(json.dumps({**fields, "id": self._last_id, "cmd": cmd}, allow_nan=False).encode() + b"\n")
        self._requests.flush()
        job = self._jobs[self._last_id] = Job(self, self._last_id)
        return job

    def close(self) -> None:
        """Ends the connection with its jobs, and a daemon that was spawned for it."""
        self._release()
        self._replies.close()
        with contextlib.suppress(OSError):
            self._requests.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _receive(self) -> None:
        line = self._replies.readline()
        if not line.endswith(b"\n"):
            raise ConnectionError("the daemon has closed the connection")
        reply = json.loads(line)
        # An error without an id is about a line that could not be read, which is taken to be the last one.
        request_id = reply.get("id") or self._last_id
        if "info" in reply:
            self._jobs[request_id]._info = reply["info"]
        elif request_id in self._jobs:
            self._jobs.pop(request_id)._final = reply
        else:
            raise Error(reply["error"])


def spawn(program: str | os.PathLike[str] = "spielwerk", *flags: str) -> Client:
    """Starts a daemon of its own, with any flags of `spielwerk serve`."""
    child = subprocess.Popen([program, "serve", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdin and child.stdout

    def release() -> None:
        child.terminate()
        child.wait()

    return Client(child.stdout, child.stdin, release)


def connect(port: int, host: str = "127.0.0.1", *, token: str | None = None) -> Client:
    """Connects to `spielwerk serve --tcp`."""
    link = socket.create_connection((host, port))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    client = Client(link.makefile("rb"), link.makefile("wb"), link.close)
    try:
        client.call("hello", token=token)
    except BaseException:
        client.close()
        raise
    return client


def run_bot(choose: Callable[[Json], str], *, name: str, wants: Sequence[str] = ()) -> None:
    """Serves a match as an `exec:` bot. `choose` gets each `go` request and returns one of its `searchmoves`.

    `wants` may ask for `board` and `detail` in those requests. What `choose` prints goes to standard error.
    """
    for line in filter(bytes.strip, sys.stdin.buffer):
        request = json.loads(line)
        reply: Json = {"result": {}}
        if request["cmd"] == "hello":
            reply = {"result": {"name": name, "wants": list(wants)}}
        elif request["cmd"] == "go":
            with contextlib.redirect_stdout(sys.stderr):
                reply = {"result": {"bestmove": choose(request)}}
        elif request["cmd"] not in ("newgame", "isready", "stop", "ponderhit", "quit"):
            reply = {"error": {"code": "bad_request", "message": f"this bot has no command `{request['cmd']}`"}}
        print(json.dumps({"id": request.get("id"), **reply}), flush=True)
        if request["cmd"] == "quit":
            return
