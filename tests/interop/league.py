"""A class hands in bots in Python, C, Java and Rust, some of them carelessly. The league must reach a right table, take
a late entry and a repaired one, and do the same through workers.

Usage: league.py BINARY [ENTRIES [FOLDER]]. It needs make, javac, cargo, nats-server and the Python package.
"""

import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, chdir, closing
from itertools import cycle
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = str(Path(sys.argv[1]).resolve())
ENTRIES = int(sys.argv[2]) if len(sys.argv) > 2 else 10
GAMES = 2
# A depth and not a time, so that a busy machine changes nothing.
LEAGUE = ["league", "checkers", "--entries", "entries", "--depth", "4", "--games", str(GAMES), "--seed", "1", "--json"]
PLAIN = """import json, sys
for line in sys.stdin:
    request = json.loads(line)
    result = {"bestmove": MOVE} if request["cmd"] == "go" else {}
    print(json.dumps({"id": request["id"], "result": result}))
"""


def spielwerk(*words):
    ran = subprocess.run([BINARY, *words], capture_output=True, text=True, timeout=3000)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def hand_in():
    """Gives the names of those who should play."""
    for folder, language in [("c", "c"), ("rust", "rust"), ("python", "python"), ("java/Homework 3", "java")]:
        spielwerk("bot", "new", f"entries/{folder}", "--lang", language)
    # Another machine's library, an editor's encoding, a forgotten flush with another file name, and a jar.
    write("entries/c/libc.so", "stale")
    source = Path("entries/java/Homework 3/Bot.java")
    source.write_bytes(("// Grüße\n" + source.read_text()).replace("\n", "\r\n").encode("cp1252"))
    write("entries/unflushed/MyBot.py", PLAIN.replace("MOVE", 'request["searchmoves"][-1]'))
    subprocess.run(["javac", "-encoding", "cp1252", "-d", "classes", source], check=True)
    Path("entries/jar").mkdir()
    subprocess.run(["jar", "cfe", "entries/jar/final (2).jar", "Bot", "-C", "classes", "."], check=True)
    write("entries/illegal/bot.py", PLAIN.replace("MOVE", '"1-32"'))
    write("entries/glutton/bot.py", PLAIN.replace("MOVE", 'str(len(b"x" * 2**29) + sys.stdin.read(1))'))
    write("entries/typo/bot.py", "def choose(:\n")
    spielwerk("bot", "new", "entries/unfinished", "--lang", "c")
    write("entries/unfinished/bot.c", "int main( {")
    playing = ["c", "rust", "python", "java", "unflushed", "jar", "illegal", "glutton"]
    for number, language in zip(range(11, ENTRIES + 1), cycle(["python", "c", "java", "rust"])):
        playing.append(f"{language}{number}")
        spielwerk("bot", "new", f"entries/{playing[-1]}", "--lang", language)
    return playing


def league(out, *flags):
    return json.loads(spielwerk(*LEAGUE, "--out", out, "--memory", "256", "--concurrency", "2", *flags))


def check(result, out, playing):
    """Holds the table against the stored games, and against what is known of the bots."""
    rows = {row["name"]: row for row in result["standings"]}
    assert sorted(rows) == sorted(playing), result
    counts = Counter()
    with closing(sqlite3.connect(f"{out}/season.db")) as season:
        current = dict(season.execute("SELECT id, entry FROM versions WHERE is_current"))
        for white, black, points in season.execute("SELECT white, black, points FROM games"):
            if white in current and black in current:
                for bot, won in [(white, points), (black, -points)]:
                    counts[current[bot], "wins" if won > 0 else "losses" if won < 0 else "draws"] += 1
    for name, row in rows.items():
        assert row["games"] == GAMES * (len(playing) - 1), row
        assert all(row[kind] == counts[name, kind] for kind in ["wins", "draws", "losses"]), row
        assert (row["forfeits"] > 0) == (name in ["illegal", "glutton"]), row
    assert rows["illegal"]["peak_memory"] > 0
    order = list(rows)
    assert sorted(order[-2:]) == ["glutton", "illegal"], order
    searchers = [name.rstrip("0123456789") in ["c", "rust"] for name in order]
    assert searchers == sorted(searchers, reverse=True), order


def through_workers(cleanup):
    def start(*command, **where):
        process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **where)
        cleanup.callback(process.wait)
        cleanup.callback(process.kill)

    for name in ["python", "c"]:
        shutil.copytree(f"entries/{name}", f"few/entries/{name}")
    write(
        "few/entries/peeker/bot.py",
        PLAIN.replace("MOVE", f"open({str(Path('entries/c/bot.c').resolve())!r}) and request['searchmoves'][0]"),
    )
    shutil.copytree("few/entries", "copy")
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    server = shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")
    start(server, "-js", "-a", "127.0.0.1", "-p", str(port), "-sd", "store")
    deadline = time.monotonic() + 60
    while not accepts(port):
        assert time.monotonic() < deadline, "nats-server did not start"
        time.sleep(0.01)
    url, own_cache = f"nats://127.0.0.1:{port}", {**os.environ, "XDG_CACHE_HOME": str(Path("worker").resolve())}
    start(BINARY, "worker", "--nats", url, "--entries", "copy", "--concurrency", "2", env=own_cache)
    with chdir("few"):
        result = league("season", "--nats", url, "--bot", "random")
    forfeits = {row["name"]: row["forfeits"] for row in result["standings"]}
    assert (result["played"], forfeits) == (12, {"c": 0, "python": 0, "random": 0, "peeker": 6}), result


def the_manuals_evo_program():
    page = ROOT / "docs/entrants.md"
    write("clubs/copycat/bot.py", page.read_text().split("```py\n")[1].split("```")[0])
    write("clubs/engine-room.txt", "10-10-10-30-10")
    write("clubs/open.txt", "0-0-30-30-30")
    result = json.loads(spielwerk("league", "evo", "--entries", "clubs", "--out", "cup", "--rounds", "2", "--json"))
    assert [(row["rounds"], row["forfeits"]) for row in result["standings"]] == [(2, 0)] * 3, result


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def main(cleanup):
    os.environ["XDG_CACHE_HOME"] = str(Path("cache").resolve())
    playing = hand_in()
    result = league("season")
    check(result, "season", playing)
    logs = {entry["name"]: entry["log"] for entry in result["left_out"]}
    assert (
        sorted(logs) == ["typo", "unfinished"] and "SyntaxError" in logs["typo"] and "bot.c:1" in logs["unfinished"]
    ), logs

    spielwerk("bot", "new", "entries/late", "--lang", "python")
    shutil.copy("entries/python/bot.py", "entries/typo/bot.py")
    result = league("season")
    assert result["played"] == GAMES * (2 * len(playing) + 1), result["played"]
    check(result, "season", [*playing, "late", "typo"])
    print(spielwerk(*LEAGUE[:-1], "--out", "season", "--memory", "256"))
    spielwerk("bot", "check", "entries/java", "--game", "checkers", "--time-margin", "5000")
    through_workers(cleanup)
    the_manuals_evo_program()


with ExitStack() as stack:
    stack.enter_context(chdir(sys.argv[3] if len(sys.argv) > 3 else stack.enter_context(tempfile.TemporaryDirectory())))
    main(stack)
