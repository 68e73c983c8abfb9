"""The view of `preflop`: the verdict, the workspace, and the tabs."""

from functools import partial

from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_text
from pyapp.games.own_range import Figures
from pyapp.games.policy import Policy
from pyapp.games.preflop import Node
from pyapp.panels.preflop_reasons import reasons
from pyapp.panels.quiz import is_quizzing, quiz, spot_deck
from pyapp.panels.quiz.preflop import solved_spot
from pyapp.panels.range_comparison import comparison, is_comparing
from pyapp.tools.preflop import tabs
from pyapp.tools.preflop.future import against_icm, future_notice
from pyapp.tools.preflop.place import Place, place_in
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.tree_fields import (
    FLATS,
    FOURBETS,
    LIMPS,
    OPENS,
    SUITED,
    THREEBETS,
    tree_in_words,
)
from pyapp.tools.preflop.verdict import cautions, headline
from pyapp.tools.preflop.why import why
from pyapp.tools.preflop.workspace import workspace
from pyapp.view.blocks import Block, Button, Headline, Notice, SmallPrint, Tab, Tabs, set_fields
from pyapp.words import Message, say


def view(analysis: Analysis, focus: Focus) -> list[Block]:
    tree = analysis.scenario.tree
    if not tree.decisions:
        sentence = say("Nobody has a decision: the blinds go straight to a showdown.")
        return [Headline(sentence), *tabs.seats(analysis)]
    place = place_in(analysis, focus)
    policy, node = place.policy, place.node
    if is_quizzing(focus) and (spot := solved_spot(policy, node)).held.any():
        return quiz(spot_deck(spot, partial(reasons, policy, node)), focus)
    return [
        headline(place),
        *cautions(place, focus),
        workspace(place, focus),
        *_comparison(place, focus),
        *future_notice(place),
        _tree_line(analysis),
        _tabs(place),
        diagnostics(policy),
    ]


def _comparison(place: Place, focus: Focus) -> list[Block]:
    if not is_comparing(focus):
        return []
    figures = Figures(place.strategy, place.evs, place.margins)
    return [comparison(place.policy, place.node, figures, focus)]


def _tree_line(analysis: Analysis) -> Notice:
    """What the tree has, with the way to the other kind."""
    tree = analysis.scenario.tree
    emptied = {field.name: "" for field in (OPENS, THREEBETS, FOURBETS, FLATS, LIMPS)}
    other = Button(SUITED, set_fields(**emptied))
    if tree.rules.opens != ():
        other = Button(say("All-in or fold"), set_fields(**emptied | {OPENS.name: "none"}))
    return Notice(tree_in_words(tree), field=OPENS.name, offers=[other])


def diagnostics(policy: Policy[Node]) -> SmallPrint:
    gap = say("Gap to equilibrium: {gap} of a big blind", gap=gap_text(policy.gap))
    return SmallPrint([gap, say("Decisions in the tree: {n:count}", n=len(policy.decisions))])


def summary(analysis: Analysis) -> Message:
    scenario = analysis.scenario
    table = scenario.seating.table
    least, most = min(table.stacks) / table.blinds.big, max(table.stacks) / table.blinds.big
    if round(least) == round(most):
        return say(
            "{seats:count} seats, {most:,.0f} BB, for {stakes}",
            seats=table.seats,
            most=most,
            stakes=scenario.stakes.unit,
        )
    return say(
        "{seats:count} seats, {least:,.0f} to {most:,.0f} BB, for {stakes}",
        seats=table.seats,
        least=least,
        most=most,
        stakes=scenario.stakes.unit,
    )


def _tabs(place: Place) -> Tabs:
    analysis, others = place.analysis, []
    if analysis.for_plain_icm:
        ahead = partial(against_icm, place, analysis.for_plain_icm)
        others.append(Tab("future", say("Future hands"), ahead))
    if analysis.for_chips and not place.is_locked:
        compare = partial(tabs.against_chips, place, analysis.for_chips)
        others.append(Tab("chips", say("Against chips"), compare))
    return Tabs(
        [
            Tab("why", say("Why"), partial(why, place)),
            Tab("text", say("Range as text"), partial(tabs.ranges_as_text, place)),
            *others,
            Tab("spots", say("Every spot"), partial(tabs.every_spot, place)),
            Tab("seats", say("The table"), partial(tabs.seats, analysis)),
            Tab("method", say("Limits"), tabs.limits),
        ]
    )
