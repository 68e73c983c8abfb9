"""Fields that hold cards, typed or tapped on a pad of the whole deck."""

from collections.abc import Sequence

from pyapp.cards.deck import NAMES, SYMBOLS, Cards, names_of
from pyapp.core.errors import InputError, UnfinishedError
from pyapp.core.fields import Field, Notes, Pad
from pyapp.reading.notation.cards import cards_so_far, read_cards, used_twice
from pyapp.view.blocks import Cell, Grid
from pyapp.view.colours import BLUE
from pyapp.view.grids import DECK_ORDER
from pyapp.words import Message, Text, say


def card_field(
    name: str,
    label: Message,
    help: Message,
    counts: Sequence[int],
    *,
    placeholder: Text = "",
    clears: tuple[str, ...] = (),
) -> Field[Cards]:
    """A field that takes one of these numbers of cards. `help` should say how many that is."""

    def read(text: str, notes: Notes) -> Cards:
        cards = read_cards(text, notes)
        if len(cards) not in counts:
            reason = say("This has {n:count} {n:card|cards}. {help}", n=len(cards), help=help)
            raise UnfinishedError(reason) if len(cards) < min(counts) else InputError(reason)
        return cards

    def show(text: str) -> Grid:
        chosen = cards_so_far(text)
        cells = [Cell(NAMES[card], SYMBOLS[card], [float(card in chosen)]) for card in DECK_ORDER]
        return Grid(f"{name}-pad", label, cells, [(say("Chosen"), BLUE)])

    def paint(text: str, keys: Sequence[str], weight: float) -> str:
        tapped = [NAMES.index(key) for key in dict.fromkeys(keys) if key in NAMES]
        kept = [card for card in cards_so_far(text) if card not in tapped]
        # In a full field, a new card pushes out the oldest.
        return names_of((kept + tapped)[-max(counts) :] if weight else kept)

    pad = Pad(say("Pick cards"), show, paint, clears)
    return Field(name, label, help, read, control="text", placeholder=placeholder, pad=pad)


def check_different(**fields: Cards) -> None:
    """Refuse a card that stands in two fields, blaming the later one."""
    seen: set[int] = set()
    for name, cards in fields.items():
        for card in cards:
            if card in seen:
                raise used_twice(card, name)
        seen.update(cards)
