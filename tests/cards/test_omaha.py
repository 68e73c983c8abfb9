"""Omaha's strengths, ranges, kinds of hand and samples, judged by pokerkit and by slow versions."""

import random
from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest
from pokerkit import OmahaHoldemHand

from pyapp.cards.deck import cards_named, names_of
from pyapp.cards.omaha.kinds import Blocker, Draw, Made, kinds_of
from pyapp.cards.omaha.sample import some_pairs, stratified, variance_of_mean
from pyapp.cards.omaha.strength import strengths_on
from pyapp.cards.strength import Category, board_strength, cards_in, category_of, mask_of
from pyapp.core.errors import InputError
from pyapp.reading.notation.omaha import is_omaha, read_omaha
from pyapp.steps import finish

WET = cards_named("9c6c2d")


def hands_of(text, seen=()):
    typed = read_omaha(text)
    return finish(typed.hands(max(typed.sizes, default=4), seen))


def is_in(text, hand):
    return bool(len(finish(read_omaha(text).among(mask_of([cards_named(hand)]), len(hand) // 2))))


def dealt(generator, board, size, count, deck=range(52)):
    left = [card for card in deck if card not in board]
    return np.array([generator.sample(left, size) for _ in range(count)])


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("board", ["9c6c2d", "Ah5h4h3d", "9c8c7c7d2c", "KsKdKh5s5d"])
def test_hands_rank_as_in_pokerkit(board, size):
    cards = cards_named(board)
    hands = dealt(random.Random(size), cards, size, 25)
    ours = strengths_on(np.array([cards]), hands)[0]
    theirs = [OmahaHoldemHand.from_game(names_of(hand), board) for hand in hands]
    for one, two in combinations(range(len(hands)), 2):
        assert np.sign(ours[one] - ours[two]) == (theirs[one] > theirs[two]) - (
            theirs[one] < theirs[two]
        )


@pytest.mark.parametrize("size", [4, 5])
@pytest.mark.parametrize("cards", [3, 4, 5])
def test_strengths_are_the_best_of_every_way_to_play(cards, size):
    generator = random.Random(cards)
    for deck in (range(52), range(0, 52, 2), range(20)):  # to meet flushes and full houses too
        boards, hands = dealt(generator, (), cards, 60, deck), dealt(generator, (), size, 40, deck)
        is_live = mask_of(boards)[:, None] & mask_of(hands) == 0
        slow = np.array([board_strength(hand, boards) for hand in hands]).T
        np.testing.assert_array_equal(strengths_on(boards, hands)[is_live], slow[is_live])


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("AAxx", 6961),
        ("plo AAxx", 6961),
        ("AsKsxx", 1225),
        ("xxxx ds", 36504),
        ("double-suited", 36504),
        ("xxxx r", 13**4),
        ("suited", comb(52, 4) - 13**4),
        ("AAKK, AAKKds", 36),
        ("AAKK ss", 24),
        ("AAKK:$ds", 6),
        ("Ah Ad Kh Ks", 1),
        ("AhAdKhKs, KsKhAhAd, AAAA", 2),
        ("AAAAx", 48),
        ("rundown", 11 * 4**4),
        ("Rundowns ds", 11 * 36),
        ("rundown plo5", 10 * 4**5),
        ("1-gap", 10 * 3 * 4**4),
        ("T987+", 5 * 4**4),
        ("6543-", 2 * 4**4),
        ("JT98 - 6543 ds", 6 * 36),
        ("KKxx+", 2 * 6961 - 36),
        ("unpaired", comb(13, 4) * 4**4),
        ("double paired", comb(13, 2) * 36),
        ("trips", 13 * (4 * 48 + 1)),
        ("broadway", comb(20, 4)),
        ("AKQJ suited-ace", 4 * (4**3 - 3**3)),
        ("AAxx !AAA", 6 * comb(48, 2)),
        ("AAxx, KKxx, !AAKK", 2 * (6961 - 36)),
        ("AAKK !xxxxds", 30),
        ("!AAxx", comb(52, 4) - 6961),
        ("100% plo", comb(52, 4)),
        ("0% plo", 0),
    ],
)
def test_a_range_holds_the_hands_that_it_names(text, count):
    assert is_omaha(text)
    assert len(hands_of(text)) == count


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AAxx, KK", "not an Omaha hand"),
        ("AAxx KKxx", "Put a comma"),
        ("AAxx:0.5", "no weights"),
        ("AAxx:50%", "no weights"),
        ("120% ds", "not a share"),
        ("AsAsxx", "used twice"),
        ("JT98-7542", "not an Omaha hand"),
        ("AsKsxx+", "not an Omaha hand"),
        ("AAxx !", "not an Omaha hand"),
        (",".join(f"{share / 10}% ds" for share in range(200)), "at most 100"),
    ],
)
def test_a_range_that_cannot_be_read_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_omaha(text)


@pytest.mark.parametrize("text", ["30%", "any", "AsKs QsJs", "As Ks Qs Js Th Td", "TT+, 76s:0.5"])
def test_holdem_is_not_taken_for_omaha(text):
    assert not is_omaha(text)


def test_the_best_share_is_that_share_and_one_that_a_player_would_choose():
    best, wider = ({*hands_of(text).tolist()} for text in ("top 10%", "30%"))
    assert len(best) / comb(52, 4) == pytest.approx(0.1, abs=0.001)
    assert len(wider) / comb(52, 4) == pytest.approx(0.3, abs=0.001)
    assert {*hands_of("10%-30%").tolist()} == wider - best
    assert {*hands_of("AAxx !AAA").tolist()} < best
    for share, hands in {
        "1%": "AsAhKsKh AsAhJsTh AsAhKsKhQd",
        "10%": "JsTh9s8h AsKhQsJh 9s9h8s8h JsTh9s8h7d",
        "30%": "8s7h6s5h As8s7h6h",
        "50%-100%": "QsQh7d2c KsQs8h3d Js7h3d2c 2s2h2d2c",
    }.items():
        assert all(is_in(share, hand) for hand in hands.split())


@pytest.mark.parametrize(
    ("board", "hand", "kinds"),
    [
        ("9c6c2d", "9s9hKd3h", "set no-draw no-blocker"),
        ("9c6c2d", "AcAhKs4h", "overpair no-draw nut-flush-blocker"),
        ("9c6c2d", "AsAh9d4d", "overpair backdoor set-blocker"),
        ("9c6c2d", "Ts8h7dKs", "no-pair wrap no-blocker"),
        ("9c6c2d", "8s7hKdKs", "overpair straight-draw no-blocker"),
        ("9c6c2d", "8c7cQdJs", "no-pair combo-draw no-blocker"),
        ("Ac6c2d", "Kc9c6sJh", "weaker-pair nut-flush-draw set-blocker"),
        ("9c9d2h", "AsAhKd3c", "overpair no-draw no-blocker"),
        ("9c9d2h", "9sAhKd3c", "trips no-draw no-blocker"),
        ("9c8d7h", "JsTh2d2c", "nut-straight no-draw no-blocker"),
        ("9c8d7h", "JsJh2d3c", "overpair no-draw straight-blocker"),
        ("Kc9c4c2c", "AcQhJd9s", "weaker-pair gutshot nut-flush-blocker"),
        ("Kc9c4c2d7h", "Qc3cAhAd", "flush no-draw no-blocker"),
    ],
)
def test_kinds_count_exactly_two_cards(board, hand, kinds):
    found = kinds_of(np.array([cards_named(hand)]), cards_named(board))
    names = [[*own][at[0]] for own, at in zip((Made, Draw, Blocker), found, strict=True)]
    assert names == kinds.split()


def test_a_straight_draw_is_named_by_its_outs():
    generator = random.Random(0)
    for board in map(cards_named, ("Ts9h4d", "As3h8d", "Qs9h7d2c")):
        hands = dealt(generator, board, 4, 40)
        for hand, draw in zip(hands.tolist(), kinds_of(hands, board).draw, strict=True):
            after = [[*board, card] for card in range(52) if card not in (*board, *hand)]
            outs = sum(category_of(own) == Category.STRAIGHT for own in board_strength(hand, after))
            if category_of(board_strength(hand, board)) != Category.STRAIGHT:
                kind = Draw.WRAP if outs > 8 else Draw.STRAIGHT_DRAW if outs > 4 else Draw.GUTSHOT
                assert [*Draw][draw] in ([kind] if outs else [Draw.BACKDOOR, Draw.NO_DRAW])


def test_a_sample_has_each_kind_in_its_share_and_knows_its_own_error():
    hands = hands_of("AAxx", WET)
    means, variances = [], []
    for seed in range(40):
        drawn = finish(stratified(hands, 4, WET, 100, seed))
        assert len({*drawn.tolist()} & {*hands.tolist()}) == 100
        cards = cards_in(drawn, 4).T
        values = kinds_of(cards, WET).draw + (cards // 4).sum(axis=1) / 4
        means.append(values.mean())
        variances.append(variance_of_mean(values, len(hands)))
    assert np.std(means) == pytest.approx(np.mean(variances) ** 0.5, rel=0.3)
    every = cards_in(hands, 4).T
    whole = kinds_of(every, WET).draw
    assert np.mean(means) == pytest.approx((whole + (every // 4).sum(axis=1) / 4).mean(), abs=0.06)
    sampled = Counter(kinds_of(cards, WET).draw.tolist())
    assert all(abs(sampled[kind] - 100 * np.mean(whole == kind)) < 3 for kind in range(len(Draw)))


def test_some_pairs_weigh_as_all_pairs_do():
    hands = hands_of("AKxx ds")[::7], hands_of("KKxx")[::11]
    weights = tuple(np.linspace(0, 1, len(own)) for own in hands)
    every, some = (some_pairs(hands, weights, most) for most in (10**7, 20_000))
    assert len(some.weights) < len(every.weights) / 5
    assert some.weights.sum() == pytest.approx(every.weights.sum(), rel=0.02)
    assert not (hands[0][some.first] & hands[1][some.second]).any()
