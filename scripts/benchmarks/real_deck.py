"""Preflop ranges against a real deck: the tables of the cases, and seeded random ones.

It needs no browser, so it also runs alone: python -m scripts.benchmarks.real_deck [DEALS]
"""

import json
import random
import sys
from collections.abc import Iterator

from pyapp.app.job import Job
from pyapp.steps import finish
from scripts.benchmarks.harness import ROOT, Bench, Row
from scripts.real_deck import best_response

DEALS = 5_000_000
RANDOM_TABLES = 12
LIMIT = 0.005

Fields = dict[str, str]

FOUR_WAY: tuple[tuple[str, Fields], ...] = (
    ("four all-in, 2 3 4 3", {"stacks": "2 3 4 3", "ante": "0.25", "callers": "3"}),
    ("a big blind who is priced in, 6 4 8 5 1.5", {"stacks": "6 4 8 5 1.5", "ante": "0.125"}),
    (
        "five all-in for bounties, 3 5 2 6 4",
        {"stacks": "3 5 2 6 4", "payouts": "50 30 20", "bounties": "30", "callers": "all"},
    ),
)


def case_tables() -> Iterator[tuple[str, Fields]]:
    for file, tool in (("preflop", "preflop"), ("bounties", "icm")):
        for case in json.loads((ROOT / f"tests/cases/{file}.json").read_text(encoding="utf-8")):
            if case["tool"] == tool and "refuse" not in case:
                fields = case["fields"]
                if tool == "icm":
                    # These have no blinds, so the largest stack gets 30 of them.
                    big = max(map(float, fields["stacks"].split())) / 30
                    fields = fields | {"opens": "none", "sb": f"{big / 2:.2f}", "bb": f"{big:.2f}"}
                yield case["id"], fields


def random_table(seed: int) -> tuple[str, Fields]:
    """Seeds take the four kinds of stakes in turn, and every third has raises, checked down."""
    chance = random.Random(seed)
    seats, kind = chance.randint(3, 9), ("chips", "prizes", "satellite", "bounties")[seed % 4]
    fields = {"stacks": " ".join(str(chance.randint(1, 30)) for _ in range(seats))}
    fields |= chance.choice([{}, {"ante": "0.125"}, {"bb_ante": "1"}])
    if kind == "satellite":
        fields["payouts"] = " ".join(["100"] * chance.randint(2, seats - 1))
    elif kind != "chips":
        fields["payouts"] = " ".join(str(600 // place) for place in range(2, seats + 1))
    if kind == "bounties":
        fields["bounties"] = " ".join(str(chance.randint(20, 200)) for _ in range(seats))
        fields["bounty_paid"] = chance.choice(["50%", "100%"])
    fields |= {"realisation": "100%"} if seed % 3 == 2 else {"opens": "none"}
    return f"{kind}, {fields['stacks']}", fields


def judged(name: str, fields: Fields, deals: int) -> Row:
    solution = finish(Job("preflop", fields).work(explore=False)).solution
    game = solution.game
    verdict = best_response(game.tree, game.stakes, solution.strategies, deals)
    has_raises = game.tree.rules.opens != ()
    return Row(
        f"Real deck, {name}{', with raises' * has_raises}",
        f"{verdict.gap:.2%}",
        f"ceiling {verdict.ceilings.max():.2%}; the model's own gap {solution.gap:.2%}",
        f"≤ {LIMIT:.1%}",
        verdict.gap <= LIMIT,
    )


def measure(_: Bench | None = None, deals: int = DEALS) -> Iterator[Row]:
    four_way = ((name, fields | {"opens": "none"}) for name, fields in FOUR_WAY)
    for name, fields in (*case_tables(), *four_way, *map(random_table, range(RANDOM_TABLES))):
        yield judged(name, fields, deals)


if __name__ == "__main__":
    for row in measure(None, *map(int, sys.argv[1:])):
        print(f"| {row.what} | {row.ours} | {row.peer} | {row.target} | {row.met} |", flush=True)
