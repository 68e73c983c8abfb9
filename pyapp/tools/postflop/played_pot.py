"""A pot between two seats of a table, as Postflop's own fields, for the review and the trainer.

Postflop solves those fields, so a decision that is opened there is in the very same game.
"""

from collections.abc import Sequence

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASS_OF, CLASSES, Range, combination_of
from pyapp.core.fields import Texts
from pyapp.core.tool import Change
from pyapp.forms.betting.presets import Preset
from pyapp.forms.carried import Standings
from pyapp.forms.heads_up_pot import HeadsUpPot
from pyapp.forms.played_hand import tournament_texts
from pyapp.forms.players import Labels, Players
from pyapp.games.postflop.lines import Line
from pyapp.games.stakes import Stakes
from pyapp.panels.betting import played
from pyapp.poker.state import State
from pyapp.tools.postflop.edits import FRESH_FOCUS, receive
from pyapp.tools.postflop.fields import FIELDS
from pyapp.words import say

SMALL_TREE = Preset(say("Review"), ("50%", "50%", "66%", "75%", "3x", "3x", "3x", "3x"))
"""A real hand's own sizes join these, or take their places."""
ACCURACY = "1%"
LEAST_WEIGHT = 0.03
"""Of a range's commonest hand. Rarer ones are left out, but a known hand gets this much."""


def flop_range(classes: Floats, known: Cards = ()) -> Range:
    """From a weight for each of the 169 hands."""
    weights: Range = classes[CLASS_OF] / classes.max()
    weights[weights < LEAST_WEIGHT] = 0
    if known:
        held = combination_of(*known)
        weights[held] = max(weights[held], LEAST_WEIGHT)
    return weights


def flop_texts(
    state: State,
    flop: Cards,
    ranges: tuple[Range, Range],
    stakes: Stakes,
    sizes: Texts = SMALL_TREE.texts,
    not_dealt_in: Sequence[float] = (),
) -> dict[str, str]:
    """`state` is at the start of the flop."""
    (oop, ip), standings = state.waiting, None
    if tournament := stakes.played_for:
        stacks = np.array([*state.behind, *not_dealt_in])
        typed = tournament_texts(stakes, [*state.table.stacks, *not_dealt_in])
        players = Players(Labels([""] * len(stacks)), stacks, False, None)
        standings = Standings(players, tournament, typed, (oop, ip))
    behind = state.behind[oop], state.behind[ip]
    pot = HeadsUpPot(ranges, state.pot, behind, flop, standings, sizes=sizes)
    texts = {**receive(pot).fields, "accuracy": ACCURACY}
    return {name: text for name, text in texts.items() if text}


def opened_at(
    texts: Texts, node: str, player: int, cards: Cards, line: Line, is_odd: bool
) -> Change:
    """Postflop at one of a player's decisions on the line, with the verdict on it."""
    focus = FRESH_FOCUS | {
        "node": node,
        "hand": CLASSES[CLASS_OF[combination_of(*cards)]],
        played.KEY: played.played_text(player, cards, line, is_odd),
    }
    return Change({field.name: "" for field in FIELDS} | {**texts}, focus, tool="postflop")
