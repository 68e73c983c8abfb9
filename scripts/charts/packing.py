"""A solution as a chart's file."""

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.charts import Chart
from pyapp.games.charts.chart import strategy_rows
from pyapp.games.charts.file import Rows, fingerprint, packed
from pyapp.games.grading import grades
from pyapp.games.preflop import Node, Solution
from pyapp.games.preflop.margins import margins
from pyapp.poker.actions import FOLD
from pyapp.tools.charts.lines import steps_of
from scripts.charts.spots import described, spots_in

LOSSES: Floats = (0.2 * np.expm1(np.arange(128) / 16)).round(2)
"""What a byte stands for, in big blinds: steps of 0.01 at first, and of 6% in a large loss."""


def chart_file(format: str, depth: int, solution: Solution) -> bytes:
    tree, nodes = solution.game.tree, spots_in(solution)
    first_rows, shown = strategy_rows(tree), set(nodes)
    spots = [described(solution, node, shown) for node in nodes]
    parts = [(100 * solution.strategy(node)[1:]).round() for node in tree.decisions]
    height = sum(map(len, parts))

    def add(rows: Floats) -> int:
        nonlocal height
        parts.append(rows)
        height += len(rows)
        return height - len(rows)

    def stacked() -> Rows:
        return np.vstack(parts).astype(np.uint8)

    for node, spot in zip(nodes, spots, strict=True):
        own = [first_rows[at] + taken - 1 for at, taken in steps_of(node) if at.seat == node.seat]
        spot |= {"strategy": first_rows[node], "range": own, "losses": add(_losses(solution, node))}
    header = {
        "tree": fingerprint(tree),
        "seats": tree.table.positions,
        "ante": tree.table.blinds.big_blind_ante,
        "gap": round(solution.gap, 6),
        "losses": LOSSES.tolist(),
        "spots": spots,
    }
    # From the figures as they are stored, so that the page and Python give one verdict.
    chart = Chart(format, depth, tree, header, stacked())
    for node, spot in zip(nodes, spots, strict=True):
        graded = grades(chart.action_ev(node), chart.strategy(node), margins(chart, node))
        spot["grades"] = add(graded.astype(np.float64))
    return packed(header, stacked())


def _losses(solution: Solution, node: Node) -> Floats:
    evs = solution.action_ev(node)
    if node.actions[0] != FOLD:
        evs = np.vstack([np.zeros_like(evs[0]), evs])
    middles = (LOSSES[:-1] + LOSSES[1:]) / 2
    places: Floats = middles.searchsorted(evs.max(axis=0) - evs).astype(np.float64)
    return places
