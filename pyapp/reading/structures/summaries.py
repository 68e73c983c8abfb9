"""Tournament summaries: the entries, the pool, the price, and who finished where."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from pyapp.reading.histories.buy_ins import PRICE, buy_in_of
from pyapp.reading.histories.headers import amount_after, first_group
from pyapp.reading.histories.knockouts import is_satellite, named_knockout
from pyapp.reading.histories.results import BuyIn, Finish, Knockout
from pyapp.reading.histories.sites.ohh import JSON_FAULTS, amount_of, buy_in_in, site_named
from pyapp.reading.histories.timestamps import timestamp_of
from pyapp.reading.structures.summary_signs import OPEN_SUMMARY, STARTS, finisher_in, plain
from pyapp.reading.text import pattern
from pyapp.steps import Steps

WINDOW = 500_000
HEAD = 8_000
"""Winamax lists every level before the pool."""

_ENTRANTS = r"(?im)^([0-9]{1,7}) players|players ?: ([0-9]{1,7})|finished [0-9]+/([0-9]{1,7}+)(?!/)"
_PLACE = r"You finished (?:the tournament )?(?:in )?([0-9]{1,7})|finished ([0-9]{1,7})/[0-9]++(?!/)"
_NEXT_HAND = (
    r"\n(?:.{0,40}(?:Hand #|Hand History|# (?:End of f|F)ile)|Winamax .{0,300}HandId|#Game No|\{)"
)
_TITLE = r"\A(?:Tournament #[0-9]+, (.+),|Winamax.*? : (.+)\([0-9]+\))|\n(?:Tournament )?Name: (.+)"


@dataclass(frozen=True)
class Summary:
    """Whatever the summary does not say is empty or None."""

    text: str
    """As it was written. `read_prizes` finds the prizes in it, if it settles them all."""
    site: str
    tournament: str
    title: str = ""
    time: str = ""
    """Of the start, as `2026-01-31 21:05:00`."""
    entrants: int = 0
    pool: float | None = None
    buy_in: BuyIn | None = None
    starting_stack: float | None = None
    finishes: tuple[Finish, ...] = ()
    """Those listed, without the players who are still in."""
    place: int | None = None
    prize: float | None = None
    bounties_won: float | None = None
    rebuys: int = 0
    addons: int = 0
    """These five are the user's. Re-entries count as rebuys, and GGPoker's prize includes the
    bounties. Where the user is not named, look for them in `finishes`."""
    total_rebuys: int = 0
    total_addons: int = 0

    @property
    def key(self) -> str:
        """The `tournament_key` of its hands."""
        return f"{self.site}/{self.tournament}"

    @property
    def knockout(self) -> Knockout:
        has_bounty = self.bounties_won or (self.buy_in and self.buy_in.bounty)
        return named_knockout(self.title) or ("unstated" if has_bounty else "")

    @property
    def is_satellite(self) -> bool:
        return is_satellite(self.title) or "Target Tournament" in self.text[:HEAD]

    @property
    def completeness(self) -> tuple[int, ...]:
        """Larger for a later copy: one saved at the user's elimination lacks the top prizes."""
        paid = sum(bool(finish.prize) for finish in self.finishes)
        return paid, len(self.finishes), self.entrants, bool(self.prize), -(self.place or 10**9)


class _Start(NamedTuple):
    position: int
    site: str


def find_summaries(text: str) -> Steps[list[Summary]]:
    """The most complete one of each tournament."""
    starts: list[_Start] = []
    for window in range(0, len(text), WINDOW):
        starts += sorted(_starts(text, window))
        yield 0
    best: dict[str, Summary] = {}
    for (start, site), (stop, _) in pairwise([*starts, (len(text), "")]):
        own = text[start:stop]
        summary = (yield from _written(own, site)) if site else _open_summary(own)
        if summary and summary.completeness >= best.get(summary.key, summary).completeness:
            best[summary.key] = summary
        yield start / len(text)
    return [*best.values()]


def _starts(text: str, window: int) -> Iterator[_Start]:
    """The site is empty for the Open Tournament Summary, whose object starts a line."""
    part = plain(text[window : window + WINDOW + HEAD])
    for site, (sign, start) in STARTS.items():
        for found in pattern(start).finditer(part) if sign in part else ():
            if found.start() < WINDOW:
                yield _Start(window + found.start(), site)
    for found in pattern(OPEN_SUMMARY).finditer(part, 0, WINDOW + len(OPEN_SUMMARY) - 1):
        at = window + found.start()
        yield _Start(text.rfind("\n{", max(0, at - WINDOW), at) + 1, "")


def _written(text: str, site: str) -> Steps[Summary]:
    hand = pattern(_NEXT_HAND).search(text)
    text = plain(text[: hand.start() + 1] if hand else text)
    head = text[:HEAD]
    about = head + text[max(HEAD, len(text) - HEAD) :]
    finishes = yield from _finishes(text)

    def count(source: str) -> int:
        return int(first_group(source, about) or 0)

    place = count(_PLACE)
    listed = next((finish.prize or 0 for finish in finishes if finish.place == place), None)
    won = amount_after(r"(?:You received a total of|You won(?: Ticket)?|and won) ", about)
    return Summary(
        text,
        first_group(r"\nSite: (.+)", head).strip() or site,
        first_group(r"Tournament (?:#|I[Dd]):? ?([0-9]+)|summary : .*\(([0-9]+)\)", head),
        first_group(_TITLE, head).strip(),
        timestamp_of(first_group(r"(?i)started:? .*", head)),
        count(_ENTRANTS),
        amount_after(r"(?i)prize ?pool ?: *", head),
        _price(head),
        finishes=finishes,
        place=place or None,
        prize=next((it for it in (won, listed) if it is not None), 0.0 if place else None),
        bounties_won=amount_after(r"\nYou (?:won .*Bounty|collected .* for a total of) ", about),
        rebuys=count(r"Your rebuys : ([0-9]{1,4})|You made ([0-9]{1,4}) re"),
        addons=count(r"Your addons : ([0-9]{1,4})|\nYou made .*?([0-9]{1,4}) add-?on"),
        total_rebuys=count(r"Total rebuys : ([0-9]{1,7})"),
        total_addons=count(r"Total addons : ([0-9]{1,7})"),
    )


def _price(head: str) -> BuyIn | None:
    price = buy_in_of(first_group(rf"(?im)^buy-?in ?: ({PRICE})", head))
    bounty, fee = (amount_after(rf"\n{part}: ", head) for part in ("Bounty", "Fee"))
    return price and price._replace(bounty=bounty or price.bounty, fee=fee or price.fee)


def _finishes(text: str) -> Steps[tuple[Finish, ...]]:
    finishes = []
    for done, line in enumerate(text.split("\n"), 1):
        found = finisher_in(line)
        if found and int(found["place"]) and "still playing" not in line:
            name = pattern(r"(?: \[[0-9]+\])? \([^()]*\)$").sub("", found["name"])
            prize = amount_after(r"\A *", found["result"])
            finishes.append(Finish(name, int(found["place"]), prize or None))
        if done % 500 == 0:
            yield 0
    return tuple(sorted(finishes, key=lambda finish: finish.place))


def _open_summary(text: str) -> Summary | None:
    try:
        whole, end = json.JSONDecoder().raw_decode(text := text.lstrip())
        fields: dict[str, Any] = whole.get("ots", whole)
        finishes = [
            Finish(
                str(it.get("player_name", "")),
                int(it["finish_position"]),
                amount_of(it.get("prize")) + amount_of(it.get("ticket_value")) or None,
            )
            for it in fields[OPEN_SUMMARY.strip('"')]
            if it.get("finish_position") and not it.get("still_playing")
        ]
        return Summary(
            text[:end],
            site_named(str(fields.get("network_name") or ""), str(fields.get("site_name") or "")),
            str(fields.get("tournament_number", "")).removeprefix("T#"),
            str(fields.get("tournament_name") or ""),
            timestamp_of(str(fields.get("start_date_utc"))),
            int(fields.get("player_count") or 0),
            amount_of(fields.get("prize_pool")) or None,
            buy_in_in(fields),
            amount_of(fields.get("initial_stack")) or None,
            tuple(sorted(finishes, key=lambda finish: finish.place)),
            total_rebuys=sum(int(it["rebuys"]) for it in fields.get("tournament_rebuys") or ()),
        )
    except JSON_FAULTS:
        return None
