import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
import spielwerk

PERFT = [1, 7, 49, 302, 1469, 7361]
TOO_LONG = "x" * (17 << 20)


@pytest.fixture
def daemon():
    command = ["spielwerk", "serve", "--tcp", "0", "--token", "secret"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        process.port = int(process.stderr.readline().rsplit(":", 1)[1])
        yield process
        process.kill()


def calls_go_on_beside_a_job(engine):
    search = engine.start("go", game="duell", infinite=True)
    assert next(info for info in search if info["depth"] >= 2)["pv"]
    with pytest.raises(spielwerk.Error, match=r"^moves\[2\]: ") as refusal:
        engine.call("moves", game="checkers", moves=["11-15", "22-18", "8-11"])
    assert (refusal.value.code, refusal.value.details["legal"]) == ("illegal_move", ["15x22"])
    with pytest.raises(spielwerk.Error) as refusal:
        engine.call("import", text=TOO_LONG)
    assert refusal.value.code == "too_large"
    assert search.stop()["reason"] == "stopped"
    assert engine.call("perft", game="checkers", depth=5)["nodes"] == 7361


def test_closing_does_not_wait_for_a_job():
    with spielwerk.spawn() as engine:
        calls_go_on_beside_a_job(engine)
        job = engine.start("go", game="duell", movetime=3_600_000)
    for late in (job.result, lambda: engine.call("isready")):
        with pytest.raises(ConnectionError):
            late()


def test_tcp_works_until_the_daemon_goes(daemon):
    with pytest.raises(spielwerk.Error) as refusal:
        spielwerk.connect(daemon.port, token="wrong")
    assert refusal.value.code == "unauthorized"
    with spielwerk.connect(daemon.port, token="secret") as engine:
        calls_go_on_beside_a_job(engine)
        search = engine.start("go", game="duell", infinite=True)
        daemon.kill()
        with pytest.raises(ConnectionError):
            search.result()


def test_threads_share_a_client_and_each_gets_its_own_reply():
    def work(depth):
        for turn in range(100):
            assert engine.call("perft", game="checkers", depth=depth)["nodes"] == PERFT[depth]
            if turn % 25 == depth:
                unreadable = {"text": TOO_LONG} if turn < 25 else {f"field{number}": 0 for number in range(5000)}
                with pytest.raises(spielwerk.Error):
                    engine.call("import", **unreadable)

    with spielwerk.spawn() as engine, ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(1, 5)))


def test_tasks_share_an_asyncio_client(daemon):
    async def use(engine):
        counts = await asyncio.gather(*(engine.call("perft", game="checkers", depth=depth) for depth in range(1, 6)))
        assert [count["nodes"] for count in counts] == PERFT[1:]
        search = engine.start("go", game="duell", infinite=True)
        async for info in search:
            if info["depth"] >= 2:
                break
        assert (await search.stop())["reason"] == "stopped"
        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(engine.call("go", game="duell", infinite=True), 0.01)
        # Jobs run in turn, so this one ends only because the cancelled one was stopped.
        assert (await engine.call("perft", game="checkers", depth=1))["nodes"] == 7
        with pytest.raises(spielwerk.Error, match="chess"):
            await engine.call("go", game="chess")

    async def main():
        async with spielwerk.aio.spawn() as engine:
            await use(engine)
        async with spielwerk.aio.connect(daemon.port, token="secret") as engine:
            await use(engine)
            search = engine.start("go", game="duell", infinite=True)
            daemon.kill()
            with pytest.raises(ConnectionError):
                await search.result()

    asyncio.run(main())
