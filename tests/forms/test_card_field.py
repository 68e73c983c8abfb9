import pytest

from pyapp.core.errors import InputError
from pyapp.forms.cards import card_field, check_different
from pyapp.words import say

BOARD = card_field("board", say("Board"), say("Three or four cards."), (3, 4))


def test_the_pad_has_a_row_for_each_suit_and_marks_what_is_typed():
    cells = BOARD.pad.show("9c, A♥ K").cells
    assert [cell.key for cell in cells[::13]] == ["As", "Ah", "Ad", "Ac"]
    assert len({cell.key for cell in cells}) == 52
    assert [cell.key for cell in cells if cell.shares[0]] == ["Ah", "9c"]


@pytest.mark.parametrize(
    ("text", "keys", "weight", "after"),
    [
        ("", ["9c"], 1, "9c"),
        ("9c 6c", ["2d", "nonsense"], 1, "9c6c2d"),
        ("9c6c2d", ["6c"], 0, "9c2d"),
        ("9c6c2dAs", ["Kh"], 1, "6c2dAsKh"),
    ],
)
def test_tapping_edits_the_text(text, keys, weight, after):
    assert BOARD.pad.paint(text, keys, weight) == after


def test_the_wrong_number_of_cards_is_refused_with_the_help():
    with pytest.raises(InputError, match=r"This has 1 card\. Three or four cards\."):
        BOARD.read("9c", [])


def test_a_card_in_two_fields_blames_the_later():
    with pytest.raises(InputError, match="board: As is used twice"):
        check_different(made=(51, 50), board=(0, 1, 51))
