"""The same spot with the cards face down: for `postflop`, or in Omaha with ranges here."""

import numpy as np

from pyapp.cards.deck import RANKS, Cards, cards_named, names_of
from pyapp.cards.ranges import CLASS_OF, Range
from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event
from pyapp.forms.heads_up_pot import HeadsUpPot
from pyapp.games.potcontrol.spot import MADE, Spot
from pyapp.reading.lists.writing import number_text
from pyapp.reading.notation.ranges import read_range
from pyapp.tools.potcontrol.solve import Solution
from pyapp.words import say

BOARD = "9c6c2d3s"
RANGES = ("QQ+, AKs", "99, 66, A9s, 87s, T8s, AJs, ATs, A5s, KQs, QJs, JTs")
"""The made hand's and the draw's. On this board, they are overpairs against draws and sets."""
HIDDEN = say("Each hand is now hidden in a made-up range. Enter the real ranges.")
LATER = ("turn", "river")
BETS = {"pot": "100%", "potlimit": "33%, 100%", "nolimit": "33%, 100%, allin"}


def with_ranges(solution: Solution, texts: Texts, _event: Event) -> Carry | Change:
    spot, deal, chosen = solution.play.spot, solution.deal, solution.chosen
    if deal and len(deal.made) > 2:
        return _omaha_ranges(deal.made)
    made, draw = (read_range(text, []) for text in RANGES)
    board = deal.board if deal else cards_named(BOARD)[: 5 - spot.runouts.cards_to_come]
    if deal:
        made, draw = _with_hand(made, names_of(deal.made)), _with_hand(draw, names_of(deal.draw))
        notice = HIDDEN
    else:
        notice = say("Outs name no cards, so the board and the ranges are made up. Enter your own.")
    pot = HeadsUpPot((made, draw), spot.pot, chosen.behind, board, sizes=_sizes(spot))
    pot = pot.played_for(chosen.stakes, chosen.listed, texts)
    return Carry("postflop", pot if spot.first == MADE else pot.reversed(), [notice])


def _omaha_ranges(made: Cards) -> Change:
    """Its highest pair, or else its two highest ranks, against a player's usual hands."""
    ranks = sorted((card // 4 for card in made), reverse=True)
    ranks.sort(key=lambda rank: sum(card // 4 == rank for card in made) < 2)
    pattern = "".join(RANKS[rank] for rank in ranks[:2]).ljust(len(made), "x")
    return Change({"made": pattern, "draw": "30%"}, notices=[HIDDEN])


def _with_hand(weights: Range, hand: str) -> Range:
    """With the hand in every suit, so that the other player cannot tell whether it has a draw."""
    kind = CLASS_OF[read_range(hand, []).argmax()]
    return np.where(kind == CLASS_OF, 1.0, weights)


def _sizes(spot: Spot) -> Texts:
    if spot.betting != "limit":
        bets, raises = BETS[spot.betting], "allin" if spot.betting == "nolimit" else "100%"
        later = {}
    else:
        bets, raises = number_text(spot.bets[0]), "2x" if spot.cap > 1 else "none"
        later = {f"{name}_bets": number_text(bet) for bet in spot.bets[1:] for name in LATER}
    return {"oop_bets": bets, "ip_bets": bets, "oop_raises": raises, "ip_raises": raises, **later}
