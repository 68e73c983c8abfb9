"""The view of `deal`. It is read aloud at a table, so it is mostly plain figures."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Event, Focus
from pyapp.forms.carried import Standings
from pyapp.forms.tournament import prize_table
from pyapp.tools.deal.solve import METHODS, Deal
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Copyable,
    Explanation,
    Figure,
    Formula,
    Group,
    Headline,
    Notice,
    Table,
    edit,
    focus_on,
)
from pyapp.words import Message, say, styled

MOST_READ_ALOUD = 30


def view(deal: Deal, focus: Focus) -> list[Block]:
    method = focus["split"] if focus.get("split") in METHODS else "icm"
    choices = [
        Button(label, focus_on(split=key), selected=key == method) for key, label in METHODS.items()
    ]
    chosen: list[Block] = [Buttons("split", "", choices), _payments(deal, method)]
    if len(deal.players.stacks) <= MOST_READ_ALOUD:
        chosen.append(Copyable("terms", say("To read aloud or send"), [*_terms(deal, method)]))
    return [
        *_other_tables(deal, focus),
        _headline(deal, method),
        _comparison(deal),
        Group("chosen", say("Choose a split"), chosen),
        _explanation(deal),
        prize_table(deal.tournament.prizes),
        _onward(deal),
    ]


def carry(deal: Deal, texts: Texts, event: Event) -> Carry:
    return Carry(event["to"], Standings(deal.players, deal.tournament, texts))


def _other_tables(deal: Deal, focus: Focus) -> Iterator[Notice]:
    from_hand = deal.players.from_hand or focus.get("source") == "hand"
    if from_hand and deal.tournament.may_have_more_players:
        warning = say(
            "A hand history shows only one table. A deal needs everyone who is left, so add any"
            " players at other tables."
        )
        yield Notice(warning, "warning", "stacks")


def _headline(deal: Deal, method: str) -> Headline:
    stacks, amounts = deal.players.stacks, deal.amounts[method]
    sentence = say(
        "{method}: {name}, with the most chips, takes {amount} of the {money} being split.",
        method=METHODS[method],
        name=deal.players.labels.in_prose(int(stacks.argmax())),
        amount=amounts[stacks.argmax()],
        money=deal.money,
    )
    if not np.ptp(stacks):
        sentence = say(
            "The stacks are equal, so every method splits {money} evenly.", money=deal.money
        )
    among = say("among {players:count} players", players=len(stacks))
    figures = [
        Figure(say("To split"), styled(deal.money, "amount"), among),
        Figure(say("Left to play for"), styled(deal.reserve, "amount"), say("to the winner")),
        Figure(say("Locked up"), styled(deal.locked_up, "amount"), say("for each player")),
        Figure(say("Total chips"), styled(stacks.sum(), "amount"), say("check against the clock")),
    ]
    return Headline(sentence, figures)


def _comparison(deal: Deal) -> Table:
    stacks = deal.players.stacks
    columns = [
        Column(say("Player"), deal.players.labels, total=say("Total")),
        Column(say("Stack"), stacks, "amount", float(stacks.sum()), minor=True),
        *(Column(METHODS[key], deal.amounts[key], "amount", deal.money) for key in METHODS),
    ]
    return Table("splits", say("Three ways to split"), columns)


def _payments(deal: Deal, method: str) -> Table:
    stacks, amounts = deal.players.stacks, deal.amounts[method]
    locked = np.full(len(stacks), deal.locked_up)
    columns = [
        Column(say("Player"), deal.players.labels, total=say("Total")),
        Column(say("Stack"), stacks, "amount", float(stacks.sum()), minor=bool(deal.reserve)),
        Column(say("Locked up"), locked, "amount", float(locked.sum())),
        Column(say("Takes now"), amounts, "amount", deal.money),
    ]
    if deal.reserve:
        columns.append(Column(say("If they win"), amounts + deal.reserve, "amount"))
    caption = say("Each amount includes what is locked up.") if deal.locked_up else ""
    return Table("payments", say("What each player takes"), columns, caption)


def _terms(deal: Deal, method: str) -> Iterator[Message]:
    stacks = deal.players.stacks
    yield say(
        "{method}: {players:count} players with {chips} chips split {money}.",
        method=METHODS[method],
        players=len(stacks),
        chips=stacks.sum(),
        money=deal.money,
    )
    for name, stack, amount in zip(deal.players.labels, stacks, deal.amounts[method], strict=True):
        line = say("{name} ({stack} chips): {amount}", name=name, stack=stack, amount=amount)
        with_win = say("{line}, or {total} with the win", line=line, total=amount + deal.reserve)
        yield with_win if deal.reserve else line
    if deal.locked_up:
        yield say("This includes the {locked} that everyone has locked up.", locked=deal.locked_up)
    if deal.reserve:
        yield say("Play goes on for the last {reserve}.", reserve=deal.reserve)


def _explanation(deal: Deal) -> Explanation:
    stacks = deal.players.stacks
    leader = int(stacks.argmax())
    by_chips = deal.money - len(stacks) * deal.locked_up
    chop = say(
        "{name}: {locked} + {rest} × {stack} / {chips} = {amount:money}",
        name=deal.players.labels.in_prose(leader),
        locked=deal.locked_up,
        rest=by_chips,
        stack=stacks[leader],
        chips=stacks.sum(),
        amount=deal.locked_up + by_chips * stacks[leader] / stacks.sum(),
    )
    paragraphs: list[Message | Formula] = [
        say(
            "ICM pays each player the prize that they could expect by playing on, if all were"
            " equally skilled. It is the usual starting point."
        ),
        say(
            "A chip chop pays everyone what is locked up, and shares the rest by chips. It tends to"
            " favour big stacks."
        ),
        Formula(chop),
        say("An even split ignores the chips, which favours short stacks."),
        say(
            "Amounts are rounded down to a multiple of {unit}. What that frees goes to those who"
            " lost most by it, so each split adds up to exactly {money}.",
            unit=deal.unit,
            money=deal.money,
        ),
    ]
    return Explanation(say("How the splits differ"), paragraphs)


def _onward(deal: Deal) -> Buttons:
    buttons = [Button(say("See the ICM in full"), edit("carry", to="icm"))]
    if np.count_nonzero(deal.players.stacks) >= 2:
        buttons.append(Button(say("Solve push/fold"), edit("carry", to="pushfold")))
    return Buttons("onward", say("Go on with these stacks"), buttons)
