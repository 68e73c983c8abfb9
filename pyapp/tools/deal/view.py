"""The view of `deal`. It is read aloud at a table, so it is mostly plain figures."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Event, Focus
from pyapp.forms.carried import Standings
from pyapp.forms.players import check_players
from pyapp.forms.tournament import prize_table
from pyapp.panels.bounty_value import bounty_equity, bounty_in_chips, bounty_table
from pyapp.panels.future_hands import listed_outlook, offer
from pyapp.reading.numbers.currency import in_currency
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
    Tab,
    Table,
    Tabs,
    edit,
)
from pyapp.view.choices import choices
from pyapp.words import Message, Text, say, styled
from pyapp.words.styles import decimals_for

MOST_READ_ALOUD = 30


def view(deal: Deal, focus: Focus) -> list[Block]:
    method = focus["split"] if focus.get("split") in METHODS else "icm"
    prizes = prize_table(deal.tournament.prizes)
    tabs = [
        Tab("terms", say("The terms"), lambda: _terms_tab(deal, method)),
        Tab("why", say("Why"), lambda: [_explanation(deal)]),
        Tab(
            "prizes", say("Prizes"), lambda: [prizes, *bounty_table(deal.players, deal.tournament)]
        ),
    ]
    return [
        _headline(deal, method),
        *_ask_for_pool(deal),
        *_other_tables(deal, focus),
        *check_players(deal.players, deal.tournament, focus),
        Group("choice", "", [choices("split", "", "split", METHODS, method), _comparison(deal)]),
        *_future_hands(deal),
        Tabs(tabs),
        _next_tools(deal),
    ]


def summary(deal: Deal) -> Message:
    return say(
        "{players:count} players split {money}",
        players=len(deal.players.stacks),
        money=_written(deal, deal.money),
    )


def carry(deal: Deal, texts: Texts, event: Event) -> Carry:
    pair = deal.players.followed, 0
    return Carry(event["to"], Standings(deal.players, deal.tournament, texts, pair))


def _future_hands(deal: Deal) -> Iterator[Block]:
    if deal.outlook:
        return listed_outlook(deal.players, deal.tournament, deal.outlook, deal.plain)
    return offer(deal.tournament, deal.players.stacks, deal.players.big_blind)


def _other_tables(deal: Deal, focus: Focus) -> Iterator[Notice]:
    from_hand = deal.players.from_hand or focus.get("source") == "hand"
    if from_hand and deal.tournament.may_have_more_players:
        warning = say(
            "A hand history shows only one table. A deal needs everyone who is left, so add any"
            " players at other tables."
        )
        yield Notice(warning, "warning", "stacks")


def _ask_for_pool(deal: Deal) -> Iterator[Notice]:
    if deal.tournament.in_percent:
        question = say(
            "The prizes are percentages, so this is not money yet. What is the prize pool?"
        )
        yield Notice(question, "warning", "pool")


def _written(deal: Deal, amount: float) -> Text:
    if deal.tournament.in_percent:
        return say("{share}%", share=amount)
    return in_currency(amount, deal.currency)


def _headline(deal: Deal, method: str) -> Headline:
    chips = styled(deal.players.stacks.sum(), "amount")
    figures = [
        Figure(say("Locked up"), _written(deal, deal.locked_up), say("for each player")),
        Figure(say("Left to play for"), _written(deal, deal.reserve), say("to the winner")),
        Figure(say("Total chips"), chips, say("check against the clock")),
    ]
    return Headline(_verdict(deal, method), figures)


def _verdict(deal: Deal, method: str) -> Message:
    stacks, amounts, money = deal.players.stacks, deal.amounts[method], _written(deal, deal.money)
    least, most = _written(deal, amounts.min()), _written(deal, amounts.max())
    if method == "even" or not np.ptp(stacks):
        if not np.ptp(amounts):
            return say(
                "Everyone takes {amount} of the {money} being split.", amount=most, money=money
            )
        return say(
            "{money} does not divide equally in payments of {unit}, so players take from {least} to"
            " {most}.",
            money=money,
            unit=_written(deal, deal.unit),
            least=least,
            most=most,
        )
    player = deal.players.followed
    values = {
        "method": METHODS[method],
        "name": deal.players.labels.in_prose(player),
        "amount": _written(deal, amounts[player]),
        "money": money,
    }
    if deal.players.hero is None:
        return say(
            "{method}: {name}, with the most chips, takes {amount} of the {money} being split.",
            **values,
        )
    return say("{method}: {name} takes {amount} of the {money} being split.", **values)


def _terms_tab(deal: Deal, method: str) -> Iterator[Block]:
    if len(deal.players.stacks) <= MOST_READ_ALOUD and not deal.tournament.in_percent:
        yield Copyable("terms", say("To read aloud or send"), [*_terms(deal, method)])
    yield _payments(deal, method)


def _comparison(deal: Deal) -> Table:
    stacks = deal.players.stacks
    columns = [
        Column(say("Player"), deal.players.labels, total=say("Total")),
        Column(say("Stack"), stacks, "amount", float(stacks.sum()), minor=True),
        *(Column(METHODS[key], deal.amounts[key], "prize", deal.money) for key in METHODS),
    ]
    return Table("splits", say("Three ways to split"), columns, highlight=deal.players.hero)


def _payments(deal: Deal, method: str) -> Table:
    stacks, amounts = deal.players.stacks, deal.amounts[method]
    locked = np.full(len(stacks), deal.locked_up)
    columns = [
        Column(say("Player"), deal.players.labels, total=say("Total")),
        Column(say("Stack"), stacks, "amount", float(stacks.sum()), minor=bool(deal.reserve)),
        Column(say("Locked up"), locked, "prize", float(locked.sum())),
        Column(say("Takes now"), amounts, "prize", deal.money),
    ]
    if pool := deal.tournament.bounty_pool:
        heads = deal.bounties[method]
        columns.insert(3, Column(say("Bounties"), heads, "prize", pool))
        columns[1:3] = [replace(column, minor=True) for column in columns[1:3]]
    if deal.reserve:
        columns.append(Column(say("If they win"), amounts + deal.reserve, "prize"))
    caption = say("Each amount includes what is locked up.") if deal.locked_up else ""
    return Table("payments", say("What each player takes"), columns, caption)


def _terms(deal: Deal, method: str) -> Iterator[Message]:
    stacks, written = deal.players.stacks, partial(_written, deal)
    yield say(
        "{method}: {players:count} players with {chips} chips split {money}.",
        method=METHODS[method],
        players=len(stacks),
        chips=stacks.sum(),
        money=written(deal.money),
    )
    amounts = deal.amounts[method]
    decimals = decimals_for([*amounts, *amounts + deal.reserve], "prize")
    for name, stack, amount in zip(deal.players.labels, stacks, amounts, strict=True):
        now, total = (
            in_currency(amount + later, deal.currency, decimals) for later in (0, deal.reserve)
        )
        line = say("{name} ({stack} chips): {amount}", name=name, stack=stack, amount=now)
        yield (
            say("{line}, or {total} with the win", line=line, total=total) if deal.reserve else line
        )
    if deal.outlook and method == "icm":
        yield say(
            "It allows for the next {hands:count} {hands:hand|hands}.",
            hands=deal.outlook.horizon.hands,
        )
    if deal.locked_up:
        locked = written(deal.locked_up)
        yield say("This includes the {locked} that everyone has locked up.", locked=locked)
    if pool := deal.tournament.bounty_pool:
        yield say("It settles the {pool} in bounties too.", pool=written(pool))
    if deal.reserve:
        yield say("Play goes on for the last {reserve}.", reserve=written(deal.reserve))


def _explanation(deal: Deal) -> Explanation:
    stacks = deal.players.stacks
    player = deal.players.followed
    by_chips = deal.money - deal.tournament.bounty_pool - len(stacks) * deal.locked_up
    chop = say(
        "{name}: {locked} + {rest} × {stack} / {chips} = {amount:money}",
        name=deal.players.labels.in_prose(player),
        locked=deal.locked_up,
        rest=by_chips,
        stack=stacks[player],
        chips=stacks.sum(),
        amount=deal.locked_up + by_chips * stacks[player] / stacks.sum(),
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
        *_bounty_lines(deal, player),
        say(
            "Amounts are rounded down to a multiple of {unit}. What that frees goes to those who"
            " lost most by it, so each split adds up to exactly {money}.",
            unit=deal.unit,
            money=deal.money,
        ),
    ]
    return Explanation(say("How the splits differ"), paragraphs)


def _bounty_lines(deal: Deal, player: int) -> Iterator[Message | Formula]:
    if not (bounties := deal.tournament.bounties):
        return
    yield say(
        "The bounties still to be won are added: by chips in ICM and a chip chop, and equally in an"
        " even split. If you will play on for them, leave the bounties empty."
    )
    yield bounty_equity(deal.players, deal.tournament, player)
    yield from bounty_in_chips(deal.players, deal.tournament, int(bounties.heads.argmax()))


def _next_tools(deal: Deal) -> Buttons:
    buttons = [Button(say("See the ICM in full"), edit("carry", to="icm"))]
    if np.count_nonzero(deal.players.stacks) >= 2:
        buttons.append(Button(say("Solve preflop"), edit("carry", to="preflop")))
    return Buttons("tools", say("Go on with these stacks"), buttons)
