"""A chart as text, for the terminal. The page looks its own view up: see `web/charts`."""

from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_text
from pyapp.games.charts import Chart
from pyapp.games.own_range import Figures
from pyapp.games.preflop import Node
from pyapp.games.preflop.margins import margins
from pyapp.panels.preflop_ranges import hand_shares, range_text
from pyapp.panels.preflop_words import situation, words_at
from pyapp.panels.range_comparison import comparison, is_comparing
from pyapp.tools.charts.fields import FORMAT
from pyapp.tools.charts.lines import spot_named
from pyapp.view.blocks import Block, Explanation, Headline, SmallPrint
from pyapp.words import say


def view(chart: Chart, focus: Focus) -> list[Block]:
    """The spot in focus, or else every seat's first-in ranges."""
    spot = spot_named(chart, focus.get("spot", ""))
    spots = [spot] if spot else [node for node in chart.decisions if not node.entered]
    name = FORMAT.choices[chart.format]
    return [
        Headline(say("{format}, {depth} BB", format=name, depth=chart.depth)),
        *(_ranges(chart, node) for node in spots),
        *_comparison(chart, focus),
        SmallPrint([say("Gap to equilibrium: {gap} of a big blind", gap=gap_text(chart.gap))]),
    ]


def _comparison(chart: Chart, focus: Focus) -> list[Block]:
    """The page takes this block alone. `mine_at` is the spot that it shows, which may be only the
    nearest to the one that was asked for."""
    node = spot_named(chart, focus.get("mine_at") or focus.get("spot", ""))
    if not (node and is_comparing(focus)):
        return []
    figures = Figures(chart.strategy(node), chart.action_ev(node), margins(chart, node))
    return [comparison(chart, node, figures, focus)]


def _ranges(chart: Chart, node: Node) -> Explanation:
    lines = [
        say(
            "{action} ({share:percent1}): {hands}",
            action=words.label,
            share=share,
            hands=range_text(chart.range_of(node.seat, child)),
        )
        for words, share, child in zip(
            words_at(node), hand_shares(chart, node).tolist(), node.children, strict=True
        )
    ]
    return Explanation(say("{parts}", parts=[node.position, situation(node)]), lines[1:])
