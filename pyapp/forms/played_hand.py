"""A hand from a history or another tool, as the texts of the table's fields."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pyapp.cards.deck import Cards, names_of
from pyapp.forms.blinds import blind_texts
from pyapp.forms.bounties import bounty_texts, texts_of
from pyapp.forms.future import horizon_texts
from pyapp.forms.missed_blinds import MISSED, missed_text
from pyapp.games.stakes import Stakes
from pyapp.poker.hand import Player
from pyapp.poker.state import PREFLOP
from pyapp.poker.table import Table, seat_names
from pyapp.reading.histories.record import Record
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.reading.notation.lines import EXTRA_POST, write_line
from pyapp.tournament.field import USUAL_SPREAD

if TYPE_CHECKING:
    from pyapp.games.preflop import Rules


@dataclass(frozen=True)
class PlayedHand:
    """A hand to open before the flop, in the game that it was judged in."""

    source: Record | Table
    """A history, or only a table."""
    stakes: Stakes
    rules: "Rules"
    """Without a history, its `played` are the actions so far."""
    node: str
    """The user's decision."""
    hero: int | None = None
    cards: Cards = ()
    """Without a history, the user's seat and cards."""

    def texts(self) -> dict[str, str]:
        """The fields of the table and of the tournament."""
        if isinstance(self.source, Record):
            stacks = [seat.stack for seat in self.source.seats]
            return hand_texts(self.source) | tournament_texts(self.stakes, stacks)
        table = self.source
        return {
            "stacks": " ".join(map(number_text, table.stacks)),
            "hero": "" if self.hero is None else table.positions[self.hero],
            "cards": names_of(self.cards),
            "played": write_line(self.rules.played),
            **blind_texts(table.blinds),
            **tournament_texts(self.stakes, table.stacks),
        }


def hand_texts(record: Record) -> dict[str, str]:
    """Every field that a hand settles, so that nothing is left from the last one."""
    players, seats = record.dealt_in, len(record.dealt_in)
    texts = {
        "stacks": _listed(players),
        "others": _listed(record.not_dealt_in),
        "hero": "" if record.hero is None else seat_names(seats)[record.hero],
        "cards": names_of(record.cards),
        "played": _played(record),
        MISSED.name: missed_text(record),
        **bounty_texts(record, (*players, *record.not_dealt_in)),
    }
    return texts | (blind_texts(record.blinds) if record.blinds else {})


def tournament_texts(stakes: Stakes, stacks: Sequence[float]) -> dict[str, str]:
    if not (tournament := stakes.played_for):
        return {}
    texts = {"payouts": prizes_text(tournament.prizes.tolist(), tournament.in_percent)}
    if tournament.unlisted:
        chips = sum(stacks) + tournament.unlisted * tournament.unlisted_stack
        texts["remaining"] = str(len(stacks) + tournament.unlisted)
        texts["total_chips"] = number_text(round(chips, 6))
        texts["spread"] = "" if tournament.spread == USUAL_SPREAD else f"{tournament.spread:g}"
    if bounties := tournament.bounties:
        texts |= texts_of(bounties)
    return texts | horizon_texts(stakes.horizon)


def _listed(players: Sequence[Player]) -> str:
    return stacks_text([player.stack for player in players], [player.name for player in players])


def _played(record: Record) -> str:
    if record.hand is None:
        return ""
    line = write_line(move.action for move in record.hand.moves if move.round == PREFLOP)
    has_straddle = any(post.kind == "straddle" for post in record.hand.table.extra_posts)
    return f"{EXTRA_POST}/{line}" if has_straddle else line
