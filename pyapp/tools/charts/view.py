"""A chart as text, for the terminal. The page looks its own view up: see `web/charts`."""

from pyapp.core.tool import Focus
from pyapp.forms.accuracy import gap_text
from pyapp.games.charts import Chart
from pyapp.games.preflop import Node
from pyapp.panels.preflop_ranges import hand_shares, range_text
from pyapp.panels.preflop_words import situation, words_at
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
        SmallPrint([say("Gap to equilibrium: {gap} of a big blind", gap=gap_text(chart.gap))]),
    ]


def _ranges(chart: Chart, node: Node) -> Explanation:
    seat = chart.tree.table.positions[node.seat]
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
    return Explanation(say("{parts}", parts=[seat, situation(node)]), lines[1:])
