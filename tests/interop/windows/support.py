"""Building and running programs for Windows."""

import contextlib
import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
BUILD = Path(os.environ["WINDOWS_BUILD"])
WINDOWS = ["wine", str(BUILD / "spielwerk.exe")]
LINUX = [os.environ["SPIELWERK"]]
PATIENCE = 120


def compile_c(source: Path, output: str, *flags: str) -> str:
    include = f"-I{ROOT / 'bots/sdk/include'}"
    subprocess.run(["x86_64-w64-mingw32-gcc", include, source, "-o", output, *flags], check=True)
    return output


def on_drive(path: Path | str) -> str:
    """An absolute path as a user of Windows writes it."""
    return "Z:" + str(Path(path).absolute()).replace("/", "\\")


def run(system: list[str], *arguments: str, text: str = "", status: int = 0) -> str:
    """What the program prints, or its complaint if it is to fail."""
    ran = subprocess.run([*system, *arguments], input=text, capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stderr if status else ran.stdout


def ask(system: list[str], requests: list[dict[str, Any]], *flags: str) -> list[Any]:
    """The result or the error of each request."""
    lines = "".join(json.dumps({"id": number, **request}) + "\r\n" for number, request in enumerate(requests))
    replies = map(json.loads, run(system, "serve", *flags, text=lines).splitlines())
    last = {reply["id"]: reply.get("result", reply.get("error")) for reply in replies}
    return [last[number] for number in range(len(requests))]


@contextlib.contextmanager
def started(*command: str) -> Iterator[subprocess.Popen[str]]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.kill()
