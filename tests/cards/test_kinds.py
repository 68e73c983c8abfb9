import numpy as np
import pytest

from pyapp.cards.deck import cards_named
from pyapp.cards.kinds import kinds_of


@pytest.mark.parametrize(
    ("board", "hands"),
    [
        ("Ks9h5d", {"9s9c": "set", "Kd9d": "two-pair", "AsAd": "overpair", "Kh2h": "top-pair"}),
        ("Ks9h5d", {"QsQd": "weaker-pair", "5c4c": "weaker-pair", "AsQs": "air"}),
        ("Ks9h5d", {"QcJc": "gutshot", "8c7c": "gutshot", "4c3c": "air"}),
        ("Js9h7d", {"KcTc": "straight-draw", "Tc8c": "straight", "Ac8c": "gutshot"}),
        ("Ah4h2c", {"5h3c": "straight", "Kh3h": "flush-draw gutshot", "Ad5h": "top-pair gutshot"}),
        ("Jh8h4h", {"AhKs": "flush-draw", "3h2h": "flush", "JsTh": "top-pair flush-draw"}),
        (
            "AdTc6s6h",
            {"KsQd": "gutshot", "6d2d": "trips", "TsTd": "full-house", "As2s": "top-pair"},
        ),
        ("AdTc6s6h", {"AsTs": "two-pair", "6c6d": "full-house", "3s2d": "air"}),
        ("9s8s7s6s", {"AdKd": "air", "QdJd": "gutshot", "AdTd": "straight", "2s2d": "flush"}),
        ("9s8d7h6c5c", {"9d9h": "air", "Td2d": "straight", "AcKc": "air"}),
        ("2c2d2h2s3c", {"AsAd": "air", "3s3d": "air"}),
        ("Ks9s5d2c7h", {"AsQs": "air", "QdJd": "air", "8d6d": "straight"}),
    ],
)
def test_hands_are_of_the_kinds_that_players_call_them(board, hands):
    kinds = kinds_of(np.array([*map(cards_named, hands)]), cards_named(board))
    found = [" ".join(kind for kind, has in kinds.items() if has[at]) for at in range(len(hands))]
    assert found == [*hands.values()]
