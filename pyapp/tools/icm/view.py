"""The view of `icm`: the answer, the table, the charts, why, and where to go next."""

from collections.abc import Iterator

import numpy as np

from pyapp.core.tool import Focus
from pyapp.forms.tournament import ask_players_left, prize_table
from pyapp.tools.icm import bubble, utility_curve, why
from pyapp.tools.icm.next_tools import onward
from pyapp.tools.icm.valuation import Valuation
from pyapp.view import charts
from pyapp.view.blocks import Block, Chart, Column, Figure, Headline, Table
from pyapp.view.colours import BLUE, GREY, ORANGE
from pyapp.words import paragraph, say, styled

SMALL_SHARE = 0.02
"""Below this, shares say less than amounts do."""


def view(valuation: Valuation, focus: Focus) -> list[Block]:
    player = valuation.player_in(focus)
    from_hand = valuation.players.from_hand or focus.get("source") == "hand"
    return [
        *ask_players_left(valuation.tournament, from_hand),
        _headline(valuation, player),
        _table(valuation, player),
        *_convergence(valuation, player),
        *_places(valuation),
        *utility_curve.blocks(valuation, player),
        *bubble.blocks(valuation, player, focus),
        why.explanation(valuation, player),
        prize_table(valuation.tournament.prizes),
        *onward(valuation, player),
    ]


def _headline(valuation: Valuation, player: int) -> Headline:
    name, equity = valuation.players.labels.in_prose(player), valuation.equities[player]
    share = valuation.players.stacks[player] / valuation.chips
    by_chips = share * valuation.money
    sentence = say(
        "{name} has {chips:percent} of the chips, which is worth {prizes:percent} of the prizes.",
        name=name,
        chips=share,
        prizes=equity / valuation.money,
    )
    if max(share, equity / valuation.money) < SMALL_SHARE:
        sentence = say(
            "{name} has {stack} chips, which are worth {equity:money} in prize money.",
            name=name,
            stack=valuation.players.stacks[player],
            equity=equity,
        )
    accuracy = say("the prize to expect")
    if estimate := valuation.estimate:
        accuracy = say(
            "standard error {error:money} after {trials:count} {trials:trial|trials}",
            error=estimate.errors[player],
            trials=estimate.trials,
        )
    exact = Figure(say("Exact value"), styled(valuation.exact[player], "money"))
    gain = styled(valuation.gains[player], "signed")
    figures = [
        Figure(say("Prize equity"), styled(equity, "money"), accuracy),
        *([exact] if estimate else []),
        Figure(say("Split by chips"), styled(by_chips, "money"), say("if chips were cash")),
        *([] if estimate else [Figure(say("Gain or loss"), gain, say("against that split"))]),
        Figure(
            say("Prizes left"),
            styled(valuation.money, "amount"),
            say("among {players:count} players", players=valuation.field_size),
        ),
    ]
    return Headline(sentence, figures)


def _table(valuation: Valuation, player: int) -> Table:
    stacks, equities, money = valuation.players.stacks, valuation.equities, valuation.money
    shares = stacks / valuation.chips
    percent = why.percent_style(float(shares.mean()), 1)
    estimate = valuation.estimate
    errors = [Column(say("Standard error"), estimate.errors, "money")] if estimate else []
    columns = [
        Column(say("Player"), valuation.players.labels, total=say("Total")),
        Column(say("Stack"), stacks, "amount", float(stacks.sum())),
        Column(say("Chip share"), shares, percent, float(shares.sum()), minor=True),
        Column(say("Prize equity"), equities, "money", float(equities.sum())),
        *errors,
        Column(say("Prize share"), equities / money, percent, equities.sum() / money, True),
        Column(say("Gain or loss"), valuation.gains, "signed", minor=bool(estimate)),
    ]
    caption = [say("Gain or loss is against a split by chips. Tap a player to follow them.")]
    if unlisted := valuation.tournament.unlisted:
        caption.append(
            say(
                "Not listed: {players:count} {players:player|players}, with {stack} chips and"
                " {equity:money} in equity each.",
                players=unlisted,
                stack=valuation.tournament.unlisted_stack,
                equity=max(money - equities.sum(), 0) / unlisted,
            )
        )
    return Table(
        "equities",
        say("What each stack is worth"),
        columns,
        paragraph(*caption),
        highlight=player,
        picks=("player", range(1, len(stacks) + 1)),
    )


def _convergence(valuation: Valuation, player: int) -> Iterator[Chart]:
    if not valuation.convergence:
        return
    watched, estimates = valuation.convergence.watched, valuation.convergence.estimates
    player = player if player in watched else valuation.player_in({})
    trials = [estimate.trials for estimate in estimates]
    values = np.array([estimate.equities[watched.index(player)] for estimate in estimates])
    margins = 2 * np.array([estimate.errors[watched.index(player)] for estimate in estimates])
    exact = np.full(len(trials), valuation.exact[player])
    traces = [
        charts.line(say("Estimate"), trials, values, BLUE),
        charts.line(say("Exact value"), trials, exact, ORANGE, dash="dash"),
        charts.line(say("+2 standard errors"), trials, values + margins, GREY, width=1),
        charts.line(say("−2 standard errors"), trials, values - margins, GREY, width=1),
    ]
    yield Chart(
        "convergence",
        say("The estimate for {name}", name=valuation.players.labels.in_prose(player)),
        charts.figure(
            traces,
            charts.axis(say("Trials"), ",d", type="log", dtick=1, tickformat="~s"),
            charts.axis(say("Prize equity")),
        ),
        say("About 95% of the time, the exact value lies between the grey lines."),
    )


def _places(valuation: Valuation) -> Iterator[Chart]:
    if valuation.places is None:
        return
    yield Chart(
        "places",
        say("The chance of each place"),
        charts.heat_map(
            valuation.places.round(5),  # A third of the text to send, for 100 players.
            charts.axis(say("Place")),
            charts.axis(say("Player")),
            [str(place + 1) for place in range(valuation.field_size)],
            valuation.players.labels.tags(),
            ".0%" if valuation.field_size <= 12 else ".2%",
        ),
    )
