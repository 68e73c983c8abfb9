"""The fields of a table before the flop: its stacks and blinds, and the user's seat and cards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASS_OF, CLASSES, combination_of
from pyapp.core.errors import InputError, Repair, blaming
from pyapp.core.fields import Field, Notes, Texts, When
from pyapp.core.inputs import Inputs
from pyapp.core.limits import PLAYERS
from pyapp.core.progress import Work
from pyapp.core.tool import Change
from pyapp.forms.blinds import BIG_BLIND, POSTS, read_blinds
from pyapp.forms.bounties import Shown, shown_bounties
from pyapp.forms.cards import card_field
from pyapp.forms.carried import Standings
from pyapp.forms.future import FUTURE, NEXT_BLINDS, with_future
from pyapp.forms.missed_blinds import MISSED, read_missed
from pyapp.forms.played_hand import hand_texts
from pyapp.forms.stakes import StakesForm
from pyapp.games.stakes import Stakes, make_stakes
from pyapp.poker.table import MOST_SEATS, Table, seat_names
from pyapp.reading.lists.positions import acting_order, hero_of
from pyapp.reading.lists.readers import read_stacks
from pyapp.reading.lists.writing import number_text
from pyapp.reading.notation.lines import EXTRA_POST, NO_EXTRA_POSTS
from pyapp.reading.notation.spots import position_named
from pyapp.reading.scalars import AUTO, or_auto, percentage
from pyapp.reading.text import quoted
from pyapp.words import paragraph, say
from pyapp.words.keywords import fold

PLACE = ("node", "spot", "hand", "paint")
"""The focus keys that say which decision and hand are on show."""
TOP_ROW = "top_row"
"""The focus key for the seat that a live table lists first."""
SEATS_OF_A_FIELD = 9
USUAL_DEPTH = 10
"""The average stack, in big blinds, at which a carried table starts."""


class Holding(NamedTuple):
    hand: int
    """One of the 169."""
    cards: Cards = ()
    """Empty if no suits were given."""


def _read_holding(text: str, notes: Notes) -> Holding:
    typed = fold(text[:20]).replace("10", "t")
    names = [name.lower() for name in CLASSES]
    for name in (typed, typed[1::-1] + typed[2:]):
        if name in names:
            return Holding(names.index(name))
    if typed + "s" in names or typed[::-1] + "s" in names:
        reason = say("Say whether “{text}” is suited or offsuit.", text=quoted(text))
        raise InputError(
            reason, repairs=[Repair(typed.upper() + s, typed.upper() + s) for s in "so"]
        )
    cards = _TWO_CARDS.read(text, notes)
    return Holding(int(CLASS_OF[combination_of(*cards)]), cards)


STACKS = Field(
    "stacks",
    say("Stacks, in order of action"),
    say("2 to 10 stacks before posting, with the blinds last. You can paste a hand history."),
    read_stacks,
    control="list",
    resets_focus=(TOP_ROW,),
)
OTHERS = Field(
    "others",
    say("Other stacks"),
    say("Players who are not dealt in, but count for the prizes."),
    read_stacks,
    control="list",
    when=(When("payouts", ("",), unless=True),),
    more=True,
)
HERO = Field(
    "hero",
    say("Your seat"),
    say("A position such as BTN, a name from the stacks, or a place in their order."),
    lambda text, _notes: text.strip(),
    control="text",
    view_only=True,
    solved_with="played",
    chosen_for=("stacks",),
    resets_focus=PLACE,
)
_TWO_CARDS = card_field("cards", say("Your cards"), say("Two cards, as Ks9s or K9s."), (2,))
CARDS = Field(
    "cards",
    _TWO_CARDS.label,
    _TWO_CARDS.help,
    _read_holding,
    control="text",
    pad=_TWO_CARDS.pad,
    view_only=True,
    solved_with="played",
    chosen_for=("stacks",),
    resets_focus=PLACE,
)
REALISATION = Field(
    "realisation",
    say("Equity realised out of position"),
    say(
        "auto plays the flop. A percentage is how much of its equity the first seat to act keeps "
        "there, and 100% checks it down."
    ),
    or_auto(percentage(above=0, at_most=1)),
    AUTO,
    "text",
    more=True,
)


@dataclass(frozen=True)
class Seating:
    table: Table
    names: Sequence[str]
    """The players' own, empty where none was given."""
    order: Sequence[int]
    """Each seat's place in the list as it was typed."""
    others: Floats
    shown: Texts
    """What a hand history in `stacks` gives for the other fields."""
    bounties: Shown | None


def read_seating(inputs: Inputs) -> Work[Any, Seating]:
    """What `stacks` says about other fields fills those that the user left empty."""
    listed = yield from inputs.stream(STACKS)
    inputs.summaries[STACKS.name] = listed.summary
    shown = hand_texts(listed.record) if listed.record else {}
    names, stacks = listed.names, listed.values.tolist()
    others: list[float] = []
    order = [*range(len(stacks))]
    if record := listed.record:
        names = [player.name for player in record.dealt_in]
        stacks = [player.stack for player in record.dealt_in]
        others, order = [player.stack for player in record.not_dealt_in], order[: len(stacks)]
        if shown["played"].startswith(EXTRA_POST) and "played" not in inputs.texts:
            raise InputError(NO_EXTRA_POSTS, STACKS.name)
        for warning in record.warnings:
            inputs.note(warning)
    _check_seats(stacks)
    if not record:
        order = _in_order_of_action(inputs, names) or order
    blinds = read_blinds(inputs, shown, stacks)
    missed = read_missed(inputs, shown.get(MISSED.name, ""), len(stacks), blinds.big)
    table = Table(tuple(stacks[seat] for seat in order), blinds, missed)
    for seat in table.all_in_from_posting:
        note = say(
            "{seat} is all-in from posting, and can win only what they matched.",
            seat=table.positions[seat],
        )
        inputs.note(note)
    every_other = yield from _read_others(inputs, others, table)
    bounties = shown_bounties(record, (*record.dealt_in, *record.not_dealt_in) if record else ())
    return Seating(table, [names[seat] for seat in order], order, every_other, shown, bounties)


def read_table_stakes(inputs: Inputs, form: StakesForm, seating: Seating) -> Work[Any, Stakes]:
    """Bounties are typed in the order of the stacks, which the seating may have changed."""
    stacks = np.array(seating.table.stacks, dtype=np.float64)
    names = [seating.names[seat] for seat in np.argsort(seating.order).tolist()]
    stakes = yield from form.read(
        inputs, stacks, seating.others, shown=seating.bounties, names=names
    )
    if (tournament := stakes.played_for) and (bounties := tournament.bounties):
        heads = np.append(bounties.heads[[*seating.order]], bounties.heads[len(stacks) :])
        seated = replace(tournament, bounties=replace(bounties, heads=heads))
        stakes = make_stakes(stacks, seated, seating.others)
    return with_future(inputs, stakes, stacks, seating.table.blinds, seating.others)


def read_hero(inputs: Inputs, seating: Seating) -> int | None:
    typed = inputs.optional(HERO) or seating.shown.get(HERO.name)
    if not typed:
        return hero_of(seating.names)
    table = seating.table
    if (seat := seat_of(typed, seating.names, seating.order)) is not None:
        return seat
    reason = say(
        "“{text}” is not at this table. Use a player's name, or one of: {seats}.",
        text=quoted(typed),
        seats=table.positions,
    )
    raise InputError(reason, HERO.name, repairs=[Repair(name, name) for name in table.positions])


def seat_of(typed: str, names: Sequence[str], order: Sequence[int]) -> int | None:
    """By its position, its player's name, or its place in the list as that was typed."""
    positions, folded = seat_names(len(names)), [fold(name) for name in names]
    if (position := position_named(typed, len(names))) in positions:
        return positions.index(position)
    if fold(typed) in folded:
        return folded.index(fold(typed))
    if typed.isdecimal() and len(typed) < 9 and 0 < int(typed) <= len(names):
        return order.index(int(typed) - 1)
    return None


def read_holding(inputs: Inputs, seating: Seating) -> Holding | None:
    shown = seating.shown.get(CARDS.name)
    return inputs.optional(CARDS) or (_read_holding(shown, []) if shown else None)


def _in_order_of_action(inputs: Inputs, names: Sequence[str]) -> list[int] | None:
    with blaming(STACKS.name):
        order = acting_order(names)
    if order and order != sorted(order):
        inputs.note(say("The stacks were seated by their positions, with the blinds last."))
    return order


def check_most_seats(count: int) -> None:
    if count > MOST_SEATS:
        reason = say(
            "A table has at most {most:count} seats, but there are {count:count} stacks. "
            "Move those not dealt in to “Other stacks” (others).",
            most=MOST_SEATS,
            count=count,
        )
        raise InputError(reason, STACKS.name)


def _check_seats(stacks: Sequence[float]) -> None:
    if len(stacks) < 2:
        raise InputError(say("Give at least two stacks, such as 10 10."), STACKS.name)
    check_most_seats(len(stacks))
    if 0 in stacks:
        reason = say(
            "Stack {place:count} is 0. Leave out players who have no chips.",
            place=stacks.index(0) + 1,
        )
        raise InputError(reason, STACKS.name)


def _read_others(inputs: Inputs, not_dealt_in: list[float], table: Table) -> Work[Any, Floats]:
    others = np.array(not_dealt_in, dtype=np.float64)
    if inputs.given(OTHERS):
        listed = yield from inputs.stream(OTHERS)
        inputs.summaries[OTHERS.name] = listed.summary
        if len(others):
            inputs.note(say("The history's players who were not dealt in count as other stacks."))
        others = np.append(others, listed.values)
    if table.seats + len(others) > PLAYERS:
        reason = say("With the table, this passes the limit of {most:count} players.", most=PLAYERS)
        raise InputError(reason, OTHERS.name)
    return others


def to_table_form(value: object) -> Change:
    """Players sit in the order given. Of a long list, the first and the one in focus do."""
    assert isinstance(value, Standings)
    stacks, player = value.players.stacks, value.pair[0]
    seated = np.flatnonzero(stacks > 0)
    if len(seated) > MOST_SEATS:
        first = seated[:SEATS_OF_A_FIELD]
        seated = first if player in first or not stacks[player] else np.append(first[:-1], player)
    blind = _round_blind(min(stacks[seated].mean() / USUAL_DEPTH, stacks[seated[-2:]].min() / 2))
    others = np.delete(np.arange(len(stacks)), seated)
    fields = value.tournament_texts(np.append(seated, others)) | {
        "stacks": value.stacks_text(seated),
        "others": value.stacks_text(others),
        "sb": number_text(blind / 2),
        "bb": number_text(blind),
        "ante": "",
        "bb_ante": "",
        MISSED.name: "",
        "hero": str(seated.tolist().index(player) + 1) if player in seated else "",
    }
    fields |= {field.name: value.typed.get(field.name, "") for field in (FUTURE, NEXT_BLINDS)}
    notice = say(
        "The players sit in the order given, and the blinds are a guess. Change them to match"
        " your table."
    )
    if value.typed.get(BIG_BLIND.name) or fields[FUTURE.name]:
        fields |= {field.name: value.typed.get(field.name, "") for field in POSTS}
        notice = say("The players sit in the order given, with the blinds last.")
    if len(seated) < np.count_nonzero(stacks):
        rest = say(
            "Only {seats:count} have a seat. The rest count for the prizes, under “Other stacks”.",
            seats=len(seated),
        )
        notice = paragraph(notice, rest)
    return Change(fields, notices=[notice])


def _round_blind(most: float) -> float:
    """The largest of 1, 2, 4, 6 or 8 times a power of ten that is at most `most`."""
    power = math.floor(math.log10(most))
    digit = max((digit for digit in (2, 4, 6, 8) if digit * 10.0**power <= most), default=1)
    return float(f"{digit}e{power}")
