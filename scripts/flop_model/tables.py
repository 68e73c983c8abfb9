"""The pots that the preflop solver brings to the flop at real tables."""

from typing import NamedTuple

import numpy as np

from pyapp.games.preflop import AUTOMATIC, Node, Solver, build_tree, value_game
from pyapp.games.stakes import make_stakes
from pyapp.poker.table import Blinds, Table
from pyapp.steps import finish
from pyapp.tournament.bounties import Bounties
from pyapp.tournament.icm import Tournament
from scripts.flop_model.spots import POT, Spot

LEAST_REACH = 2e-4
BUBBLE, FINAL_TABLE = (50, 30, 20), (30, 21, 16, 12.5, 10, 8)


class Setting(NamedTuple):
    stacks: tuple[float, ...]
    ante: float = 0
    prizes: tuple[float, ...] = ()
    bounty: float = 0


class Pot(NamedTuple):
    name: str
    reach: float
    spot: Spot
    """Its ranges are in order of position, and may be three."""


FITTED = (
    Setting((12, 12)),
    Setting((25, 25)),
    Setting((100, 100)),
    Setting((12, 12, 12)),
    Setting((25, 25, 25)),
    Setting((200,) * 4),
    Setting((100,) * 6),
    Setting((15,) * 6, 1),
    Setting((45, 22, 60, 30, 18, 40), 1),
    Setting((30,) * 8, 1),
    Setting((50, 30, 12, 25), 1, BUBBLE),
    Setting((15, 22, 70, 35), 1, BUBBLE),
    Setting((60, 20, 35, 45, 10, 30), 1, FINAL_TABLE),
    Setting((25, 55, 30, 40, 20), 1, FINAL_TABLE[:5], bounty=6),
    Setting((40, 25, 15, 30), 1, (10, 10, 10)),
)
UNSEEN = (
    Setting((18, 18, 18)),
    Setting((70,) * 5),
    Setting((40,) * 7, 1),
    Setting((20, 65, 14, 32), 1, BUBBLE),
    Setting((30, 42, 25, 16, 55), 1, FINAL_TABLE[:5]),
)
"""The model is never fitted on these."""


def pots_at(setting: Setting) -> list[Pot]:
    """From the commonest."""
    table = Table(setting.stacks, Blinds(big_blind_ante=setting.ante))
    heads = np.full(table.seats, setting.bounty)
    bounties = Bounties(heads, 0.5, float(heads.sum())) if setting.bounty else None
    prizes = np.array(setting.prizes, dtype=np.float64)
    tournament = Tournament(prizes, bounties=bounties) if setting.prizes else None
    tree = finish(build_tree(table, AUTOMATIC))
    game = finish(value_game(tree, make_stakes(np.array(table.stacks, np.float64), tournament)))
    solution = finish(Solver(game, accuracy=0.01).solve())

    def pot_of(ending: Node) -> Pot:
        state = ending.state
        seats = sorted(ending.contenders, key=lambda seat: (seat - table.button - 1) % table.seats)
        order = [*seats, *(seat for seat in range(table.seats) if seat not in seats)]
        behind = np.array(state.behind)[order] * POT / state.pot
        ranges = np.array([solution.range_of(seat, ending) for seat in seats])
        ranges /= ranges.max(axis=1, keepdims=True)
        stakes = make_stakes(behind[:2], tournament, behind[2:][behind[2:] > 0])
        spot = Spot(ranges, float(behind[: len(seats)].min()) / POT, stakes)
        return Pot(f"{table.stacks} {ending.name}", solution.reach(ending), spot)

    played = [
        ending
        for ending in tree.endings
        if len(ending.contenders) in (2, 3)
        and all(ending.state.behind[seat] for seat in ending.contenders)
        and solution.reach(ending) >= LEAST_REACH
    ]
    return sorted(map(pot_of, played), key=lambda pot: -pot.reach)
