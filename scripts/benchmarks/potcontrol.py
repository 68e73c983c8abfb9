"""Pot control from text to the finished view, and the hand evaluator beside pokerkit."""

from collections.abc import Iterator

import numpy as np
from pokerkit import StandardHighHand

from pyapp.cards.deck import names_of
from pyapp.cards.strength import strength
from pyapp.tools.potcontrol.examples import EXAMPLES
from pyapp.words import render
from scripts.benchmarks.harness import Bench, Row, at_most, best_time, faster, within

HANDS = 100_000
PEER_HANDS = 1_000

_HOLDEM = {"pot": "100", "stack": "400", "made": "AhAd", "draw": "8c7c", "board": "9c6c2d"}
_OMAHA = {"pot": "100", "stack": "600", "made": "KsKd9h3c", "draw": "QhJhTd8s", "board": "Kh9c4h"}
_LONGEST = {"betting": "limit", "bets": "10 23", "cap": "20", "stack": "5000"}
_FIELD = {
    "stakes": "icm",
    "stack": "",
    "stacks": "1500 400 100 1000 300 500 700 900 1100",
    "payouts": "100 50 20 x 148",
    "remaining": "1000",
    "average": "800",
}
_FINAL_TABLE = {
    "stakes": "icm",
    "stack": "",
    "stacks": "1500 1400 100 1000 300 500 700 900 1100",
    "payouts": "100 70 50 40 30 25 20 15 10",
}

SCENARIOS = {
    render(example.title): dict(example.fields)
    for example in EXAMPLES
    if "gamma" not in example.fields
} | {
    "hold'em, pot-limit": _HOLDEM | {"betting": "potlimit"},
    "hold'em, no-limit": _HOLDEM | {"betting": "nolimit"},
    "hold'em, limit with a cap of 20": _HOLDEM | _LONGEST,
    "hold'em, for prizes in a field of 1,000": _HOLDEM | _FIELD,
    "hold'em, a cap of 20 with nine paid players": _HOLDEM | _LONGEST | _FINAL_TABLE,
    "hold'em, a cap of 20 in a field of 1,000": _HOLDEM | _LONGEST | _FIELD,
    "Omaha, pot-limit": _OMAHA | {"betting": "potlimit"},
    "Omaha, limit with a cap of 20": _OMAHA | _LONGEST,
}
SEARCHED = {
    "15 outs": _HOLDEM | {"made": "", "draw": "", "board": "", "outs": "15", "stakes": "crra"},
    "Omaha": _OMAHA | {"stakes": "crra"},
    "hold'em at a final table": _HOLDEM | _FINAL_TABLE,
}


def measure(bench: Bench) -> Iterator[Row]:
    longest_step = 0.0
    for name, fields in SCENARIOS.items():
        timing = bench.scenario("potcontrol", fields)
        limit = 1.0 if name.startswith("Omaha") else 0.3
        yield within(
            f"Pot control with its charts: {name}", timing.whole, limit, timing.native_whole
        )
        longest_step = max(longest_step, timing.longest_step)
    for name, fields in SEARCHED.items():
        timing = bench.scenario("potcontrol", fields | {"betting": "potlimit"})
        figures = f"{timing.answer:.2f} s, and {timing.whole:.2f} s with its charts"
        yield Row(f"Pot control with a search of sizes: {name}", figures)
        longest_step = max(longest_step, timing.longest_step)
    yield at_most("Pot control: the longest step", 1000 * longest_step, 50, "ms")
    yield _evaluator()


def _evaluator() -> Row:
    decks = np.tile(np.arange(52), (HANDS, 1))
    hands = np.random.default_rng(0).permuted(decks, axis=1)[:, :7]
    names = [names_of(hand) for hand in hands[:PEER_HANDS].tolist()]
    ours = best_time(lambda: strength(hands))
    peer = best_time(lambda: [StandardHighHand.from_game(name) for name in names])
    what = f"Ranking {HANDS:,} seven-card hands, natively"
    return faster(
        what, ours, f"pokerkit (scaled from {PEER_HANDS:,})", peer * HANDS / PEER_HANDS, 100
    )
