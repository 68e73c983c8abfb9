"""Changing the players by tapping cards and painting ranges."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import numpy as np

from pyapp.cards.deck import NAMES, SYMBOLS, Card, names_of
from pyapp.cards.ranges import CLASS_OF, Range, by_class
from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event, Focus
from pyapp.forms.stakes import FORM
from pyapp.panels.range_grid import painted, range_grid
from pyapp.reading.lists.readers import read_stacks
from pyapp.reading.lists.writing import stacks_text
from pyapp.reading.notation.cards import cards_so_far
from pyapp.reading.notation.ranges import read_range, write_range
from pyapp.steps import finish
from pyapp.tools.equity.fields import GAMES, HANDS, MOST_PLAYERS, STACKS, split_hands
from pyapp.tools.equity.solve import Equities
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Cell,
    Command,
    Grid,
    edit,
    focus_on,
    pick_range,
)
from pyapp.view.colours import BLUE
from pyapp.view.grids import DECK_ORDER
from pyapp.words import say

ANY = {2: "any", 4: "xxxx", 5: "xxxxx"}
DONE = {"editing": "", "picked": "", "emptied": ""}


def player_buttons(equities: Equities, player: int, focus: Focus) -> Buttons:
    is_holdem, editing = equities.matchup.hand_size == 2, focus.get("editing")
    buttons = [
        Button(say("Pick cards"), focus_on(editing="cards", picked=""), selected=editing == "cards")
    ]
    if is_holdem:
        paint = focus_on(**DONE | {"editing": "range"})
        buttons.append(Button(say("Paint the range"), paint, selected=editing == "range"))
    own = pick_range(
        say("A range for player {number:count}", number=player + 1),
        edit("player", player=player),
        game="holdem" if is_holdem else "omaha",
        text=equities.holdings[player].text,
    )
    buttons.append(Button(say("My ranges"), own))
    if equities.matchup.players > 2:
        buttons.append(Button(say("Remove"), edit("player", player=player, text="")))
    if equities.matchup.players < MOST_PLAYERS:
        new = edit(
            "player",
            player=equities.matchup.players,
            text=ANY[equities.matchup.hand_size],
            editing="cards",
        )
        buttons.append(Button(say("Add a player"), new))
    return Buttons("players", "", buttons)


def picker(equities: Equities, player: int, focus: Focus) -> Iterator[Block]:
    """Nothing, unless the user is changing this player."""
    size = equities.matchup.hand_size
    if focus.get("editing") == "cards":
        yield _deck(equities, player, cards_so_far(focus.get("picked", ""))[: size - 1])
        games = [
            Button(name, edit("game", size=own), selected=own == size)
            for own, name in GAMES.items()
        ]
        yield Buttons("games", "", games, "switch")
    elif focus.get("editing") == "range" and size == 2:
        text, emptied = equities.holdings[player].text, focus.get("emptied", "")
        waiting = say("Paint at least one hand. Until then the player keeps {range}.", range=text)
        yield range_grid(
            "picker",
            say("Paint the range of player {number:count}", number=player + 1),
            by_class(_paintable(text, emptied)),
            [(say("In the range"), BLUE)],
            paint=edit("paint", player=player, emptied=emptied),
            caption=waiting if text == emptied else "",
            weighted=True,
        )
    else:
        return
    yield Buttons("picking", "", [Button(say("Done"), focus_on(**DONE))])


def set_player(_equities: Equities, texts: Texts, event: Event) -> Change:
    """Replace, add or, with no text, remove a player."""
    hands, player = split_hands(texts.get(HANDS.name, "")), event["player"]
    chips = {} if event["text"] else _sitting_out(texts, player, len(hands))
    hands[player : player + 1] = [event["text"]] if event["text"] else []
    return Change(
        {HANDS.name: "\n".join(hands), **chips},
        DONE | {"player": str(min(player + 1, len(hands))), "editing": event.get("editing", "")},
    )


def _sitting_out(texts: Texts, player: int, players: int) -> dict[str, str]:
    """The stacks and bounties, with this player's moved behind those still in the hand."""
    moved: dict[str, str] = {}
    listed = 0
    for name in (STACKS.name, FORM.tournament.bounties.name):
        with suppress(InputError):
            found = finish(read_stacks(texts.get(name, ""), []))
            if len(found.values) < players:
                continue
            rows = [*zip(found.values.tolist(), found.names, strict=True)]
            listed = listed or len(rows)
            if not any(found.names):
                # Those who sat out had the mean bounty, and now need it written.
                rows += [(float(found.values.mean()), "")] * (listed - len(rows))
            rows.insert(players - 1, rows.pop(player))
            moved[name] = stacks_text([value for value, _ in rows], [who for _, who in rows])
    return moved


def paint_range(equities: Equities, texts: Texts, event: Event) -> Change:
    """An empty range cannot be solved, so it waits in the focus for the next stroke."""
    text = "".join(split_hands(texts.get(HANDS.name, ""))[event["player"] :][:1])
    before = _paintable(text, event.get("emptied", ""))
    written = write_range(painted(before, event["cells"], event["weight"])).replace(",", ", ")
    if not written:
        return Change({}, {"emptied": text})
    return set_player(
        equities, texts, {"player": event["player"], "text": written, "editing": "range"}
    )


def set_game(equities: Equities, _texts: Texts, event: Event) -> Change:
    """No hand of one game is a hand of another, so everyone starts with any."""
    if event["size"] == equities.matchup.hand_size:
        return Change({})
    hands = "\n".join([ANY[event["size"]]] * equities.matchup.players)
    return Change({HANDS.name: hands}, {"player": "1", "picked": ""})


def _paintable(text: str, emptied: str) -> Range:
    """A known hand, any, or the range that was just emptied, starts from an empty grid."""
    try:
        weights = read_range(text, [])
    except InputError:
        return np.zeros(len(CLASS_OF))
    return weights * (np.count_nonzero(weights) > 1 and weights.min() < 1 and text != emptied)


def _deck(equities: Equities, player: int, picked: Sequence[Card]) -> Grid:
    """Half a hand cannot be solved, so the cards wait in the focus until the last one."""
    matchup = equities.matchup
    others = [own.cards for seat, own in enumerate(equities.holdings) if seat != player]
    taken = {*matchup.board, *matchup.dead, *(card for cards in others for card in cards)}

    def on_tap(card: Card) -> Command:
        chosen = [own for own in picked if own != card] if card in picked else [*picked, card]
        if len(chosen) < matchup.hand_size:
            return focus_on(picked=names_of(chosen))
        return edit("player", player=player, text=names_of(sorted(chosen, reverse=True)))

    cells = [
        Cell(NAMES[card], SYMBOLS[card], weight=0)
        if card in taken
        else Cell(NAMES[card], SYMBOLS[card], [float(card in picked)], command=on_tap(card))
        for card in DECK_ORDER
    ]
    title = say(
        "Tap {size:count} cards for player {number:count}",
        size=matchup.hand_size,
        number=player + 1,
    )
    return Grid("picker", title, cells, [(say("Chosen"), BLUE)])
