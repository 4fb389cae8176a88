"""A match through a real NATS server gives the journal of a local one, though a worker, the coordinator and the server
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
BOT = f"exec:sh {Path(__file__).resolve().parents[1] / 'fixtures/arena-bot.sh'} sound,name=first"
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


def main(folder, cleanup):
    def start(name, *command):
        with open(folder / f"{name}.log", "a") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, cwd=folder)
        cleanup.callback(kill, process)
        return process

    def kill(process):
        process.kill()
        process.wait()

    def start_server():
        server = start("server", program, "-js", "-a", "127.0.0.1", "-p", str(port), "-sd", "store")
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
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    url = f"nats://127.0.0.1:{port}"
    local = subprocess.run([*MATCH, "--concurrency", "2", "--out", folder / "local"], check=True, capture_output=True)
    assert json.loads(local.stdout)["games"] == 480

    server = start_server()
    coordinate = [*MATCH, "--nats", url, "--out", "spread"]
    coordinator = start("coordinator", *coordinate)
    stranger = start("stranger", BINARY, "worker", "--nats", url)
    until(lambda: "no --bot of its own is named `first`" in (folder / "coordinator.log").read_text(), "a refusal")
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
    assert journal("spread") == journal("local")
    print("nats: the same 480 games as on one machine")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        try:
            main(Path(scratch), stack)
        except BaseException:
            for path in Path(scratch).glob("*.log"):
                print(f"--- {path.name}", *path.read_text().splitlines()[-15:], sep="\n")
            raise
