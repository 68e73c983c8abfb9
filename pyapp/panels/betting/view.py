"""The view of both tools: the answer, the tree, and then why."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_figure
from pyapp.games.stakes import shares_of
from pyapp.panels.betting.at_a_bet import at_a_bet
from pyapp.panels.betting.comparison import comparison
from pyapp.panels.betting.ev_breakdown import endings_table, equity_table, written_out
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.solution import Solution
from pyapp.panels.betting.walk import walk
from pyapp.panels.betting.what_if import what_if
from pyapp.panels.betting.wording import PLAYERS
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart, Figure, Headline
from pyapp.words import Message, paragraph, say, styled

LONG_WORK = 1e6
"""A solve that has run for about a second shows its gap falling right under the answer."""
LEAST_MOVE = 5e-4


def view(solution: Solution, focus: Focus) -> list[Block]:
    place, play = Place(solution, focus), solution.play
    notices = solution.chosen.notices(focus, play.game.worths.pot.tolist())
    blocks: list[Block] = [_headline(solution), *notices]
    if solution.for_chips:
        blocks.append(comparison(play, solution.for_chips, solution.chosen.stakes.unit))
    blocks += [walk(place), what_if(place), *at_a_bet(place), equity_table(play)]
    blocks += [endings_table(place), *_size_chart(solution), written_out(place)]
    is_long = solution.attempt.work > LONG_WORK and play.verdict.gap > solution.accuracy
    blocks.insert(1 if is_long else len(blocks), _gap_chart(solution))
    return blocks


def _headline(solution: Solution) -> Headline:
    play = solution.play
    evs = [*map(play.settled, play.evs)]
    moved = shares_of(play.contributions[:, 0] - play.checked_worths, play.game.worths.pot)
    gainer = int(moved.argmax())
    share = float(moved[gainer]) if moved[gainer] >= LEAST_MOVE else 0.0
    details = (
        say("acts first, with {equity:percent} equity", equity=play.equities[0]),
        say("acts last, with {equity:percent} equity", equity=play.equities[1]),
    )
    figures = [
        Figure(
            say("{player}'s EV", player=PLAYERS[player]),
            styled(evs[player], "money"),
            detail,
        )
        for player, detail in enumerate(details)
    ]
    direction = (
        say("of the pot, to {player}", player=PLAYERS[gainer]) if share else say("of the pot")
    )
    iterations = say("of the pot, after {n:count} iterations", n=solution.attempt.iterations[-1])
    figures += [
        Figure(say("Moved by betting"), styled(share, "percent"), direction),
        gap_figure(play.verdict.gap, solution.accuracy, iterations),
    ]
    return Headline(_sentence(solution, evs), figures)


def _sentence(solution: Solution, evs: list[float]) -> Message:
    given = say("With the locked decisions") if solution.play.game.locks else say("With best play")
    if solution.chosen.stakes.is_linear:
        return say(
            "{given}, OOP wins {oop:money} and IP wins {ip:money} of the pot of {pot}.",
            given=given,
            oop=evs[0],
            ip=evs[1],
            pot=solution.play.game.tree.rules.pot,
        )
    return say(
        "{given}, the hand is worth {oop:money} to OOP and {ip:money} to IP, in {unit}.",
        given=given,
        oop=evs[0],
        ip=evs[1],
        unit=solution.chosen.stakes.unit,
    )


def _size_chart(solution: Solution) -> Iterator[Block]:
    if not solution.size_curves:
        return
    rules = solution.play.game.tree.rules
    traces = [
        charts.line(
            say("{player}'s EV", player=PLAYERS[curve.player]),
            [size / rules.pot for size in curve.sizes],
            [*map(solution.play.settled, curve.evs)],
            colours.PLAYERS[curve.player],
        )
        | {"mode": "lines+markers"}
        for curve in solution.size_curves
    ]
    scale = {"type": "log", "dtick": "D2"} if rules.stack > 4 * rules.pot else {}
    x = charts.axis(say("That player's bet, as a share of the pot"), ".0%", **scale)
    caption = [
        say("Each point is solved afresh, with that as the player's only bet size and no locks.")
    ]
    if all(rules.bets) and not (rules.raises[1] and rules.max_raises):
        caption.append(say("IP cannot raise, so a small bet by OOP also blocks a larger one."))
    yield Chart(
        "size-chart",
        say("EV against the bet size"),
        charts.figure(traces, x, charts.axis("EV", ",.4~r")),
        paragraph(*caption),
    )


def _gap_chart(solution: Solution) -> Chart:
    attempt = solution.attempt
    gaps = np.maximum(attempt.gaps, solution.accuracy / 1000)  # a log scale has no 0
    traces = [
        charts.line(say("Gap"), attempt.iterations, gaps, colours.BLUE) | {"mode": "lines+markers"}
    ]
    ends, level = [0, attempt.iterations[-1]], [solution.accuracy] * 2
    traces.append(charts.line(say("Accuracy"), ends, level, colours.GREY, dash="dash"))
    x = charts.axis(say("Iterations"), ",d")
    y = charts.axis(say("Gap"), ".2~p", type="log", dtick=1, tickformat=".1~p")
    return Chart(
        "gap-chart",
        say("How close the solver got"),
        charts.figure(traces, x, y),
        say(
            "The gap is what a best response would gain, as a share of the pot, averaged over both "
            "players. It is 0 at an equilibrium."
        ),
    )
