"""Counting and simulation, judged by dealing every card in plain loops, and by pokerkit."""

import random
from itertools import combinations, product
from math import comb, prod

import numpy as np
import pytest
from pokerkit import OmahaHoldemHand, StandardHighHand

from pyapp.cards.deck import cards_left, cards_named, names_of
from pyapp.cards.equity.counting import board_classes, count_every_deal, exact_count
from pyapp.cards.equity.matchup import Matchup, holdem_hands, one_mask
from pyapp.cards.equity.simulation import Simulation
from pyapp.cards.equity.tally import Deals, Tally
from pyapp.cards.omaha.strength import omaha_strengths
from pyapp.cards.ranges import COMBINATIONS
from pyapp.cards.strength import board_strength, category_of, mask_of
from pyapp.reading.notation.ranges import read_range
from pyapp.steps import finish


def holdem(*texts, board="", dead=""):
    seen = one_mask(cards_named(board + dead))
    ranges = [None if t == "any" else holdem_hands(read_range(t, [])).without(seen) for t in texts]
    return Matchup(ranges, 2, cards_named(board), cards_named(dead))


def slow_tally(texts, board, dead):
    """Shares of the pot by player, and by player and kind of hand."""
    weights = [read_range(text, []) for text in texts]
    shares, categories = np.zeros(len(texts)), np.zeros((len(texts), 9))
    for chosen in product(*map(np.flatnonzero, weights)):
        hands = COMBINATIONS[[*chosen]]
        seen = [*hands.ravel().tolist(), *board, *dead]
        if len(set(seen)) == len(seen):
            weight = prod(own[held] for own, held in zip(weights, chosen, strict=True))
            boards = [board + rest for rest in combinations(cards_left(seen), 5 - len(board))]
            strengths = np.array([board_strength(hand, boards) for hand in hands])
            wins = strengths == strengths.max(axis=0)
            shares += weight * (wins / wins.sum(axis=0)).sum(axis=1)
            categories += weight * np.array([np.bincount(s >> 26, minlength=9) for s in strengths])
    return shares / shares.sum(), categories / shares.sum()


@pytest.mark.parametrize("seed", range(8))
def test_counting_agrees_with_dealing_every_card(seed):
    chance = random.Random(seed)
    cards = tuple(chance.sample(range(52), 7))
    board, dead = cards[: 3 + seed % 3], cards[5 : 5 + seed % 3]
    entries = ["AKs", "AsAh", "KK:0.5", "AQs:0.3", "76s", "KQs", "AhQd", "22"]
    texts = [",".join(chance.sample(entries, 2)) for _ in range(2 + (seed > 5))]
    tally = finish(exact_count(holdem(*texts, board=names_of(board), dead=names_of(dead))))
    equities, categories = slow_tally(texts, board, dead)
    assert tally.equities == pytest.approx(equities)
    assert tally.by_category / tally.by_winners.sum() == pytest.approx(categories)


def test_sorting_two_ranges_gives_every_sum_that_pairing_them_does():
    matchup = holdem("99+,AKs:0.5,T9s,AhQh", "TT-77,AKs,QJs:0.25", board="Th7h2s", dead="9c")
    fast, slow = finish(exact_count(matchup)), finish(count_every_deal(matchup))
    for name in ("by_winners", "by_card", "by_hand", "shares_by_hand", "by_category"):
        assert getattr(fast, name) == pytest.approx(getattr(slow, name), abs=1e-6), name


def test_the_next_cards_equity_is_that_of_the_board_with_it():
    by_card = finish(exact_count(holdem("AhAd", "8c7c,99", board="9c6c2d"))).equities_by_card()
    turn = finish(exact_count(holdem("AhAd", "8c7c,99", board="9c6c2d9h")))
    assert by_card[:, cards_named("9h")[0]] == pytest.approx(turn.equities)
    assert np.isnan(by_card[0, [*cards_named("Ah9c")]]).all()


def test_classes_of_boards_stand_for_every_board():
    seen = cards_named("AsKsQhQdJcTc2h")
    assert sum(counts.sum() for _, counts in board_classes(seen)) == comb(45, 5)
    assert not any((boards & one_mask(seen)).any() for boards, _ in board_classes(seen))
    # The table holds a known hand against a whole class, which suits cannot tell apart.
    matchup = holdem("AhKh", "QJs")
    assert finish(count_every_deal(matchup)).chances == pytest.approx(
        finish(exact_count(matchup)).chances
    )


def random_deals(chance, count, size, deck=range(52)):
    return np.array([chance.sample(deck, size) for _ in range(count)])


@pytest.mark.parametrize("size", [4, 5])
def test_looked_up_omaha_strengths_are_the_best_of_every_way_to_play(size):
    chance, few = random.Random(size), [c for c in range(52) if c % 4 < 2 and not 27 < c < 48]
    for deals in (random_deals(chance, 400, size + 5, deck) for deck in (range(52), few)):
        fast = omaha_strengths(mask_of(deals[:, :size])[None], size, mask_of(deals[:, size:]))[0]
        assert fast.tolist() == [board_strength(deal[:size], deal[size:]) for deal in deals]
    assert 8 in map(category_of, fast)


@pytest.mark.parametrize("size", [2, 4, 5])
def test_pokerkit_agrees_on_who_wins_random_showdowns(size):
    kind = StandardHighHand if size == 2 else OmahaHoldemHand
    for deal in random_deals(random.Random(size), 60, 3 * size + 5):
        hands, board = deal[5:].reshape(3, size), deal[:5]
        tally = Tally(Matchup([None] * 3, size, tuple(board.tolist())))
        tally.add(Deals(mask_of(hands)[:, None], mask_of(board[None]), np.ones(1)))
        theirs = [kind.from_game(names_of(hand), names_of(board)) for hand in hands]
        assert (tally.equities > 0).tolist() == [hand == max(theirs) for hand in theirs]


def simulated(matchup, seed, trials):
    simulation = Simulation(matchup, seed)
    while simulation.tally.deals < trials:
        simulation.step(trials - simulation.tally.deals)
    return simulation.tally


@pytest.mark.parametrize(
    "texts",
    [("AA,KK,72o", "AK,QQ:0.2", "AKs,AQs,KK,88"), ("AA,AKs", "AK", "AK,KK,76s", "AQs,AA,55")],
)
def test_simulation_has_no_bias_and_honest_errors_when_ranges_block_each_other(texts):
    matchup = holdem(*texts, board="Qh7d2c8s")
    exact = finish(count_every_deal(matchup)).equities
    runs = [simulated(matchup, seed, 1500) for seed in range(100)]
    scores = np.array([(run.equities - exact) / run.errors for run in runs])
    assert np.abs(scores.mean(axis=0)).max() < 0.35
    assert scores.std(axis=0) == pytest.approx(1, abs=0.22)


def test_any_hand_is_dealt_fairly_from_what_the_others_leave():
    matchup = holdem("any", "AA,KQs", board="Kh7d2c")
    run, exact = simulated(matchup, 0, 60_000), finish(exact_count(matchup))
    assert run.equities == pytest.approx(exact.equities, abs=4 * run.errors[0])
