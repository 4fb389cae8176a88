"""Which reply belongs to which request. It does no I/O, so the client for threads and that for asyncio share it."""

from __future__ import annotations

import json
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

# Each `info` is complete in itself, so the oldest can go if nobody reads them.
MAX_UNREAD_INFOS = 1000


class Error(Exception):
    """The daemon has refused a request. That changed nothing, and the connection goes on."""

    def __init__(self, details: Json) -> None:
        super().__init__(details)
        self.details = details
        """The whole error, with `field`, `line` and `legal` where they apply."""
        self.code: str = details["code"]

    def __str__(self) -> str:
        return ": ".join(self.details[key] for key in ("field", "message") if key in self.details)


class Pending:
    """What has come back for one request. `wake` is called whenever that changes."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self.id = 0
        self.infos: deque[Json] = deque(maxlen=MAX_UNREAD_INFOS)
        self.final: Json | None = None
        self.wake = wake

    def finish(self, reply: Json) -> None:
        self.final = reply
        self.wake()

    def check_connection(self) -> None:
        if self.final == {}:
            raise ConnectionError("the connection to the daemon is closed")

    def result(self) -> Any:
        assert self.final is not None
        self.check_connection()
        if "error" in self.final:
            raise Error(self.final["error"])
        return self.final["result"]


class Ledger:
    """Requests must be written in the order in which they were entered."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last_id = 0
        self._pending: dict[int, Pending] = {}
        # The daemon refuses a line that it cannot read without an id. Each line that might be one is followed by an
        # `isready`, so such a refusal belongs to the oldest line whose `isready` is unanswered.
        self._fences: dict[int, int] = {}
        self._farewell: Json = {}
        self._is_closed = False

    def enter(self, pending: Pending, cmd: str, fields: Json) -> bytes:
        """Gives the request its id, and returns what to send."""
        with self._lock:
            pending.id = self._last_id + 1
            line = json.dumps({**fields, "id": pending.id, "cmd": cmd}, allow_nan=False).encode() + b"\n"
            if self._is_closed:
                pending.finish(self._farewell)
                return b""
            self._last_id += 1
            self._pending[pending.id] = pending
            if len(line) > 4096 or len(fields) > 16 or b"\\ud" in line:
                self._last_id += 1
                self._fences[self._last_id] = pending.id
                line += b'{"id":%d,"cmd":"isready"}\n' % self._last_id
            return line

    def receive(self, line: bytes) -> None:
        reply = json.loads(line)
        with self._lock:
            request_id = reply.get("id") or next(iter(self._fences.values()), None)
            if request_id is None:
                self._farewell = reply
            elif self._fences.pop(request_id, None) is None and (pending := self._pending.get(request_id)):
                if "info" in reply:
                    pending.infos.append(reply["info"])
                    pending.wake()
                else:
                    self._pending.pop(request_id).finish(reply)

    def close(self) -> None:
        """Fails every request, with the daemon's reason for hanging up if it gave one."""
        with self._lock:
            self._is_closed = True
            while self._pending:
                self._pending.popitem()[1].finish(self._farewell)
