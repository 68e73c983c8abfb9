"""Equities by counting and by simulation, and the simulation beside pokerkit's."""

from collections.abc import Iterator

from pokerkit import Deck, OmahaHoldemHand, StandardHighHand, calculate_equities, parse_range

import pyapp
from scripts.benchmarks.harness import Bench, Row, at_most, best_time, faster, within

TRIALS = 400_000
PEER_TRIALS = 400
TO_A_THOUSANDTH = "250000"
"""A share of the pot varies by at most 0.5, so this many trials give an error of at most 0.1%."""

SCENARIOS = {
    "any range against any range on a flop, exactly": ({"hands": "any; any", "board": "9c6c2d"}, 1),
    "three known hands before the flop, exactly": ({"hands": "AsKs; QhQd; JcTc"}, 1),
    "AAxx against an Omaha hand, to 0.1%": (
        {"hands": "AAxx; Jc8c7d4h", "trials": TO_A_THOUSANDTH},
        1.5,
    ),
}


def measure(bench: Bench) -> Iterator[Row]:
    longest_step = 0.0
    for name, (fields, limit) in SCENARIOS.items():
        timing = bench.scenario("equity", fields)
        yield within(f"Equity: {name}", timing.answer, limit, timing.native_answer)
        longest_step = max(longest_step, timing.longest_step)
    yield at_most("Equity: the longest step", 1000 * longest_step, 50, "ms")
    before = bench.memory()
    bench.scenario("equity", {"hands": "AAxx; Jc8c7d4h", "trials": "2500000"}, repeats=1)
    yield at_most("Equity: more memory for ten times the trials", bench.memory() - before, 0, "MB")
    yield _beside_pokerkit("hold'em", ["AK", "QQ", "76s"], 2)
    yield _beside_pokerkit("Omaha", ["AcAdKhKs", "Jc8c7d4h", ""], 4)


def _beside_pokerkit(game: str, hands: list[str], size: int) -> Row:
    """An empty hand is any."""
    typed = ";".join(hand or "any" for hand in hands)
    ours = best_time(lambda: pyapp.run("equity", hands=typed, trials=TRIALS))
    ranges = [parse_range(hand) if hand else [()] for hand in hands]
    kind = StandardHighHand if size == 2 else OmahaHoldemHand
    peer = best_time(
        lambda: calculate_equities(
            ranges, (), size, 5, Deck.STANDARD, (kind,), sample_count=PEER_TRIALS
        ),
        1,
    )
    what = f"Equity: {TRIALS:,} three-way {game} deals, natively"
    return faster(
        what, ours, f"pokerkit (scaled from {PEER_TRIALS})", peer * TRIALS / PEER_TRIALS, 200
    )
