"""What a hand history says to this tool: the blinds, the user's spot, and what the model lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pyapp.cards.ranges import CLASS_OF, CLASSES, combination_of
from pyapp.core.fields import Texts
from pyapp.core.tool import Change
from pyapp.forms.pasting import absorber
from pyapp.games.pushfold.table import MOST_SEATS, Blinds, Table, seat_names
from pyapp.reading.histories.hands import Action, Hand, Seat
from pyapp.reading.lists.writing import number_text, stacks_text
from pyapp.reading.notation.cards import cards_so_far
from pyapp.words import Message, say


def dealt_in(hand: Hand) -> tuple[Seat, ...]:
    return hand.order or tuple(seat for seat in hand.seats if seat.dealt_in)


def posts_of(hand: Hand) -> dict[str, float]:
    """The blinds and antes that the history shows, by field."""
    posts = {
        "sb": hand.small_blind,
        "bb": hand.big_blind,
        "ante": hand.ante,
        "bb_ante": hand.big_blind_ante,
    }
    return {name: amount for name, amount in posts.items() if amount is not None}


def absorb(texts: Texts, name: str, text: str) -> Change | None:
    """A history of another table, pasted into `others`, is only a list of stacks."""
    if name == "others":
        change = absorber(stacks=(name,), prizes=())(texts, name, text)
        return change and replace(change, focus={})
    return absorber(on_hand=_fill_from)(texts, name, text)


def _fill_from(_texts: Texts, hand: Hand) -> Change:
    """A pasted hand replaces the table, and so the locks that were made for the last one."""
    posts = {name: number_text(amount) for name, amount in posts_of(hand).items()}
    fields = {"stacks": _listed(dealt_in(hand)), "others": _listed(hand.others), "lock": ""}
    return Change(fields | posts, focus_of(hand) | {"paint": ""}, warnings_of(hand))


def focus_of(hand: Hand) -> dict[str, str]:
    """The user's own spot and cards, where the history shows them."""
    cards = cards_so_far(hand.hero_cards)
    held = CLASSES[CLASS_OF[combination_of(*cards)]] if len(cards) == 2 else ""
    return {"spot": _own_spot(hand), "hand": held}


def warnings_of(hand: Hand) -> list[Message]:
    warnings = [*hand.warnings, *_departures(hand)]
    if not hand.order:
        warnings.append(
            say("The history shows no blinds or button, so check that the blinds come last.")
        )
    if hand.big_blind is None or hand.small_blind is None:
        warnings.append(say("The history does not give the size of the blinds, so check them."))
    return warnings


def _listed(seats: Sequence[Seat]) -> str:
    return stacks_text([seat.stack for seat in seats], [seat.name for seat in seats])


def _own_spot(hand: Hand) -> str:
    """The nearest spot of the model: facing the first raise, or else first in."""
    seats = dealt_in(hand)
    if not 2 <= len(seats) <= MOST_SEATS:
        return ""
    names = dict(zip(seats, seat_names(len(seats)), strict=True))
    entered = [action for action in hand.actions if _enters(action) and action.seat in names]
    if hand.hero not in names:
        return names[entered[0].seat] if entered else ""
    own = names[hand.hero]
    earlier = [action for action in entered if seats.index(action.seat) < seats.index(hand.hero)]
    raises = [action for action in earlier if action.kind == "raise" or action.all_in]
    facing = [f"{own} v {names[action.seat]}" for action in (*raises, *earlier)]
    wishes = [*facing[: len(raises)], own, *facing, f"{own} v SB"]
    blinds = Blinds(hand.small_blind or 0, hand.big_blind or 0, hand.ante, hand.big_blind_ante)
    spots = Table(np.array([seat.stack for seat in seats], dtype=float), blinds).spots
    return next((name for name in wishes if name in spots), "")


def _enters(action: Action) -> bool:
    return action.kind in ("call", "raise")


def _departures(hand: Hand) -> Iterator[Message]:
    """The first action that the model does not have."""
    in_hand, players = set(dealt_in(hand)), set[Seat]()
    for action in hand.actions:
        name = action.seat.name
        if action.kind == "fold":
            in_hand.discard(action.seat)
        if not _enters(action):
            continue
        if not players and not _is_push(action, in_hand - {action.seat}, hand.ante):
            yield (
                say("{name} limped. The model has only all-in or fold.", name=name)
                if action.kind == "call"
                else say(
                    "{name} raised to {total} without going all-in. "
                    "The model has only all-in or fold.",
                    name=name,
                    total=action.total,
                )
            )
            return
        players.add(action.seat)
        if len(players) > 2:
            yield say("{name} was a second caller. The model allows only one.", name=name)
            return


def _is_push(action: Action, opponents: set[Seat], ante: float) -> bool:
    """All-in, or for as much as any opponent has."""
    return action.all_in or all(action.total >= seat.stack - ante for seat in opponents)
