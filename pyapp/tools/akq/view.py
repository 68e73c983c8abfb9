"""The view of the AKQ game: the workspace, and tabs for the bet size and the streets."""

from collections.abc import Iterator
from functools import partial

from pyapp.core.tool import Focus
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.betting.view import betting_view
from pyapp.panels.betting.wording import PLAYERS
from pyapp.tools.akq.frequency import frequency_chart
from pyapp.tools.akq.streets import streets_lesson
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart, Notice, Tab
from pyapp.words import Message, paragraph, say


def view(solution: BettingSolution, focus: Focus) -> list[Block]:
    tabs = [
        Tab("sizes", say("Bet size"), partial(_size_chart, solution)),
        Tab("streets", say("More streets"), partial(streets_lesson, solution)),
    ]
    return betting_view(Place(solution, focus), last_tabs=tabs, under_sliders=frequency_chart)


def summary(solution: BettingSolution) -> Message:
    rules = solution.setup.rules
    oop, ip = ("".join(hands.names) for hands in solution.setup.matchup.hands)
    hands = say("{oop} against {ip}", oop=oop, ip=ip)
    return say("{hands}, pot {pot}, stack {stack}", hands=hands, pot=rules.pot, stack=rules.stack)


def _size_chart(solution: BettingSolution) -> Iterator[Block]:
    if solution.size_curves is None:
        yield Notice(say("Trying other bet sizes"))
        return
    if not solution.size_curves:
        yield Notice(say("There is no chart, since nobody can bet or the tree is too large."))
        return
    rules = solution.setup.rules
    traces = [
        charts.marked_line(
            say("{player}'s EV", player=PLAYERS[curve.player]),
            curve.shares,
            curve.evs,
            colours.PLAYERS[curve.player],
        )
        for curve in solution.size_curves
    ]
    scale = {"type": "log", "dtick": "D2"} if rules.stack > 4 * rules.pot else {}
    x = charts.axis(say("That player's bet, as a share of the pot"), ".0%", **scale)
    caption = [
        say("Each point is solved afresh, with that as the player's only bet size and no locks.")
    ]
    if all(rules.rounds[0].bets) and not (rules.rounds[0].raises[1] and rules.max_raises):
        caption.append(say("IP cannot raise, so a small bet by OOP also blocks a larger one."))
    yield Chart(
        "size-chart",
        say("EV against the bet size"),
        charts.figure(traces, x, charts.axis("EV", ",.4~r")),
        paragraph(*caption),
    )
