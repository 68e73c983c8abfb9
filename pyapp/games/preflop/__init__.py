"""Raise, push, call or fold before the flop, for 2 to 10 seats and any stakes.

>>> from pyapp.games.stakes import CHIPS
>>> from pyapp.poker.table import Table
>>> from pyapp.steps import finish
>>> tree = finish(build_tree(Table((10, 10)), Rules()))
>>> solution = finish(Solver(finish(value_game(tree, CHIPS))).solve())
>>> tree.root.names
['fold', 'allin']
>>> solution.frequencies(tree.root).round(2).tolist()
[0.42, 0.58]
"""

from pyapp.games.preflop.cfr import Solver
from pyapp.games.preflop.ev_breakdown import Breakdown, Result
from pyapp.games.preflop.game import Game, Locks, value_game
from pyapp.games.preflop.played import Decision, solve_decisions
from pyapp.games.preflop.policy import PreflopPolicy, Strategies
from pyapp.games.preflop.rules import AUTOMATIC, Flats, Limps, Rules
from pyapp.games.preflop.solution import Solution
from pyapp.games.preflop.start import Start, start_from
from pyapp.games.preflop.tree import Node, TooManyAllIn, TooManyDecisions, Tree, build_tree

__all__ = [
    "AUTOMATIC",
    "Breakdown",
    "Decision",
    "Flats",
    "Game",
    "Limps",
    "Locks",
    "Node",
    "PreflopPolicy",
    "Result",
    "Rules",
    "Solution",
    "Solver",
    "Start",
    "Strategies",
    "TooManyAllIn",
    "TooManyDecisions",
    "Tree",
    "build_tree",
    "solve_decisions",
    "start_from",
    "value_game",
]
