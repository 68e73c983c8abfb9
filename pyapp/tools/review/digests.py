"""A tournament in brief: all that leaks and results need of it, without its hands."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from pyapp.core.fields import Texts
from pyapp.reading.structures.summaries import Summary
from pyapp.reading.text import quoted
from pyapp.tools.review.judging import in_buy_ins
from pyapp.tools.review.reviewed import Review, ReviewedHand, ReviewedTournament
from pyapp.tools.review.winnings import Outcome, outcome_of
from pyapp.words import Text, say

LAYOUT = 1
"""Of a digest as the library keeps it. One of another layout is made again from its hands."""
WINNINGS = np.dtype([("won", "<f4"), ("expected", "<f4")])
SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


@dataclass(frozen=True)
class Digest:
    site: str
    number: str
    title: str
    time: str
    """Of its start."""
    outcome: Outcome
    hands: int = 0
    prizes: str = ""
    """Their source, or empty where only chips can count."""
    has_buy_ins: bool = False
    seen: int = 0
    """The hands that have been judged before the flop, or skipped."""
    skipped: int = 0
    flops: int = 0
    """Those judged."""
    flops_left: int = 0
    key: str = ""
    """What `tournament` chooses it by."""
    tag: str = ""
    """Its name in a focus. Empty outside the library, where a hand's number is enough."""
    typed: Texts = field(default_factory=dict)
    decisions: bytes = b""
    """Rows of `habits.DECISION`."""
    winnings: bytes = b""
    """Rows of `WINNINGS`, in big blinds."""

    @property
    def name(self) -> Text:
        if not self.number:
            return say("No tournament")
        title = "" if self.title == self.number else quoted(self.title)
        return f"{title} #{quoted(self.number)}".strip()

    @property
    def currency(self) -> str:
        return SIGNS.get(self.outcome.currency, self.outcome.currency)

    @property
    def profit(self) -> float | None:
        return self.outcome.profit

    def is_like(self, other: "Digest") -> bool:
        """Of the same name. Where a site gives none, its price is all that there is."""
        mine, theirs = ((it.site, it.title, it.outcome.price, it.currency) for it in (self, other))
        return mine == theirs and bool(self.title or self.outcome.price)


def digests_of(review: Review) -> list[Digest]:
    """Cash games are left out from among tournaments."""
    hands: dict[int, list[ReviewedHand]] = {id(it): [] for it in review.tournaments}
    for hand in review.hands:
        hands[id(hand.tournament)].append(hand)
    played = [it for it in review.tournaments if not all(each.is_cash for each in it.records)]
    digests = [digest_of(it, hands[id(it)]) for it in played or review.tournaments]
    return [*digests, *map(digest_of_summary, review.unplayed)]


def digest_of(tournament: ReviewedTournament, hands: Sequence[ReviewedHand]) -> Digest:
    """`hands` are those judged so far."""
    records, setting = tournament.records, tournament.setting
    verdicts = [hand.verdict for hand in hands]
    winnings = [(it.won, it.expected) for it in verdicts if None not in (it.won, it.expected)]
    site, number, title, time = (
        next(filter(None, (getattr(record, part) for record in records)), "")
        for part in ("site", "tournament", "title", "time")
    )
    return Digest(
        site,
        number,
        title,
        time,
        tournament.outcome,
        len(records),
        setting.sources.get("prizes", "typed" if setting.tiers else ""),
        in_buy_ins(1, setting) is not None,
        len(hands),
        sum(bool(it.skipped) for it in verdicts),
        sum(it.later in ("judged", "unsolved") for it in verdicts),
        sum(it.later == "waiting" for it in verdicts),
        tournament.hands.key,
        decisions=b"".join(hand.rows for hand in hands),
        winnings=np.array(winnings, WINNINGS).tobytes(),
    )


def digest_of_summary(summary: Summary) -> Digest:
    outcome = outcome_of([], summary)
    return Digest(summary.site, summary.tournament, summary.title, summary.time, outcome)
