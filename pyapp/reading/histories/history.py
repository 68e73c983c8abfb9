"""The latest hand of a history, reduced to what happens before the flop."""

from typing import Any

from pyapp.cards.deck import names_of
from pyapp.core.fields import Notes
from pyapp.poker.table import Blinds
from pyapp.reading.histories.hands import Action, Hand, Seat
from pyapp.reading.histories.reader import read_latest
from pyapp.steps import Steps


def read_history(text: str, notes: Notes) -> Steps[Hand]:
    record = yield from read_latest(text, notes)
    seats = {
        player: Seat(player.seat_number, player.name, player.stack, player in record.dealt_in)
        for player in record.seats
    }
    order = tuple(seats[player] for player in record.dealt_in)
    moves: Any = record.hand.moves if record.hand else ()
    blinds = record.blinds or Blinds()
    return Hand(
        record,
        record.site,
        tuple(seats.values()),
        order,
        blinds.small if record.blinds else None,
        blinds.big if record.blinds else None,
        blinds.ante,
        blinds.big_blind_ante,
        None if record.hero is None else order[record.hero],
        names_of(record.cards),
        tuple(Action(order[it.seat], *it.action) for it in moves if not it.round),
        record.bounty_paid is not None,
        record.warnings,
    )
