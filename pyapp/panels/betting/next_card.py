"""At a card: every card that can come, coloured by what it does to a player."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import NAMES, SYMBOLS, Card, cards_left
from pyapp.games.postflop.studies.next_card import NextCards
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.wording import PLAYERS
from pyapp.view import colours
from pyapp.view.blocks import Block, Buttons, Column, Command, Table, focus_on
from pyapp.view.choices import choices, chosen_in
from pyapp.view.grids import card_grid
from pyapp.words import Message, say

MEASURES = {"equity": say("Pot equity"), "ev": say("EV"), "bets": say("Bets made")}
STYLES = {"equity": "percent", "ev": "money", "bets": "percent"}
SIDES = {name.lower(): name for name in PLAYERS}
ROWS = 5


def player_switch(place: Place) -> Buttons:
    return choices("card-player", say("Seen by"), "player", SIDES, [*SIDES][_chosen(place)[0]])


def card_grids(place: Place) -> Iterator[Block]:
    player, measure = _chosen(place)
    is_turn = len(place.analysis.game.board) == 3
    title = say("Tap the turn") if is_turn else say("Tap the river")
    yield choices("card-measure", title, "measure", MEASURES, measure)
    cards, values = place.next_cards, np.full(52, np.nan)
    can_come = cards_left(place.analysis.game.board)
    if cards:
        values = _tables(cards)[measure][player]
    centre = float(np.nan_to_num(cards.mean(values))) if cards else 0.0
    sides = {}
    if measure == "bets":
        sides = {
            "below": (say("Checks more"), colours.CALL),
            "above": (say("Bets more"), colours.RAISE),
        }
    grid = card_grid(
        "cards",
        "",
        values,
        STYLES[measure],
        centre=centre,
        on_tap=lambda card: _deal(place, card),
        caption=_caption(player, measure, centre) if np.isfinite(values).any() else "",
        **sides,
    )
    # A card with no figure, as on a line that is never reached, can be walked into all the same.
    names = {NAMES[card]: card for card in can_come.tolist()}
    cells = [
        replace(cell, weight=1, command=_deal(place, names[cell.key]))
        if cell.key in names
        else cell
        for cell in grid.cells
    ]
    yield replace(grid, cells=cells)


def card_table(place: Place) -> Iterator[Block]:
    if not (cards := place.next_cards) or not cards.chances.any():
        return
    player, measure = _chosen(place)
    tables = {key: table[player] for key, table in _tables(cards).items()}
    rows = np.flatnonzero(cards.chances)
    rows = rows[np.argsort(-np.nan_to_num(tables[measure][rows]), kind="stable")]
    columns = [Column(say("Card"), [SYMBOLS[card] for card in rows], total=say("Mean"))]
    for key, values in tables.items():
        columns.append(Column(MEASURES[key], values[rows], STYLES[key], float(cards.mean(values))))
    yield Table(
        "next-cards",
        say("Each card, for {player}", player=PLAYERS[player]),
        columns,
        page_size=ROWS,
        on_tap=lambda row: _deal(place, int(rows[row])),
    )


def _chosen(place: Place) -> tuple[int, str]:
    return int(place.focus.get("player") == "ip"), chosen_in(place.focus, "measure", MEASURES)


def _tables(cards: NextCards) -> dict[str, Floats]:
    return {"equity": cards.equities, "ev": cards.evs, "bets": cards.bets}


def _deal(place: Place, card: Card) -> Command:
    return focus_on(node=f"{place.analysis.path_to(place.reached)}/{NAMES[card]}", hand="")


def _caption(player: int, measure: str, mean: float) -> Message:
    name = PLAYERS[player]
    if measure == "equity":
        return say(
            "{player}'s equity after each card. The mean is {mean:percent}.", player=name, mean=mean
        )
    if measure == "ev":
        return say(
            "{player}'s EV after each card. The mean is {mean:money}.", player=name, mean=mean
        )
    if player:
        return say("How often IP bets after a check. The mean is {mean:percent}.", mean=mean)
    return say("How often OOP bets first. The mean is {mean:percent}.", mean=mean)
