"""A tournament's setting from what the user typed, then what the files say, then what is likely."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import median

import numpy as np

from pyapp.core.limits import PLAYERS
from pyapp.games.future.horizon import Horizon
from pyapp.reading.histories.chips import NUMBER, chips_of
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.results import BuyIn, Finish
from pyapp.reading.numbers.spelling import SIGNS
from pyapp.reading.structures.summaries import Summary
from pyapp.reading.text import pattern
from pyapp.tools.review.setting import (
    Count,
    Mystery,
    Setting,
    Source,
    Tiers,
    chips_at,
    likely_tiers,
    moment_of,
    share_left,
    sound_records,
    tiers_of,
)
from pyapp.tools.review.winnings import is_out
from pyapp.tournament.field import USUAL_SPREAD
from pyapp.tournament.prizes.standard import places_paid

USUAL_ENTRIES = 100
ENTRIES_A_PRIZE = 6
ENTRIES_A_TICKET = 10
USUAL_STACKS = (1, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5, 8)
"""Times a power of ten."""
LEAST_ENTRY_DEPTH = 20
"""In big blinds. Registration has closed by the time that a starting stack is shorter."""


@dataclass(frozen=True)
class Given:
    """What was typed for one tournament. Its summary's prize list stands in for typed prizes."""

    tiers: Tiers = ()
    in_percent: bool = False
    is_typed: bool = False
    """The prizes are the user's, and not the summary's."""
    pool: float | None = None
    ticket: float | None = None
    entries: int | None = None
    total_chips: float | None = None
    first_left: int | None = None
    heads: Mapping[str, float] = field(default_factory=dict)
    bounty_paid: float | None = None
    bounty_pool: float | None = None
    mystery: tuple[float, int] | None = None
    spread: float = USUAL_SPREAD
    horizon: Horizon | None = None


def infer_setting(records: Sequence[Record], summary: Summary | None, given: Given) -> Setting:
    """`records` are one tournament's, in order of time."""
    sound = sound_records(records)
    is_tournament = any(record.tournament and not record.is_cash for record in sound)
    if not (sound and (is_tournament or given.tiers or given.entries)):
        return Setting(given.tiers, given.in_percent)
    return _Evidence(sound, summary, given).setting()


@dataclass(frozen=True)
class _Evidence:
    records: Sequence[Record]
    summary: Summary | None
    given: Given

    def setting(self) -> Setting:
        given, (entries, by_entries), (total, by_total) = self.given, self.entries, self.total_chips
        tiers, by_prizes = self.prizes
        stack = self.starting_stack[0]
        if not stack and total and "guessed" not in (by_entries, by_total):
            stack = total / entries
        is_winner_alone = sum(places for _, places in tiers) == 1 and not self.knockout
        if is_winner_alone and not given.tiers and (entries <= 4 or by_prizes == "known"):
            return Setting(entries=entries, starting_stack=stack, sources={"entries": by_entries})
        sources = {"prizes": by_prizes, "entries": by_entries}
        setting = Setting(
            tiers,
            given.in_percent if given.tiers else self.pool is None,
            self.is_shapeless,
            self.is_satellite,
            entries,
            total,
            self.counts,
            starting_stack=stack,
            spread=given.spread,
            horizon=given.horizon,
            sources=sources | ({"total_chips": by_total} if total else {}),
        )
        return self._with_bounties(replace(setting, buy_in=self._buy_in(setting)))

    @cached_property
    def price(self) -> BuyIn | None:
        """A knockout whose price is one amount puts half of it on each head."""
        shown = (self.summary and self.summary.buy_in, *(it.buy_in for it in self.records))
        price = next((it for it in shown if it and it.prize), None)
        if price and self.knockout and not price.bounty:
            return price._replace(prize=price.prize / 2, bounty=price.prize / 2)
        return price

    @cached_property
    def knockout(self) -> str:
        kinds = [it.knockout for it in self.records] + [
            self.summary.knockout if self.summary else ""
        ]
        return next(filter(None, kinds), "")

    @cached_property
    def shown_heads(self) -> list[float]:
        return [
            player.bounty for record in self.records for player in record.seats if player.bounty
        ]

    @cached_property
    def is_satellite(self) -> bool:
        named = any(record.is_satellite for record in self.records)
        return named or bool(self.given.ticket or (self.summary and self.summary.is_satellite))

    @property
    def is_shapeless(self) -> bool:
        given, is_sized = self.given, self.counts or self.stated_entries or self.stated_pool
        is_told = given.tiers or given.total_chips or given.heads or given.mystery
        return not (is_told or is_sized or self.is_one_table or self.is_satellite or self.knockout)

    @cached_property
    def finishes(self) -> list[Finish]:
        shown = [finish for record in self.records for finish in record.results.finishes]
        if not (summary := self.summary):
            return shown
        # The user's own prize may include bounties.
        own = [Finish("", summary.place, summary.prize)] if summary.place else []
        return [*shown, *summary.finishes, *own[: not self.knockout]]

    @cached_property
    def counts(self) -> tuple[Count, ...]:
        counts, last = {}, self.records[-1]
        # The files may stop before the user's last hand.
        if self.summary and (place := min(self.summary.place or 0, PLAYERS)) and is_out(last):
            counts[moment_of(last)] = Count(moment_of(last), max(place, 2), max(place - 1, 1))
        for record in self.records:
            places = [min(it.place, PLAYERS) for it in record.results.finishes if it.place > 1]
            if places:
                # Players who go out together may share the higher place.
                before = max(*places, min(places) + len(places) - 1)
                counts[moment_of(record)] = Count(moment_of(record), before, min(places) - 1)
        if left := self.given.first_left:
            first = moment_of(self.records[0])
            counts[first] = Count(first, left, left - len(self.records[0].results.finishes))
        return tuple(sorted(counts.values()))

    @cached_property
    def counted(self) -> list[tuple[Record, int]]:
        """The hands at which the players left are known."""
        left = {count.moment: count.before for count in self.counts}
        return [(it, left[moment_of(it)]) for it in self.records if moment_of(it) in left]

    @cached_property
    def seats(self) -> int:
        return max(len(record.seats) for record in self.records)

    @cached_property
    def has_steady_chips(self) -> bool:
        return len({round(chips_at(record)) for record in self.records}) == 1

    @cached_property
    def is_one_table(self) -> bool:
        """The hands start level, and players then go out with nobody taking their seats."""
        first, last = self.records[0], self.records[-1]
        if self.stated_entries:
            return self.stated_entries <= len(first.seats)
        # A Spin's pool is drawn by lot, and so says nothing of its entries.
        is_spin = self.stated_pool and self.seats <= 3 and _is_usual_stack(chips_at(first) / 3)
        if is_spin and self.has_steady_chips:
            return True
        if len({player.stack for player in first.seats}) > 1 or not self.has_steady_chips:
            return False
        if self.counted:
            return all(left <= len(record.seats) for record, left in self.counted)
        return self.seats <= 3 or len(last.seats) <= self.seats - 2

    @property
    def stated_entries(self) -> int:
        return self.given.entries or min(self.summary.entrants if self.summary else 0, PLAYERS)

    @cached_property
    def stated_pool(self) -> float | None:
        shown = [record.prize_pool for record in reversed(self.records)]
        pools = [self.given.pool, self.summary.pool if self.summary else None, *shown]
        return next(filter(None, pools), None)

    @cached_property
    def starting_stack(self) -> tuple[float | None, Source]:
        """The user's first stack counts only if it looks like one that was bought."""
        summary, first = self.summary, self.records[0]
        shown = (summary and summary.starting_stack, *(it.starting_stack for it in self.records))
        if stated := next(filter(None, shown), None):
            return stated, "known"
        stack, times = Counter(player.stack for player in first.seats).most_common(1)[0]
        if times > 1 and (2 * times > len(first.seats) or _is_usual_stack(stack)):
            return stack, "known" if 2 * times > len(first.seats) else "guessed"
        own = 0 if first.hero is None else first.dealt_in[first.hero].stack
        is_deep = first.blinds and own >= LEAST_ENTRY_DEPTH * first.blinds.big
        return (own if is_deep and _is_usual_stack(own) else None), "guessed"

    @cached_property
    def entries(self) -> tuple[int, Source]:
        if self.stated_entries:
            return self.stated_entries, "typed" if self.given.entries else "known"
        if self.is_one_table:
            return self.seats, "known" if self.counted else "guessed"
        least = max(
            [self.seats, *(it.before for it in self.counts), *(it.place for it in self.finishes)]
        )
        return min(max(round(self._likely_entries()), least), PLAYERS), "guessed"

    def _likely_entries(self) -> float:
        stack, total = self.starting_stack[0], self.given.total_chips or self.final_table_chips
        if stack and total:
            return total / stack
        pool = self.stated_pool
        if not (pool or self.given.in_percent):
            pool = sum(amount * places for amount, places in self.given.tiers)
        by_places = ENTRIES_A_PRIZE * sum(places for _, places in self.given.tiers)
        # Typed prizes may be only the top ones, or on another scale than the buy-in.
        if pool and self.price and (self.stated_pool or pool / self.price.prize > by_places / 2):
            return min(pool / self.price.prize, 3 * by_places or math.inf)
        if self.counted:
            return median(
                left * (chips_at(it) / len(it.seats) / stack if stack else 1 / share_left(it))
                for it, left in self.counted
            )
        return by_places or USUAL_ENTRIES

    @cached_property
    def final_table_chips(self) -> float | None:
        last = [chips_at(record) for record, left in self.counted if left <= len(record.seats)]
        return max(last, default=None)

    @cached_property
    def total_chips(self) -> tuple[float | None, Source]:
        given, most = self.given, max(map(chips_at, self.records))
        if given.total_chips:
            return given.total_chips, "typed"
        if self.final_table_chips or self.is_one_table:
            return self.final_table_chips or most, "known"
        (entries, by_entries), (stack, by_stack) = self.entries, self.starting_stack
        if stack and by_entries != "guessed":
            bought, is_sure = self._chips_rebought(entries, stack)
            return max(entries * stack + bought, most), by_stack if is_sure else "guessed"
        if self.has_steady_chips and not self.counts:
            if self.stated_entries and _is_usual_stack(most / entries):
                return most, "known"
            if given.tiers and not self.stated_entries:
                # Prizes typed beside one table's hands are that table's, unless they outnumber it.
                paid = sum(places for _, places in given.tiers)
                return most, "typed" if paid <= self.seats else "guessed"
        if stack and not self.is_shapeless:
            return max(entries * stack + self._chips_rebought(entries, stack)[0], most), "guessed"
        return None, "guessed"

    def _chips_rebought(self, entries: int, stack: float) -> tuple[float, bool]:
        """In rebuys and add-ons, and whether that is sure. Else all buy as this table does."""
        seen = [payment.amount for record in self.records for payment in record.results.rebuys]
        summary = self.summary
        if summary and summary.total_rebuys + summary.total_addons:
            chips = summary.total_rebuys * min(seen, default=stack)
            chips += summary.total_addons * max(seen, default=stack)
            return chips, not summary.total_addons
        players = len({player.name for record in self.records for player in record.seats})
        return sum(seen) * entries / players, not seen

    @cached_property
    def pool(self) -> float | None:
        """For the prizes, in money."""
        entries = self.entries[0]
        if self.stated_pool:
            # Sites count a knockout's bounties in the pool that they state.
            is_whole = self.price and self.stated_pool > 1.2 * entries * self.price.prize
            if self.knockout and self.price and is_whole and not self.given.pool:
                return self.stated_pool * self.price.prize / (self.price.prize + self.price.bounty)
            return self.stated_pool
        each = self.price.prize if self.price else min(self.shown_heads, default=0)
        return entries * (each or min(filter(None, self.given.heads.values()), default=0)) or None

    @cached_property
    def prizes(self) -> tuple[Tiers, Source]:
        if self.given.tiers:
            return self.given.tiers, "typed" if self.given.is_typed else "known"
        won = {it.place: it.prize for it in self.finishes if it.prize and it.place <= PLAYERS}
        lowest, pool = max(won, default=0), self.pool or 100
        unpaid = [it.place for it in self.finishes if won and it.place > lowest]
        if won and len(won) == lowest and lowest + 1 in unpaid:
            return tiers_of(np.array([won[place] for place in sorted(won)])), "known"
        places = max(min([self._likely_places(pool, won), *(it - 1 for it in unpaid)]), lowest)
        likely = Setting(likely_tiers(pool, places, self.is_satellite)).prizes
        if self.pool and not self.is_satellite:
            for place, prize in won.items():
                likely[: place - 1] = np.maximum(likely[: place - 1], prize)
                likely[place - 1 :] = np.minimum(likely[place - 1 :], prize)
                likely[place - 1] = prize
        return tiers_of(likely), "guessed"

    def _likely_places(self, pool: float, won: Mapping[int, float]) -> int:
        entries = self.entries[0]
        if not self.is_satellite:
            return places_paid(entries)
        # A satellite's name often ends with the price of its target.
        named = pattern(rf"[{SIGNS}]({NUMBER})").findall(self.records[0].title)
        ticket = self.given.ticket or max([*won.values(), *map(chips_of, named), 0])
        tickets = int(pool / ticket + 1e-6) if self.pool and ticket else 0
        return tickets if 0 < tickets <= entries / 2 else max(entries // ENTRIES_A_TICKET, 1)

    def _buy_in(self, setting: Setting) -> float | None:
        if self.price and not setting.in_percent:
            return self.price.total
        if setting.is_guessed("entries") and not setting.is_guessed("prizes"):
            return None
        share = float(setting.prizes.sum()) / self.entries[0]
        return share * self.price.total / self.price.prize if self.price else share

    def _with_bounties(self, setting: Setting) -> Setting:
        given, entries = self.given, self.entries[0]
        setting = replace(
            setting,
            typed_heads=given.heads,
            bounty_paid=given.bounty_paid,
            bounty_pool=given.bounty_pool,
        )
        source: Source = "typed"
        if given.mystery:
            first_left = setting.left(self.records[0]).likely
            setting = replace(setting, mystery=Mystery(*given.mystery, first_left))
        elif not given.heads:
            if not (self.knockout or self.shown_heads):
                return setting
            source = "known" if self.shown_heads else "guessed"
        if source == "guessed":
            head = float(setting.prizes.sum()) / entries
            if self.price:
                head = (setting.buy_in or head) * self.price.bounty / self.price.total
            if self.knockout == "mystery":
                start = max(setting.paid, 2)
                pool = given.bounty_pool or head * entries
                setting = replace(setting, mystery=Mystery(pool, start, start))
            else:
                setting = replace(setting, first_head=head)
        return replace(setting, sources={**setting.sources, "bounties": source})


def _is_usual_stack(chips: float) -> bool:
    return chips >= 300 and chips / 10 ** math.floor(math.log10(chips)) in USUAL_STACKS
