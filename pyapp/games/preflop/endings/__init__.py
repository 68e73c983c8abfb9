"""The ways in which the betting before the flop can end, each of which values itself.

A kind of ending is one file here, with one subclass of `Endings`. Nothing else names it.
"""

import pkgutil
from functools import cache
from importlib import import_module
from inspect import isabstract
from itertools import filterfalse

from pyapp.games.preflop.endings.base import GIVES_UP, Endings, Finish, Gains, Values
from pyapp.games.preflop.rules import Rules
from pyapp.games.preflop.tree import Node

__all__ = ["GIVES_UP", "Endings", "Finish", "Gains", "Values", "kind_of"]


def kind_of(ending: Node, rules: Rules) -> type[Endings]:
    return next(kind for kind in kinds() if kind.covers(ending, rules))


@cache
def kinds() -> list[type[Endings]]:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    found = Endings.__subclasses__()
    for kind in found:
        found += (each for each in kind.__subclasses__() if each not in found)
    return sorted(filterfalse(isabstract, found), key=lambda kind: -kind.precedence)
