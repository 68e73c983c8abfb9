"""The arithmetic behind one hand's verdict."""

from collections.abc import Iterator

from pyapp.cards.ranges import CLASSES
from pyapp.games.preflop import Breakdown, Result
from pyapp.panels.preflop_reasons import equity_sentences
from pyapp.panels.preflop_words import situation
from pyapp.tools.preflop.place import Place
from pyapp.tools.preflop.verdict import compared
from pyapp.view.blocks import Block, Column, Explanation, Table
from pyapp.words import Message, paragraph, say

ENDINGS = {
    Result.UNCALLED: say("Everyone folds"),
    Result.WIN: say("Wins the showdown"),
    Result.TIE: say("Ties"),
    Result.SIDE_POT: say("Wins only a side pot"),
    Result.LOSE: say("Loses the showdown"),
    Result.FLOP: say("Sees a flop"),
    Result.FOLDS: say("Folds later"),
}


def why(place: Place) -> Iterator[Block]:
    best, other = compared(place, place.hand)
    action = best or other
    odds = place.breakdown(place.hand, action)
    title = say(
        "{hand} in the {seat}, {situation}",
        hand=CLASSES[place.hand],
        seat=place.position,
        situation=situation(place.node),
    )
    reasons = paragraph(*equity_sentences(place.node.state, odds))
    if odds.kept is not None and place.unit.is_money:
        risk = say("The share kept counts the risk of later bets at what it costs in prizes.")
        reasons = paragraph(reasons, risk)
    yield Explanation(title, [reasons, *_prizes(place, action), *_bounty(place, odds)])
    yield _endings(place, odds, action)


def _prizes(place: Place, action: int) -> Iterator[Message]:
    """Both gains are in big blinds' worth, and each is against the ranges of its own game."""
    for_chips = place.analysis.for_chips
    if not (for_chips and place.unit.is_money and place.one_blind):
        return
    in_chips = for_chips.action_ev(place.node)[:, place.hand] / place.tree.table.blinds.big
    in_prizes = place.evs[:, place.hand] / place.one_blind
    chips, prizes = (float(evs[action] - evs[0]) for evs in (in_chips, in_prizes))
    both = say(
        "Against {first}, {action} is worth {chips:+,.2f} big blinds if everyone plays for chips, "
        "and {prizes:+,.2f} with the prizes.",
        first=place.words[0].gerund,
        action=place.words[action].gerund,
        chips=chips,
        prizes=prizes,
    )
    change = round(prizes, 2) - round(chips, 2)
    if change > 0:
        yield paragraph(both, say("So the prizes add {change:,.2f} big blinds.", change=change))
    else:
        yield paragraph(
            both, say("So the prizes cost it {cost:,.2f} big blinds.", cost=abs(change))
        )


def _bounty(place: Place, odds: Breakdown) -> Iterator[Message]:
    tournament = place.analysis.scenario.stakes.played_for
    if not (tournament and tournament.bounties):
        return
    whole = sum(line.chance * line.ev for line in odds.lines.values()) - odds.folding.ev
    yield say(
        "Against folding it is worth {prizes:signed} in prizes and {gained:signed} in bounties.",
        prizes=whole - odds.bounty_gain,
        gained=odds.bounty_gain,
    )
    table, bounties = place.tree.table, tournament.bounties
    covered = [
        say(
            "{seat} pays {cash:amount} at once, as much as {blinds:,.1f} big blinds",
            seat=table.positions[seat],
            cash=(cash := bounties.paid * float(bounties.heads[seat])),
            blinds=cash / place.one_blind,
        )
        for seat in place.node.state.in_hand
        if seat != place.seat and table.stacks[seat] <= table.stacks[place.seat] and place.one_blind
    ]
    if covered:
        yield say("Bounties that this seat can win: {covered}.", covered=covered)
    else:
        yield say("This seat covers nobody left in the hand, so it can win no bounty.")


def _endings(place: Place, odds: Breakdown, action: int) -> Table:
    stakes, size = place.analysis.scenario.stakes, place.unit.size
    lines = {result: odds.lines[result] for result in ENDINGS if result in odds.lines}
    chances, evs = (
        [line.chance for line in lines.values()],
        [line.ev / size for line in lines.values()],
    )
    shares = [chance * ev for chance, ev in zip(chances, evs, strict=True)]
    columns = [
        Column(
            place.words[action].label, [ENDINGS[result] for result in lines], total=say("Total")
        ),
        Column(say("Chance"), chances, "percent1", 1.0),
        Column(say("Worth"), evs, "signed"),
    ]
    if stakes.played_for and stakes.played_for.bounties:
        parts = [line.bounty for line in lines.values()]
        columns.append(Column(say("Of which bounties"), parts, "signed"))
    counting = say("Each amount is {unit}, from the start of the hand.", unit=place.unit.phrase)
    if not stakes.ev_is_mean:
        averse = say("With risk aversion, the losses weigh more than their chances alone.")
        return Table("endings", "", columns, paragraph(counting, averse))
    columns.append(Column(say("Chance × worth"), shares, "signed", sum(shares)))
    folding = odds.folding.ev / size
    against = say("Folding now is worth {folding:signed}.", folding=folding)
    return Table("endings", "", columns, paragraph(counting, against))
