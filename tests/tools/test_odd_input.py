"""Odd scenarios end in a refusal, or in a result whose every view and slider works."""

import json
import random

import pytest

from pyapp.app.job import plain
from pyapp.core.errors import InputError
from pyapp.panels.betting import solving
from tests.views import Solved

AMOUNTS = ["2", "10", "0.001", "1e-15", "1e15", "33.333"]
BETS = ["none", "allin", "50%,1", "1e-15", "1e15%", "0.001,0.002", "1 2 3 4 5 6 7 8 9 10 11 12 13"]
RAISES = ["none", "none", "1x", "3x,allin", "1e-15%"]
STAKES = [
    {},
    {"stakes": "crra"},
    {"stakes": "crra", "gamma": "0.999999", "stacks": "1e15 1"},
    {"stakes": "icm", "stacks": "5 9 1", "payouts": "1 1 1"},
    {"stakes": "icm", "stacks": "5 900 1 0", "payouts": "10 10"},
    {"stakes": "icm", "stacks": "1e-9 1e9", "payouts": "1e15 1"},
]
HANDS = {
    "akq": ["K", "AQ", "any", "2:1e-15,A:1e9", "A:1e-15"],
    "river": ["AA", "AsAh", "any:1e-15", "AK,QQ:1e-15", "AsKs:1e-15,AhQd", "22+"],
}


def odd_scenario(tool, generator):
    pick = generator.choice
    fields = {"pot": pick(AMOUNTS), "stack": pick(AMOUNTS), "max_raises": pick("012")}
    for player in ("oop", "ip"):
        fields |= {player: pick(HANDS[tool]), f"{player}_bets": pick(BETS)}
        fields[f"{player}_raises"] = pick(RAISES)
    fields["lock"] = pick(["", "", ":any:check=1", "check:any:check=1"])
    if tool == "akq":
        return fields | pick(STAKES) | {"deck": pick(["shared", "pairs", "independent"])}
    return fields | pick(STAKES) | {"board": pick(["Ks9h5d2c7s", "AcKcQcJcTc", "2c2d2h2s3c"])}


def check_scenario(tool, seed):
    generator = random.Random(seed)
    fields = odd_scenario(tool, generator)
    try:
        solved = Solved(tool, **fields)
    except InputError as error:
        return error.field in fields
    result = solved.job.result(solved.solution)
    json.dumps(result, allow_nan=False)
    plain(solved.job.inputs.summaries, "ja")
    for node in generator.choices(solved.solution.play.game.tree.nodes, k=3):
        focus = {"node": node.path, "hand": generator.choice(["K", "AA", "?"]), "action": "call"}
        focus |= {"drag": generator.choice(["", "hand"]), "list": generator.choice(["", "all"])}
        blocks = solved.page(generator.choice(["en", "ja"]), **focus)
        json.dumps(blocks, allow_nan=False)
    for slider in [block for block in blocks if block["kind"] == "slider"][:1]:
        change = solved.edit(**slider["command"]["edit"], value=generator.choice([0, 0.37, 1]))
        assert Solved(tool, **fields | change.fields).solution.play.game.locks
    return None not in [*result["ev"], *result["equity"], result["gap"]]


@pytest.fixture
def _little_work(monkeypatch):
    monkeypatch.setattr(solving, "MOST_WORK", 1)
    monkeypatch.setattr(solving, "CURVE_POINTS", 2)
    monkeypatch.setattr(solving, "CURVE_WORK", 1)


@pytest.mark.usefixtures("_little_work")
@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("tool", HANDS)
def test_odd_scenarios(tool, seed):
    assert check_scenario(tool, seed)
