"""Nice prize tables beside the best-known distances, and the longest tables of every kind."""

import json
import re
from collections.abc import Iterator

import pyapp
from scripts.benchmarks.harness import ROOT, Bench, Row, at_most, within

NICE_SECONDS = 2
ROUNDED_TO = 0.005
"""The best-known distances are given to two decimals."""

_LONGEST = {"pool": "12345678.91", "paid": "200000", "min_cash": "11"}

OTHERS = {
    "a club's nice table, with one odd tier": {
        "entrants": "137",
        "buyin": "100",
        "rake": "10%",
        "rounding": "nice",
    },
    "200,000 nice prizes, with one odd tier": _LONGEST | {"model": "anchored", "rounding": "nice"},
    "200,000 prizes in cents": _LONGEST | {"model": "anchored", "rounding": "0.01"},
    "fitting 200,000 prizes": {"fit": "9000\n5000\n100 x 998\n10 x 199000"},
}


def measure(bench: Bench) -> Iterator[Row]:
    longest_step = 0.0
    for case in json.loads((ROOT / "tests/cases/tournament.json").read_bytes()):
        if case["fields"].get("rounding") != "nice":
            continue
        fields = case["fields"]
        name = f"Nice table, {int(fields['pool']):,} to {int(fields['paid']):,} places"
        timing = bench.scenario("payouts", fields, repeats=2)
        yield _distance(f"{name}: distance", fields, case["source"])
        yield within(f"{name}: time", timing.whole, NICE_SECONDS, timing.native_whole)
        longest_step = max(longest_step, timing.longest_step)
    for name, fields in OTHERS.items():
        timing = bench.scenario("payouts", fields, repeats=2)
        yield within(f"Prize table: {name}", timing.whole, NICE_SECONDS, timing.native_whole)
        longest_step = max(longest_step, timing.longest_step)
    yield at_most("Prize table: the longest step", 1000 * longest_step, 50, "ms")


def _distance(what: str, fields: dict[str, str], source: str) -> Row:
    """A case's source ends with the published heuristic's distance and the best known."""
    published, best = map(float, re.findall(r"[\d.]+", source)[-2:])
    ours = pyapp.run("payouts", **fields)["distance"]
    ratio = round(ours, 2) / best
    peer = f"published {published:,g}; best known {best:,.2f}; {ratio:.3f} × the best known"
    return Row(what, f"{ours:,.2f}", peer, "≤ the best known", ours <= best + ROUNDED_TO)
