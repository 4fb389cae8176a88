"""The tests use the package as pip has installed it, and the `spielwerk` on the PATH."""

import pytest

RULE_SETS = [
    ("checkers", None),
    ("checkers", {"order": 2}),
    ("checkers", {"order": 6}),
    ("checkers", {"order": 8}),
    ("checkers", {"variant": "international"}),
    ("checkers", {"variant": "russian"}),
    ("checkers", {"variant": "italian"}),
    ("duell", None),
    ("duell", {"ranks": 9, "goal": "any"}),
    ("puff", None),
    ("puff", {"preset": "atari_backgammon", "general_pasch": True}),
    ("backgammon", None),
    ("backgammon", {"cube": True, "match_length": 5}),
]


@pytest.fixture(params=RULE_SETS, ids=str)
def rule_set(request):
    return request.param
