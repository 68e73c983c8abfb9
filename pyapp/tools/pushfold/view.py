"""The view of `pushfold` is that of `preflop`, with a button that leads there."""

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Event
from pyapp.forms.carried import SameTable
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.view import view

__all__ = ["to_preflop", "view"]


def to_preflop(_analysis: Analysis, texts: Texts, _event: Event) -> Carry:
    return Carry("preflop", SameTable(texts))
