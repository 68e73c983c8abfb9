"""Solved flops beside what Preflop's flop model said of the same pot."""

from collections.abc import Sequence

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASSES
from pyapp.forms.model_figures import ModelFigures
from pyapp.games.postflop.analysis import Analysis, ratio
from pyapp.panels.betting.place import classes_of
from pyapp.panels.betting.wording import PLAYERS
from pyapp.view.blocks import Column, Table
from pyapp.words import Message, Text, paragraph, say


def class_evs(analysis: Analysis) -> tuple[Floats, Floats]:
    """`[player, class]`: how often it is held, and its EV, with NaN if it never is."""
    game, shares, evs = analysis.game, [], []
    for player, side in enumerate(analysis.evaluation.sides):
        classes = classes_of(game.matchup.hands[player], game.board)
        held = classes.totals(side.reach[0] * side.mass[0])
        worths = ratio(classes.totals(side.reach[0] * side.value[0]), held)
        evs.append(game.stakes.ev(player, worths, game.payoffs(game.tree.root)[player, 2]))
        shares.append(held / held.sum())
    return np.array(shares), np.array(evs)


def against_model(
    model: ModelFigures,
    solved: Text,
    range_evs: Sequence[float],
    hand_evs: Floats,
    unit: Text,
    caveat: Message,
) -> Table:
    """`solved` names the flops that the EVs are from. `hand_evs` is `[player, class]`."""
    hand_ev = float(hand_evs[model.player, model.hand])
    rows = [
        say("{player} with {hand}", player=PLAYERS[model.player], hand=CLASSES[model.hand]),
        *(say("{player}'s range", player=player) for player in PLAYERS),
    ]
    columns = [
        Column(say("EV"), rows),
        Column(say("Model, all flops"), [model.hand_ev, *model.ranges], "money"),
        Column(solved, [None if np.isnan(hand_ev) else hand_ev, *range_evs], "money"),
    ]
    counted = say(
        "Both are what the pot and later bets are worth, in {unit}, for the same ranges, stacks "
        "and stakes.",
        unit=unit,
    )
    return Table("model", say("Beside Preflop's flop model"), columns, paragraph(counted, caveat))
