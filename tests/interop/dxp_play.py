"""pydraughts plays over DXP, and judges every move. Usage: dxp_play.py SPIELWERK"""

import importlib
import json
import random
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

# pydraughts has no type information.
draughts: Any = importlib.import_module("draughts")
engines: Any = importlib.import_module("draughts.engine")
messages: Any = importlib.import_module("draughts.engines.dxp_communication.dxp_classes").DamExchange()

BINARY = sys.argv[1]


def it_is_the_initiator() -> None:
    command = [BINARY, "adapter", "dxp", "--port", "0", "--depth", "4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as adapter:
        assert adapter.stderr
        port = adapter.stderr.readline().rsplit(":", 1)[1].strip()
        engine, board, chance = engines.DXPEngine(None, {"port": port}, 600), draughts.Board(), random.Random(1)
        while not board.is_over():
            board.push(engine.play(board).move if board.turn == draughts.WHITE else chance.choice(board.legal_moves()))
        engine.quit()
        record, told = adapter.communicate()
    assert adapter.returncode == 0 and board.winner() == draughts.WHITE, (told, board.fen)
    assert "game 1: won against DXP Client" in told and '[Result "2-0"]' in record, (told, record)


def received(connection: socket.socket) -> Iterator[dict[str, Any]]:
    rest = b""
    while chunk := connection.recv(4096):
        *whole, rest = (rest + chunk).split(b"\0")
        yield from (messages.parse(message.decode()) for message in whole)


def board_of(request: dict[str, Any]) -> Any:
    if request["posInd"] == "A":
        return draughts.Board()

    def pieces(man: str) -> str:
        squares = enumerate(request["pos"], 1)
        return ",".join("K" * letter.isupper() + str(square) for square, letter in squares if letter.lower() == man)

    return draughts.Board(fen=f"{request['mColor'].replace('Z', 'B')}:W{pieces('w')}:B{pieces('z')}")


def follow(connection: socket.socket) -> int:
    """Plays random moves, with pydraughts' board and messages: it has no follower of its own. Counts the games."""
    chance, games, board, is_playing = random.Random(1), 0, draughts.Board(), False

    def send(text: str) -> None:
        connection.sendall(text.encode() + b"\0")

    for message in received(connection):
        if message["type"] == "R":
            board = board_of(message)
            games, is_playing = games + 1, True
            send(f"A{'pydraughts':32}0")
            if message["fColor"] != message.get("mColor", "W"):
                continue
        elif message["type"] == "M":
            squares = message["from"] + message["to"] + "".join(message["captures"])
            board.push(next(move for move in board.legal_moves() if move.hub_position_move == squares))
        else:
            assert message["type"] == "E", message
            if is_playing:
                send(f"E0{message['stop']}")
            is_playing = False
            continue
        if not board.legal_moves():
            is_playing = False
            send("E10")
            continue
        move = chance.choice(board.legal_moves())
        board.push(move)
        send(messages.msg_move(move.steps_move, sorted(move.captures), 0))
    return games


def it_follows_the_adapter() -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        command = [BINARY, "adapter", "dxp", "--call", str(server.getsockname()[1]), "--games", "2", "--depth", "4"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as adapter:
            with server.accept()[0] as connection:
                games = follow(connection)
            told = adapter.communicate()[1]
    assert (games, adapter.returncode, told.count("won against pydraughts")) == (2, 0, 2), told


def it_calls_a_match() -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    bots = ["--bot", "spielwerk,depth=4", "--bot", f"dxp:listen:{port},tc=6000"]
    command = [BINARY, "match", "checkers", "--rule", "variant=international", *bots, "--games", "2", "--seed", "1"]
    with subprocess.Popen([*command, "--json"], stdout=subprocess.PIPE, text=True) as match:
        while True:
            try:
                connection = socket.create_connection(("127.0.0.1", port))
                break
            except ConnectionRefusedError:
                assert match.poll() is None
                time.sleep(0.05)
        with connection:
            games = follow(connection)
        ours, theirs = json.loads(match.communicate()[0])["standings"]
    assert (games, ours["name"], ours["wins"], theirs["forfeits"]) == (2, "spielwerk", 2, 0), (games, ours, theirs)


it_is_the_initiator()
it_follows_the_adapter()
it_calls_a_match()
