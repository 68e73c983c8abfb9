"""A hand from a history, as the texts of the table's fields."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyapp.cards.deck import names_of
from pyapp.core.fields import Texts
from pyapp.forms.bounties import bounty_texts
from pyapp.poker.hand import Player
from pyapp.poker.state import PREFLOP
from pyapp.poker.table import seat_names
from pyapp.reading.histories.record import Record
from pyapp.reading.lists.writing import number_text, stacks_text
from pyapp.reading.notation.lines import EXTRA_POST, write_line


@dataclass(frozen=True)
class PlayedHand:
    """A hand to open at the user's decision, carried from a review."""

    record: Record
    texts: Texts
    """The fields of the tournament's form, and of the tree, as the hand was judged with them."""
    node: str | None = None
    """The decision, if not the user's last."""


def hand_texts(record: Record) -> dict[str, str]:
    """Every field that a hand settles, so that nothing is left from the last one."""
    players, seats = record.dealt_in, len(record.dealt_in)
    texts = {
        "stacks": _listed(players),
        "others": _listed(record.not_dealt_in),
        "hero": "" if record.hero is None else seat_names(seats)[record.hero],
        "cards": names_of(record.cards),
        "played": _played(record),
        **bounty_texts(record, (*players, *record.not_dealt_in)),
    }
    if blinds := record.blinds:
        posts = (blinds.small, blinds.big, blinds.ante, blinds.big_blind_ante)
        texts |= zip(("sb", "bb", "ante", "bb_ante"), map(number_text, posts), strict=True)
    return texts


def _listed(players: Sequence[Player]) -> str:
    return stacks_text([player.stack for player in players], [player.name for player in players])


def _played(record: Record) -> str:
    if record.hand is None:
        return ""
    line = write_line(move.action for move in record.hand.moves if move.round == PREFLOP)
    has_extra_bet = any(
        post.kind in ("blind", "straddle") for post in record.hand.table.extra_posts
    )
    return f"{EXTRA_POST}/{line}" if has_extra_bet else line
