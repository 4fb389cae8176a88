"""Lets the default bot play a whole game against the classic one: python play_game.py [GAME]"""

import sys

import spielwerk

BOTS = {"white": "spielwerk", "black": "classic"}

with spielwerk.spawn() as engine:
    state = engine.call("newgame", game=sys.argv[1] if len(sys.argv) > 1 else "checkers")
    while state["turn"] != "over":
        if state["turn"] == "chance":
            state = engine.call("roll")
        else:
            move = engine.call("go", bot=BOTS[state["turn"]], movetime=20)["bestmove"]
            print(state["turn"], move)
            state = engine.call("play", moves=[move])
    print(engine.call("show")["text"])
    if outcome := state["outcome"]:
        print("Winner:", outcome["winner"] or "none", f"({outcome['reason']})")
