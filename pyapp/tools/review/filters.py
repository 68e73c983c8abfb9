"""The menus that narrow leaks and results to some dates, buy-ins or sites."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from pyapp.core.tool import Focus
from pyapp.tools.review.digests import Digest
from pyapp.tools.review.ledger import Ledger
from pyapp.view.blocks import Block, Group
from pyapp.view.choices import menu
from pyapp.words import Text, say

PER = "per"
"""The focus key for what a cost is measured in."""
DAYS = (7, 30, 90)
PRICES = (0, 2, 5, 15, 50, 150, 500)
FIRST_PAGES = ("leaks.page", "setting.page")


class _Filter(NamedTuple):
    key: str
    title: Text
    every: Text
    names: Mapping[str, Text]
    holds: Callable[[Digest, str], bool]


def ledger_for(digests: Sequence[Digest], focus: Focus) -> Ledger:
    for key, _, _, names, holds in _filters(digests):
        if (chosen := focus.get(key, "")) in names:
            digests = [digest for digest in digests if holds(digest, chosen)]
    return Ledger(digests, "buy_ins" if focus.get(PER) == "buy_ins" else "blinds")


def filter_menus(digests: Sequence[Digest], focus: Focus) -> Iterator[Block]:
    menus = [
        menu(key, title, {"": every, **names}, focus, FIRST_PAGES)
        for key, title, every, names, _ in _filters(digests)
        if len(names) > 1 or focus.get(key) in names
    ]
    if menus and len(digests) > 1:
        yield Group("narrowing", "", menus, side_by_side=True)


def _filters(digests: Sequence[Digest]) -> list[_Filter]:
    bands = {_band(price) for price in {it.outcome.price for it in digests}}
    prices = {
        str(low): say("{low} to {high}", low=low, high=high) if high else say("{low} up", low=low)
        for low, high in zip(PRICES, [*PRICES[1:], 0], strict=True)
        if str(low) in bands
    }
    sites = {site: site for site in sorted({it.site for it in digests}) if site}
    return [
        _dates(digests),
        _Filter(
            "buy-in",
            say("Buy-in"),
            say("Every buy-in"),
            prices,
            lambda it, band: _band(it.outcome.price) == band,
        ),
        _Filter("site", say("Site"), say("Every site"), sites, lambda it, site: it.site == site),
    ]


def _band(price: float | None) -> str:
    return "" if price is None else str(PRICES[max(bisect_right(PRICES, price) - 1, 0)])


def _dates(digests: Sequence[Digest]) -> _Filter:
    """Days count back from the latest tournament, so that they mean the same after a break."""
    days = sorted({digest.time[:10] for digest in digests if digest.time})
    starts = {f"{count}d": _before(days[-1], count) for count in DAYS if days}
    names: dict[str, Text] = {
        key: say("The latest {n:count} days", n=count)
        for count, (key, start) in zip(DAYS, starts.items(), strict=False)
        if days[0] <= start
    }
    for length in (len("2026"), len("2026-01")):
        if len(spans := sorted({day[:length] for day in days}, reverse=True)) > 1:
            names |= {span: span for span in spans}
    if len(names) == 1:
        names[days[-1][:7]] = days[-1][:7]

    def holds(digest: Digest, chosen: str) -> bool:
        is_recent = chosen in starts and digest.time[:10] > starts[chosen]
        return is_recent or digest.time.startswith(chosen)

    return _Filter("dates", say("Dates"), say("Every date"), names, holds)


def _before(day: str, days: int) -> str:
    try:
        return (date.fromisoformat(day) - timedelta(days)).isoformat()
    except (ValueError, OverflowError):
        return ""
