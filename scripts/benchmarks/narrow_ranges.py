"""The last seat's equity in all-ins of seeded narrow ranges, against the equity tool.

It needs no browser, so it also runs alone: python -m scripts.benchmarks.narrow_ranges [SPOTS]
"""

import random
import sys
from collections.abc import Iterator

import numpy as np

import pyapp
from pyapp.cards.ranges import CLASSES
from scripts.benchmarks.harness import Bench, Row

SPOTS, HANDS_A_SPOT, STACK, LIMIT = 10, 4, 10, 0.4
POOL = [hand for hand in CLASSES if set(hand[:2]) <= set("AKQJT9")]
"""Few ranks, so that the hands often share cards."""


def errors(seats: int, seed: int, trials: int = 1_000_000) -> list[float]:
    """In points of equity. Each seat before the last is locked to at most four hands."""
    chance = random.Random(seed)
    ranges = [",".join(chance.sample(POOL, chance.randint(1, 4))) for _ in range(seats - 1)]
    lines = ["/".join(["allin"] * seat) for seat in range(seats)]
    lock = ";".join(
        f"{line}:any:fold=1;{line}:{hands}:allin=1"
        for line, hands in zip(lines, ranges, strict=False)
    )
    solved = pyapp.run("preflop", stacks=f"{STACK} x {seats}", opens="none", lock=lock)
    found = []
    for hand in chance.sample(POOL, HANDS_A_SPOT - 1) + chance.sample(CLASSES, 1):
        try:
            real = pyapp.run("equity", hands=";".join([hand, *ranges]), trials=str(trials))
        except pyapp.InputError:
            continue  # No deck holds these hands.
        equity = (solved["action_ev"][lines[-1]][hand]["allin"] + STACK - 1) / (STACK * seats)
        found.append(100 * (equity - real["equities"][0]))
    return found


def measure(_: Bench | None = None, spots: int = SPOTS) -> Iterator[Row]:
    for seats in (3, 4, 6):
        found = np.abs([error for seed in range(spots) for error in errors(seats, seed)])
        yield Row(
            f"Narrow ranges, {seats} all-in: the worst error in points of equity",
            f"{found.max():.2f}",
            f"root mean square {np.sqrt(np.mean(found**2)):.2f}, over {len(found)} hands",
            f"≤ {LIMIT}",
            bool(found.max() <= LIMIT),
        )


if __name__ == "__main__":
    for row in measure(None, *map(int, sys.argv[1:])):
        print(f"| {row.what} | {row.ours} | {row.peer} | {row.target} | {row.met} |", flush=True)
