"""A decision by what happened before it, which is the same at every depth."""

from pyapp.games.charts import Chart
from pyapp.games.preflop import Node
from pyapp.panels.preflop_words import words_at
from pyapp.poker.actions import FOLD
from pyapp.words import say


def steps_of(node: Node) -> list[tuple[Node, int]]:
    """Each decision on the way here with its action, less the folds of seats that never came in."""
    return [
        (before, taken)
        for before, taken in node.steps
        if before.actions[taken] != FOLD or before.seat in before.entered
    ]


def key_of(node: Node) -> str:
    """Such as `CO raise/BTN call/BB`. A chart has one size of each raise."""
    steps = [f"{at.position} {at.names[taken].split()[0]}" for at, taken in steps_of(node)]
    return "/".join([*steps, node.position])


def spot_named(chart: Chart, key: str) -> Node | None:
    return next((node for node in chart.decisions if key_of(node) == key), None)


def called_pot(node: Node) -> Node | None:
    """The ending if the seat calls a raise or checks, and everyone still to act folds."""
    labels = [words.label for words in words_at(node)]
    if not (
        calls := [at for at, label in enumerate(labels) if label in (say("Call"), say("Check"))]
    ):
        return None
    node = node.children[calls[0]]
    while node.children:
        node = node.children[0]
    return node
