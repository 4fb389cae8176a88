"""Writes the client's types from the protocol's schema: spielwerk schema | python3 write_types.py [--check]"""

import json
import keyword
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

DEFINITIONS: dict[str, Schema] = json.load(sys.stdin)["$defs"]
COMMANDS = [name.removeprefix("result.") for name in DEFINITIONS if name.startswith("result.")]
SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}
NOTE = "Written by write_types.py from the protocol's schema."


def annotation(schema: Schema | bool, prefix: str = "") -> str:
    if isinstance(schema, bool):
        return "Any"
    if "$ref" in schema:
        return prefix + str(schema["$ref"]).rsplit("/", 1)[1]
    choices = schema.get("anyOf") or schema.get("oneOf") or [{"const": word} for word in schema.get("enum", [])]
    if choices and all("const" in choice for choice in choices):
        return f"Literal[{', '.join(repr(choice['const']) for choice in choices)}]"
    if isinstance(schema.get("type"), list):
        choices = [{**schema, "type": kind} for kind in schema["type"]]
    if choices:
        return " | ".join(dict.fromkeys(annotation(choice, prefix) for choice in choices))
    if schema.get("type") == "array":
        return f"list[{annotation(schema.get('items', True), prefix)}]"
    if schema.get("type") == "object":
        return f"dict[str, {annotation(schema.get('additionalProperties', True), prefix)}]"
    return SCALARS.get(schema.get("type", ""), "Any")


def definition(name: str) -> str:
    schema = DEFINITIONS[name]
    if schema.get("type") != "object" or schema.get("additionalProperties") is True:
        alias = annotation(schema)
        return f"{name}: TypeAlias = {alias if alias.startswith('Literal') else repr(alias)}"
    fields = {key: annotation(field) for key, field in schema.get("properties", {}).items()}
    if any(map(keyword.iskeyword, fields)):
        return f"{name} = TypedDict({name!r}, {fields!r}, total=False)"
    lines = [f"{key}: {kind}" for key, kind in fields.items()] or ["pass"]
    return f"class {name}(TypedDict, total=False):" + "".join(f"\n    {line}" for line in lines)


def reachable(names: list[str]) -> list[str]:
    for name in names:
        names += [
            used
            for used in dict.fromkeys(re.findall(r'"#/\$defs/([^"]+)"', json.dumps(DEFINITIONS[name])))
            if used not in names
        ]
    return names


def results() -> Iterator[str]:
    yield f'"""The results and `info` objects of the commands, as typed dicts.\n\n{NOTE}\n"""'
    yield "from __future__ import annotations\n\nfrom typing import TYPE_CHECKING, Any, Literal, TypedDict"
    yield "if TYPE_CHECKING:\n    from typing_extensions import TypeAlias"
    roots = [f"{kind}.{command}" for command in COMMANDS for kind in ("result", "info")]
    yield from map(definition, sorted(set(reachable(list(roots))) - set(roots)))


def overloads() -> Iterator[str]:
    yield f"# {NOTE}"
    yield "from collections.abc import Callable\nfrom typing import Any, Literal, Protocol, overload"
    yield "from . import results\nfrom ._jobs import AsyncJob, Job"
    commands: dict[tuple[str, str], list[str]] = {}
    for command in COMMANDS:
        info, result = (annotation(DEFINITIONS[f"{kind}.{command}"], "results.") for kind in ("info", "result"))
        commands.setdefault((info, result), []).append(command)
    rows = [(f"Literal{names!r}", *types) for types, names in commands.items()] + [("str", "Any", "Any")]
    for name, keywords, shape in [
        ("call", "def", "{1}"),
        ("start", "def", "Job[{0}, {1}]"),
        ("async_call", "async def", "{1}"),
        ("async_start", "def", "AsyncJob[{0}, {1}]"),
    ]:
        protocol = "_" + name.title().replace("_", "")
        yield f"class {protocol}(Protocol):" + "".join(
            "\n    @overload"
            f"\n    {keywords} __call__(self, cmd: {cmd}, /, **fields: Any) -> {shape.format(*types)}: ..."
            for cmd, *types in rows
            if name.endswith("call") or types[0] != "results.Empty"
        )
        yield f"def typed_{name}(method: Callable[..., Any]) -> {protocol}: ..."


for file, parts in [("results.py", results()), ("_overloads.pyi", overloads())]:
    path = Path(__file__).parent / "spielwerk" / file
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(path)]
    text = subprocess.check_output(formatter, input="\n\n".join(parts), text=True)
    if "--check" not in sys.argv:
        path.write_text(text)
    elif path.read_text() != text:
        sys.exit(f"{file} is out of date: spielwerk schema | python3 {__file__}")
