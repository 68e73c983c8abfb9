"""Why a polar range can bluff more on early streets, in the user's numbers."""

from collections.abc import Iterator

import numpy as np

from pyapp.games.postflop.hands import Matchup
from pyapp.games.postflop.studies.polar import (
    bets_of_share,
    betting_shares,
    geometric_bets,
    geometric_share,
    pots_before,
)
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.betting.wording import PLAYERS
from pyapp.view import charts, colours
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Chart,
    Column,
    Explanation,
    Formula,
    Notice,
    Table,
    set_fields,
)
from pyapp.words import Message, Text, say

STREETS = (1, 2, 3)
CHART_POINTS = 40


def streets_lesson(solution: BettingSolution) -> Iterator[Block]:
    rules, polar = solution.setup.rules, _polar_player(solution.setup.matchup)
    player = 1 if polar is None else polar
    nuts, name = solution.analysis.equities[player], PLAYERS[player]
    if polar is None:
        yield Notice(
            say(
                "Neither range here is just nuts and air, so this lesson supposes that IP holds "
                "the nuts {nuts:percent} of the time, which is their equity, and air otherwise.",
                nuts=nuts,
            )
        )
    if not solution.analysis.game.stakes.is_linear:
        yield Notice(say("This lesson is for chips."))
    streets = len(rules.rounds) if len(rules.rounds) > 1 else STREETS[-1]
    yield Explanation(
        say("Why a polar range bluffs more on early streets"),
        [*_reasoning(name, nuts, rules.pot, rules.stack, streets)],
    )
    yield _table(name, nuts, rules.pot, rules.stack, streets)
    yield _chart(name, nuts, rules.pot, rules.stack)
    sizes = (
        {"ip_bets": "geo", "oop_bets": "none"} if player else {"oop_bets": "geo", "ip_bets": "none"}
    )
    buttons = [
        Button(_streets(count), set_fields(streets=str(count), lock="", **sizes))
        for count in STREETS
    ]
    yield Buttons(
        "try-streets", say("Solve it with geometric bets by {player}", player=name), buttons
    )


def _polar_player(matchup: Matchup) -> int | None:
    """The player who has both hands that beat all of the other's, and hands that beat none."""
    for player in (0, 1):
        own, other = matchup.hands[player].keys, matchup.hands[1 - player].keys
        above, below = own > other.max(), own < other.min()
        if above.any() and below.any() and (above | below).all():
            return player
    return None


def _streets(count: int) -> Message:
    return say("{n:count} {n:street|streets}", n=count)


def _reasoning(
    name: str, nuts: float, pot: float, stack: float, streets: int
) -> Iterator[Text | Formula]:
    share = geometric_share(pot, stack, streets)
    growth = (1 + 2 * share) / (1 + share)
    first = betting_shares(nuts, pot, geometric_bets(pot, stack, streets))[0]
    at_once = betting_shares(nuts, pot, geometric_bets(pot, stack, 1))[0]
    yield say(
        "{player} holds the nuts {nuts:percent} of the time. The best size is the geometric one, "
        "whatever the form has: bets of {share:percent} of the pot get the stack of {stack} in "
        "over {streets}. Each lays odds of {odds:percent}, so that share of the last bet can "
        "be bluffs.",
        player=name,
        nuts=nuts,
        share=share,
        stack=stack,
        streets=_streets(streets),
        odds=share / (1 + 2 * share),
    )
    yield say(
        "Facing that bet, a bluff-catcher can do no better than fold. So a street earlier, every "
        "hand that will bet again is as good as the nuts, and can bring bluffs of its own. Each "
        "street multiplies the hands that can bet by {growth:.3g}.",
        growth=growth,
    )
    yield Formula(
        say(
            "{nuts:percent} × {factors} = {product:percent}",
            nuts=nuts,
            factors=" × ".join([f"{growth:.3g}"] * streets),
            product=nuts * growth**streets,
        )
    )
    if first >= 1:
        yield say("That is more hands than there are, so every hand bets and nobody can call.")
    yield say(
        "{player} wins the pot as often as they make the first bet: an EV of {ev:money}, against "
        "{at_once:money} for moving all-in at once and {checked:money} for checking down.",
        player=name,
        ev=first * pot,
        at_once=at_once * pot,
        checked=nuts * pot,
    )


def _table(name: str, nuts: float, pot: float, stack: float, streets: int) -> Table:
    bets = geometric_bets(pot, stack, streets)
    betting = betting_shares(nuts, pot, bets)
    columns = [
        Column(say("Street"), np.arange(1, streets + 1), "count"),
        Column(say("Pot"), pots_before(pot, bets), "amount", minor=True),
        Column(say("Bet"), bets, "amount"),
        Column(say("Hands that bet"), betting, "percent", bar=colours.RAISE),
        Column(say("Bluffs among them"), 1 - nuts / np.where(betting, betting, np.nan), "percent"),
    ]
    return Table("streets", say("{player}'s bets, street by street", player=name), columns)


def _chart(name: str, nuts: float, pot: float, stack: float) -> Chart:
    def ev(streets: int, share: float) -> float:
        return float(pot * betting_shares(nuts, pot, bets_of_share(pot, stack, streets, share))[0])

    best = [geometric_share(pot, stack, streets) for streets in STREETS]
    shares = sorted({*np.geomspace(best[-1] / 5, best[0], CHART_POINTS).tolist(), *best})
    traces = [
        charts.line(_streets(streets), shares, [ev(streets, share) for share in shares], colour)
        for streets, colour in zip(STREETS, colours.SERIES, strict=False)
    ]
    traces.append(charts.points(say("Geometric"), best, [*map(ev, STREETS, best)], colours.INK))
    x = charts.axis(say("Each bet, as a share of the pot"), ".0%", type="log", dtick="D2")
    return Chart(
        "streets-chart",
        say("EV against the streets and the size"),
        charts.figure(traces, x, charts.axis(say("{player}'s EV", player=name), ",.4~r")),
        say(
            "The same share is bet on each street, as far as the stack goes. The geometric size, "
            "which ends exactly all-in, is the best."
        ),
    )
