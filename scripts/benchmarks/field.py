"""An uneven field beside an equal one, and future hands."""

from collections.abc import Iterator

from scripts.benchmarks.harness import Bench, Row, at_most, duration, within
from scripts.benchmarks.pushfold import FINAL_PRIZES, NINE

SIX = "22 9 14 31 6 17"
FUTURES = (
    ("three seats", "4 12 8", "50 30 20", 6, 5),
    ("six seats", SIX, "50 30 20", 2, 5),
    ("six seats", SIX, "50 30 20", 3, 60),
    ("nine seats", NINE["stacks"], FINAL_PRIZES, 1, 10),
)
FIELD_SOLVES: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("ICM", "icm", {}),
    ("Monte Carlo", "icm", {"method": "montecarlo", "trials": "50000"}),
    ("Push/fold", "pushfold", {}),
)


def measure(bench: Bench) -> Iterator[Row]:
    for left in (30, 100, 10_000):
        prizes = " ".join(f"{20_000 / place**0.8:.0f}" for place in range(1, left * 9 // 10))
        lobby = {"stacks": SIX, "payouts": prizes, "remaining": str(left), "average": "20"}
        for name, tool, fields in FIELD_SOLVES:
            equal, uneven = (
                bench.scenario(tool, lobby | fields | {"spread": spread}, 2).answer
                for spread in ("0", "0.7")
            )
            peer, ratio = (
                f"equal stacks {duration(equal)}; {uneven / equal:.2f} × that",
                uneven / equal,
            )
            what = f"{name}, an uneven field of {left:,}"
            yield Row(what, duration(uneven), peer, "≤ 1.5 ×", ratio <= 1.5)
    longest = 0.0
    for name, tool in (("ICM", "icm"), ("Push/fold", "pushfold")):
        for seats, stacks, prizes, hands, limit in FUTURES:
            fields = {"stacks": stacks, "payouts": prizes, "future": str(hands)}
            timing = bench.scenario(tool, fields, 1)
            longest = max(longest, timing.longest_step)
            what = f"{name}, {seats}, {hands} ahead"
            yield within(what, timing.answer, limit, timing.native_answer)
    yield at_most("Future hands, longest step", 1000 * longest, 50, "ms")
