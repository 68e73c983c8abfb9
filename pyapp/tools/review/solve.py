"""Reviewing hands: each before the flop, the likeliest losses first, and then the later rounds."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pyapp.core.errors import InputError, Repair
from pyapp.core.inputs import Inputs
from pyapp.core.jobs import mapped
from pyapp.core.progress import Cost, Progress, Work, stage
from pyapp.games.future.horizon import outcome_count
from pyapp.reading.histories.record import Record
from pyapp.steps import Steps
from pyapp.tools.review.fields import (
    STREETS,
)
from pyapp.tools.review.judging import Judged, Postponed, Reviewer, later_of
from pyapp.tools.review.ordering import likeliest_first, pot_played_for
from pyapp.tools.review.reading import read_review
from pyapp.tools.review.reviewed import Review, ReviewedHand
from pyapp.tools.review.setting import Setting
from pyapp.tools.review.wording import under_way
from pyapp.words import say

SECONDS_A_HAND = 0.3
"""At a full table with prizes, in a browser."""
UNASKED_SECONDS = 300
"""Verdicts come from the first second, so only a very long review waits to be started."""
PATIENCE = 4_000
"""Steps, or about two seconds in a browser. A hand that needs more waits for the rest."""
MOST_FLOPS = 1_000
FLOP_MEGABYTES = 150

Reviewing = Work[Review, Review]


def solve(inputs: Inputs) -> Reviewing:
    review = yield from read_review(inputs)
    flops = sum(later_of(record) == "waiting" for record, _ in review.played)
    if review.streets == "all" and flops > MOST_FLOPS:
        reason = say(
            "You saw {n:count} flops against one opponent, and the limit is {most:count}. Choose "
            "one tournament, or judge only the play before the flop.",
            n=flops,
            most=MOST_FLOPS,
        )
        repair = Repair(STREETS.choices["preflop"], "preflop")
        raise InputError(reason, STREETS.name, repairs=[repair])
    order = yield from stage(say("Reading"), likeliest_first(review))
    for patience in (PATIENCE if len(order) > 1 else None, None):
        review = yield from _before_the_flop(review, order, patience)
        order = [number for number in order if number not in review.numbered]
    return (yield from _later_rounds(review)) if review.streets == "all" else review


def explore(review: Review) -> Reviewing:
    return (yield from _later_rounds(review)) if review.streets == "auto" else review


def _before_the_flop(review: Review, order: Sequence[int], patience: int | None) -> Reviewing:
    """`order` has the hands' numbers."""
    if not order:
        return review
    played, count = [review.played[number - 1] for number in order], len(review.played)
    items = [(record, tournament.setting) for record, tournament in played]
    hands: dict[int, ReviewedHand | None] = {}
    seconds = 0.0

    def so_far(found: Mapping[int, Judged | Postponed]) -> Review:
        for index in found.keys() - hands.keys():
            hands[index] = None
            if isinstance(judged := found[index], Judged):
                hands[index] = ReviewedHand(order[index], *played[index], judged)
        every = [*review.hands, *filter(None, hands.values())]
        return replace(review, hands=sorted(every, key=lambda hand: hand.number))

    def report(found: Mapping[int, Judged | Postponed]) -> Progress[Review]:
        nonlocal seconds
        done, cost = len(review.hands) + len(found), None
        if patience and not seconds:
            seconds = sum(_seconds(*item) for at, item in enumerate(items) if at not in found)
            cost = Cost(seconds, 100 + count / 100) if seconds > UNASKED_SECONDS else None
        label = under_way(done, count, is_later=False)
        return Progress(label, done / count, partial(so_far, found) if found else None, cost=cost)

    found = yield from judge_before(replace(review.reviewer, patience=patience), items, report)
    return so_far(dict(enumerate(found)))


def judge_before(
    reviewer: Reviewer,
    items: Sequence[tuple[Record, Setting]],
    report: Callable[[Mapping[int, Judged | Postponed]], Progress[Any]],
) -> Work[Any, list[Judged | Postponed]]:
    return mapped(partial(_judged, reviewer), items, report, keep=True)


def judge_later(
    items: Sequence[tuple[Record, Setting]], report: Callable[[Mapping[int, Judged]], Progress[Any]]
) -> Work[Any, list[Judged]]:
    return mapped(_judged_later, items, report, megabytes=FLOP_MEGABYTES, keep=True)


def _judged(reviewer: Reviewer, item: tuple[Record, Setting]) -> Steps[Judged | Postponed]:
    return reviewer.review(*item)


def _seconds(record: Record, setting: Setting) -> float:
    horizon, seats = setting.horizon, len(record.dealt_in)
    if not (horizon and record.hand) or setting.counts_chips:
        return SECONDS_A_HAND
    is_last_table = setting.left(record).likely == len(record.seats)
    return SECONDS_A_HAND + is_last_table * horizon.seconds(seats, outcome_count(seats), False)


def _later_rounds(review: Review) -> Reviewing:
    waiting = [hand for hand in review.hands if hand.verdict.later == "waiting"]
    waiting = sorted(waiting, key=lambda hand: -pot_played_for(hand))[:MOST_FLOPS]
    if not waiting:
        return review
    hands, joined, count = dict(review.numbered), set[int](), len(waiting)

    def so_far(found: Mapping[int, Judged]) -> Review:
        for index in found.keys() - joined:
            hand = waiting[index]
            hands[hand.number] = replace(hand, judged=hand.judged.with_later(found[index]))
            joined.add(index)
        return replace(review, hands=[*hands.values()], flops_left=count - len(found))

    def report(found: Mapping[int, Judged]) -> Progress[Review]:
        label = under_way(len(found), count, is_later=True)
        return Progress(label, len(found) / count, partial(so_far, found))

    items = [(hand.record, hand.setting) for hand in waiting]
    found = yield from judge_later(items, report)
    return so_far(dict(enumerate(found)))


def _judged_later(item: tuple[Record, Setting]) -> Generator[object, None, Judged]:
    # The first verdicts need not wait for Postflop's code to load.
    from pyapp.tools.review.later_rounds import review_later

    return review_later(*item)
