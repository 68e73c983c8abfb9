"""The view of `equity`: who wins, what the next card does, and each hand within a range."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import symbols_of
from pyapp.cards.equity.tally import ratio
from pyapp.cards.ranges import CLASS_OF, CLASSES, COMBINATIONS, by_class
from pyapp.core.tool import Focus
from pyapp.forms.tournament import ask_players_left
from pyapp.panels.equity_distribution import RangeEquities, distribution_chart
from pyapp.tools.equity.all_in import all_in_blocks, all_in_figures, all_in_verdict
from pyapp.tools.equity.fields import GAMES
from pyapp.tools.equity.next_tools import next_tools
from pyapp.tools.equity.picker import picker, player_buttons
from pyapp.tools.equity.solve import CATEGORY_TRIALS, Equities
from pyapp.view import colours
from pyapp.view.blocks import (
    Block,
    CardGroup,
    CardRow,
    Cell,
    Chart,
    Column,
    Figure,
    Grid,
    Headline,
    Shading,
    SmallPrint,
    Tab,
    Table,
    Tabs,
    Workspace,
    edit,
    focus_on,
)
from pyapp.view.grids import card_grid
from pyapp.words import Message, paragraph, say, styled

LONGEST_LABEL = 16
CATEGORIES = (
    say("High card"),
    say("One pair"),
    say("Two pair"),
    say("Three of a kind"),
    say("Straight"),
    say("Flush"),
    say("Full house"),
    say("Four of a kind"),
    say("Straight flush"),
)


def view(equities: Equities, focus: Focus) -> list[Block]:
    numbers = [str(player + 1) for player in range(equities.matchup.players)]
    player = numbers.index(focus["player"]) if focus.get("player") in numbers else 0
    scene: list[Block] = [*_board(equities), _players(equities, player)]
    grids = [*_grids(equities, player)]
    shown = [*picker(equities, player, focus)] or grids[:1] or [_categories(equities)]
    tournament = equities.pot.stakes.played_for if equities.pot else None
    return [
        _headline(equities),
        *(ask_players_left(tournament, focus.get("source") == "hand") if tournament else ()),
        Workspace(
            scene=[*scene, player_buttons(equities, player, focus)],
            grid=shown,
            detail=[*next_tools(equities)],
        ),
        *_tabs(
            equities,
            player,
            [grid for grid in grids if grid is not shown[0]],
            with_categories=not isinstance(shown[0], Table),
        ),
        SmallPrint([_method(equities)]),
    ]


def summary(equities: Equities) -> Message:
    matchup = equities.matchup
    return say(
        "{game}, {players:count} players, {board}",
        game=GAMES[matchup.hand_size],
        players=matchup.players,
        board=symbols_of(matchup.board) or say("before the flop"),
    )


def label_of(equities: Equities, player: int) -> str:
    holding = equities.holdings[player]
    text = symbols_of(holding.cards) or " ".join(holding.text.split())
    return text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"


def _headline(equities: Equities) -> Headline:
    tally, label = equities.tally, label_of(equities, 0)
    sentence = say("{hand} has {equity:percent1} equity.", hand=label, equity=tally.equities[0])
    error = say("exact") if equities.is_exact else say("± {error:percent2}", error=tally.errors[0])
    figures = [Figure(say("Equity"), styled(tally.equities[0], "percent1"), error)]
    if equities.all_in:
        return Headline(
            paragraph(sentence, all_in_verdict(equities)), [*figures, *all_in_figures(equities)]
        )
    figures.append(Figure(say("Wins"), styled(tally.wins[0], "percent1")))
    return Headline(sentence, [*figures, Figure(say("Ties"), styled(tally.ties[0], "percent1"))])


def _board(equities: Equities) -> Iterator[CardRow]:
    if board := equities.matchup.board:
        yield CardRow("board", [CardGroup(say("Board"), board, slots=5)])


def _players(equities: Equities, player: int) -> Table:
    tally, players = equities.tally, range(equities.matchup.players)
    columns = [
        Column(
            say("Hand"),
            [label_of(equities, own) for own in players],
            colours=[_colour(own) for own in players],
        ),
        Column(say("Equity"), tally.equities, "percent2"),
        Column(say("Wins"), tally.wins, "percent2"),
        Column(say("Ties"), tally.ties, "percent2"),
    ]
    return Table(
        "equities",
        "",
        columns,
        highlight=player,
        on_tap=lambda row: focus_on(player=str(row + 1), picked=""),
    )


def _grids(equities: Equities, player: int) -> Iterator[Grid]:
    """Those that apply to this player, the most telling first."""
    tally, label = equities.tally, label_of(equities, player)
    if tally.by_hand[player].any() and equities.matchup.size_of(player) > 1:
        shares, weights = (by_class(sums[player]) for sums in (tally.shares_by_hand, tally.by_hand))
        title = say("The equity of each hand in {hand}", hand=label)
        yield _hand_grid(title, ratio(shares, weights), 1 / equities.matchup.players)
    if tally.by_card.any():
        yield card_grid(
            "next-card",
            say("The equity of {hand} after each next card", hand=label),
            tally.equities_by_card()[player],
            "percent1",
            centre=float(tally.equities[player]),
            on_tap=lambda card: edit("deal", card=card),
            caption=paragraph(say("Tap a card to deal it."), *_card_error(equities)),
        )


def _card_error(equities: Equities) -> Iterator[Message]:
    """Each card has only its share of the deals."""
    if not equities.is_exact:
        by_card = equities.tally.by_card.sum(axis=1)
        share = by_card[by_card > 0].min() / equities.tally.by_winners.sum()
        error = equities.tally.errors.max() / math.sqrt(share)
        yield say("Each has a standard error of up to about {error:percent1}.", error=error)


def _combinations(equities: Equities, player: int) -> Table:
    tally = equities.tally
    by_hand = ratio(tally.shares_by_hand[player], tally.by_hand[player])
    held = np.flatnonzero(np.isfinite(by_hand))
    held = held[np.argsort(-by_hand[held], kind="stable")]
    columns = [
        Column(say("Hand"), [symbols_of(COMBINATIONS[hand].tolist()) for hand in held]),
        Column(say("Class"), [CLASSES[CLASS_OF[hand]] for hand in held]),
        Column(say("Equity"), by_hand[held], "percent1", bar=_colour(player)),
    ]
    return Table("combinations", label_of(equities, player), columns, page_size=13)


def _hand_grid(title: Message, by_hand: Floats, fair_share: float) -> Grid:
    cells = [
        Cell(name, name, weight=0)
        if math.isnan(equity)
        else Cell(
            name, name, detail=styled(equity, "percent1"), value=equity, figure=f"{equity:.0%}"
        )
        for name, equity in zip(CLASSES, by_hand.tolist(), strict=True)
    ]
    shading = Shading(
        (say("Behind"), colours.LOSS), (say("Ahead"), colours.GAIN), fair_share, fair_share
    )
    return Grid("hand-equities", title, cells, (), shading=shading)


def _tabs(
    equities: Equities, player: int, grids: list[Grid], with_categories: bool
) -> Iterator[Tabs]:
    tabs = (
        [Tab("all-in", say("The all-in"), partial(all_in_blocks, equities))]
        if equities.all_in
        else []
    )
    titles = {"hand-equities": say("Each hand"), "next-card": say("The next card")}
    tabs += [Tab(grid.id, titles[grid.id], partial(list, [grid])) for grid in grids]
    ranged = [
        each
        for each in range(equities.matchup.players)
        if equities.tally.by_hand[each].any() and equities.matchup.size_of(each) > 1
    ]
    if player in ranged:
        by_hand = partial(_combinations, equities, player)
        tabs.append(Tab("combinations", say("Every hand"), lambda: [by_hand()]))
    if ranged:
        tabs.append(
            Tab("distribution", say("Distribution"), lambda: [_distribution(equities, ranged)])
        )
    if with_categories:
        tabs.append(Tab("categories", say("Hands made"), lambda: [_categories(equities)]))
    if tabs:
        yield Tabs(tabs)


def _distribution(equities: Equities, players: list[int]) -> Chart:
    tally, ranges = equities.tally, []
    for player in players:
        by_hand = ratio(tally.shares_by_hand[player], tally.by_hand[player])
        weights = np.where(np.isnan(by_hand), 0, tally.by_hand[player])
        ranges.append(RangeEquities(label_of(equities, player), _colour(player), by_hand, weights))
    return distribution_chart("distribution", "", ranges)


def _categories(equities: Equities) -> Table:
    sampled = equities.sampled_categories
    sums = equities.tally.by_category if sampled is None else sampled
    columns = [Column(say("Ends with"), CATEGORIES[::-1])]
    for player, own in enumerate(sums):
        shares = ratio(own[::-1], own.sum(keepdims=True))
        columns.append(Column(label_of(equities, player), shares, "percent1", minor=player > 2))
    caption = (
        "" if sampled is None else say("From {trials:count} random deals.", trials=CATEGORY_TRIALS)
    )
    return Table("categories", "", columns, caption)


def _method(equities: Equities) -> Message:
    if equities.is_exact:
        return say("Exact: every deal was counted.")
    return say(
        "From {trials:count} random deals. The largest standard error is {error:percent2}.",
        trials=equities.tally.deals,
        error=equities.tally.errors.max(),
    )


def _colour(player: int) -> str:
    return (*colours.SERIES, colours.INK)[player]
