"""The quick flop game against the full one: `python -m scripts.quick_accuracy [FOLDER]`.

It takes about half an hour. Each full solve is saved in the folder as it ends, and not repeated.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pyapp.app.job import Job
from pyapp.forms.betting.setup import read_setup
from pyapp.games.policy import Lock
from pyapp.games.postflop.best_response import Evaluation
from pyapp.games.postflop.cfr.solver import PostflopSolver
from pyapp.games.postflop.game import PostflopGame, make_game
from pyapp.games.postflop.quick.flop import deal_quickly
from pyapp.games.postflop.quick.size import USUAL_ACCURACY, QuickSize
from pyapp.games.postflop.quick.solver import QuickSolver
from pyapp.games.postflop.showdown.runouts import deal
from pyapp.steps import finish
from pyapp.tools.postflop import fields

THREE_BET = ("TT+,AQs+,A5s-A4s,KQs,AKo", "JJ-77,AQs-ATs,KJs+,QJs,JTs,T9s,AQo")
COLD_CALL = ("66+,A9s+,A5s,KTs+,QTs+,JTs,T9s,AQo+", "JJ-44,AQs-ATs,KJs+,QJs,JTs-76s,AQo")
EARLY_RAISE = (
    "QQ-22,AQs-A2s,K6s+,Q9s+,J9s+,T9s-54s,AJo-A9o,KTo+,QJo",
    "55+,A2s+,K9s+,QTs+,JTs-65s,ATo+,KJo+,QJo",
)
BUTTON_RAISE = (
    "99-22,ATs-A2s,KJs-K2s,Q2s+,J4s+,T6s+,96s+,85s+,74s+,64s+,53s+,43s,AJo-A4o,K9o+,Q9o+,J9o+,"
    "T8o+,98o,87o",
    "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,87s,76s,65s,A8o+,KTo+,QTo+,JTo",
)
FLOP_RAISES_ONLY = {"turn_raises": "none", "river_raises": "none"}
BUBBLE = {"stakes": "icm", "stacks": "380 800 250 150", "payouts": "50 30 20"}
SPOTS = [
    ("9c6c2d AhKd4s Ts9s8d 7h7d2c", THREE_BET, 200, "50%", "allin", {}, 0.003),
    ("Qd7s3s KcJc5c 6h5d4s", THREE_BET, 450, "33%", "3x", {}, 0.004),
    ("Ks9h5d JhTh4c 8c8h3h", EARLY_RAISE, 300, "50%", "allin", {}, 0.008),
    ("As8d3c 9d7d5h KhKs9s Td6d2d", COLD_CALL, 1500, "50%", "3x", FLOP_RAISES_ONLY, 0.008),
    ("Qs9d2c Ac5c4d", COLD_CALL, 380, "33%", "3x", FLOP_RAISES_ONLY | BUBBLE, 0.008),
    ("Jd5s2h Tc8c6s Qh8s4h AsKd2c", BUTTON_RAISE, 400, "33%", "3x", FLOP_RAISES_ONLY, 0.008),
]
"""Boards, ranges, the stack behind a pot of 100, flop bets, raises, and the full game's gap."""


def compare(texts: dict[str, str], accuracy: float) -> dict[str, Any]:
    """Every figure is a share of what the pot is worth."""
    inputs = Job("postflop", texts).inputs
    matchup = finish(fields.read_matchup(inputs))
    rounds = fields.round_fields(inputs, matchup.board)
    setup = finish(read_setup(inputs, fields.BETTING, rounds, matchup))
    quick_game, game = (
        finish(make_game(setup.rules, setup.tree, finish(dealing), setup.playing_for.stakes))
        for dealing in (deal_quickly(matchup, QuickSize(setup.size).resolution), deal(matchup))
    )
    quick = finish(QuickSolver(quick_game).solve(USUAL_ACCURACY)).evaluation
    full = finish(PostflopSolver(game).solve(accuracy)).evaluation
    hand_errors, losses = [], []
    for player, (ours, true) in enumerate(zip(quick.sides, full.sides, strict=True)):
        errors = (ours.value[0] - true.value[0]) / true.mass[0] / game.pot_worths[player]
        hand_errors.append(np.average(errors**2, weights=true.reach[0] * true.mass[0]))
        locks = {
            (game.board, node): Lock(np.ones(shares.shape[1], dtype=bool), shares)
            for node, shares in quick.strategy.opening.items()
            if node.player == player
        }
        locked = finish(PostflopSolver(replace(game, locks=locks)).solve(accuracy)).evaluation
        losses.append(_ev(game, full, player) - _ev(game, locked, player))
    return {
        "range": _ev(game, quick, 0) - _ev(game, full, 0),
        "hand": float(np.sqrt(np.mean(hand_errors))),
        "losses": losses,
    }


def _ev(game: PostflopGame, evaluation: Evaluation, player: int) -> float:
    side = evaluation.sides[player]
    return side.mean(side.value) / float(game.pot_worths[player])


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rows = []
    print("In % of the pot: the error in OOP's EV and in a hand's; what OOP and IP lose if locked.")
    for boards, (oop, ip), stack, bets, raises, more, accuracy in SPOTS:
        for board in boards.split():
            texts = {"board": board, "oop": oop, "ip": ip, "pot": "100", "stack": str(stack)}
            texts |= {"oop_bets": bets, "ip_bets": bets, "oop_raises": raises, "ip_raises": raises}
            texts |= {"turn_bets": "75%", "river_bets": "75%", **more}
            if not (saved := folder / f"{board}.json").exists():
                saved.write_text(json.dumps(compare(texts, accuracy)))
            found = json.loads(saved.read_text())
            rows.append([100 * x for x in (found["range"], found["hand"], *found["losses"])])
            print(board, *(f"{figure:6.2f}" for figure in rows[-1]), flush=True)
    print("rms   ", *(f"{figure:6.2f}" for figure in np.sqrt(np.square(rows).mean(axis=0))))
    print("worst ", *(f"{figure:6.2f}" for figure in np.abs(rows).max(axis=0)))


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else ".cache/quick_accuracy"))
