"""The protocol, the page and the files of spielwerk.exe."""

import http.client
import json
import re
import signal
from pathlib import Path

from support import LINUX, PATIENCE, WINDOWS, ask, on_drive, run, started


def test_each_game_is_searched_as_on_linux() -> None:
    searches = [
        {"game": "checkers", "moves": ["11-15"], "depth": 8},
        {"game": "checkers", "position": "W:WK19,K23:B12,K28", "depth": 2},
        {"game": "duell", "depth": 3},
        {"game": "puff", "position": "W:Wbar=15:Bbar=15:dice=42", "depth": 1},
        {"game": "backgammon", "moves": ["W43"], "depth": 2},
    ]
    requests = [{"cmd": "go", **search} for search in searches]
    windows, linux = ([{**result, "time": 0} for result in ask(system, requests)] for system in (WINDOWS, LINUX))
    assert windows == linux and all(result["bestmove"] for result in windows)


def test_the_page_is_served_on_a_port_of_its_own_until_ctrl_c() -> None:
    with started(*WINDOWS, "web", "--port", "0") as server:
        assert server.stderr
        port = server.stderr.readline().strip().rpartition(":")[2]
        browser = http.client.HTTPConnection("127.0.0.1", int(port), timeout=PATIENCE)
        browser.request("GET", "/")
        assert b"<title>Spielwerk" in browser.getresponse().read()
        request = json.dumps({"cmd": "go", "game": "duell", "depth": 1})
        browser.request("POST", "/rpc", request, {"Content-Type": "application/json"})
        assert b'"bestmove":"' in browser.getresponse().read()
        browser.close()
        assert "cannot listen" in run(WINDOWS, "web", "--port", port, status=1)
        server.send_signal(signal.SIGINT)
        assert server.wait(PATIENCE) == 0


def test_evo_writes_the_table_that_linux_writes_and_keeps_another() -> None:
    for system, folder in [(WINDOWS, Path("Fußball Liga")), (LINUX, Path("linux"))]:
        folder.mkdir()
        (folder / "LIGA.DAT").write_text(run(system, "evo", "example"))
        (folder / "LIGA.TAB").write_text("mine")
        name = folder / "LIGA"
        run(system, "evo", "run", on_drive(name) if system is WINDOWS else str(name), "--quiet", "--seed", "1")
        assert (folder / "LIGA.TAB.1.bak").read_text() == "mine"
    assert Path("Fußball Liga/LIGA.TAB").read_bytes() == Path("linux/LIGA.TAB").read_bytes()


def test_an_adapter_answers() -> None:
    printed = run(WINDOWS, "adapter", "ugi", "--game", "checkers", text="ugi\r\nposition startpos\r\ngo depth 2\r\n")
    assert re.search(r"^bestmove \d+-\d+", printed, re.M), printed
