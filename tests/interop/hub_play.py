"""pydraughts plays through the Hub adapter, and judges every move. Usage: hub_play.py SPIELWERK"""

import importlib
import logging
import sys
from pathlib import Path
from typing import Any

import spielwerk

# pydraughts has no type information.
draughts: Any = importlib.import_module("draughts")
engines: Any = importlib.import_module("draughts.engine")
tournament: Any = importlib.import_module("draughts.tournament")

ADAPTER = [sys.argv[1], "adapter", "hub"]


class Complaints(logging.Handler):
    """pydraughts only logs a line that it does not expect."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def think(variant: str, fen: str) -> Any:
    engine = engines.HubEngine(ADAPTER)
    try:
        engine.init()
        return engine.play(draughts.Board(variant, fen), engines.Limit(depth=4), False)
    finally:
        engine.kill_process()


def positions_arrive_as_they_are() -> None:
    # None of them is symmetric, so a board that is turned or coloured wrongly shows.
    for fen, steps in [
        ("B:W6,15,24,29:B1,4", [[1, 10, 19, 28]]),
        ("W:W32,29:B27,18,9,4", [[32, 23, 14, 5]]),
        ("B:W18,19,26,27:BK15", [[15, 22, 31, 24, 15], [15, 24, 31, 22, 15]]),
    ]:
        played = think("english", fen)
        assert played.move.steps_move in steps, (fen, played.move.steps_move)
        assert "score" in played.info and "pv" in played.info, played.info


def round_robin_is_played_out() -> None:
    players = [
        ([*ADAPTER, "--depth", "6"], "hub", {"variant": "english"}, None),
        ([*ADAPTER, "--depth", "1"], "hub", {"bot": "classic"}, None),
        (ADAPTER, "hub", {"bot": "random", "seed": 7}, None),
    ]
    scores = tournament.RoundRobin("games.pdn", players, 60, 1, "english", max_moves=200).play()
    assert sum(scores) == 12 and scores[0] > scores[2], scores
    with spielwerk.spawn(ADAPTER[0]) as engine:
        # It labels every game as international draughts, whichever it has played.
        record = Path("games.pdn").read_text().replace('[GameType "20"]', '[GameType "21"]')
        imported = engine.call("import", game="checkers", text=record)
    assert not imported["errors"] and len(imported["games"]) == 6, imported["errors"]
    assert all(len(game["moves"]) == int(game["tags"]["PlyCount"]) > 10 for game in imported["games"])
    print("RoundRobin scores:", scores)


def every_variant_is_played_out() -> None:
    for variant in "standard", "brazilian", "russian", "italian":
        board, engine = draughts.Board(variant), engines.HubEngine(ADAPTER)
        try:
            # A program for international draughts need not name it.
            engine.configure({} if variant == "standard" else {"variant": variant})
            engine.init()
            while not board.is_over() and len(board.move_stack) < 120:
                depth = 4 if board.turn == draughts.WHITE else 1
                played = engine.play(board, engines.Limit(depth=depth), False).move
                assert played.steps_move in [move.steps_move for move in board.legal_moves()], (board.fen, played)
                board.push(played)
        finally:
            engine.kill_process()
        assert len(board.move_stack) > 20, (variant, board.fen)


complaints = Complaints()
logging.getLogger("pydraughts").addHandler(complaints)
positions_arrive_as_they_are()
round_robin_is_played_out()
every_variant_is_played_out()
assert not complaints.messages, complaints.messages
