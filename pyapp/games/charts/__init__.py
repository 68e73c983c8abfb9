"""Solved tables that ship with the package. `python -m scripts.charts` makes them.

>>> from pyapp.steps import finish
>>> chart = finish(load_chart("spin", 20))
>>> chart.tree.root.names
['fold', 'raise 2', 'allin']
>>> chart.strategy(chart.tree.root)[:, chart.hands(chart.tree.root).index("72o")].tolist()
[1.0, 0.0, 0.0]
"""

from pyapp.games.charts.chart import LISTED_REACH, Chart, load_chart
from pyapp.games.charts.formats import DEPTHS, FORMATS, nearest_chart, table_of

__all__ = ["DEPTHS", "FORMATS", "LISTED_REACH", "Chart", "load_chart", "nearest_chart", "table_of"]
