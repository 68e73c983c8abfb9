"""The fields of a table before the flop."""

import math

import numpy as np

from pyapp.core.tool import Change
from pyapp.forms.carried import Standings
from pyapp.poker.table import MOST_SEATS
from pyapp.reading.lists.writing import number_text
from pyapp.words import paragraph, say

SEATS_OF_A_FIELD = 9
USUAL_DEPTH = 10
"""The average stack, in big blinds, at which a carried table starts."""


def to_table_form(value: object) -> Change:
    """Players sit in the order given. Of a long list, the first and the one in focus do."""
    assert isinstance(value, Standings)
    stacks, player = value.players.stacks, value.pair[0]
    seated = np.flatnonzero(stacks > 0)
    if len(seated) > MOST_SEATS:
        first = seated[:SEATS_OF_A_FIELD]
        seated = first if player in first or not stacks[player] else np.append(first[:-1], player)
    blind = _round_blind(min(stacks[seated].mean() / USUAL_DEPTH, stacks[seated[-2:]].min() / 2))
    others = np.delete(np.arange(len(stacks)), seated)
    fields = value.tournament_texts(np.append(seated, others)) | {
        "stacks": value.stacks_text(seated),
        "others": value.stacks_text(others),
        "sb": number_text(blind / 2),
        "bb": number_text(blind),
        "ante": "",
        "bb_ante": "",
    }
    notice = say(
        "The players sit in the order given, and the blinds are a guess. Change them to match"
        " your table."
    )
    if len(seated) < np.count_nonzero(stacks):
        rest = say(
            "Only {seats:count} have a seat. The rest count for the prizes, under “Other stacks”.",
            seats=len(seated),
        )
        notice = paragraph(notice, rest)
    return Change(fields, notices=[notice])


def _round_blind(most: float) -> float:
    """The largest of 1, 2, 4, 6 or 8 times a power of ten that is at most `most`."""
    power = math.floor(math.log10(most))
    digit = max((digit for digit in (2, 4, 6, 8) if digit * 10.0**power <= most), default=1)
    return float(f"{digit}e{power}")
