"""Reviewing hands: each before the flop, the likeliest losses first, and then the later rounds."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any, cast

from pyapp.arrays import Floats
from pyapp.cards.preflop import matchups
from pyapp.cards.removal import DEALT
from pyapp.core.errors import InputError, Repair
from pyapp.core.fields import Notes, Texts
from pyapp.core.inputs import Inputs
from pyapp.core.jobs import mapped
from pyapp.core.notes import IN_THE_VIEW, coded
from pyapp.core.progress import Cost, Progress, Work, stage
from pyapp.forms.table import REALISATION
from pyapp.games.future.horizon import outcome_count
from pyapp.poker.actions import Kind
from pyapp.poker.state import PREFLOP
from pyapp.reading.histories.reader import read_excerpts
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.transcript import Excerpt
from pyapp.reading.structures.summaries import find_summaries
from pyapp.steps import Steps, within
from pyapp.tools.review.choosing import (
    ALL,
    TournamentHands,
    choose_tournaments,
    for_another,
    tournaments_of,
    with_hero,
)
from pyapp.tools.review.examples import EXAMPLES
from pyapp.tools.review.fields import (
    DEEPEST,
    FOR_ONE_TOURNAMENT,
    HANDS,
    HERO,
    LIBRARY,
    SETTINGS,
    STREETS,
    TOURNAMENT,
)
from pyapp.tools.review.given import read_given, read_kept
from pyapp.tools.review.guesses import guesses_of
from pyapp.tools.review.inferring import infer_setting
from pyapp.tools.review.judging import Judged, Postponed, Reviewer, class_of, later_of
from pyapp.tools.review.reviewed import Review, ReviewedHand, ReviewedTournament
from pyapp.tools.review.setting import Setting
from pyapp.tools.review.winnings import outcome_of
from pyapp.view.blocks import Command, to_library
from pyapp.words import say
from pyapp.words.keywords import fold

SECONDS_A_HAND = 0.3
"""At a full table with prizes, in a browser."""
UNASKED_SECONDS = 300
"""Verdicts come from the first second, so only a very long review waits to be started."""
PATIENCE = 4_000
"""Steps, or about two seconds in a browser. A hand that needs more waits for the rest."""
MOST_FLOPS = 1_000
FLOP_MEGABYTES = 150
HANDS_A_STEP = 200

Reviewing = Work[Review, Review]


def solve(inputs: Inputs) -> Reviewing:
    review = yield from _read_review(inputs)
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
    order = yield from stage(say("Reading"), _likeliest_first(review))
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
        number = min(done + 1, count)
        label = say("Hand {number:count} of {count:count}", number=number, count=count)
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
        number = min(len(found) + 1, count)
        label = say("Flop {number:count} of {count:count}", number=number, count=count)
        return Progress(label, len(found) / count, partial(so_far, found))

    items = [(hand.record, hand.setting) for hand in waiting]
    found = yield from judge_later(items, report)
    return so_far(dict(enumerate(found)))


def _judged_later(item: tuple[Record, Setting]) -> Generator[object, None, Judged]:
    # The first verdicts need not wait for Postflop's code to load.
    from pyapp.tools.review.later_rounds import review_later

    return review_later(*item)


def pot_played_for(hand: ReviewedHand) -> float:
    """At the user's last decision, in big blinds."""
    state = [state for state in hand.states if state.actor == hand.record.hero][-1]
    return state.pot / state.table.blinds.big


def _likeliest_first(review: Review) -> Steps[list[int]]:
    risks = {}
    for number, (record, _) in enumerate(review.played, 1):
        risks[number] = risk_of(record)
        if number % HANDS_A_STEP == 0:
            yield number / len(review.played)
    order = sorted(risks, key=lambda number: -risks[number])
    # Those take longest, so the plainest decision goes ahead of them and gives a verdict at once.
    plainest = next((number for number in reversed(order) if risks[number]), order[0])
    return sorted(order, key=lambda number: number != plainest)


def risk_of(record: Record) -> float:
    """Large for a weak hand that put in many chips, or a strong one that gave up a large pot."""
    hand, holding, risk, price = record.hand, class_of(record), 0.0, 0.0
    if hand is None or holding is None:
        return 0
    beaten_by, big = float(_shares_above()[holding]), hand.table.blinds.big
    for round, seat, action in hand.moves:
        if round == PREFLOP and seat == record.hero:
            if action.kind is Kind.FOLD:
                risk += (1 - beaten_by) ** 8 * 2 * max(price, big)
            elif action.kind is not Kind.CHECK:
                risk += beaten_by * action.total
        price = max(price, action.total)
    return risk / big


@cache
def _shares_above() -> Floats:
    """`[hand]`: the share of hands that do better against a random one."""
    equities = (matchups().equity * matchups().meetings).sum(axis=1)
    shares: Floats = (equities > equities[:, None]) @ DEALT
    return shares


def _read_review(inputs: Inputs) -> Work[Any, Review]:
    reviewer = Reviewer(inputs.optional(DEEPEST), inputs[REALISATION])
    streets, kept = inputs[STREETS], inputs.optional(SETTINGS) or {}
    excerpts = yield from inputs.stream(HANDS)
    listed = tournaments_of(excerpts)
    inputs.summaries[HANDS.name] = say(
        "{n:count} {n:hand|hands} from {m:count} {m:tournament|tournaments}",
        n=len(excerpts),
        m=len(listed),
    )
    chosen = choose_tournaments(inputs, listed)
    found = yield from stage(say("Reading"), find_summaries(inputs.texts[HANDS.name]))
    summaries = {it.tournament: it for it in found} | {it.key: it for it in found}
    is_typed = any(map(inputs.given, FOR_ONE_TOURNAMENT))
    if is_typed and len(chosen) > 1:
        note = say(
            "The prizes and the field that you gave are for the latest tournament alone: {name}.",
            name=chosen[0].name,
        )
        inputs.note(note)
    tournaments, unplayed = [], {it.key: it for it in found if it.tournament}
    for hands, records in zip(chosen, (yield from _read_records(inputs, chosen)), strict=True):
        summary = summaries.get(records[0].tournament_key) or summaries.get(hands.key)
        unplayed.pop(summary.key if summary else "", None)
        if summary and inputs.given(HERO):
            summary = for_another(summary)
        if hands is chosen[0] and (is_typed or hands.subject not in kept):
            given = yield from read_given(inputs, records, summary)
        else:
            texts = kept.get(hands.subject, {})
            given = yield from read_kept(inputs, hands.name, texts, records, summary)
        setting, outcome = infer_setting(records, summary, given), outcome_of(records, summary)
        has_unused = given.is_typed and summary is not None
        tournaments.append(ReviewedTournament(hands, records, setting, outcome, has_unused))
        yield Progress(say("Reading"), 1)
    is_all = fold(inputs.optional(TOURNAMENT) or "") == ALL and not inputs.given(HERO)
    review = Review(
        listed,
        tournaments,
        reviewer,
        streets,
        unplayed=[*unplayed.values()] if is_all else (),
        to_library=_to_library(inputs, kept, chosen[0]),
    )
    for guess in guesses_of(review):
        inputs.note(coded(IN_THE_VIEW, guess.sentence))
    return review


def _to_library(inputs: Inputs, kept: Mapping[str, Texts], own: TournamentHands) -> Command | None:
    if any(inputs.texts[HANDS.name] == example.fields[HANDS.name] for example in EXAMPLES):
        return None
    typed = {it.name: inputs.texts[it.name] for it in FOR_ONE_TOURNAMENT if inputs.given(it)}
    about = {
        "encoding": "utf-8",
        "hero": inputs.optional(HERO),
        "typed": {**kept, own.subject: typed} if typed else kept,
    }
    shown = {LIBRARY.name: "yes", TOURNAMENT.name: ""}
    return to_library("add", field=HANDS.name, about=about, fields=shown)


def _read_records(
    inputs: Inputs, chosen: Sequence[TournamentHands]
) -> Work[Any, list[list[Record]]]:
    """For each tournament, as the chosen player saw them."""
    notes: Notes = []
    groups = []
    for done, hands in enumerate(chosen):
        steps = read_excerpts(cast(Sequence[Excerpt], hands.excerpts), notes)
        span = done / len(chosen), (done + 1) / len(chosen)
        groups.append((yield from stage(say("Reading"), within(*span, steps))))
    for note in notes:
        inputs.note(note)
    seen = iter(with_hero(inputs, [record for group in groups for record in group]))
    return [[next(seen) for _ in group] for group in groups]
