"""A league's site under load on loopback, while the league plays on and rewrites its pages. It needs Linux's /proc.

It fails unless every reader gets whole pages, the league's descriptors return to where they began, and SIGTERM ends it
cleanly. One client in ten sends half a request, or never reads its pages.
"""

import argparse
import asyncio
import contextlib
import random
import re
import sys
import tempfile
import time
from pathlib import Path

from load import PATIENCE, Streams, Usage, peak, require, settled

# Each with the bytes that a whole one ends in.
PAGES = {
    "/": b"</html>",
    "/site/crosstable.html": b"</html>",
    "/site/entry-1.html": b"</html>",
    "/site/replays/all.0.js": b"]);",
    "/site/replays/films.0.js": b"]);",
}
BOTS = ["spielwerk,level=2,hash=1", "classic", "random"]


def request(page: str) -> bytes:
    return f"GET {page} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()


async def fetch(streams: Streams, page: str) -> tuple[int, bytes]:
    reader, writer = streams
    writer.write(request(page))
    head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), PATIENCE)
    length = int(re.findall(rb"content-length: (\d+)", head)[0])
    return int(head.split()[1]), await asyncio.wait_for(reader.readexactly(length), PATIENCE)


async def read_pages(port: int, until: float, dice: random.Random, times: list[float]) -> None:
    while (pause := dice.uniform(0, 2)) < until - time.monotonic():
        await asyncio.sleep(pause)
        streams = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(streams[1]):
            for page in dice.sample(list(PAGES), 3):
                began = time.perf_counter()
                status, body = await fetch(streams, page)
                times.append(1000 * (time.perf_counter() - began))
                require(status == 200 and body.rstrip().endswith(PAGES[page]), f"{page} gave {status}: {body[-80:]!r}")


async def misbehave(port: int, until: float, dice: random.Random) -> None:
    while (left := until - time.monotonic()) > 0:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(dice.choice([request("/")[:20], request("/site/replays/films.0.js") * 100]))
        await asyncio.sleep(min(left, dice.uniform(5, 30)))
        writer.transport.abort()


async def crowd(port: int, clients: int, seconds: float, times: list[float]) -> None:
    until, dice = time.monotonic() + seconds, random.Random(1)
    visits = (
        read_pages(port, until, dice, times) if at % 10 else misbehave(port, until, dice) for at in range(clients)
    )
    await asyncio.gather(*visits)


async def examine(league: asyncio.subprocess.Process, out: Path, clients: int, seconds: float) -> None:
    assert league.stderr
    while not (ports := re.findall(rb"http://127.0.0.1:(\d+)", said := await league.stderr.readline())):
        require(said != b"", "the league did not start")
    rest = asyncio.create_task(league.stderr.read())
    await settled(league.pid, lambda _: all((out / page[1:]).exists() for page in PAGES))
    start = Usage.of(league.pid)
    print(f"before: {start}", flush=True)

    times: list[float] = []
    print(f"at most: {await peak(league.pid, asyncio.create_task(crowd(int(ports[0]), clients, seconds, times)))}")
    times.sort()
    print(f"{len(times)} whole pages: median {times[len(times) // 2]:.1f} ms, ", end="")
    print(f"99 % {times[len(times) * 99 // 100]:.1f}, at worst {times[-1]:.0f}")
    print(f"after: {await settled(league.pid, lambda usage: usage.descriptors <= start.descriptors)}")

    league.terminate()
    await asyncio.wait_for(league.wait(), PATIENCE)
    last_words = await rest
    require(b"the same command plays the rest" in last_words, f"it ended with {last_words!r}")
    print("SIGTERM ended it cleanly")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=120)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        entries, out = Path(folder, "entries"), Path(folder, "season")
        entries.mkdir()
        flags = ["--entries", str(entries), "--out", str(out), "--serve", "0", "--games", "1000000", "--depth", "4"]
        flags += ["--concurrency", "1", *(f"--bot={bot}" for bot in BOTS)]
        league = await asyncio.create_subprocess_exec(
            arguments.binary,
            "league",
            "checkers",
            *flags,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            await examine(league, out, arguments.clients, arguments.seconds)
        except AssertionError as fault:
            sys.exit(f"failed: {fault}")
        finally:
            if league.returncode is None:
                league.kill()


if __name__ == "__main__":
    asyncio.run(main())
