"""The client for threads."""

from __future__ import annotations

import contextlib
import os
import socket
import subprocess
import threading
from collections.abc import Callable
from typing import IO, Any

from ._jobs import Job
from ._ledger import Ledger
from ._overloads import typed_call, typed_start
from ._program import locate


class Client:
    """One connection, which threads may share. `spawn` and `connect` make it.

    If it breaks, calls raise `ConnectionError`.
    """

    def __init__(self, replies: IO[bytes], requests: IO[bytes], release: Callable[[], object]) -> None:
        self._requests, self._release = requests, release
        self._ledger, self._writing = Ledger(), threading.Lock()
        threading.Thread(target=_read, args=(replies, self._ledger), name="spielwerk", daemon=True).start()

    @typed_call
    def call(self, cmd: str, /, **fields: Any) -> Any:
        """Sends a request and waits for its result."""
        return self.start(cmd, **fields).result()

    @typed_start
    def start(self, cmd: str, /, **fields: Any) -> Job[Any, Any]:
        """Sends a request without waiting. Other calls may be made while it runs."""
        job: Job[Any, Any] = Job(self.call)
        with self._writing:
            line = self._ledger.enter(job._pending, cmd, fields)
            # The reader finds a broken connection too, and fails the job with the daemon's reason.
            with contextlib.suppress(OSError, ValueError):
                self._requests.write(line)
                self._requests.flush()
        return job

    def close(self) -> None:
        """Ends the connection with its jobs, and a daemon that was spawned for it."""
        self._release()
        self._ledger.close()
        with contextlib.suppress(OSError):
            self._requests.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _read(replies: IO[bytes], ledger: Ledger) -> None:
    try:
        with contextlib.suppress(OSError, ValueError), replies:
            for line in replies:
                ledger.receive(line)
    finally:
        ledger.close()


def spawn(program: str | os.PathLike[str] = "spielwerk", *flags: str) -> Client:
    """Starts a daemon of its own, with any flags of `spielwerk serve`."""
    child = subprocess.Popen([locate(program), "serve", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert child.stdin and child.stdout

    def release() -> None:
        child.terminate()
        child.wait()

    return Client(child.stdout, child.stdin, release)


def connect(port: int, host: str = "127.0.0.1", *, token: str | None = None) -> Client:
    """Connects to `spielwerk serve --tcp`."""
    link = socket.create_connection((host, port))
    link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def release() -> None:
        with contextlib.suppress(OSError), link:
            link.shutdown(socket.SHUT_RDWR)

    client = Client(link.makefile("rb"), link.makefile("wb"), release)
    try:
        client.call("hello", token=token)
    except BaseException:
        client.close()
        raise
    return client
