"""Reviewing a tournament hand by hand, and the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from pyapp.cards.ranges import CLASSES
from pyapp.core.fields import Notes
from pyapp.core.inputs import Inputs
from pyapp.core.jobs import mapped
from pyapp.core.notes import IN_THE_VIEW, coded
from pyapp.core.progress import Cost, Progress, Work, stage
from pyapp.forms.bounties import ask_for_mystery, shown_bounties
from pyapp.forms.table import REALISATION
from pyapp.reading.histories.reader import read_excerpts
from pyapp.reading.histories.record import Record
from pyapp.reading.text import pattern
from pyapp.steps import Steps
from pyapp.tools.review.choosing import (
    TournamentHands,
    choose_tournament,
    tournaments_of,
    with_hero,
)
from pyapp.tools.review.fields import DEEPEST, HANDS, PRIZES
from pyapp.tools.review.judging import ReviewedHand, Reviewer, Verdict
from pyapp.tools.review.prize_pool import PrizePool, chips_at, read_prize_pool
from pyapp.words import Message, say

SECONDS_A_HAND = 0.3
"""At a full table with prizes, in a browser."""
MOST_UNASKED = 1_000
"""Verdicts come from the first second, so only a very long review waits to be started."""

Doubt = tuple[Message, str]
"""What weakens every verdict, and the field that would settle it."""


@dataclass(frozen=True)
class Review:
    tournaments: Sequence[TournamentHands]
    tournament: TournamentHands
    records: Sequence[Record]
    pool: PrizePool
    doubts: Sequence[Doubt]
    hands: Sequence[ReviewedHand] = ()
    """As many of the records as have been judged."""

    @cached_property
    def decisions(self) -> list[tuple[ReviewedHand, Verdict]]:
        """The mistakes, worst first, and then the rest in order of time."""
        pairs = [(hand, verdict) for hand in self.hands for verdict in hand.verdicts]
        return sorted(pairs, key=lambda pair: -pair[1].loss * pair[1].is_mistake)

    @cached_property
    def mistakes(self) -> list[tuple[ReviewedHand, Verdict]]:
        return [(hand, verdict) for hand, verdict in self.decisions if verdict.is_mistake]


def solve(inputs: Inputs) -> Work[Review, Review]:
    review = yield from _read_review(inputs)
    reviewer = Reviewer(review.pool, inputs.optional(DEEPEST), inputs[REALISATION])
    count = len(review.records)

    def so_far(judged: Mapping[int, ReviewedHand]) -> Review:
        return replace(review, hands=[judged[index] for index in sorted(judged)])

    def report(judged: Mapping[int, ReviewedHand]) -> Progress[Review]:
        done = len(judged)
        label = say(
            "Hand {number:count} of {count:count}", number=min(done + 1, count), count=count
        )
        left = count - done
        cost = Cost(SECONDS_A_HAND * left, 100 + count / 100) if left > MOST_UNASKED else None
        return Progress(label, done / count, partial(so_far, judged) if done else None, cost=cost)

    numbered = [*enumerate(review.records, 1)]
    hands = yield from mapped(partial(_reviewed, reviewer), numbered, report, keep=True)
    return replace(review, hands=hands)


def _reviewed(reviewer: Reviewer, numbered: tuple[int, Record]) -> Steps[ReviewedHand]:
    return reviewer.review(*numbered)


def _read_review(inputs: Inputs) -> Work[Any, Review]:
    excerpts = yield from inputs.stream(HANDS)
    tournaments = tournaments_of(excerpts)
    inputs.summaries[HANDS.name] = say(
        "{n:count} {n:hand|hands} from {m:count} {m:tournament|tournaments}",
        n=len(excerpts),
        m=len(tournaments),
    )
    tournament = choose_tournament(inputs, tournaments)
    notes: Notes = []
    records = yield from stage(say("Reading"), read_excerpts(tournament.excerpts, notes))
    records = with_hero(inputs, records)
    pool = yield from read_prize_pool(inputs, tournament.key, records)
    sound = [record for record in records if record.seats and not record.fault]
    doubts = _doubts(
        pool, sound, _first_finish(inputs.texts[HANDS.name]) if len(tournaments) == 1 else 0
    )
    for note in [*notes, *(coded(IN_THE_VIEW, doubt) for doubt, _ in doubts)]:
        inputs.note(note)
    return Review(tournaments, tournament, records, pool, doubts)


def _first_finish(text: str) -> int:
    """The place of the first player who is said to go out, or 0."""
    found = pattern(r"(?:finished the tournament in|finished in) ([0-9]{1,6})").search(text)
    return int(found[1]) if found else 0


def _doubts(pool: PrizePool, records: Sequence[Record], finish: int) -> list[Doubt]:
    is_knockout = any(map(shown_bounties, records))
    if pool.prizes is None:
        unvalued = say("This is a knockout. Give the prizes, or its bounties count for nothing.")
        return [(unvalued, PRIZES.payouts.name)] if is_knockout else []
    doubts = []
    if pool.total_chips is None and _has_other_tables(max(len(pool.prizes), finish), records):
        whole = say(
            "The tournament seems to have had other tables, but each hand was judged as a final "
            "table. Give the total chips."
        )
        doubts.append((whole, PRIZES.total_chips.name))
    elif pool.total_chips and any(pool.elsewhere(record)[0] for record in records):
        estimated = say(
            "Before the final table, the players left were estimated from the table's average "
            "stack."
        )
        doubts.append((estimated, ""))
    if not (pool.typed_heads or pool.mystery) and any(
        record.bounties_missing for record in records
    ):
        missing = say(
            "This is a knockout, but its history gives no bounties. Enter them, or they count for "
            "nothing."
        )
        doubts.append((missing, PRIZES.bounties.name))
    is_mystery = any(record.knockout == "mystery" for record in records)
    if is_mystery and not (pool.mystery or pool.typed_heads):
        doubts.append((ask_for_mystery(), PRIZES.bounty_from.name))
    return doubts


def _has_other_tables(places: int, records: Sequence[Record]) -> bool:
    """One table would always hold the same chips, and seat everyone who is paid or goes out."""
    seats = max((len(record.seats) for record in records), default=places)
    return places > seats or len({round(chips_at(record)) for record in records}) > 1


def result(review: Review) -> Mapping[str, Any]:
    pool = review.pool
    return {
        "hands": [*map(_hand_result, review.hands)],
        "loss": sum(hand.loss or 0 for hand in review.hands),
        "unit": "big blinds" if pool.prizes is None else "percent" if pool.in_percent else "money",
        "judged": len(review.decisions),
        "mistakes": len(review.mistakes),
        "tournament": review.tournament.key,
        "tournaments": [tournament.key for tournament in review.tournaments],
    }


def _hand_result(hand: ReviewedHand) -> dict[str, Any]:
    return {
        "id": hand.record.id,
        "time": hand.record.time,
        "cards": None if hand.hand is None else CLASSES[hand.hand],
        "seat": hand.seat,
        "stack": hand.stack,
        "decisions": [*map(_decision_result, hand.verdicts)],
        "loss": hand.loss,
        "skipped": hand.skipped,
        "unjudged": hand.unjudged,
        "estimated": hand.is_estimated,
    }


def _decision_result(verdict: Verdict) -> dict[str, Any]:
    names = [action.preflop_name for action in verdict.actions]
    return {
        "node": verdict.node,
        "action": names[verdict.taken],
        "best": names[verdict.best],
        "loss": verdict.loss,
        "mistake": verdict.is_mistake,
        "verdict": verdict.grade.name.lower(),
        "margin": verdict.margin,
        "action_ev": dict(zip(names, verdict.action_ev.tolist(), strict=True)),
        "strategy": dict(zip(names, verdict.strategy.tolist(), strict=True)),
    }
