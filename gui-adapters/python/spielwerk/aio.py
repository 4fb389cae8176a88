"""The client for asyncio.

async with spielwerk.aio.spawn() as engine:
    print((await engine.call("go", game="checkers", depth=8))["bestmove"])
"""

from __future__ import annotations

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator
from typing import Any

from ._jobs import AsyncJob as Job
from ._ledger import Ledger, Pending
from ._overloads import typed_async_call, typed_async_start
from ._program import locate

__all__ = ["Client", "Job", "connect", "spawn"]

_MAX_LINE_BYTES = 1 << 30


class Client:
    """One connection, which the tasks of one event loop may share. If it breaks, calls raise `ConnectionError`."""

    def __init__(self, requests: asyncio.StreamWriter) -> None:
        self._requests, self._ledger = requests, Ledger()

    @typed_async_call
    async def call(self, cmd: str, /, **fields: Any) -> Any:
        """Sends a request and waits for its result. Cancelling the call stops its job."""
        job = self.start(cmd, **fields)
        try:
            return await job.result()
        except asyncio.CancelledError:
            job._stop()
            raise

    @typed_async_start
    def start(self, cmd: str, /, **fields: Any) -> Job[Any, Any]:
        """Sends a request without waiting. Other calls may be made while it runs."""
        event = asyncio.Event()
        pending = Pending(event.set)

        async def changed() -> None:
            event.clear()
            await event.wait()

        line = self._ledger.enter(pending, cmd, fields)
        if not self._requests.is_closing():
            self._requests.write(line)
        return Job(pending, changed, lambda: self.start("stop", target=pending.id))


@contextlib.asynccontextmanager
async def _client(replies: asyncio.StreamReader, requests: asyncio.StreamWriter) -> AsyncIterator[Client]:
    client = Client(requests)

    async def read() -> None:
        with contextlib.closing(client._ledger), contextlib.suppress(OSError, ValueError):
            async for line in replies:
                client._ledger.receive(line)

    reader = asyncio.create_task(read())
    try:
        yield client
    finally:
        reader.cancel()
        client._ledger.close()
        requests.close()


@contextlib.asynccontextmanager
async def spawn(program: str | os.PathLike[str] = "spielwerk", *flags: str) -> AsyncIterator[Client]:
    """Starts a daemon for the `async with` block, with any flags of `spielwerk serve`."""
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        locate(program), "serve", *flags, stdin=pipe, stdout=pipe, limit=_MAX_LINE_BYTES
    )
    assert child.stdin and child.stdout
    try:
        async with _client(child.stdout, child.stdin) as client:
            yield client
    finally:
        with contextlib.suppress(ProcessLookupError):
            child.terminate()
        await child.wait()


@contextlib.asynccontextmanager
async def connect(port: int, host: str = "127.0.0.1", *, token: str | None = None) -> AsyncIterator[Client]:
    """Connects to `spielwerk serve --tcp` for the `async with` block."""
    async with _client(*await asyncio.open_connection(host, port, limit=_MAX_LINE_BYTES)) as client:
        await client.call("hello", token=token)
        yield client
