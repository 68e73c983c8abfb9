"""How the best bet moves with risk aversion."""

from collections.abc import Sequence

from pyapp.games.potcontrol.resizing import Resized
from pyapp.poker.actions import FOLD
from pyapp.tools.potcontrol.amounts import best_opening
from pyapp.tools.potcontrol.solve import Solution
from pyapp.tools.potcontrol.wording import brief
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Button, Chart, Column, Notice, Table, set_fields
from pyapp.words import Message, paragraph, say


def resizing_blocks(solution: Solution) -> list[Block]:
    if solution.chosen.stakes.is_linear:
        text = say("This spot is played for chips. A risk-averse player would bet another size.")
        offer = Button(say("Play it risk-averse"), set_fields(stakes="crra"))
        return [Notice(text, offers=[offer])]
    if not solution.resized:
        return []
    rows = solution.resized
    table = Table(
        "gamma-lines",
        "",
        [
            Column(say("Gamma"), [f"{each.gamma:.1f}" for each in rows]),
            Column(say("Best line"), [brief(each.line[:3]) for each in rows]),
            Column(say("Made hand's EV"), [each.ev for each in rows], "money"),
        ],
        say("The first three actions of each line, and the EV in sure chips."),
        on_tap=lambda row: set_fields(stakes="crra", gamma=f"{rows[row].gamma:g}"),
    )
    return [_chart(solution), table]


def _chart(solution: Solution) -> Chart:
    resized, play = solution.resized, solution.play
    traces = [charts.marked_line(say("Best bet"), *_coordinates(resized), colours.BLUE)]
    if folded := [each for each in resized if each.line[1:] == (FOLD,)]:
        traces.append(charts.points(say("The draw folds"), *_coordinates(folded), colours.GREEN))
    if (gamma := play.stakes.risk_aversion) is not None:
        bet = best_opening(play).action.total
        traces.append(
            charts.points(say("This spot"), [gamma], [bet], colours.INK, symbol="diamond", size=11)
        )
    x = charts.axis(say("Risk aversion (gamma)"))
    y = charts.axis(say("The made hand's bet"), rangemode="tozero")
    figure = charts.figure(traces, x, y)
    return Chart("gammas", say("The best bet by risk aversion"), figure, _caption(solution))


def _coordinates(resized: Sequence[Resized]) -> tuple[list[float], list[float]]:
    return [each.gamma for each in resized], [each.line[0].total for each in resized]


def _caption(solution: Solution) -> Message:
    made, draw = solution.chosen.behind
    return paragraph(
        say(
            "Both players have this gamma, the made hand with {made} behind and the draw with "
            "{draw}. The more the draw fears a big pot, the more the made hand can bet without "
            "being raised. Its own fear pulls the other way, so the line need not rise steadily.",
            made=made,
            draw=draw,
        ),
        say("A bet of 0 is a check."),
    )
