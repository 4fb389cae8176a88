"""The Python client and its examples. Usage: python_client.py SPIELWERK"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import spielwerk

BINARY = sys.argv[1]
ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "gui-adapters/python/examples"


def example(name: str, *arguments: str) -> str:
    path = f"{Path(BINARY).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, str(EXAMPLES / name), *arguments]
    return subprocess.check_output(command, env={**os.environ, "PATH": path}, text=True)


def failure(action: Callable[[], object]) -> Exception:
    try:
        action()
    except (spielwerk.Error, ConnectionError) as error:
        return error
    raise AssertionError("it did not fail")


def examples_run() -> None:
    for game in ("checkers", "puff"):
        assert re.search(r"^Winner: (white|black|none) \(\w+\)$", example("play_game.py", game), re.MULTILINE)
    standings = example("evo_standings.py", str(ROOT / "daemon/evo/examples/LIGA.DAT"), "1000000")
    assert re.search(r"^After \d+ rounds: ", standings, re.MULTILINE) and " 18. " in standings, standings
    bot = "exec:" + shlex.join([sys.executable, str(EXAMPLES / "greedy_bot.py")])
    for game in ("checkers", "duell", "backgammon"):
        match = [BINARY, "match", game, "--bot", bot, "--bot", "random", "--games", "4", "--depth", "1", "--json"]
        greedy = json.loads(subprocess.check_output(match))["standings"][0]
        assert (greedy["games"], greedy["forfeits"]) == (4, 0), greedy


def calls_go_on_beside_a_job(engine: spielwerk.Client) -> None:
    search = engine.start("go", game="duell", infinite=True)
    assert next(info for info in search if info["depth"] >= 2)["pv"]
    error = failure(lambda: engine.call("moves", game="checkers", moves=["11-15", "22-18", "8-11"]))
    assert isinstance(error, spielwerk.Error) and (error.code, error.details["legal"]) == ("illegal_move", ["15x22"])
    assert str(error).startswith("moves[2]: ")
    error = failure(lambda: engine.call("import", text="x" * (17 << 20)))
    assert isinstance(error, spielwerk.Error) and error.code == "too_large"
    assert search.stop()["reason"] == "stopped"
    assert engine.call("perft", game="checkers", depth=5)["nodes"] == 7361


def tcp_works_until_the_daemon_goes() -> None:
    command = [BINARY, "serve", "--tcp", "0", "--token", "secret"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as daemon:
        try:
            assert daemon.stderr
            port = int(daemon.stderr.readline().rsplit(":", 1)[1])
            error = failure(lambda: spielwerk.connect(port, token="wrong"))
            assert isinstance(error, spielwerk.Error) and error.code == "unauthorized"
            with spielwerk.connect(port, token="secret") as engine:
                calls_go_on_beside_a_job(engine)
                search = engine.start("go", game="duell", infinite=True)
                daemon.kill()
                assert isinstance(failure(search.result), ConnectionError)
        finally:
            daemon.kill()


examples_run()
with spielwerk.spawn(BINARY) as spawned:
    calls_go_on_beside_a_job(spawned)
    # Closing must not wait for this.
    spawned.start("go", game="duell", movetime=3_600_000)
tcp_works_until_the_daemon_goes()
print("the client and its three examples work")
