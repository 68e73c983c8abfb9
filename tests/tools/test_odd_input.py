"""Odd scenarios end in a result whose every view and slider works, or in a refusal with a cause."""

import json
import random

import pytest

from pyapp.core.errors import InputError
from pyapp.tools.akq import solve as akq
from tests.views import Solved

AMOUNTS = ["2", "10", "0.001", "1e-15", "1e15", "33.333"]
BETS = ["none", "allin", "50%,1", "geo", "1e-15", "1e15%", "0.001,0.002"]
MANY_BETS = "1 2 3 4 5 6 7 8 9 10 11 12 13"
RAISES = ["none", "none", "1x", "3x,allin", "1e-15%", "geo"]
STAKES = [
    {},
    {"stakes": "crra"},
    {"stakes": "crra", "gamma": "0.999999", "stacks": "1e15 1"},
    {"stakes": "icm", "stacks": "5 9 1", "payouts": "1 1 1"},
    {"stakes": "icm", "stacks": "5 900 1 0", "payouts": "10 10"},
    {"stakes": "icm", "stacks": "1e-9 1e9", "payouts": "1e15 1"},
]
RANKS = ["K", "AQ", "any", "2:1e-15,A:1e9", "A:1e-15"]
RANGES = ["AA", "AsAh", "any:1e-15", "AK,QQ:1e-15", "AsKs:1e-15,AhQd", "22+"]
BOARDS = {"river": ["Ks9h5d2c7s", "AcKcQcJcTc", "2c2d2h2s3c"], "turn": ["Ks9h5d2c", "2c2d2h2s"]}
NO_DEAL = [{"K"}, {"A:1e-15"}, {"AsAh"}, {"AsAh", "AsKs:1e-15,AhQd"}, {"AsKs:1e-15,AhQd"}]
"""Ranges, or pairs of them, that share a card in every deal, or in all but a negligible few."""


def odd_scenario(kind, generator):
    pick, is_single = generator.choice, kind in ("akq", "river")
    fields = {
        "pot": pick(AMOUNTS),
        "stack": pick(AMOUNTS),
        "max_raises": pick("012"[: 2 + is_single]),
    }
    hands = RANGES[:2] + RANGES[3:] if kind == "turn" else RANGES if kind == "river" else RANKS
    for player in ("oop", "ip"):
        fields |= {player: pick(hands), f"{player}_bets": pick(BETS + [MANY_BETS] * is_single)}
        fields[f"{player}_raises"] = pick(RAISES)
    fields |= {"lock": pick(["", "", ":any:check=1", "check:any:check=1"])} | pick(STAKES)
    if kind in BOARDS:
        return "postflop", fields | {"board": pick(BOARDS[kind])}
    decks = ["shared", "pairs", "independent"]
    return "akq", fields | {"deck": pick(decks), "streets": "1" if is_single else "2"}


def some_path(analysis, generator):
    node = generator.choice(analysis.tree.nodes)
    if node.after_card and generator.random() < 0.7:
        return f"{node.path}/Ah/{generator.choice(node.after_card.nodes).path}".rstrip("/")
    return node.path


@pytest.fixture
def _little_work(monkeypatch):
    monkeypatch.setattr("pyapp.games.postflop.cfr.solver.MOST_WORK", 1)
    monkeypatch.setattr(akq, "CURVE_POINTS", 2)
    monkeypatch.setattr(akq, "CURVE_WORK", 1)


@pytest.mark.usefixtures("_little_work")
@pytest.mark.parametrize(
    ("kind", "seed"),
    [(kind, seed) for kind in ("akq", "river") for seed in range(10)]
    + [(kind, seed) for kind in ("streets", "turn") for seed in range(5)],
)
def test_odd_scenarios(kind, seed):
    generator = random.Random(seed)
    tool, fields = odd_scenario(kind, generator)
    if {fields["oop"], fields["ip"]} in NO_DEAL and fields.get("deck", "shared") == "shared":
        with pytest.raises(InputError, match=r"shares a card|the only"):
            Solved(tool, **fields)
        return
    solved = Solved(tool, **fields)
    result = solved.job.result(solved.solution)
    assert None not in [*result["ev"], *result["equity"], result["gap"]]
    assert sum(result["equity"]) == pytest.approx(1)
    json.dumps(result, allow_nan=False)
    for _ in range(3):
        focus = {"node": some_path(solved.solution.analysis, generator), "action": "call"}
        options = {"hand": ["K", "AA", "?"], "drag": ["", "hand"], "show": ["", "gain"]}
        options |= {"kind": ["", "air", "set"], "measure": ["", "ev", "bets"], "player": ["", "ip"]}
        options |= {"quiz": ["", "", "1"]}
        focus |= {key: generator.choice(values) for key, values in options.items()}
        blocks = solved.page(generator.choice(["en", "ja"]), **focus)
        json.dumps(blocks, allow_nan=False)
    for slider in [block for block in blocks if block["kind"] == "slider"][:1]:
        change = solved.edit(**slider["command"]["edit"], value=generator.choice([0, 0.37, 1]))
        assert Solved(tool, **fields | change.fields).solution.analysis.game.locks
