"""The live table's two pages: the seats and blinds, and this hand."""

from collections.abc import Iterator
from typing import Any

from pyapp.cards.deck import SYMBOLS
from pyapp.cards.ranges import CLASSES
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Texts
from pyapp.core.inputs import Inputs
from pyapp.core.tool import Focus
from pyapp.forms.blinds import BIG_BLIND, POSTS, SMALL_BLIND
from pyapp.forms.stakes import stakes_form
from pyapp.forms.table import CARDS
from pyapp.panels.live_table.edits import DETAILS
from pyapp.panels.live_table.hand import RANKS, Betting, holding_in, ranks_in, read_betting
from pyapp.panels.live_table.seats import LiveTable, from_history, read_live_table
from pyapp.panels.preflop_words import narrated, words_for
from pyapp.poker.actions import FOLD, Kind
from pyapp.poker.state import State
from pyapp.poker.table import MOST_SEATS
from pyapp.reading.lists.writing import number_text
from pyapp.view.colours import ALL_IN, RAISE
from pyapp.view.entry import Box, Caption, Key, Page, Row, Section, Sheet
from pyapp.words import Message, Text, paragraph, say, styled

STAKES = stakes_form(prizes_decide=True)
RAISES = (2, 2.5, 3)
"""One tap each, as multiples of the bet to match."""
NEW = Key(say("New table"), {"kind": "new"})
HAPPENED = say("What happened")


def sheet(texts: Texts, focus: Focus) -> Sheet:
    texts = {**texts, **from_history(texts)}
    try:
        live = read_live_table(texts, focus)
    except InputError as error:
        hint = paragraph(error.reason, say("Close this to mend the stacks, or start a new table."))
        return Sheet([Page(say("The table"), [Section(say("Seats"), [Row("keys", [NEW])], hint)])])
    table = [_seats(live, texts, focus), _blinds(texts), *filter(None, [_prizes(live, texts)])]
    hand = [_cards(texts.get(CARDS.name, "")), _betting(live, texts)]
    pages = [Page(say("The table"), table), Page(say("This hand"), hand)]
    return Sheet(pages, [Key(say("Next hand"), {"kind": "next"})])


def _seats(live: LiveTable, texts: Texts, focus: Focus) -> Section:
    has_details = DETAILS in focus or any(seat.name or seat.bounty for seat in live.rows)
    has_bounties = _applies(STAKES.tournament.bounties, texts) and live.other_bounties is not None
    rows = []
    for row in range(len(live.rows)):
        rows.append(_seat(live, row))
        if has_details:
            rows.append(_details(live, row, has_bounties))
    keys = [Key(say("Add a seat"), {"kind": "add"}, disabled=len(live.rows) == MOST_SEATS), NEW]
    if not has_details:
        keys.append(Key(say("Names and bounties"), {"kind": "details"}))
    hint = say("Stacks before posting, going clockwise. Tap D for the dealer's button.")
    return Section(say("Seats"), [*rows, Row("keys", keys)], hint)


def _seat(live: LiveTable, row: int) -> Row:
    seat, position = live.rows[row], live.position_at(row)

    def key(kind: str, label: Text, name: Message, **state: Any) -> Key:
        return Key(label, {"kind": kind, "row": row}, name, **state)

    stack = say("{seat}: stack", seat=position)
    parts: list[Box | Key | Caption] = [
        Caption(position),
        Box(stack, _text(seat.stack), {"kind": "stack", "row": row}, say("Stack")),
        key("button", "D", say("{seat}: dealer", seat=position), pressed=row == live.button),
        key("hero", say("You"), say("{seat}: you", seat=position), pressed=seat.is_hero),
        key("remove", "×", say("{seat}: remove", seat=position), disabled=len(live.rows) == 2),
    ]
    return Row("item", parts)


def _details(live: LiveTable, row: int, has_bounties: bool) -> Row:
    seat, position = live.rows[row], live.position_at(row)
    name, bounty = say("{seat}: name", seat=position), say("{seat}: bounty", seat=position)
    boxes = [Box(name, seat.name, {"kind": "name", "row": row}, say("Name"), "text")]
    if has_bounties:
        boxes.append(Box(bounty, _text(seat.bounty), {"kind": "bounty", "row": row}, say("Bounty")))
    return Row("details", boxes)


def _blinds(texts: Texts) -> Section:
    try:
        half: Text = number_text(BIG_BLIND.read(texts.get(BIG_BLIND.name) or "1", []) / 2)
    except InputError:
        half = ""
    boxes = [_box(field, texts, half if field is SMALL_BLIND else "") for field in POSTS]
    return Section(say("Blinds"), [Row("boxes", boxes)])


def _prizes(live: LiveTable, texts: Texts) -> Section | None:
    tournament = STAKES.tournament
    fields: list[Field[Any]] = [tournament.payouts, tournament.remaining]
    if any(seat.bounty for seat in live.rows):
        fields.append(tournament.bounty_paid)
    rows = [Row("boxes", [_box(field, texts)]) for field in fields if _applies(field, texts)]
    hint = say("Prizes from first place down. Without them chips count, and bounties do not.")
    return Section(say("Playing for"), rows, hint) if rows else None


def _box(field: Field[Any], texts: Texts, placeholder: Text = "") -> Box:
    return Box(
        field.label,
        texts.get(field.name, ""),
        {"kind": "field", "field": field.name},
        placeholder or field.placeholder or field.default,
        "decimal" if field.control in ("number", "count") else "text",
        field.control == "list",
    )


def _applies(field: Field[Any], texts: Texts) -> bool:
    fields = [STAKES.kind, *STAKES.tournament.all]
    known = {each.name: texts.get(each.name, "") for each in fields}
    return Inputs(fields, known).applies(field)


def _cards(text: str) -> Section:
    holding, ranks = holding_in(text), ranks_in(text)
    name = CLASSES[holding.hand] if holding else ranks
    keys = [Key(rank, {"kind": "rank", "rank": rank}, pressed=rank in ranks) for rank in RANKS]
    suits = [
        Key(
            label,
            {"kind": "suits", "suits": suits},
            pressed=name[2:] == suits,
            disabled=len(set(ranks)) < 2,
        )
        for suits, label in (("s", say("Suited")), ("o", say("Offsuit")))
    ]
    shown = " ".join(SYMBOLS[card] for card in holding.cards) if holding else ""
    title = say("{label}: {note}", label=CARDS.label, note=shown or name) if name else CARDS.label
    return Section(title, [Row("keypad", keys), Row("keys", suits)])


def _betting(live: LiveTable, texts: Texts) -> Section:
    if empty := [live.position_at(row) for row, seat in enumerate(live.rows) if not seat.stack]:
        return Section(HAPPENED, [], say("First enter the stacks of {seats}.", seats=empty))
    try:
        table = live.table(texts)
    except InputError as error:
        return Section(HAPPENED, [], error.reason)
    try:
        betting = read_betting(table, texts)
    except InputError as error:
        clear = Key(say("Clear the actions"), {"kind": "field", "field": "played", "text": ""})
        return Section(HAPPENED, [Row("keys", [clear])], error.reason)
    state = betting.states[-1]
    keys = [
        Key(say("Step back"), _act("back"), disabled=not (betting.actions or betting.unplayed)),
        Key(say("Folds to me"), _act("fold to hero"), disabled=live.hero not in state.waiting[1:]),
    ]
    # The choices vary in height, so what is tapped again and again comes before them.
    rows = [Row("keys", keys), *_choices(state), Row("steps", [*_steps(betting)])]
    return Section(HAPPENED, rows, _turn(live, state))


def _turn(live: LiveTable, state: State) -> Message:
    if state.actor is None:
        return say("The betting is over.")
    position, name = state.table.positions[state.actor], live.seats[state.actor].name
    if state.actor == live.hero:
        return say("Your turn, as {seat}.", seat=position)
    seat = say("{seat} ({player})", seat=position, player=name) if name else position
    return say("What did {seat} do?", seat=seat)


def _choices(state: State) -> Iterator[Row]:
    if state.actor is None:
        return
    call, bounds = state.call(), state.raise_bounds()
    fold, calling = words_for(state, FOLD), words_for(state, call._replace(all_in=False))
    price = styled(call.total, "amount") if call.kind is Kind.CALL else ""
    keys = [
        Key(fold.label, _act("fold"), colour=fold.colour, disabled=not state.faces_bet),
        Key(calling.label, _act("call"), detail=price, colour=calling.colour),
    ]
    if bounds:
        everything = styled(bounds[1], "amount")
        keys.append(Key(say("All-in"), _act("allin"), detail=everything, colour=ALL_IN))
    yield Row("moves", keys)
    if bounds and bounds[0] < bounds[1]:
        totals = [round(times * state.price, 9) for times in RAISES]
        raises = [
            Key(
                words_for(state, state.raise_to(total)).label,
                _act("raise") | {"text": number_text(total)},
                colour=RAISE,
            )
            for total in totals
            if bounds[0] <= total < bounds[1]
        ]
        yield Row("moves", raises)
        other = say("Raise to another size")
        yield Row("details", [Box(other, "", _act("raise"), other, submit=say("Raise"))])


def _steps(betting: Betting) -> Iterator[Caption]:
    for state, action in zip(betting.states, betting.actions, strict=False):
        yield Caption(narrated(state, action), words_for(state, action).colour)
    if betting.unplayed:
        yield Caption(say("“{step}” no longer fits this table.", step=betting.unplayed))


def _act(action: str) -> dict[str, str]:
    return {"kind": "act", "action": action}


def _text(amount: float) -> str:
    return number_text(amount) if amount else ""
