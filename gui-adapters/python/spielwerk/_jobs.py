"""Requests under way."""

from __future__ import annotations

import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, Generic, cast

from ._ledger import Json, Pending

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Info = TypeVar("Info", default=Json)
    Result = TypeVar("Result", default=Json)
else:
    from typing import TypeVar

    Info = TypeVar("Info")
    Result = TypeVar("Result")


class Job(Generic[Info, Result]):
    """A request under way. Iterating over it gives its `info` objects until it ends."""

    def __init__(self, call: Callable[..., object]) -> None:
        self._call, self._changed = call, threading.Condition()
        changed = self._changed

        def wake() -> None:
            with changed:
                changed.notify_all()

        self._pending = Pending(wake)

    def __iter__(self) -> Iterator[Info]:
        pending = self._pending
        while True:
            with self._changed:
                self._changed.wait_for(lambda: pending.final is not None or pending.infos)
                if not pending.infos:
                    return pending.check_connection()
                info = pending.infos.popleft()
            yield cast("Info", info)

    def result(self) -> Result:
        """Waits for the end, and raises `Error` if the request has failed."""
        with self._changed:
            self._changed.wait_for(lambda: self._pending.final is not None)
        return cast("Result", self._pending.result())

    def stop(self) -> Result:
        """Ends the job early, and returns the best that it has so far."""
        self._call("stop", target=self._pending.id)
        return self.result()


class AsyncJob(Generic[Info, Result]):
    """A request under way. `async for` gives its `info` objects until it ends."""

    def __init__(self, pending: Pending, changed: Callable[[], Awaitable[object]], stop: Callable[[], object]) -> None:
        self._pending, self._changed, self._stop = pending, changed, stop

    async def __aiter__(self) -> AsyncIterator[Info]:
        while self._pending.infos or self._pending.final is None:
            if self._pending.infos:
                yield cast("Info", self._pending.infos.popleft())
            else:
                await self._changed()
        self._pending.check_connection()

    async def result(self) -> Result:
        """Waits for the end, and raises `Error` if the request has failed."""
        while self._pending.final is None:
            await self._changed()
        return cast("Result", self._pending.result())

    async def stop(self) -> Result:
        """Ends the job early, and returns the best that it has so far."""
        self._stop()
        return await self.result()
