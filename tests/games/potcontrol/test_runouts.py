from itertools import permutations

import pytest
from pokerkit import OmahaHoldemHand, StandardHighHand

from pyapp.cards.deck import NAMES, cards_left, cards_named
from pyapp.games.potcontrol.runouts import Deal, counted_runouts, dealt_runouts
from pyapp.steps import finish


@pytest.mark.parametrize("cards", [1, 2])
@pytest.mark.parametrize("outs", [0, 1, 4, 8, 9])
def test_counted_outs_match_dealing_them_out(outs, cards):
    deals = [min(deal) < outs for deal in permutations(range(9), cards)]
    assert counted_runouts(outs, 9, cards).tally == (deals.count(False), 0, deals.count(True))


@pytest.mark.parametrize(
    ("made", "draw", "board", "rules"),
    [
        ("9s8d", "9h8h", "7h6h5c", StandardHighHand),
        ("AcAdKhKs", "Jc8c7d4h", "9c6c2d", OmahaHoldemHand),
    ],
)
def test_a_turn_card_of_each_kind_is_tallied_as_by_pokerkit(made, draw, board, rules):
    runouts = finish(dealt_runouts(Deal(*map(cards_named, (made, draw, board)))))
    for kind in runouts.kinds[:: max(1, len(runouts.kinds) // 3)]:
        turn = board + NAMES[kind.cards[0]]
        boards = [turn + NAMES[river] for river in cards_left(cards_named(made + draw + turn))]
        hands = [(rules.from_game(made, each), rules.from_game(draw, each)) for each in boards]
        wins, ties = sum(a > b for a, b in hands), sum(a == b for a, b in hands)
        assert kind.tally == (wins, ties, len(hands) - wins - ties)
