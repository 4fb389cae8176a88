"""A complete bot: spielwerk match checkers --bot "exec:python3 greedy_bot.py" --bot random"""

import random

import spielwerk


def choose(request: spielwerk.Json) -> str:
    """Any of the moves that capture most."""
    captures: dict[str, int] = {move["move"]: len(move.get("captures", [])) for move in request["detail"]}
    most = max(captures.values())
    return random.choice([move for move, count in captures.items() if count == most])


spielwerk.run_bot(choose, name="greedy", wants=["detail"])
