"""What each tap on the live table's sheet does to the fields."""

from dataclasses import replace

from pyapp.core.errors import InputError
from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event, Focus
from pyapp.forms.blinds import POSTS
from pyapp.forms.carried import NO_TOURNAMENT
from pyapp.forms.table import OTHERS
from pyapp.panels.live_table.hand import ranks_in, read_betting, with_rank
from pyapp.panels.live_table.seats import NEW_TABLE, LiveTable, Seat, from_history, read_live_table
from pyapp.poker.actions import FOLD, Action
from pyapp.poker.state import State
from pyapp.poker.table import MOST_SEATS
from pyapp.reading.notation.lines import write_line
from pyapp.reading.scalars import number
from pyapp.words import say

DETAILS = "seat_details"
"""The focus key that shows the names and bounties while there are none."""
RESEATED = {"played": "", "lock": "", "missed": ""}
"""These go by position, so they would now be other players'."""


def edit(texts: Texts, focus: Focus, event: Event) -> Change:
    shown = from_history(texts)
    change = _change({**texts, **shown}, focus, event)
    return replace(change, fields={**shown, **change.fields})


def _change(texts: Texts, focus: Focus, event: Event) -> Change:
    cards = texts.get("cards", "")
    match event["kind"]:
        case "field":
            return Change({event["field"]: event["text"]})
        case "details":
            return Change({}, {DETAILS: "1"})
        case "rank":
            return Change({"cards": with_rank(cards, event["rank"])})
        case "suits":
            ranks = ranks_in(cards)
            return Change({"cards": ranks + event["suits"]} if len(set(ranks)) == 2 else {})
        case "new":
            names = [*NO_TOURNAMENT, *(field.name for field in (*POSTS, OTHERS)), "cards"]
            return _with(NEW_TABLE.written(), dict.fromkeys(names, "") | RESEATED)
    live = read_live_table(texts, focus)
    if event["kind"] == "act":
        return Change({"played": write_line(_acted(live, texts, event))})
    # A second tap may arrive for a row that the first has removed.
    return _seated(live, event) if event.get("row", 0) < len(live.rows) else Change({})


def _seated(live: LiveTable, event: Event) -> Change:
    rows, row, button = [*live.rows], event.get("row", 0), live.button
    emptied: dict[str, str] = {}
    match event["kind"]:
        case "stack":
            rows[row] = replace(rows[row], stack=_amount(event["text"]))
        case "bounty":
            rows[row] = replace(rows[row], bounty=_amount(event["text"]))
        case "name":
            rows[row] = replace(rows[row], name=event["text"].strip())
        case "hero":
            rows = [replace(seat, is_hero=at == row) for at, seat in enumerate(rows)]
        case "button" if row != button:
            button, emptied = row, RESEATED
        case "next":
            button, emptied = button + 1, RESEATED | {"cards": ""}
        case "add" if len(rows) < MOST_SEATS:
            rows, emptied = [*rows, Seat()], RESEATED
        case "remove" if len(rows) > 2:
            del rows[row]
            button, emptied = button - (row <= button), RESEATED
    return _with(replace(live, rows=rows, button=button % len(rows)).written(), emptied)


def _acted(live: LiveTable, texts: Texts, event: Event) -> list[Action]:
    betting = read_betting(live.table(texts), texts)
    actions, state = [*betting.actions], betting.states[-1]
    if event["action"] == "back":
        return actions if betting.unplayed else actions[:-1]
    if state.actor is None:
        return actions
    match event["action"]:
        case "fold":
            actions.append(FOLD)
        case "call":
            actions.append(state.call())
        case "allin":
            actions.append(state.all_in() if state.raise_bounds() else state.call())
        case "raise":
            actions.append(_raise(state, _amount(event["text"])))
        case "fold to hero":
            while live.hero in state.waiting[1:]:
                actions.append(FOLD)
                state = state.after(FOLD)
    return actions


def _raise(state: State, total: float) -> Action:
    least, most = state.raise_bounds() or (0, 0)
    if total > most * (1 + 1e-9) or not state.is_legal(action := state.raise_to(total)):
        reason = say(
            "Give the whole raise, from {least:amount} to {most:amount}.", least=least, most=most
        )
        raise InputError(reason)
    return action


def _amount(text: str) -> float:
    return number()(text, []) if text.strip() else 0


def _with(change: Change, fields: Texts) -> Change:
    return replace(change, fields={**change.fields, **fields})
