"""Offering future hands, and showing what they changed."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pyapp.arrays import Floats
from pyapp.forms.players import HERO, STACKS, Outlook, Players
from pyapp.games.future.horizon import Horizon
from pyapp.poker.table import MOST_SEATS, seat_names
from pyapp.reading.lists.writing import stacks_text
from pyapp.tournament.icm import Tournament
from pyapp.view.blocks import Block, Button, Buttons, Column, Notice, Table, set_fields
from pyapp.words import Message, Text, say

SHORT = 8
"""In big blinds. With a stack this short, who posts next is worth counting."""
PLAIN_ICM = Button(say("Use plain ICM"), set_fields(future="", next_blinds=""))


def offer(tournament: Tournament, stacks: Floats, big_blind: float | None) -> Iterator[Notice]:
    """If these `stacks` are the whole tournament, and one is short."""
    stacks = stacks[stacks > 0]
    is_whole = not (tournament.unlisted or tournament.may_have_more_players)
    has_ladder = np.count_nonzero(tournament.prizes) > 1
    is_short = stacks.min() <= SHORT * (big_blind or 0)
    if is_whole and has_ladder and is_short and 3 <= len(stacks) <= MOST_SEATS:
        hands = 3 if len(stacks) <= 3 else 2 if len(stacks) <= 6 else 1
        label = say("Look {hands:count} {hands:hand|hands} ahead", hands=hands)
        button = Button(label, set_fields(future=str(hands)))
        yield Notice(say("A stack is short, and ICM ignores who posts next."), offers=[button])


def worth_table(
    horizon: Horizon,
    names: Sequence[Text],
    stacks: Floats,
    plain: Floats,
    shifts: Floats,
    caption: Message,
) -> Table:
    """All are in order of action."""
    columns = [
        Column(say("Player"), names),
        Column(say("In big blinds"), stacks / horizon.blinds.big, ",.1f"),
        Column(say("Plain ICM"), plain, "money"),
        Column(say("With future hands"), plain + shifts, "money", minor=True),
        Column(say("Change"), shifts, "signed"),
    ]
    title = say("Worth after {hands:count} future {hands:hand|hands}", hands=horizon.hands)
    return Table("future", title, columns, caption)


def listed_outlook(
    players: Players, tournament: Tournament, outlook: Outlook, plain: Floats
) -> Iterator[Block]:
    """Each listed player's worth beside `plain` ICM."""
    order = outlook.order
    if len(order) < 2:
        return
    names = [
        say("{seat}: {name}", seat=position, name=players.labels.in_prose(player))
        for position, player in zip(seat_names(len(order)), order.tolist(), strict=True)
    ]
    shifts = (outlook.prizes + outlook.bounties)[order]
    caption = say(
        "Positions are those of the first hand. Seats that post soon lose, and stacks that can push"
        " others around gain."
    )
    yield worth_table(outlook.horizon, names, players.stacks[order], plain[order], shifts, caption)
    buttons = [PLAIN_ICM]
    if not players.record and (np.diff(order) > 0).all():
        moved = set_fields(**_moved_on(players, tournament, int(order[0]) + 1))
        buttons.insert(0, Button(say("Move the button on"), moved))
    yield Buttons("future-hands", "", buttons)


def _moved_on(players: Players, tournament: Tournament, seats: int) -> Mapping[str, str]:
    """The fields with the first so many players moved to the end of the list."""
    order = np.roll(np.arange(len(players.stacks)), -seats).tolist()
    names = [players.labels.names[player] for player in order]
    fields = {STACKS.name: stacks_text(players.stacks[order].tolist(), names)}
    if players.hero is not None:
        seat = order.index(players.hero)
        fields[HERO.name] = names[seat] or str(seat + 1)
    if (bounties := tournament.bounties) and not bounties.mystery_from:
        fields["bounties"] = stacks_text(bounties.heads[order].tolist())
    return fields
