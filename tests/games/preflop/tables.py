"""Small tables to solve, and the shortest way to solve them."""

from functools import cache

import numpy as np

from pyapp.games.preflop import Rules, Solver, build_tree, value_game
from pyapp.games.preflop.best_response import best_response
from pyapp.games.preflop.layout import Layout
from pyapp.games.preflop.reach import Mistakes
from pyapp.games.stakes import CHIPS, Crra, Icm
from pyapp.poker.table import Blinds, Table
from pyapp.steps import finish
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament


def table_of(*stacks, ante=0, bb_ante=0):
    return Table(stacks, Blinds(0.5, 1, ante, bb_ante))


def tree_of(table, **rules):
    return finish(build_tree(table, Rules(**rules)))


def stakes_of(table, prizes=(), bounties=(), gamma=0):
    stacks, heads = np.array(table.stacks, float), np.array(bounties, float)
    if prizes:
        on_heads = Bounties(heads, 0.5, heads.sum()) if bounties else None
        return Icm(stacks, Tournament(np.array(prizes, float), bounties=on_heads))
    return Crra(stacks, gamma) if gamma else CHIPS


@cache
def game_of(table, prizes=(), bounties=(), gamma=0, **rules):
    return finish(value_game(tree_of(table, **rules), stakes_of(table, prizes, bounties, gamma)))


@cache
def solved(game_key):
    return finish(Solver(GAMES[game_key]()).solve())


def evaluated(game, strategies):
    """How given strategies fare."""
    layout = finish(Layout(game).build())
    shares = np.ones((layout.height, 169))
    for node in game.tree.decisions:
        shares[layout.rows(node)] = strategies[node.index]
    return finish(best_response(layout, shares, Mistakes.unexpected(layout.height), {}))


GAMES = {
    "short": lambda: game_of(table_of(6, 6, 6)),
    "knockout": lambda: game_of(
        table_of(8, 30, 14, 22, bb_ante=1), (400, 300, 200, 100), (360, 120, 80, 200)
    ),
    "raises": lambda: game_of(
        table_of(20, 9, 25, ante=0.1), gamma=0.5, opens=(2,), limps="SB", realisation=0.8
    ),
    "blind all-in": lambda: game_of(table_of(15, 7, 15, 0.8), (50, 30, 20), opens=(2,)),
}
