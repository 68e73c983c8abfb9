"""Reading what was typed for a tournament. The form holds one's texts, and `settings` the rest."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Work
from pyapp.forms.bounties import read_mystery
from pyapp.forms.future import FUTURE, read_horizon
from pyapp.forms.tournament import LOBBY_ROUNDING, ask_for_pool, read_payouts
from pyapp.poker.table import MOST_SEATS, Blinds
from pyapp.reading.histories.record import Record
from pyapp.reading.structures.summaries import Summary
from pyapp.tools.review.fields import ENTRIES, FIELDS, FIRST_LEFT, PRIZES, SETTINGS
from pyapp.tools.review.inferring import Given
from pyapp.tools.review.setting import OTHERS, chips_at, sound_records, tiers_of
from pyapp.words import Text, say

FOR_EVERY_TOURNAMENT = (FUTURE, PRIZES.spread)


def read_kept(
    inputs: Inputs, name: Text, texts: Texts, records: Sequence[Record], summary: Summary | None
) -> Work[Any, Given]:
    """For a tournament other than the form's own."""
    shared = {it.name: inputs.texts.get(it.name, "") for it in FOR_EVERY_TOURNAMENT}
    try:
        return (yield from read_given(Inputs(FIELDS, {**texts, **shared}), records, summary))
    except InputError as error:
        if error.field in shared:
            raise
        reason = say("{label}: {note}", label=name, note=error.reason)
        raise InputError(reason, SETTINGS.name) from None


def read_given(
    inputs: Inputs, records: Sequence[Record], summary: Summary | None
) -> Work[Any, Given]:
    sound = sound_records(records)
    prizes = yield from _read_prizes(inputs, summary)
    mystery = read_mystery(inputs, PRIZES.knockout)
    heads = yield from _read_heads(inputs, sound)
    shown = (player.bounty for record in sound for player in record.seats)
    if prizes.in_percent and (mystery or any(heads.values() if heads else shown)):
        raise ask_for_pool(PRIZES.pool)
    seats = max((len(record.dealt_in) for record in sound), default=2)
    for field, least in ((ENTRIES, seats), (FIRST_LEFT, len(sound[0].seats) if sound else 2)):
        if (inputs.optional(field) or least) < least:
            reason = say("One table alone has {n:count} players. Count them all.", n=least)
            raise InputError(reason, field.name)
    return replace(
        prizes,
        pool=inputs.optional(PRIZES.pool),
        ticket=inputs.optional(PRIZES.ticket),
        entries=inputs.optional(ENTRIES),
        total_chips=_read_total_chips(inputs, sound),
        first_left=inputs.optional(FIRST_LEFT),
        heads=heads,
        bounty_paid=inputs[PRIZES.bounty_paid] if inputs.given(PRIZES.bounty_paid) else None,
        bounty_pool=inputs.optional(PRIZES.bounty_pool),
        mystery=mystery,
        spread=inputs[PRIZES.spread],
        horizon=read_horizon(inputs, Blinds(), min(seats, MOST_SEATS), 0, follows_hand=True),
    )


def _read_prizes(inputs: Inputs, summary: Summary | None) -> Work[Any, Given]:
    if inputs.given(PRIZES.payouts):
        prizes, in_percent = yield from read_payouts(inputs, PRIZES)
        return Given(tiers_of(prizes), in_percent, is_typed=True)
    if summary is None:
        return Given()
    inputs.texts[PRIZES.payouts.name] = summary.text
    try:
        prizes, in_percent = yield from read_payouts(inputs, PRIZES)
        return Given(tiers_of(prizes), in_percent)
    except InputError:  # Many summaries give only the entries and the user's own prize.
        inputs.summaries.pop(PRIZES.payouts.name, None)
        return Given()
    finally:
        del inputs.texts[PRIZES.payouts.name]


def _read_total_chips(inputs: Inputs, records: Sequence[Record]) -> float | None:
    total, most = inputs.optional(PRIZES.total_chips), max(map(chips_at, records), default=0)
    if total is not None and most > total * (1 + LOBBY_ROUNDING):
        reason = say(
            "One table alone holds {chips} chips. Give all the chips in play, with any re-entries.",
            chips=most,
        )
        raise InputError(reason, PRIZES.total_chips.name)
    return total


def _read_heads(inputs: Inputs, records: Sequence[Record]) -> Work[Any, dict[str, float]]:
    """Several amounts without names are those of the first hand's seats. If that whole table has
    one, whoever joins later has their mean."""
    if not inputs.given(PRIZES.bounties):
        return {}
    typed = yield from inputs.stream(PRIZES.bounties)
    heads, names = typed.values.tolist(), typed.names
    first = [player.name for record in records[:1] for player in record.seats]
    if not any(names) and len(set(heads)) == 1:
        return {OTHERS: heads[0]}
    if not all(names):
        names = first
    if len(names) != len(heads):
        reason = say("Give one amount for everyone, or a name with each amount.")
        raise InputError(reason, PRIZES.bounties.name)
    named = dict(zip(map(str.casefold, names), heads, strict=True))
    is_whole_table = all(name.casefold() in named for name in first)
    return named | ({OTHERS: sum(heads) / len(heads)} if is_whole_table else {})
