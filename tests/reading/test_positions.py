import pytest

from pyapp.core.errors import InputError
from pyapp.reading.lists.positions import acting_order, hero_of


@pytest.mark.parametrize(
    "table",
    [
        "UTG|UTG+1|UTG 2|MP1|MP2|HJ|CO|BTN|SB|BB",
        "Lojack|Cut-off|Dealer [ME]|Small Blind|Big blind",
        "Al (CO)|Hero (BU)|SB Bo|ＢＢ",
        "BTN/SB|BB",
    ],
)
def test_positions_give_the_order_of_action(table):
    names = sorted(table.split("|"))
    assert "|".join(names[index] for index in acting_order(names)) == table


def test_other_names_give_no_order():
    assert acting_order(["Cobb", "BB"]) is acting_order(["", ""]) is acting_order([]) is None


def test_a_position_held_twice_is_refused():
    with pytest.raises(InputError, match="same position"):
        acting_order(["BTN", "Button", "BB"])


def test_the_hero():
    assert hero_of(["BTN", "Hero (SB)", "BB"]) == hero_of(["SB", "BB (me)"]) == 1
    assert hero_of(["Herod", "Meg"]) is None
