"""We play inside GNU Backgammon, and it plays in our arena. Usage: gnubg_play.py SPIELWERK

GNU Backgammon takes a wrong play for no play and says nothing, so its exported records are replayed under our rules.
"""

import json
import os
import re
import shlex
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import spielwerk

BINARY = sys.argv[1]
GNUBG = ["gnubg", "--tty", "--quiet", "--no-rc"]
HOME = {**os.environ, "HOME": os.getcwd(), "LC_ALL": "C"}
QUICK = ["set threads 1", "set confirm new off", "set confirm save off", "set display off"]
# White has a race that it wins about once in ten, and has been doubled to 4.
DOUBLED = "W:W6=4,5=4,4=3:B6=3,5=3,4=3:cube=2,B:double=offered"


def record_of(seat: int, start: list[str], bot: str) -> str:
    """A session in which we hold that seat, as GNU Backgammon has recorded it. Its rules are left at their defaults."""
    command = [BINARY, "adapter", "gnubg", "--port", "0", "--depth", "1", "--bot", bot, "--option", "seed=1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as adapter:
        try:
            assert adapter.stderr
            port = adapter.stderr.readline().rsplit(":", 1)[1].strip()
            rival = f"set player {1 - seat}"
            script = [*QUICK, "set rng mersenne", f"set seed {seat + 1}", f"{rival} gnubg"]
            script += [f"{rival} {part} evaluation plies 0" for part in ("chequerplay", "cubedecision")]
            script += [f"set player {seat} external localhost:{port}", *start, "export match mat session.mat"]
            Path("session.mat").unlink(missing_ok=True)
            ran = subprocess.run(GNUBG, input="\n".join(script) + "\n", env=HOME, capture_output=True, text=True)
            assert Path("session.mat").exists(), ran.stdout + ran.stderr
            assert adapter.wait(60) == 0, adapter.stderr.read()
        finally:
            adapter.kill()
    return Path("session.mat").read_text()


def for_money(games: int) -> list[str]:
    # On its command line, GNU Backgammon waits for `play` after an external player has taken a beaver.
    play_on = ["play"] * 8
    return ["set automatic game off", "new session", *play_on, *["new game", *play_on] * (games - 1)]


def play_inside(seat: int, start: list[str]) -> list[spielwerk.Json]:
    record = record_of(seat, start, "spielwerk")
    with spielwerk.spawn(BINARY) as engine:
        imported = engine.call("import", game="backgammon", text=record)
    assert not imported["errors"], imported["errors"]
    games: list[spielwerk.Json] = imported["games"]
    assert all(game["outcome"] for game in games) and len(games) == record.count("Wins"), record
    return games


def a_beaver_is_taken() -> None:
    for seat in (0, 1):
        # Random doubles ask for beavers.
        record = record_of(seat, for_money(6), "random")
        answers = re.findall(r"Beavers => \d+\s+(?:\d+\))?\s*(\w+)", record)
        assert answers and "Drops" not in answers and record.count("Wins") == 6, record
    print("beavers are taken, and their games are played out")


def we_play_inside() -> None:
    for seat in (0, 1):
        match = play_inside(seat, ["new match 11"])
        won = [sum(g["outcome"]["points"] for g in match if g["outcome"]["winner"] == s) for s in ("white", "black")]
        assert max(won) >= 11, won
        money = play_inside(seat, for_money(20))
        assert len(money) > 10, len(money)
        with spielwerk.spawn(BINARY) as engine:
            actions = {
                (engine.call("show", **place(game, ply))["side"], move)
                for game in match + money
                for ply, move in enumerate(game["moves"])
                if move in ("double", "take", "drop")
            }
        for side in ("white", "black"):
            assert (side, "double") in actions and {(side, "take"), (side, "drop")} & actions, actions
        print(f"seat {seat}: a match that ended {won[0]}:{won[1]}, and {len(money)} games for money")


def place(game: spielwerk.Json, ply: int) -> spielwerk.Json:
    return {"game": "backgammon", "rules": game["rules"], "position": game["position"], "moves": game["moves"][:ply]}


@contextmanager
def listening_gnubg() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    plies = [f"set evaluation {part} evaluation plies 0" for part in ("chequerplay", "cubedecision")]
    Path("listen").write_text("\n".join([*QUICK, *plies, f"external 127.0.0.1:{port}", ""]))
    with subprocess.Popen([*GNUBG, "--commands", "listen"], env=HOME, stdout=subprocess.DEVNULL) as gnubg:
        try:
            while f"0100007F:{port:04X} 00000000:0000 0A" not in Path("/proc/net/tcp").read_text():
                assert gnubg.poll() is None, "gnubg has ended"
                time.sleep(0.02)
            yield f"gnubg:127.0.0.1:{port}"
        finally:
            gnubg.kill()


def arena(bot: str, rival: str, flags: str) -> spielwerk.Json:
    command = [BINARY, "match", "backgammon", "--bot", bot, "--bot", rival, "--concurrency", "2", "--depth", "1"]
    summary = json.loads(subprocess.check_output([*command, "--seed", "1", "--json", *shlex.split(flags)]))
    standing: spielwerk.Json = summary["standings"][0]
    assert standing["forfeits"] == 0, standing
    return standing


def first_moves(folder: str) -> list[str]:
    pair = json.loads(Path(folder, "journal.jsonl").read_text().splitlines()[1])
    return [contest["games"][0]["moves"][0] for contest in pair["contests"]]


def it_plays_in_our_arena() -> None:
    with listening_gnubg() as gnubg:
        # A board that it saw wrongly would give illegal plays, or games lost to random ones.
        assert arena(gnubg, "random", "--games 20 --rule cube=true")["wins"] >= 18
        assert arena(gnubg, "spielwerk", "--games 4 --rule cube=true --rule match_length=5")["games"] >= 4
        # Only the score decides: a drop would lose the match at 0:5, and costs little at 5:0.
        for score, answer in (("0,5", "take"), ("5,0", "drop")):
            Path("opening.txt").write_text(f"{DOUBLED}:match=7,{score}\n")
            rules = "--rule cube=true --rule match_length=7"
            arena(gnubg, "spielwerk", f"--games 2 {rules} --openings opening.txt --out {answer}")
            assert first_moves(answer) == [answer, answer], score
        subprocess.run([BINARY, "bot", "check", gnubg], check=True)
        # Certain of a gammon, it plays on for that, unless the Jacoby rule would make it worthless.
        Path("opening.txt").write_text("W:W2=3,1=2:B18=8,17=7:cube=1\n")
        for rule, answer in (("false", "no_double"), ("true", "double")):
            flags = f"--games 2 --rule cube=true --rule jacoby={rule} --openings opening.txt --out jacoby-{rule}"
            arena(gnubg, "spielwerk", flags)
            assert first_moves(f"jacoby-{rule}") == [answer, answer], rule
    print("it plays in our arena, and reads the score and the Jacoby rule as we mean it")


we_play_inside()
a_beaver_is_taken()
it_plays_in_our_arena()
