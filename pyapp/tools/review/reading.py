"""From the fields to a review in which no hand is judged yet."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from pyapp.core.fields import Notes, Texts
from pyapp.core.inputs import Inputs
from pyapp.core.notes import IN_THE_VIEW, coded
from pyapp.core.progress import Progress, Work, stage
from pyapp.forms.table import REALISATION
from pyapp.reading.histories.reader import read_excerpts
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.transcript import Excerpt
from pyapp.reading.structures.summaries import find_summaries
from pyapp.steps import within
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
    HANDS,
    HERO,
    LIBRARY,
    SETTINGS,
    STREETS,
    TOURNAMENT,
    typed_for_one,
)
from pyapp.tools.review.given import read_given, read_kept
from pyapp.tools.review.guesses import guesses_of
from pyapp.tools.review.inferring import infer_setting
from pyapp.tools.review.judging import Reviewer
from pyapp.tools.review.reviewed import Review, ReviewedTournament
from pyapp.tools.review.winnings import outcome_of
from pyapp.tools.review.wording import hands_from
from pyapp.view.blocks import Command, to_library
from pyapp.words import say
from pyapp.words.keywords import fold


def read_review(inputs: Inputs) -> Work[Any, Review]:
    reviewer = Reviewer(inputs.optional(DEEPEST), inputs[REALISATION])
    streets, kept = inputs[STREETS], inputs.optional(SETTINGS) or {}
    excerpts = yield from inputs.stream(HANDS)
    listed = tournaments_of(excerpts)
    inputs.summaries[HANDS.name] = hands_from(len(excerpts), len(listed))
    chosen = choose_tournaments(inputs, listed)
    found = yield from stage(say("Reading"), find_summaries(inputs.texts[HANDS.name]))
    summaries = {it.tournament: it for it in found} | {it.key: it for it in found}
    is_typed = bool(typed_for_one(inputs.texts))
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
    typed = typed_for_one(inputs.texts)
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
