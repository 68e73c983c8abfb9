"""The answer with the cards hidden, beside the one face up."""

from collections.abc import Iterator
from dataclasses import replace

from pyapp.cards.deck import symbols_of
from pyapp.core.fields import Texts
from pyapp.core.tool import Change, Event, Focus
from pyapp.forms.accuracy import gap_text
from pyapp.games.potcontrol.ranges import FirstBet
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.ranges import strategy_grid
from pyapp.tools.postflop.edits import FRESH_FOCUS
from pyapp.tools.potcontrol.hidden.solve import Solution, first_bet
from pyapp.tools.potcontrol.wording import NAMES, SUBJECTS
from pyapp.view import charts, colours
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    CardGroup,
    CardRow,
    Chart,
    Column,
    Explanation,
    Figure,
    Grid,
    Headline,
    SmallPrint,
    Table,
    Workspace,
    edit,
)
from pyapp.words import Message, Text, paragraph, say, styled

WAYS = (say("Face up"), say("Hidden"))
COLOURS = (colours.GREY, colours.BLUE)
ALIKE = 0.1
"""Of the pot: mean bets this close are about the same."""


def view(solution: Solution, focus: Focus) -> list[Block]:
    game = solution.hidden.analysis.game
    pot_worths = game.pot_worths.tolist()
    board = CardRow("cards", [CardGroup("", game.board, slots=5)])
    postflop = Button(say("Open it in Postflop, for any hand or line"), edit("ranges"))
    return [
        _headline(solution),
        *solution.asked.chosen.notices(focus, pot_worths),
        Workspace(
            scene=[board, _both_ways(solution)],
            grid=[_strategy(solution)],
            detail=[Explanation(say("Why they differ"), [_why(solution)])],
        ),
        *_by_ratio(solution),
        Buttons("next-tools", "", [postflop]),
        SmallPrint([*_small_print(solution)]),
    ]


def summary(solution: Solution) -> Message:
    spot, board = solution.asked.spot, symbols_of(solution.asked.board)
    return say("{hands}, pot {pot}, stack {stack}", hands=board, pot=spot.pot, stack=spot.stack)


def to_postflop(solution: Solution, _texts: Texts, _event: Event) -> Change:
    return Change(solution.asked.postflop_texts(), FRESH_FOCUS, tool="postflop")


def _bets(solution: Solution) -> tuple[FirstBet, FirstBet]:
    return solution.face_up.first_bet, first_bet(solution.hidden.analysis)


def _headline(solution: Solution) -> Headline:
    analysis, spot, (shown, hidden) = solution.hidden.analysis, solution.asked.spot, _bets(solution)

    def ev_figure(label: Message, ev: float, error: float) -> Figure:
        detail = say("± {error:money}", error=error) if error else ""
        if not analysis.stakes.is_linear:
            detail = say("{parts}", parts=[*filter(None, [detail, analysis.stakes.unit])])
        return Figure(label, styled(ev, "money"), detail)

    sentence = say(
        "With the cards hidden, {who} bets {hidden:percent0} of the time. Face up, it would bet "
        "{shown:percent0}.",
        who=SUBJECTS[spot.first],
        hidden=hidden.frequency,
        shown=shown.frequency,
    )
    figures = [
        ev_figure(say("Made hand's EV"), analysis.evs[solution.made], solution.hidden.ev_error),
        ev_figure(say("The same face up"), solution.face_up_ev, solution.face_up_error),
        Figure(say("Made hand's equity"), styled(analysis.equities[solution.made], "percent1")),
        Figure(say("Stack-to-pot ratio"), styled(spot.ratio, "amount")),
    ]
    return Headline(sentence, figures)


def _strategy(solution: Solution) -> Block:
    place, who = Place(solution.hidden, {}), NAMES[solution.asked.spot.first]
    title = say("{label}: {note}", label=who, note=say("first action, with the cards hidden"))
    grid = strategy_grid(place, place.policy, "grid", title)
    if isinstance(grid, Grid):
        return replace(grid, pick=None, selected=None)
    columns = [replace(grid.columns[0], label=say("Kind of hand")), *grid.columns[1:]]
    return replace(grid, columns=columns, picks=None, highlight=None)


def _both_ways(solution: Solution) -> Table:
    bets, pot = _bets(solution), solution.asked.spot.pot
    evs = solution.face_up_ev, solution.hidden.analysis.evs[solution.made]
    columns = [
        Column(say("Cards"), WAYS),
        Column(say("Bets first"), [bet.frequency for bet in bets], "percent0"),
        Column(say("Mean bet"), [bet.size and bet.size * pot for bet in bets], "money"),
        Column(say("Made hand's EV"), evs, "money"),
    ]
    return Table("both-ways", "", columns)


def _why(solution: Solution) -> Message:
    (shown, hidden), who = _bets(solution), SUBJECTS[solution.asked.spot.first]
    if hidden.mean > shown.mean + ALIKE:
        reason = say(
            "Face up, {who} sees each hand that is ahead or could raise it off the pot, and holds "
            "back against just those. Hidden, it cannot pick them out, and a bet also earns from "
            "hands that fold or call without knowing where they stand. So it bets more.",
            who=who,
        )
    elif hidden.mean < shown.mean - ALIKE:
        reason = say(
            "Face up, {who} bets just when that is safe, and is never bluffed. Hidden, the same "
            "bet also runs into the hands that beat it, and a big pot is hard to play when any "
            "card may have hit. So it keeps the pot smaller.",
            who=who,
        )
    else:
        reason = say(
            "About as much goes in either way, for different reasons. Face up, {who} chooses by "
            "the other's cards. Hidden, it can choose only by its own.",
            who=who,
        )
    change = solution.hidden.analysis.evs[solution.made] - solution.face_up_ev
    worth = say("Hiding the cards changes the made hand's EV by {change:signed}.", change=change)
    return paragraph(reason, worth)


def _by_ratio(solution: Solution) -> Iterator[Block]:
    if not solution.by_ratio:
        return
    ratios, own = [*solution.by_ratio], solution.asked.spot.ratio
    traces, columns = [], [Column(say("Stack-to-pot ratio"), ratios, "amount")]
    for way, (name, colour) in enumerate(zip(WAYS, COLOURS, strict=True)):
        bets = [both[way] for both in solution.by_ratio.values()]
        means = [bet and bet.mean for bet in bets]
        traces.append(charts.marked_line(name, ratios, means, colour, width=3))
        for label, values in (
            (say("Bets first"), [bet and bet.frequency for bet in bets]),
            (say("Bet ÷ pot"), [bet and bet.size for bet in bets]),
        ):
            columns.append(
                Column(say("{label}: {note}", label=name, note=label), values, "percent0")
            )
    x = charts.axis(say("Stack-to-pot ratio"), ",.3~r", type="log", tickvals=ratios)
    y = charts.axis(say("First bet ÷ pot"), ".0%", rangemode="tozero")
    yield Chart(
        "first-bets",
        say("The best first bet by stack-to-pot ratio"),
        charts.figure(traces, x, y, shapes=[charts.upright(own)]),
        say("The mean over the whole range, with a check as 0. The dotted line is this spot."),
    )
    yield Table("ratios", "", columns, highlight=ratios.index(own))


def _small_print(solution: Solution) -> Iterator[Text]:
    yield say("Face up: the mean of {n:count} {n:deal|deals}", n=len(solution.deals))
    yield say(
        "Hidden: solved as in Postflop, with betting on the river too, to a gap of {gap}",
        gap=gap_text(solution.hidden.analysis.gap),
    )
