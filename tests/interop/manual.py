"""Runs the examples of the manual in an empty folder, page by page.

Each line of an `sh` block is a command, each `json` block and each line after `>` a request, and a `toml` block a match
file. A line after `<` must fit the reply, and links must lead somewhere. bot_guide.sh runs docs/bots.md.

Usage: manual.py SPIELWERK [PAGE...]. It needs nats-server, xboard, xvfb, curl, pydraughts and the Python
package with its extras.
"""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 300
# These go on beside the rest of their page, as in a second terminal.
SERVERS = re.compile(r"&$|--serve|nats-server|spielwerk (web|serve --tcp|worker|adapter)")
LISTENERS = re.compile(r"--serve|nats-server|spielwerk (web|serve --tcp|adapter gnubg)")
# .ci/run and install.sh run these in the checkout, and dxp_play.py with a peer.
ELSEWHERE = re.compile(r"cargo |git |cd |.* dxp")
# What would take minutes or hours, or needs another machine, is cut down.
SMALLER = [
    (r"(spielwerk train .*--bot classic)(.*?)( --games \d+)?$", r"\1\2 --games 500"),
    (
        r"(spielwerk train (?!.*(?:classic|--step)).*?)( --generations \d+)?( --games \d+)?$",
        r"\1 --generations 1 --games 4",
    ),
    (r"(spielwerk match .*?)( --games \d+)?((?: (?!--games)\S+)*)$", r"\1\3 --games 2"),
    (r"(spielwerk tune .*) --games \d+", r"\1 --games 20"),
    (r"(spielwerk league (?!evo).*)", r"\1 --depth 2"),
    (r"--tc \S+", "--tc 0.2+0.01"),
    (r'"rollout":\d+', '"rollout":10'),
    (r"--pieces 6", "--pieces 4"),
    (r"nats://queue", "nats://127.0.0.1"),
    (r"nats-server -js", "nats-server -js --addr 127.0.0.1 --store_dir ."),
    (r"^(?=spielwerk adapter xboard --launch)", "xvfb-run -a "),
]


def furnish(binary):
    """The files that the examples take for granted."""
    for name in ["bin/spielwerk", "new", "old"]:
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).symlink_to(binary)
    Path("candidates/new").mkdir(parents=True)
    shutil.copy(ROOT / "gui-adapters/python/examples/greedy_bot.py", "candidates/new/bot.py")
    shutil.copy(ROOT / "tests/fixtures/puff-match.mat", "match.mat")
    Path("games.pdn").write_text("1. 11-15 23-19 2. 8-11 22-17 *\n")
    Path("house.toml").write_text('version = 1\ngame = "puff"\nbear_off = "anywhere"\n')


def smaller(example):
    for pattern, replacement in SMALLER:
        example = re.sub(pattern, replacement, example)
    print(f"  {example.strip()}", flush=True)
    return example


def run(command, stack):
    if ELSEWHERE.match(command):
        return
    command = smaller(command)
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    if SERVERS.search(command):
        server = subprocess.Popen(["bash", "-c", command.removesuffix("&")], start_new_session=True, **quiet)
        stack.callback(dismiss, server)
        if LISTENERS.search(command):
            assert any(re.search("listening|is ready", line) for line in server.stdout), f"{command} did not start"
        else:
            # Nothing waits for this one. The pause only gives it time to fail.
            time.sleep(2)
        return
    ran = subprocess.run(["bash", "-o", "pipefail", "-c", command], timeout=PATIENCE, **quiet)
    undecided = ran.returncode == 4 and re.search("--sprt|--config", command)
    assert (ran.returncode == 0 or undecided) and '"error"' not in ran.stdout, f"exit {ran.returncode}: {ran.stdout}"


def dismiss(server):
    assert server.poll() is None, f"{server.args[-1]} ended: {server.stdout.read()}"
    os.killpg(server.pid, signal.SIGTERM)
    server.wait(PATIENCE)


def ask(request, shown):
    """A search's numbers vary, so of a result only the fields are compared. An error must be the one shown."""
    printed = subprocess.check_output(["spielwerk"], input=smaller(request), text=True, timeout=PATIENCE)
    reply = json.loads(printed.splitlines()[-1])
    expected = json.loads(shown[-1].replace(",...", "")) if shown else {"result": {}}
    if "error" in expected:
        assert reply == expected, reply
    else:
        assert "result" in reply and reply["result"].keys() >= expected["result"].keys(), reply


def follow(language, block, stack):
    if language == "sh":
        for line in block.replace("\\\n", "").splitlines():
            run(re.sub(r"\s+# .*", "", line), stack)
    elif language == "python":
        program = block.replace("/usr/local/bin", os.path.abspath("bin"))
        subprocess.run([sys.executable, "-c", program], check=True, timeout=PATIENCE)
    elif language == "json":
        ask(block, [])
    elif language == "toml":
        Path("match.toml").write_text(block)
        run("spielwerk match --config match.toml --tc 1", stack)
    else:
        for request, replies in re.findall(r"^> (.*)\n((?:< .*\n)*)", block, re.M):
            ask(request, [line[2:] for line in replies.splitlines()])
        assert not re.search("^spielwerk ", block, re.M), f"a command outside an sh block: {block}"


def main():
    binary = os.path.abspath(sys.argv[1])
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for page in [Path(name).resolve() for name in sys.argv[2:]] or pages:
        print(page.name, flush=True)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), contextlib.ExitStack() as stack:
            furnish(binary)
            os.environ.update(HOME=folder)
            os.environ["PATH"] = f"{folder}/bin:{os.environ['PATH']}:/usr/games:/usr/sbin"
            for language, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.M | re.S):
                if page.name != "bots.md":
                    follow(language, block, stack)
            for target in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text()):
                check_link(page, *target.partition("#")[::2])


def check_link(page, file, anchor):
    target = page.parent / file if file else page
    assert target.exists(), f"{page.name} links to {file}"
    headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    assert anchor in anchors, f"{page.name} links to {file}#{anchor}"


if __name__ == "__main__":
    main()
