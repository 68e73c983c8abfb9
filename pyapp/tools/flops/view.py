"""The view of many flops: the betting on each flop and by texture, and each hand's EV."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import names_of, symbols_of
from pyapp.cards.flops import texture_of
from pyapp.cards.ranges import CLASSES
from pyapp.core.tool import Focus
from pyapp.forms import model_figures
from pyapp.forms.accuracy import gap_text
from pyapp.games.postflop.tree import Node
from pyapp.panels.betting.against_model import against_model
from pyapp.panels.betting.presets import preset_buttons
from pyapp.panels.betting.wording import (
    PLAYERS,
    action_colours,
    action_label,
    whereabouts,
    worth_sentence,
)
from pyapp.tools.flops import textures
from pyapp.tools.flops.report import Report, frequencies_at
from pyapp.view import charts
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Chart,
    Column,
    Command,
    Figure,
    Group,
    Headline,
    Notice,
    SmallPrint,
    Tab,
    Table,
    Tabs,
    edit,
    focus_on,
)
from pyapp.view.choices import choices
from pyapp.words import Message, Text, say, styled

MOST_NAMED_BARS, MOST_LEVEL_NAMES = 30, 6


def view(report: Report, focus: Focus) -> list[Block]:
    node = _decision(report, focus)
    shown = textures.chosen(report, focus, node)
    by_texture = Group("texture", "", [*textures.menus(report, focus)], side_by_side=True)
    filters = Group("filters", "", [_decisions(report, node), by_texture])
    tabs = [
        Tab("flops", say("Flops"), partial(_each_flop, shown, node)),
        Tab("textures", say("By texture"), partial(_by_texture, shown, node)),
    ]
    if is_holdem := not report.setup.matchup.is_omaha:
        tabs.append(Tab("hands", say("Every hand"), lambda: [_hands(shown)]))
    nothing = Notice(
        say("No flop has this texture."),
        offers=[Button(say("All flops"), focus_on(**dict.fromkeys(textures.TITLES, "")))],
    )
    return [
        _headline(report),
        *_beside_model(report, focus),
        filters,
        Tabs(tabs) if shown.flops else nothing,
        *([preset_buttons()] if is_holdem else []),
        SmallPrint([*_small_print(report)]),
    ]


def summary(report: Report) -> Message:
    rules, flops = report.setup.rules, say("{n:count} {n:flop|flops}", n=report.count)
    return say("{hands}, pot {pot}, stack {stack}", hands=flops, pot=rules.pot, stack=rules.stack)


def _beside_model(report: Report, focus: Focus) -> Iterator[Table]:
    if figures := model_figures.read_figures(focus.get(model_figures.KEY, ""), report.setup.mark):
        solved = say("{n:count} {n:flop|flops}", n=len(report.flops))
        caveat = say("With few flops, one hand's mean depends on which of them it hits.")
        evs, unit = report.mean("ev").tolist(), report.setup.playing_for.stakes.unit
        yield against_model(figures, solved, evs, report.hand_ev, unit, caveat)


def _choices(report: Report) -> list[Node]:
    tree = report.setup.tree
    return [node for node in tree.decisions if len(node.actions) > 1] or [tree.root]


def _decision(report: Report, focus: Focus) -> Node:
    """By default, whichever player's first bet is the commoner."""
    nodes, chances = _choices(report), report.mean("chances")
    asked = [node for node in nodes if (node.path or "start") == focus.get("node")]
    openers = [node for node in nodes if not node.faces_bet] or nodes
    return max(asked or openers, key=lambda node: chances[node.children][1:].sum())


def _decisions(report: Report, shown: Node) -> Buttons:
    titles = {node.path or "start": _title(node) for node in _choices(report)}
    return choices("decision", say("Decision"), "node", titles, shown.path or "start", "menu")


def _title(node: Node) -> Message:
    return say("{label}: {note}", label=PLAYERS[node.player], note=whereabouts(node))


def _headline(report: Report) -> Headline:
    evs, equities, done = report.mean("ev"), report.mean("equity"), len(report.flops)
    given = say("Over {n:count} {n:flop|flops}", n=done)
    if done < report.count:
        given = say("After {done:count} of {n:count} flops", done=done, n=report.count)
    sentence = worth_sentence(given, evs.tolist(), report.setup.playing_for.stakes.unit)
    tree, chances = report.setup.tree, report.mean("chances")
    first, second = (
        styled(1 - frequencies_at(node, chances)[0], "percent")
        for node in (tree.root, tree.nodes[1])
    )
    figures = [
        Figure(say("OOP's equity"), styled(equities[0], "percent")),
        Figure(say("OOP bets first"), first),
        Figure(say("IP bets after a check"), second),
    ]
    return Headline(sentence, figures)


def _each_flop(report: Report, node: Node) -> Iterator[Block]:
    boards, kinds = (
        [flop.board for flop in report.flops],
        [texture_of(flop.board) for flop in report.flops],
    )
    shares = frequencies_at(node, report.table("chances"))
    yield _chart(node, [*map(names_of, boards)], shares)

    def opened(row: int) -> Command:
        return edit("postflop", board=names_of(boards[row]), node=node.path)

    words = [
        say(
            "{parts}",
            parts=[
                textures.KINDS[aspect][getattr(kind, aspect)] for aspect in [*textures.KINDS][1:]
            ],
        )
        for kind in kinds
    ]
    columns = [
        Column(say("Flop"), [*map(symbols_of, boards)], total=say("Mean")),
        Column(say("Texture"), words, minor=True),
        *_figures(report, [report.only([row]) for row in range(len(boards))], node),
    ]
    yield Table(
        "flops",
        _title(node),
        columns,
        say("Tap a flop to open it in Postflop."),
        on_tap=opened,
        stacked=say("Strategy"),
    )


def _by_texture(report: Report, node: Node) -> Iterator[Block]:
    for aspect, title in textures.TITLES.items():
        rows = textures.rows_by_kind(report, aspect)
        names = Column(title, [textures.KINDS[aspect][kind] for kind in rows], total=say("Mean"))
        columns = [names, *_figures(report, [*map(report.only, rows.values())], node)]
        yield Table(f"by-{aspect}", "", columns, stacked=say("Strategy"))


def _figures(whole: Report, parts: Sequence[Report], node: Node) -> Iterator[Column]:
    weights = [part.weights.sum() for part in parts]
    yield Column(say("Weight"), weights, "percent", whole.weights.sum(), minor=True)
    name = PLAYERS[node.player]
    for key, label, style in (
        ("equity", say("{player}'s equity", player=name), "percent"),
        ("ev", say("{player}'s EV", player=name), "money"),
    ):
        values = [part.mean(key)[node.player] for part in parts]
        yield Column(label, values, style, whole.mean(key)[node.player], minor=key == "equity")
    shares = frequencies_at(node, np.array([part.mean("chances") for part in parts])).T
    means = frequencies_at(node, whole.mean("chances")).tolist()
    for action, own, mean, colour in zip(
        node.actions, shares, means, action_colours(node), strict=True
    ):
        yield Column(action_label(action), own, "percent", mean, minor=len(means) > 2, bar=colour)


def _chart(node: Node, names: Sequence[Text], shares: Floats) -> Chart:
    actions = [*zip(node.actions, shares.T, action_colours(node), strict=True)]
    traces = [
        charts.bars(action_label(action), names, own, colour)
        for action, own, colour in reversed(actions)
    ]
    x = charts.axis(
        say("Flop"),
        type="category",
        tickangle=0 if len(names) <= MOST_LEVEL_NAMES else -90,
        automargin=True,
        showticklabels=len(names) <= MOST_NAMED_BARS,
    )
    y = charts.axis(say("How often"), ".0%", range=[0, 1])
    return Chart(
        "betting", say("The betting on each flop"), charts.figure(traces, x, y, barmode="stack")
    )


def _hands(report: Report) -> Table:
    evs = report.hand_ev
    rows = np.flatnonzero(np.isfinite(evs).any(axis=0))
    rows = rows[np.argsort(-np.fmax(*evs[:, rows]), kind="stable")]
    columns = [Column(say("Hand"), [CLASSES[row] for row in rows])]
    columns += [
        Column(say("{player}'s EV", player=name), own[rows], "money")
        for name, own in zip(PLAYERS, evs, strict=True)
    ]
    return Table(
        "hand-ev",
        "",
        columns,
        say(
            "Each hand's mean over these flops. With few flops it depends on which ones the hand "
            "hits."
        ),
    )


def _small_print(report: Report) -> Iterator[Text]:
    if quick := sum(flop.is_quick for flop in report.flops):
        yield say("Solved as the quick game: {n:count} {n:flop|flops}", n=quick)
    if report.ev_error:
        yield say("Sampling hands adds a standard error of {error:money}", error=report.ev_error)
    yield say("The largest gap is {gap} of the pot", gap=gap_text(report.table("gap").max()))
