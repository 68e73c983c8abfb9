"""Ready-made sizes for the three common kinds of pot, and the same with a hand's own bets."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyapp.core.fields import Texts
from pyapp.forms.betting.setup import size_text
from pyapp.poker.actions import Action, Kind
from pyapp.poker.sizes import ALL_IN, Size
from pyapp.poker.state import RIVER, heads_up_state
from pyapp.reading.notation.sizes import raise_sizes
from pyapp.words import Message, say

NAMES = [f"{of}_{kind}" for kind in ("bets", "raises") for of in ("oop", "ip", "turn", "river")]
ALIKE = 1.4
"""A size that was played takes the place of one within this factor of it."""


@dataclass(frozen=True)
class Preset:
    label: Message
    sizes: tuple[str, ...]

    @property
    def texts(self) -> dict[str, str]:
        return dict(zip(NAMES, self.sizes, strict=True)) | {"max_raises": ""}


PRESETS = (
    Preset(say("Limped pot"), ("50%, 100%", "50%, 100%", "75%", "75%", "4x", "4x", "3x", "3x")),
    Preset(say("Single-raised pot"), ("33%", "33%, 75%", "75%", "75%", "3x", "3x", "3x", "3x")),
    Preset(
        say("Three-bet pot"),
        ("25%, 66%", "25%, 66%", "60%", "60%, allin", "2.5x", "2.5x", "allin", "allin"),
    ),
)
"""By the raises before the flop."""


def with_played(
    texts: Texts, pot: float, stack: float, played: Sequence[Action]
) -> tuple[dict[str, str], list[tuple[int, str]]]:
    """A preset's texts with the sizes that were played from the flop on, and each action's player
    and name in that tree. It stops at an action that does not fit the hand."""
    sizes = {name: [*raise_sizes(texts[name], [])] for name in NAMES}
    own: dict[str, list[Size]] = {name: [] for name in NAMES}
    state, steps = heads_up_state((stack, stack), pot, RIVER - 2), []
    bets = most_bets = 0
    for action in played:
        if not state.waiting:
            if state.is_over:
                break
            state, bets = state.next_round(), 0
        player, made = state.waiting[0], state.call()
        if action.is_aggressive and state.raise_bounds():
            made = state.raise_to(max(action.total, state.price + state.least_raise))
            whose = (("oop", "ip")[player], "turn", "river")[state.round - RIVER + 2]
            size = ALL_IN if made.all_in else _size_of(made, state.price, state.pot)
            if not made.all_in:  # The tree's amounts may differ from the hand's past the cents.
                made = state.raise_to(size.value * (state.price or state.pot))
            own[f"{whose}_{'raises' if bets else 'bets'}"].append(size)
            bets += 1
        elif action.kind is Kind.FOLD:
            made = action
        steps.append((player, made.name))
        state, most_bets = state.after_unchecked(made), max(most_bets, bets)
    changed = {"max_raises": str(most_bets - 1)} if most_bets > 2 else {}
    for name, used in own.items():
        others = [size for size in sizes[name] if not any(_is_like(size, one) for one in used)]
        spare = max((2 if name.endswith("bets") else 1) - len(used), 0)
        if used:
            changed[name] = ", ".join(map(size_text, dict.fromkeys([*used, *others[:spare]])))
    return {**texts, **changed}, steps


def _size_of(action: Action, price: float, pot: float) -> Size:
    """With the fewest digits that give the same action."""
    whole = price or pot
    values = (round(action.total / whole, digits) for digits in range(1, 14))
    alike = (one for one in values if action._replace(total=one * whole).name == action.name)
    return Size(next(alike, action.total / whole), "times" if price else "pot")


def _is_like(size: Size, other: Size) -> bool:
    return size == other or (
        size.unit == other.unit and 1 / ALIKE < size.value / other.value < ALIKE
    )
