import pytest

from pyapp.cards.deck import names_of
from pyapp.core.errors import InputError
from pyapp.reading.notation.cards import cards_so_far, read_cards


@pytest.mark.parametrize(
    "text",
    ["AhTd", "Ah Td", "ah,td", "A♥10♦", "A♥️ T♦️", "[Ah 10d]", "ＡＨ　１０Ｄ", "A♡、T♢", "A h T d\n"],
)
def test_cards_read_however_they_are_typed(text):
    assert names_of(read_cards(text, [])) == "AhTd"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ah ah", "Ah is used twice"),
        ("AhK", "“k” is not a card"),
        ("AKs", "“aks” is not a card"),
        ("1h2d", "“1h2d” is not a card"),
        ("Ah" * 1000, "too long"),
    ],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_cards(text, [])


def test_half_typed_text_gives_the_cards_so_far():
    assert names_of(cards_so_far("Ah Ah Kd Q")) == "AhKd"
