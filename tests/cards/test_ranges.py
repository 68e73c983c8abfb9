from pyapp.cards import ranges


def test_each_combination_is_in_the_class_of_its_name():
    for index, (high, low) in enumerate(ranges.COMBINATIONS.tolist()):
        first, first_suit, second, second_suit = ranges.combination_name(index)
        kind = "" if first == second else "s" if first_suit == second_suit else "o"
        assert ranges.CLASSES[ranges.CLASS_OF[index]] == first + second + kind
        assert ranges.combination_of(low, high) == index


def test_counts_by_combinatorics():
    assert sorted(ranges.CLASS_SIZES) == [4] * 78 + [6] * 13 + [12] * 78
    assert (~ranges.blocked_by([0, 9, 18, 27, 51])).sum() == 47 * 46 / 2
