"""The view of `icm`: one player's answer, then everyone's table and the rest in tabs."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pyapp.core.tool import Focus
from pyapp.forms.players import check_players
from pyapp.forms.tournament import ask_players_left, prize_table
from pyapp.panels.bounty_value import bounty_table
from pyapp.panels.field_chart import field_chart
from pyapp.panels.future_hands import listed_outlook, offer
from pyapp.reading.numbers.currency import in_currency
from pyapp.tools.icm import next_tools, why
from pyapp.tools.icm.calling import calling_tab, rival_in
from pyapp.tools.icm.utility_curve import curve_tab
from pyapp.tools.icm.valuation import Valuation
from pyapp.view import charts
from pyapp.view.blocks import Block, Chart, Column, Figure, Headline, Tab, Table, Tabs
from pyapp.view.colours import BLUE, GREY, ORANGE
from pyapp.words import Message, paragraph, say, styled

SMALL_SHARE = 0.02
"""Below this, shares say less than amounts do."""


def view(valuation: Valuation, focus: Focus) -> list[Block]:
    players, tournament = valuation.players, valuation.tournament
    player = valuation.player_in(focus)
    return [
        _headline(valuation, player, focus),
        *ask_players_left(tournament, players.from_hand or focus.get("source") == "hand"),
        *check_players(players, tournament, focus),
        *_future_hands(valuation),
        Tabs([*_tabs(valuation, player, focus)]),
        *next_tools.table_buttons(valuation, player),
    ]


def _future_hands(valuation: Valuation) -> Iterator[Block]:
    players, tournament = valuation.players, valuation.tournament
    if valuation.outlook:
        yield from listed_outlook(players, tournament, valuation.outlook, valuation.plain_equities)
    elif not valuation.estimate:
        yield from offer(tournament, players.stacks, players.big_blind)


def summary(valuation: Valuation) -> Message:
    return say(
        "{players:count} players, {paid:count} {paid:prize|prizes} worth {money}",
        players=valuation.field_size,
        paid=np.count_nonzero(valuation.tournament.prizes),
        money=in_currency(valuation.money, valuation.currency),
    )


def _tabs(valuation: Valuation, player: int, focus: Focus) -> Iterator[Tab]:
    players, tournament, all_ins = valuation.players, valuation.tournament, valuation.all_ins
    yield Tab(
        "equities",
        say("Equities"),
        lambda: [_table(valuation, player), *_convergence(valuation, player)],
    )
    if tournament.unlisted:
        yield Tab(
            "field", say("The field"), partial(field_chart, tournament, players.stacks, "stacks")
        )
    if all_ins and all_ins.gains.any():
        calling = partial(calling_tab, valuation, all_ins, player, focus)
        yield Tab("calling", say("Calling an all-in"), calling)
    if tournament.bounties:
        yield Tab("bounties", say("Bounties"), partial(bounty_table, players, tournament))
    yield Tab(
        "places", say("Places"), lambda: [*_places(valuation), prize_table(tournament.prizes)]
    )
    yield Tab("curve", say("Risk aversion"), partial(curve_tab, valuation, player))
    yield Tab("why", say("Why"), partial(why.why_tab, valuation, player))
    if np.count_nonzero(players.stacks) >= 2:
        yield Tab("games", say("Play a hand"), partial(next_tools.game_buttons, valuation, player))


def _headline(valuation: Valuation, player: int, focus: Focus) -> Headline:
    estimate, bounties = valuation.estimate, valuation.tournament.bounties
    accuracy = say("the prize to expect")
    if valuation.outlook:
        accuracy = say("{plain} by plain ICM", plain=valuation.written(valuation.exact[player]))
    if estimate:
        accuracy = say(
            "standard error {error:money} after {trials:count} {trials:trial|trials}",
            error=estimate.errors[player],
            trials=estimate.trials,
        )
    figures = [
        Figure(say("Prize equity"), valuation.written(valuation.prize_equities[player]), accuracy)
    ]
    if bounties:
        of_pool = say("of {pool} still to win", pool=in_currency(bounties.pool, valuation.currency))
        value = valuation.written(valuation.bounty_equities[player])
        figures.append(Figure(say("Bounty equity"), value, of_pool))
    if estimate:
        figures.append(Figure(say("Exact value"), valuation.written(valuation.exact[player])))
    elif not bounties:
        gain = valuation.gains[player]
        gain_text = "+" * bool(gain > 0) + "-" * bool(gain < 0) + valuation.written(abs(gain))
        figures.append(Figure(say("Gain or loss"), gain_text, say("against a split by chips")))
    all_ins = valuation.all_ins
    if (
        all_ins
        and not valuation.outlook
        and (rival := rival_in(all_ins, player, focus)) is not None
    ):
        needed = styled(all_ins.required_equity[player, rival], "percent1")
        against = say("all-in against {name}", name=valuation.players.labels.in_prose(rival))
        figures.append(Figure(say("Needed to call"), needed, against))
    return Headline(_verdict(valuation, player), figures)


def _verdict(valuation: Valuation, player: int) -> Message:
    name, stack = valuation.players.labels.in_prose(player), valuation.players.stacks[player]
    equity, share = valuation.equities[player], stack / valuation.chips
    if valuation.tournament.bounties:
        return say(
            "{name} has {stack} chips, which are worth {equity} in prizes and bounties.",
            name=name,
            stack=stack,
            equity=valuation.written(equity),
        )
    if max(share, equity / valuation.money) < SMALL_SHARE:
        return say(
            "{name} has {stack} chips, which are worth {equity} in prize money.",
            name=name,
            stack=stack,
            equity=valuation.written(equity),
        )
    return say(
        "{name} has {chips:percent} of the chips, which is worth {prizes:percent} of the prizes.",
        name=name,
        chips=share,
        prizes=equity / valuation.money,
    )


def _table(valuation: Valuation, player: int) -> Table:
    stacks, equities, money = valuation.players.stacks, valuation.prize_equities, valuation.money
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
    if valuation.tournament.bounties:
        heads, totals = valuation.bounty_equities, valuation.equities
        columns[1:] = [
            replace(columns[1], minor=True),
            *columns[2:-2],
            Column(say("Bounty equity"), heads, "money", float(heads.sum())),
            Column(say("Total equity"), totals, "money", float(totals.sum())),
        ]
        caption = [say("Tap a player to follow them.")]
    if unlisted := valuation.tournament.unlisted:
        left = money + valuation.tournament.bounty_pool - valuation.equities.sum()
        caption.append(
            say(
                "Not listed: {players:count} {players:player|players}, with {stack} chips and"
                " {equity:money} in equity on average.",
                players=unlisted,
                stack=valuation.tournament.unlisted_stack,
                equity=max(left, 0) / unlisted,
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
    if player not in watched:
        player = max(watched, key=valuation.players.stacks.item)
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
            valuation.players.labels[:],
            ".0%" if valuation.field_size <= 12 else ".2%",
        ),
    )
