"""A TCP daemon under load on loopback, with some clients that misbehave. It needs Linux's /proc.

It fails unless every request of the others gets exactly one reply, the daemon's threads, descriptors and memory return
to where they began, and SIGTERM ends it cleanly. The time that `isready` took is reported.
"""

import argparse
import asyncio
import contextlib
import json
import multiprocessing
import random
import resource
import socket
import struct
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

Message = dict[str, Any]
Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]

# Only a hang takes this long.
PATIENCE = 120
# What the allocator and the code that was paged in may keep.
SPARE_MIB = 24
CLUBS = [{"name": "Beton", "lineup": [10, 10, 30, 10, 10]}, {"name": "Sturm", "lineup": [0, 10, 14, 14, 42]}]
SMALL = {"hash": 1}
ENDLESS: Message = {"cmd": "go", "game": "checkers", "infinite": True, "options": SMALL}
# Each with the key that its reply must have.
REQUESTS: list[tuple[Message, str]] = [
    ({"cmd": "hello"}, "result"),
    ({"cmd": "newgame", "game": "puff"}, "result"),
    ({"cmd": "moves", "game": "duell", "detail": True}, "result"),
    ({"cmd": "show", "game": "backgammon", "svg": True}, "result"),
    ({"cmd": "eval", "game": "checkers", "moves": ["11-15"]}, "result"),
    ({"cmd": "import", "game": "checkers", "text": "1. 11-15 23-19 2. 8-11 *"}, "result"),
    ({"cmd": "go", "game": "checkers", "nodes": 3000, "options": SMALL}, "result"),
    ({"cmd": "go", "game": "duell", "depth": 3, "options": SMALL}, "result"),
    ({"cmd": "go", "game": "backgammon", "moves": ["W43"], "depth": 2}, "result"),
    ({"cmd": "go", "game": "checkers", "rules": {"variant": "international"}, "depth": 4, "options": SMALL}, "result"),
    ({"cmd": "go", "game": "backgammon", "moves": ["W43"], "depth": 1, "rollout": 4}, "result"),
    ({"cmd": "analyse", "game": "checkers", "moves": ["11-15", "23-19"], "depth": 4, "options": SMALL}, "result"),
    ({"cmd": "analyse", "game": "backgammon", "moves": ["W31", "24/20"], "depth": 1, "annotate": True}, "result"),
    ({"cmd": "export", "format": "sgf", "games": [{"game": "backgammon", "moves": ["W31", "24/20"]}]}, "result"),
    ({"cmd": "perft", "game": "checkers", "depth": 6}, "result"),
    ({"cmd": "evo.run", "clubs": CLUBS, "rounds": 1000}, "result"),
    ({"cmd": "match", "game": "puff", "bots": ["random", "classic"], "games": 2, "depth": 1}, "result"),
    ({"cmd": "moves", "game": "checkers", "moves": ["1-32"]}, "error"),
    ({"cmd": "castle"}, "error"),
]


class Usage(NamedTuple):
    threads: int
    descriptors: int
    mib: float

    @staticmethod
    def of(process: int) -> "Usage":
        folder = Path("/proc", str(process))
        threads, descriptors = (len(list((folder / name).iterdir())) for name in ("task", "fd"))
        pages = int((folder / "statm").read_text().split()[1])
        return Usage(threads, descriptors, round(pages * resource.getpagesize() / 2**20, 1))

    def is_back_at(self, start: "Usage") -> bool:
        return self[:2] == start[:2] and self.mib <= start.mib + SPARE_MIB


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def line(message: Message) -> bytes:
    return json.dumps(message).encode() + b"\n"


async def reply(reader: asyncio.StreamReader) -> Message | None:
    """The next result or error, or None once the daemon has closed the connection."""
    while text := await asyncio.wait_for(reader.readline(), PATIENCE):
        message: Message = json.loads(text)
        if "info" not in message:
            return message
    return None


@dataclass
class Load:
    port: int
    replies: int = 0
    isready_seconds: list[float] = field(default_factory=list)
    dice: random.Random = field(default_factory=lambda: random.Random(1))

    @contextlib.asynccontextmanager
    async def connection(self) -> AsyncIterator[Streams]:
        """It ends with a reset, as when a machine goes away."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=1 << 22)
        writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        try:
            yield reader, writer
        finally:
            writer.transport.abort()

    async def exchange(self, streams: Streams, requests: list[tuple[Message, str]]) -> None:
        """Sends the requests at once, with an `isready` that must not wait for the jobs among them."""
        (reader, writer), first = streams, self.dice.getrandbits(40)
        waiting = dict(enumerate([*requests, ({"cmd": "isready"}, "result")], first))
        sent = time.perf_counter()
        writer.write(b"".join(line({"id": number, **request}) for number, (request, _) in waiting.items()))
        while waiting:
            message = await reply(reader) or {}
            require(message.get("id") in waiting, f"{message or 'the end'} came while waiting for {waiting}")
            request, key = waiting.pop(message["id"])
            require(key in message, f"{request} got {message}")
            self.replies += 1
            if request["cmd"] == "isready":
                self.isready_seconds.append(time.perf_counter() - sent)

    async def behave(self, until: float) -> None:
        async with self.connection() as (reader, writer):
            while (pause := self.dice.uniform(0, 10)) < until - time.monotonic():
                await asyncio.sleep(pause)
                stopped = [(ENDLESS, "result"), ({"cmd": "stop"}, "result")] if self.dice.random() < 0.1 else []
                await self.exchange((reader, writer), self.dice.sample(REQUESTS, self.dice.randint(1, 3)) + stopped)
            await asyncio.sleep(until - time.monotonic())
            writer.write_eof()
            require(await reply(reader) is None, "a reply came for which nobody was waiting")

    async def never_read(self) -> None:
        async with self.connection() as (_, writer):
            writer.transport.pause_reading()  # type: ignore[attr-defined]
            writer.write(line({"cmd": "hello"}) * 50_000)
            await asyncio.sleep(self.dice.uniform(20, 60))

    async def send_half_a_line(self) -> None:
        async with self.connection() as (_, writer):
            writer.write(b'{"cmd":"import","text":"' + b"1. 11-15 " * self.dice.choice([1, 100_000]))
            await asyncio.sleep(self.dice.uniform(5, 30))

    async def flood(self) -> None:
        jobs, noise = line({"cmd": "perft", "game": "checkers", "depth": 2}) * 5000, self.dice.randbytes(1 << 20)
        async with self.connection() as (reader, writer):
            writer.write(self.dice.choice([jobs, noise, b"x" * (20 << 20) + b"\n"]))
            writer.write_eof()
            while await asyncio.wait_for(reader.read(1 << 20), PATIENCE):
                pass
        await asyncio.sleep(self.dice.uniform(5, 30))

    async def vanish_in_mid_search(self) -> None:
        async with self.connection() as (reader, writer):
            writer.write(line({**ENDLESS, "game": self.dice.choice(["checkers", "duell"]), "options": {}}))
            require(b'"info"' in await asyncio.wait_for(reader.readline(), PATIENCE), "the search did not begin")
            await asyncio.sleep(0.05)
        await asyncio.sleep(self.dice.uniform(5, 30))

    async def misbehave(self, clients: int) -> None:
        async def again_and_again(habit: Callable[[], Awaitable[None]]) -> None:
            await asyncio.sleep(self.dice.uniform(0, 10))
            while True:
                await habit()

        habits = [self.never_read, self.send_half_a_line, self.flood, self.vanish_in_mid_search]
        await asyncio.gather(*(again_and_again(habits[client % len(habits)]) for client in range(clients)))

    async def run(self, connections: int, seconds: float) -> None:
        """One client in 25 has a bad habit. Those have a process of their own, so that they delay no measurement."""
        clients, until = max(connections // 25, 4), time.monotonic() + seconds
        unruly = multiprocessing.get_context("spawn").Process(target=misbehave, args=(self.port, clients))
        unruly.start()
        try:
            await asyncio.gather(*(self.behave(until) for _ in range(connections - clients)))
            require(unruly.is_alive(), "the clients with bad habits broke down")
        finally:
            unruly.kill()


def misbehave(port: int, clients: int) -> None:
    asyncio.run(Load(port).misbehave(clients))


async def settled(process: int, is_settled: Callable[[Usage], bool]) -> Usage:
    deadline = time.monotonic() + PATIENCE
    while not is_settled(usage := Usage.of(process)):
        require(time.monotonic() < deadline, f"the daemon stays at {usage}")
        await asyncio.sleep(0.25)
    return usage


async def peak(process: int, running: asyncio.Task[None]) -> Usage:
    seen = [Usage.of(process)]
    while not (await asyncio.wait([running], timeout=1))[0]:
        seen.append(Usage.of(process))
    running.result()
    return Usage(*map(max, zip(*seen, strict=True)))


async def examine(daemon: asyncio.subprocess.Process, connections: int, seconds: float) -> None:
    assert daemon.stderr
    load = Load(int((await daemon.stderr.readline()).rpartition(b":")[2]))
    # The first requests load the nets and the tables, which stay.
    async with load.connection() as streams:
        await load.exchange(streams, [({"cmd": "isready"}, "result")])
    await asyncio.sleep(11)
    idle = Usage.of(daemon.pid)
    async with load.connection() as streams:
        await load.exchange(streams, REQUESTS)
    start = await settled(daemon.pid, lambda usage: usage[:2] == idle[:2])
    print(f"before: {start}", flush=True)

    load = Load(load.port)
    print(f"at most: {await peak(daemon.pid, asyncio.create_task(load.run(connections, seconds)))}")
    times = sorted(1000 * seconds for seconds in load.isready_seconds)
    print(f"{load.replies} replies, each exactly once")
    print(f"isready: median {times[len(times) // 2]:.1f} ms, 99 % {times[len(times) * 99 // 100]:.1f}, ", end="")
    print(f"at worst {times[-1]:.0f}", flush=True)
    print(f"after: {await settled(daemon.pid, lambda usage: usage.is_back_at(start))}")

    async with load.connection() as (reader, writer):
        writer.write(line(ENDLESS))
        await reader.readline()
        daemon.terminate()
        last = await reply(reader) or {}
        require(last.get("result", {}).get("reason") == "stopped", f"SIGTERM ended a search with {last}")
    _, complaints = await asyncio.wait_for(daemon.communicate(), PATIENCE)
    require((daemon.returncode, complaints) == (0, b""), f"it ended with {daemon.returncode} and {complaints!r}")
    print("SIGTERM ended it cleanly")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--connections", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=600)
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    daemon = await asyncio.create_subprocess_exec(
        arguments.binary, "serve", "--tcp", "0", stderr=asyncio.subprocess.PIPE
    )
    try:
        await examine(daemon, arguments.connections, arguments.seconds)
    except AssertionError as fault:
        sys.exit(f"failed: {fault}")
    finally:
        if daemon.returncode is None:
            daemon.kill()


if __name__ == "__main__":
    asyncio.run(main())
