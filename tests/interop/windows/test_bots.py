"""Bots in other processes: plugins, matches and leagues."""

import json
import os
import shutil
import signal
import socket
import time
from pathlib import Path
from typing import Any

import pytest
from support import BUILD, HERE, LINUX, PATIENCE, ROOT, WINDOWS, ask, compile_c, on_drive, run, started

CALM = ["--time-margin", "60000"]


def games(folder: str) -> list[Any]:
    journal = Path(folder, "journal.jsonl")
    pairs = map(json.loads, journal.read_text().split("\n")[1:-1] if journal.exists() else [])
    return [(game["moves"], game["reason"]) for pair in pairs for leg in pair["contests"] for game in leg["games"]]


def test_plugins_in_rust_and_c_play() -> None:
    minimax = compile_c(ROOT / "bots/minimax/minimax.c", "minimax.dll", "-shared")
    requests = [{"cmd": "go", "game": "checkers", "position": "B:W18,26:B15,1", "depth": 2}] * 2
    requests = [{**request, "bot": bot} for request, bot in zip(requests, ["greedy", "minimax"], strict=True)]
    # The first lies beside the executable.
    assert [result["bestmove"] for result in ask(WINDOWS, requests, "--plugin", on_drive(minimax))] == ["15x22x31"] * 2


def test_a_plugins_fault_costs_one_request() -> None:
    faulty = compile_c(ROOT / "tests/bots/faulty.c", "faulty.dll", "-shared")
    causes = {"segfault": "access violation", "exit": "exit code: 7", "loop": "overran", "memory": "more than 100 MiB"}
    requests = [
        {"cmd": "go", "game": "checkers", "bot": "faulty", "options": {"fault": fault}}
        | {"movetime": 20 if fault == "loop" else 1000 * PATIENCE}
        for fault in [*causes, "print"]
    ]
    *errors, result = ask(WINDOWS, requests, "--plugin", faulty, "--plugin-memory", "100")
    assert all(cause in error["message"] for cause, error in zip(causes.values(), errors, strict=True)), errors
    assert result["bestmove"] == "9-13"


@pytest.mark.parametrize("is_host_killed", [True, False])
def test_no_bot_and_no_child_of_one_is_left_behind(is_host_killed: bool) -> None:
    compile_c(HERE / "lingerer.c", "lingerer.exe", "-lws2_32")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(PATIENCE)
        bot = rf"exec:.\lingerer {listener.getsockname()[1]}"
        with started(*WINDOWS, "match", "checkers", "--bot", bot, "--bot", "random") as host:
            family = [listener.accept()[0] for _ in range(2)]
            # Otherwise it gives up on a bot that never greets.
            if is_host_killed:
                host.kill()
            for member in family:
                member.settimeout(PATIENCE)
                try:
                    assert member.recv(1) == b""
                except ConnectionResetError:
                    member.close()


def test_a_match_that_is_killed_and_resumed_has_the_games_of_linux() -> None:
    Path("my bots").mkdir()
    shutil.copy(BUILD / "spielwerk.exe", "my bots/other.exe")

    def match(other: str, out: str, count: int) -> list[str]:
        bots = ["--bot", f"exec:{other},name=other,hash=1", "--bot", "classic,hash=1"]
        return ["match", "checkers", *bots, "--nodes", "100", "--games", str(count), "--seed", "7", "--out", out]

    def on_windows(count: int) -> list[str]:
        return match(f'"{on_drive("my bots/other")}" serve', "windows", count)

    for ending in [signal.SIGKILL, signal.SIGINT]:
        before = len(games("windows"))
        with started(*WINDOWS, *on_windows(100_000)) as host:
            while len(games("windows")) == before:
                assert host.poll() is None, host.communicate()
                time.sleep(0.02)
            os.kill(host.pid, ending)
            host.communicate(timeout=PATIENCE)
    with open("windows/journal.jsonl", "a") as journal:
        journal.write('{"pair":')
    count = len(games("windows")) + 4
    run(WINDOWS, *on_windows(count))
    run(LINUX, *match(f"'{LINUX[0]}' serve", "linux", count))
    assert games("windows") == games("linux") and len(games("linux")) == count
    assert "other" in run(LINUX, "report", "windows")
    with open("my bots/other.exe", "ab") as program:
        program.write(b"\0")
    assert "has been rebuilt" in run(WINDOWS, *on_windows(count + 2), status=2)


def test_the_same_seed_throws_the_same_dice() -> None:
    for system, out in [(WINDOWS, "windows"), (LINUX, "linux")]:
        run(system, *f"match backgammon --bot random --bot classic --depth 1 --games 2 --seed 3 --out {out}".split())
    assert games("windows") == games("linux") != []


def test_a_remote_daemon_plays_a_foreign_engine() -> None:
    with started(*WINDOWS, "serve", "--tcp", "0") as daemon:
        assert daemon.stderr
        remote = f"tcp:{daemon.stderr.readline().split()[-1]},hash=1"
        foreign = f"ugi:'{on_drive(BUILD / 'spielwerk.exe')}' adapter ugi"
        flags = ["--bot", remote, "--bot", foreign, "--depth", "1", "--games", "2", "--json"]
        standings = json.loads(run(WINDOWS, "match", "checkers", *flags))["standings"]
    assert [(bot["games"], bot["forfeits"]) for bot in standings] == [(2, 0)] * 2


def test_a_league_needs_trust_and_builds_without_a_shell() -> None:
    for entry in ["plain", "built/lib", "broken"]:
        Path("entries", entry).mkdir(parents=True)
    shutil.copy(BUILD / "greedy.dll", "entries/plain")
    compile_c(ROOT / "bots/minimax/minimax.c", "entries/built/lib/raw.bin", "-shared")
    Path("entries/built/bot.toml").write_text("version = 1\r\nbuild = 'cmd /c copy lib\\raw.bin mine.dll'\r\n")
    Path("entries/broken/bot.toml").write_text("version = 1\nbuild = 'cmd /c exit 3'\n")
    league = "league checkers --entries entries --out season --bot random --games 2 --depth 1 --json".split()
    assert "--trust" in run(WINDOWS, *league, status=2)
    first, again = (json.loads(run(WINDOWS, *league, "--trust")) for _ in range(2))
    played = {(bot["name"], bot["games"], bot["forfeits"]) for bot in first["standings"]}
    assert played == {("plain", 4, 0), ("built", 4, 0), ("random", 4, 0)}, first
    assert [entry["reason"] for entry in first["left_out"]] == ["its build ended with exit code: 3"]
    assert again["played"] == 0 and "built" in Path("season/index.html").read_text()
    assert "passes all" in run(WINDOWS, "bot", "check", on_drive("entries/plain"), "--game", "checkers", *CALM)
