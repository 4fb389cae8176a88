import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from spielwerk import Clock

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
# No machine is so busy that a bot overruns this.
MARGIN = ["--time-margin", "30000"]


def program(path):
    return "exec:" + shlex.join([sys.executable, str(path)])


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def against_random(game, bot, games, *flags, **options):
    flags = flags or ["--nodes", "100"]
    command = ["match", game, "--bot", f"{bot},name=ours", "--bot", "random", "--games", str(games), "--seed", "1"]
    summary = json.loads(output("spielwerk", *command, *flags, *MARGIN, "--json", **options))
    ours = next(standing for standing in summary["standings"] if standing["name"] == "ours")
    assert (ours["games"], ours["forfeits"]) == (games, 0), ours
    return ours["score"]


def converse(tmp_path, source, *requests):
    """The results of a bot's replies, and its log."""
    (tmp_path / "bot.py").write_text(source)
    lines = "".join(json.dumps({"id": number, **request}) + "\n" for number, request in enumerate(requests))
    ran = subprocess.run([sys.executable, "bot.py"], input=lines, cwd=tmp_path, capture_output=True, text=True)
    return [json.loads(line)["result"] for line in ran.stdout.splitlines()], ran.stderr


def test_the_clients_examples_run():
    for game in ("checkers", "puff"):
        played = output(sys.executable, EXAMPLES / "play_game.py", game)
        assert re.search(r"^Winner: (white|black|none) \(\w+\)$", played, re.MULTILINE)
    league = EXAMPLES.parents[2] / "daemon/evo/examples/LIGA.DAT"
    standings = output(sys.executable, EXAMPLES / "evo_standings.py", league, "1000000")
    assert re.search(r"^After \d+ rounds: ", standings, re.MULTILINE) and " 18. " in standings, standings
    for game in ("checkers", "duell", "backgammon"):
        against_random(game, program(EXAMPLES / "greedy_bot.py"), 4)


@pytest.mark.parametrize(
    "example, game, nodes",
    [("alphabeta_bot.py", "checkers", 500), ("alphabeta_bot.py", "duell", 3000), ("mcts_bot.py", "checkers", 60)],
)
def test_the_searching_examples_beat_random(example, game, nodes):
    assert against_random(game, program(EXAMPLES / example), 10, "--nodes", str(nodes), "--movetime", "60000") >= 0.8


def test_mcts_passes_the_check_with_dice():
    verdict = output("spielwerk", "bot", "check", program(EXAMPLES / "mcts_bot.py"), "--game", "backgammon", *MARGIN)
    assert "passes all" in verdict


def test_the_learner_comes_to_beat_random(tmp_path):
    learner, scores = program(EXAMPLES / "learner.py"), []
    for updates in ("0", "100"):
        output(sys.executable, EXAMPLES / "learner.py", "train", updates, cwd=tmp_path)
        scores.append(against_random("checkers", learner, 200, cwd=tmp_path))
    assert scores[0] < 0.7 and scores[1] > 0.75, scores
    assert "passes all" in output("spielwerk", "bot", "check", learner, *MARGIN, cwd=tmp_path)


def test_whatever_a_bot_prints_goes_to_its_log(tmp_path):
    source = """
import os, spielwerk
def choose(state, clock):
    print("thinking", flush=True)
    os.system("echo a child")
    state.push(0)
    return "11-15"
spielwerk.serve(choose)
"""
    results, log = converse(tmp_path, source, {"cmd": "go", "game": "checkers"})
    assert (results, log) == ([{"bestmove": "11-15"}], "thinking\na child\n")


def test_a_bot_sees_only_the_searchmoves_and_hears_stop(tmp_path):
    source = """
import spielwerk
def choose(state, clock):
    while not clock.expired():
        state.push(0)
        assert state.move_count() == 7
        state.pop()
    print(state.moves())
    return 1
spielwerk.serve(choose)
"""
    go = {"cmd": "go", "game": "checkers", "infinite": True, "searchmoves": ["9-13", "12-16"]}
    assert converse(tmp_path, source, go, {"cmd": "stop"}) == ([{"bestmove": "12-16"}, {}], "['9-13', '12-16']\n")


def test_a_bot_that_forgets_to_return_is_told_so(tmp_path):
    source = "import spielwerk\nspielwerk.serve(lambda state, clock: None)"
    results, log = converse(tmp_path, source, {"cmd": "go", "game": "duell"})
    assert not results and "choose returned None" in log


def test_the_budget_keeps_within_every_limit():
    assert Clock({"movetime": 100}).budget == pytest.approx(0.085)
    assert Clock({"clock": {"time": 30_000, "inc": 400}, "movetime": 5000}).budget == pytest.approx(1.295)
    assert Clock({"clock": {"time": 100, "inc": 5000}}).budget < 0.05
    counted = Clock({"nodes": 2, "movetime": 1e9})
    assert [counted.expired() for _ in range(3)] == [False, False, True]


@pytest.mark.parametrize("language", ["python", "java"])
def test_a_new_bot_is_an_entry_that_does_all_that_its_advice_says(tmp_path, language):
    advice = output("spielwerk", "bot", "new", "My Bot", "--lang", language, cwd=tmp_path)
    commands = [line.strip() for line in advice.splitlines() if line.startswith("  ")]
    patient = [f"{line} {' '.join(MARGIN)}" if re.search(" (check|match) ", line) else line for line in commands]
    printed = output("sh", "-ec", "\n".join(patient), cwd=tmp_path, input="11-15\n")
    assert "passes all" in printed and "20 games" in printed and "White plays" in printed, printed
    assert "forfeited" not in printed.lower()


def test_a_chatty_bot_hears_clocks_and_results(tmp_path):
    (tmp_path / "bot.py").write_text("""
print("a banner", flush=True)
print("and no line feed", end="", flush=True)
import spielwerk
def choose(state, clock):
    assert 0 < clock.opponent_time_left <= 600 and clock.time_left <= 900
    return 0
def on_result(state, side, outcome):
    print("RESULT", side, state.points(side), outcome == state.outcome)
spielwerk.serve(choose, on_result=on_result)
""")
    bots = ["--bot", f"{program(tmp_path / 'bot.py')},tc=900+0", "--bot", "random,tc=600+0"]
    command = ["match", "backgammon", *bots, "--games", "2", "--seed", "1", "--out", tmp_path / "out", "--json"]
    assert all(standing["forfeits"] == 0 for standing in json.loads(output("spielwerk", *command))["standings"])
    log = next((tmp_path / "out/logs").glob("1-*")).read_text()
    assert "a banner\nand no line feed\n" in log
    assert sorted(re.findall(r"RESULT (\w+) -?[123] True", log)) == ["black", "white"], log
