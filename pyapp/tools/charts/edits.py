"""From a chart to the tools that solve: its table to Preflop, and a pot to Postflop or Equity."""

from collections.abc import Callable

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event, load_tool
from pyapp.forms.heads_up_pot import pot_after
from pyapp.games.charts import Chart
from pyapp.games.preflop import Node
from pyapp.panels.preflop_ranges import range_text
from pyapp.tools.charts.lines import called_pot, spot_named
from pyapp.tools.preflop.edits import FRESH_FOCUS
from pyapp.tools.preflop.place import START
from pyapp.words import say

NO_SUCH_POT = Change({}, notices=[say("This chart does not have that pot.")], tool="charts")
"""The user may change the depth while a tap waits for Python."""


def to_preflop(chart: Chart, _texts: Texts, event: Event) -> Change:
    table, node = chart.tree.table, spot_named(chart, event["spot"]) or chart.tree.root
    ante = table.blinds.big_blind_ante
    fields = {
        "stacks": " ".join([str(chart.depth)] * table.seats),
        "bb_ante": f"{ante:g}" if ante else "",
        "start": "chart",
    }
    focus = FRESH_FOCUS | {"node": node.name or START, "hand": event.get("hand", "")}
    return Change(_emptied("preflop") | fields, focus, tool="preflop")


def to_postflop(chart: Chart, _texts: Texts, event: Event) -> Carry | Change:
    ending = _ending(chart, event)
    if not ending or len(ending.contenders) != 2 or ending.state.is_over:
        return NO_SUCH_POT
    return Carry("postflop", pot_after(chart, ending))


def to_equity(chart: Chart, _texts: Texts, event: Event) -> Change:
    if not (ending := _ending(chart, event)):
        return NO_SUCH_POT
    ranges = [chart.range_of(seat, ending) for seat in ending.contenders]
    hands = "\n".join(range_text(weights / weights.max()) for weights in ranges)
    seats = [chart.tree.table.positions[seat] for seat in ending.contenders]
    notice = say("These are the chart's ranges for {seats}, in that order.", seats=seats)
    return Change(_emptied("equity") | {"hands": hands}, notices=[notice], tool="equity")


def _ending(chart: Chart, event: Event) -> Node | None:
    spot = spot_named(chart, event["spot"])
    ending = spot and called_pot(spot)
    return ending if ending and len(ending.contenders) > 1 and chart.reach(ending) else None


def _emptied(tool: str) -> dict[str, str]:
    return {field.name: "" for field in load_tool(tool).fields}


EDITS: dict[str, Callable[[Chart, Texts, Event], Change | Carry]] = {
    "preflop": to_preflop,
    "postflop": to_postflop,
    "equity": to_equity,
}
