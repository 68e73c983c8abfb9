"""The parts of the view that every betting game has: the answer, the workspace, and then why."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

import numpy as np

from pyapp.forms.accuracy import gap_figure, gap_text, rough_notice
from pyapp.games.stakes import shares_of
from pyapp.panels.action_words import AGAINST_CHIPS
from pyapp.panels.betting.at_a_bet import at_a_bet
from pyapp.panels.betting.comparison import comparison
from pyapp.panels.betting.ev_breakdown import ev_breakdown
from pyapp.panels.betting.here import figures_here, has_walked, sentence_here
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.played import played_verdict
from pyapp.panels.betting.quizzing import ROUGH, can_quiz, quiz_deck
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.betting.walk import workspace
from pyapp.panels.betting.what_if import what_if
from pyapp.panels.betting.wording import PLAYERS, worth_sentence
from pyapp.panels.quiz import is_quizzing, quiz
from pyapp.view import charts, colours
from pyapp.view.blocks import Block, Chart, Figure, Headline, Notice, SmallPrint, Tab, Tabs
from pyapp.words import Message, Text, say, styled

LEAST_MOVE = 5e-4


def betting_view(
    place: Place,
    first_tabs: Sequence[Tab] = (),
    last_tabs: Sequence[Tab] = (),
    under_sliders: Callable[[Place], Iterable[Block]] = lambda _place: (),
    under_workspace: Sequence[Block] = (),
    verdict: Text | None = None,
) -> list[Block]:
    if is_quizzing(place.focus) and can_quiz(place):
        return [*quiz(quiz_deck(place), place.focus)]
    solution, game = place.solution, place.solution.analysis.game
    for_chips = Tab("chips", AGAINST_CHIPS, partial(comparison, place))
    tabs = [
        *([] if game.stakes.is_linear else [for_chips]),
        *first_tabs,
        Tab("what-if", say("What if they play wrong?"), partial(what_if, place, under_sliders)),
        Tab("bet", say("The bet"), partial(at_a_bet, place)),
        Tab("ev", say("Where the EV comes from"), partial(ev_breakdown, place)),
        *last_tabs,
        Tab("gap", say("Accuracy"), lambda: [_gap_chart(solution)]),
    ]
    return [
        _headline(place, verdict),
        *played_verdict(place),
        *_shortfall(solution),
        *solution.setup.playing_for.notices(place.focus, game.pot_worths.tolist()),
        workspace(place),
        *under_workspace,
        Tabs(tabs),
        SmallPrint([*_small_print(place)]),
    ]


def _headline(place: Place, verdict: Text | None) -> Headline:
    solution = place.solution
    if has_walked(place):
        return Headline(verdict or sentence_here(place, _given(solution)), figures_here(place))
    analysis = solution.analysis
    evs = analysis.settled(np.array(analysis.evs)).tolist()
    moved = shares_of(
        analysis.contributions[:, 0] - analysis.checked_worths, analysis.game.pot_worths
    )
    # For chips one gains what the other loses. For other stakes both may lose.
    is_loss = -moved.min() > moved.max() + LEAST_MOVE
    mover = int(moved.argmin() if is_loss else moved.argmax())
    share = abs(float(moved[mover])) if abs(moved[mover]) >= LEAST_MOVE else 0.0
    details = [
        say("acts first, with {equity:percent} equity", equity=analysis.equities[0]),
        say("acts last, with {equity:percent} equity", equity=analysis.equities[1]),
    ]
    if error := solution.ev_error:
        details = [
            say("± {error:money}, with {equity:percent0} equity", error=error, equity=equity)
            for equity in analysis.equities
        ]
    figures = [
        Figure(say("{player}'s EV", player=PLAYERS[player]), styled(evs[player], "money"), detail)
        for player, detail in enumerate(details)
    ]
    direction = say("of the pot")
    if share and is_loss:
        direction = say("of the pot, from {player}", player=PLAYERS[mover])
    elif share:
        direction = say("of the pot, to {player}", player=PLAYERS[mover])
    figures.append(Figure(say("Moved by betting"), styled(share, "percent"), direction))
    return Headline(verdict or _sentence(solution, evs), figures)


def _given(solution: BettingSolution) -> Message:
    game = solution.analysis.game
    given = say("With the locked decisions") if game.locks else say("With best play")
    if solution.setup.is_quick and not game.locks:
        given = say("In the quick game")
    given = say("Roughly") if solution.analysis.gap > ROUGH else given
    return say("Before the change of locks") if solution.is_behind else given


def _sentence(solution: BettingSolution, evs: list[float]) -> Message:
    game, given = solution.analysis.game, _given(solution)
    if game.stakes.is_linear:
        return say(
            "{given}, OOP wins {oop:money} and IP wins {ip:money} of the pot of {pot}.",
            given=given,
            oop=evs[0],
            ip=evs[1],
            pot=game.rules.pot,
        )
    return worth_sentence(given, evs, game.stakes.unit)


def _shortfall(solution: BettingSolution) -> Iterator[Notice]:
    if (gap := solution.analysis.gap) > solution.accuracy:
        text = say(
            "Not yet exact: after {n:count} iterations, a best response gains {gap} of the pot, "
            "and the aim is {accuracy}.",
            n=solution.convergence.iterations[-1],
            gap=gap_text(gap),
            accuracy=f"{np.format_float_positional(100 * solution.accuracy, 12, trim='-')}%",
        )
        yield Notice(text, "warning")
    elif gap > ROUGH:
        yield rough_notice(gap)


def _small_print(place: Place) -> Iterator[Text]:
    solution, convergence = place.solution, place.solution.convergence
    if has_walked(place):
        oop, ip = solution.analysis.settled(np.array(solution.analysis.evs)).tolist()
        yield say("At the start, OOP's EV is {oop:money} and IP's {ip:money}", oop=oop, ip=ip)
    iterations = say("of the pot, after {n:count} iterations", n=convergence.iterations[-1])
    gap = gap_figure(convergence.evaluation.exploitability, solution.accuracy, iterations)
    yield say("{label}: {gap} {detail}", label=gap.label, gap=gap.value, detail=gap.detail)
    if error := solution.ev_error:
        yield say("Sampling hands adds a standard error of {error:money}", error=error)
    if convergence.groups:
        yield say(
            "On each river, hands of like strength play alike, in {n:count} groups. The gap is "
            "that of the full game",
            n=convergence.groups,
        )
    if place.has_grid and place.line and place.reached.actions and place.analysis.reach(place.node):
        gap_here = gap_text(place.analysis.gap_at(place.node))
        yield say("From this decision on, the gap is {gap} of its pot", gap=gap_here)


def _gap_chart(solution: BettingSolution) -> Chart:
    convergence = solution.convergence
    gaps = np.maximum(convergence.gaps, solution.accuracy / 1000)  # a log scale has no 0
    traces = [charts.marked_line(say("Gap"), convergence.iterations, gaps, colours.BLUE)]
    ends, level = [0, convergence.iterations[-1]], [solution.accuracy] * 2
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
