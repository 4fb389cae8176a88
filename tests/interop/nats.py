"""A match through a real NATS server gives the games of a local one, though a worker, the coordinator and the server
are each killed on the way.

Usage: nats.py BINARY
"""

import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

BINARY = str(Path(sys.argv[1]).resolve())
ROOT = Path(__file__).resolve().parents[2]
BOT = f"exec:sh {ROOT / 'tests/fixtures/arena-bot.sh'} sound,name=first"
MATCH = [BINARY, "match", "checkers", "--bot", "spielwerk,level=8,hash=1", "--bot", "classic,hash=1", "--bot", BOT]
MATCH += ["--nodes", "4000", "--games", "160", "--seed", "3", "--json"]


def until(holds, what):
    deadline = time.monotonic() + 180
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.01)


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def free_port():
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        return free.getsockname()[1]


def games(journal):
    """The moves and results of a journal's pairs, without their times."""
    contests = [contest for line in journal[1:] for contest in json.loads(line)["contests"]]
    return [(contest["points"], [game["moves"] for game in contest["games"]]) for contest in contests]


def main(folder, cleanup):
    def start(name, *command):
        with open(folder / f"{name}.log", "a") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
        cleanup.callback(kill, process)
        return process

    def kill(process):
        process.kill()
        process.wait()

    def start_server(*flags):
        server = start("server", program, "-js", "-a", "127.0.0.1", "-p", str(port), *(flags or ["-sd", "store"]))
        until(lambda: accepts(port), "the server")
        return server

    def journal(name):
        path = folder / name / "journal.jsonl"
        return path.read_text().splitlines() if path.exists() else []

    def advance():
        before = len(journal("spread"))
        until(lambda: len(journal("spread")) >= before + 10, "more pairs")
        assert len(journal("spread")) < len(journal("local")), "the match ended before everything was killed"

    program = shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")
    assert program, "nats-server is not installed"
    port = free_port()
    url = f"nats://127.0.0.1:{port}"
    local = subprocess.run([*MATCH, "--concurrency", "2", "--out", folder / "local"], check=True, capture_output=True)
    assert json.loads(local.stdout)["games"] == 480

    server = start_server()
    coordinate = [*MATCH, "--nats", url, "--out", "spread"]
    coordinator = start("coordinator", *coordinate)
    stranger = start("stranger", BINARY, "worker", "--nats", url)
    until(
        lambda: "no --bot or entry of its own is named `first`" in (folder / "coordinator.log").read_text(), "a refusal"
    )
    assert len(journal("spread")) == 1, "a worker ran a command from the queue"
    stranger.terminate()
    assert stranger.wait() == 0

    workers = [start("worker", BINARY, "worker", "--nats", url, "--bot", BOT) for _ in range(2)]
    advance()
    kill(coordinator)
    coordinator = start("coordinator", *coordinate)
    advance()
    kill(server)
    shutil.rmtree(folder / "store")
    start_server()
    advance()
    kill(workers[0])
    assert coordinator.wait(timeout=180) == 0
    assert games(journal("spread")) == games(journal("local"))
    print("nats: the same 480 games as on one machine")

    # A small limit on messages, a token that a URL does not hold as it is, and a first server that is down.
    port, token = free_port(), "a/b+c@d=="
    (folder / "small.conf").write_text(f'max_payload: 8192\nauthorization {{ token: "{token}" }}\n')
    start_server("-c", "small.conf", "-sd", "small")
    url = f"nats://127.0.0.1:{free_port()},nats://{token}@127.0.0.1:{port}"
    weights = ["--weights", f"mine={ROOT / 'daemon/engine/weights/puff.weights'}"]
    start("worker", BINARY, "worker", "--nats", url, *weights)
    long_match = ["match", "puff", "--rule", "match_length=15", "--bot", "mine", "--bot", "random", *weights]
    tuning = ["tune", "checkers", "--bot", "classic", "--param", "kings=1,0.5,4"]
    for command, result in [(long_match, "standings"), (tuning, "params")]:
        command = [BINARY, *command, "--depth", "1", "--games", "4", "--seed", "1", "--json"]
        here, there = (
            json.loads(subprocess.check_output(command + more, timeout=180)) for more in [[], ["--nats", url]]
        )
        assert here[result] == there[result], (here, there)
    print("nats: long games arrive, with a token, a list of servers and --weights; tuning gives the same values")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        try:
            main(Path(scratch), stack)
        except BaseException:
            for path in Path(scratch).glob("*.log"):
                print(f"--- {path.name}", *path.read_text().splitlines()[-15:], sep="\n")
            raise
