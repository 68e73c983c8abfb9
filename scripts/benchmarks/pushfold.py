"""Push or fold: heads-up, a final table, a satellite, and one table of a large field."""

from collections.abc import Iterator

from scripts.benchmarks.harness import Bench, Row, at_most, duration, within

NINE = {"stacks": "22 9 14 31 6 17 11 25 13", "ante": "0.125", "accuracy": "0.1%"}
FINAL_PRIZES = "8000000 4658452 3451175 2574808 1934579 1463906 1250000 1100000 1000000"
FIELD = {
    "payouts": " ".join(str(round(20_000 / place**0.8)) for place in range(1, 151)),
    "remaining": "1000",
}
FIELD_STACKS = " ".join(str(5 + player * 37 % 400 / 10) for player in range(991))

SCENARIOS = (
    ("heads-up", {"stacks": "10 10"}, 0.3),
    ("nine seats with prizes", NINE | {"payouts": FINAL_PRIZES}, 2),
    ("nine seats in a satellite", NINE | {"payouts": "1 x 6"}, 2),
    ("nine seats in a field of 1,000", NINE | FIELD | {"average": "20"}, 10),
    ("the same with every stack listed", NINE | FIELD | {"others": FIELD_STACKS}, 10),
)


def measure(bench: Bench) -> Iterator[Row]:
    timings = [bench.scenario("pushfold", fields) for _, fields, _ in SCENARIOS]
    for (what, _, limit), timing in zip(SCENARIOS, timings, strict=True):
        yield within(f"Push/fold, {what}", timing.answer, limit, timing.native_answer)
    whole = max(timing.whole for timing in timings)
    yield Row("Push/fold, the slowest of those with its chip comparison and view", duration(whole))
    longest = max(timing.longest_step for timing in timings)
    yield at_most("Push/fold, longest step", 1000 * longest, 50, "ms")
