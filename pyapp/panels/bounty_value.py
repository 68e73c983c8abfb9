"""What a bounty is worth in chips and big blinds."""

from collections.abc import Iterator

from pyapp.forms.players import Players
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament
from pyapp.view.blocks import Column, Formula, Notice, Table
from pyapp.words import Message, say


def bounty_table(players: Players, tournament: Tournament) -> Iterator[Table | Notice]:
    if not (bounties := tournament.bounties):
        return
    if bounties.mystery_from:
        yield Notice(mystery_state(bounties))
    if not bounties.heads.any():
        return
    cash = bounties.paid * bounties.heads
    chips = cash / tournament.chip_value(players.stacks)
    columns = [
        Column(say("Player"), players.labels),
        Column(say("Bounty"), bounties.heads, "prize"),
        Column(say("In chips"), chips, "count" if chips.max() >= 100 else "money"),
    ]
    if bounties.paid < 1:
        columns.insert(2, Column(say("Paid at once"), cash, "prize", minor=True))
    if players.big_blind:
        columns.append(Column(say("In big blinds"), chips / players.big_blind, ",.1f"))
    yield Table("bounties", say("What each bounty is worth"), columns, page_size=10)


def mystery_state(bounties: Bounties) -> Message:
    if bounties.heads.any():
        return say(
            "A knockout draws a mystery bounty, worth {mean:money} on average.",
            mean=bounties.heads[0],
        )
    return say(
        "Knockouts pay nothing until {left:count} players are left. Till then the bounties go by"
        " chips, which makes chips worth more and survival less.",
        left=bounties.mystery_from,
    )


def bounty_equity(players: Players, tournament: Tournament, player: int) -> Formula:
    line = say(
        "Bounties: {stack} / {chips} × {pool} = {equity:money}",
        stack=players.stacks[player],
        chips=tournament.chips(players.stacks),
        pool=tournament.bounty_pool,
        equity=tournament.bounty_equities(players.stacks)[player],
    )
    return Formula(line)


def bounty_in_chips(
    players: Players, tournament: Tournament, head: int
) -> Iterator[Message | Formula]:
    """The arithmetic for the bounty on one player."""
    if not (bounties := tournament.bounties):
        return
    if bounties.mystery_from and not bounties.heads.any():
        yield mystery_state(bounties)
        return
    value, all_chips = tournament.chip_value(players.stacks), tournament.chips(players.stacks)
    cash = bounties.paid * bounties.heads[head]
    yield say(
        "Knocking out {name} pays {cash} at once. Counting the bounties, and the prizes that are"
        " not locked up, {all_chips} chips are playing for {money}. At that rate it is worth:",
        name=players.labels.in_prose(head),
        cash=cash,
        all_chips=all_chips,
        money=value * all_chips,
    )
    line = say(
        "{cash} ÷ {money} × {all_chips} = {chips:money} chips",
        cash=cash,
        money=value * all_chips,
        all_chips=all_chips,
        chips=cash / value,
    )
    if players.big_blind:
        blinds = cash / value / players.big_blind
        line = say("{line}, or {blinds:,.1f} big blinds", line=line, blinds=blinds)
    yield Formula(line)
