"""The fields of `equity`, and the matchup that they describe."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards
from pyapp.cards.equity.matchup import Hands, Matchup, clashing_players, holdem_hands, one_mask
from pyapp.cards.omaha.ranges import OmahaRange
from pyapp.cards.ranges import COMBINATIONS, Range
from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes, OwnRanges, When, pasted
from pyapp.core.inputs import Inputs
from pyapp.core.limits import TRIALS
from pyapp.core.progress import Work, stage
from pyapp.forms import stakes
from pyapp.forms.cards import card_field, check_different
from pyapp.forms.simulation import SEED
from pyapp.games.stakes import Stakes
from pyapp.reading.lists.readers import StackList
from pyapp.reading.notation.cards import used_twice
from pyapp.reading.notation.omaha import is_omaha, read_omaha, suits_omaha
from pyapp.reading.notation.ranges import read_range
from pyapp.reading.scalars import count
from pyapp.reading.text import pattern, quoted
from pyapp.steps import Steps
from pyapp.words import say, styled

MOST_PLAYERS = 9
GAMES = {2: say("Hold'em"), 4: say("Omaha"), 5: say("Five-card Omaha")}
"""By the cards in a hand."""


class Holding(NamedTuple):
    """One player's hand or range."""

    text: str
    weights: Range | None = None
    """In hold'em."""
    omaha: OmahaRange | None = None

    @property
    def is_any(self) -> bool:
        if self.weights is None:
            return bool(self.omaha and self.omaha.is_any)
        return bool(self.weights.min() == 1)

    @property
    def sizes(self) -> set[int]:
        """The cards in its hands. `any` fits every game."""
        if self.omaha:
            return set(self.omaha.sizes)
        return set() if self.is_any else {2}

    @property
    def cards(self) -> Cards:
        """Those of a known hand, the highest first."""
        if self.weights is not None:
            held = COMBINATIONS[self.weights > 0]
            return tuple(held[0].tolist()) if len(held) == 1 else ()
        return self.omaha.only_hand if self.omaha else ()


def split_hands(text: str) -> list[str]:
    parts = pattern(r"(?i)[;；\n]|(?<![a-z])(?:vs?|versus)\b\.?|対").split(text)
    return [part.strip(" \t\r,") for part in parts if part.strip(" \t\r,")]


def _read_holdings(text: str, notes: Notes) -> list[Holding]:
    parts = split_hands(text)
    if not 2 <= len(parts) <= MOST_PLAYERS:
        reason = say(
            "Give 2 to {most:count} hands or ranges, not {count:count}. Separate them with “vs”, a "
            "semicolon or a new line.",
            most=MOST_PLAYERS,
            count=len(parts),
        )
        raise InputError(reason)
    has_omaha = any(map(is_omaha, parts))
    return [
        Holding(part, omaha=read_omaha(part))
        if has_omaha and suits_omaha(part)
        else Holding(part, read_range(part, notes))
        for part in parts
    ]


HANDS = Field(
    "hands",
    say("Hands"),
    say("One player on each line: cards (AhKh), a range (TT+, AQs+), a pattern (AAxx) or any."),
    _read_holdings,
    control="list",
    placeholder="AhKh vs TT+, AQs+",
    own_ranges=OwnRanges(adds_line=True),
)
BOARD = replace(
    card_field("board", say("Board"), say("None, or three, four or five cards."), (0, 3, 4, 5)),
    chosen_for=(pasted("hands"),),
)
DEAD = replace(
    card_field("dead", say("Dead cards"), say("Cards that are known to be out."), range(41)),
    more=True,
    chosen_for=("hands",),
)
POT = replace(stakes.POT, placeholder=say("Optional"), chosen_for=("hands",))
_WITH_POT = (When(POT.name, ("",), unless=True),)
STACK = replace(stakes.STACK, when=_WITH_POT)
STACKS = replace(
    stakes.STACKS,
    help=say("Chips behind, without the pot. The players in the hand come first, then the rest."),
    when=_WITH_POT,
)
TRIAL_COUNT = Field(
    "trials",
    say("Trials"),
    say("For a simulation, which is used only when counting every deal would take too long."),
    count(at_least=1, at_most=TRIALS),
    control="count",
    placeholder=say("To an error of 0.05%"),
    more=True,
)
_KIND, _, *_STAKES_DETAILS = stakes.stakes_fields(_WITH_POT)
FIELDS = (HANDS, BOARD, POT, STACK, DEAD, _KIND, STACKS, *_STAKES_DETAILS, TRIAL_COUNT, SEED)


@dataclass(frozen=True)
class Pot:
    chips: float
    stacks: Floats
    """Of the players in the hand."""
    stakes: Stakes
    listed: StackList | None = None


def read_matchup(inputs: Inputs) -> Work[Any, tuple[list[Holding], Matchup]]:
    holdings, board, dead = inputs[HANDS], inputs.optional(BOARD) or (), inputs.optional(DEAD) or ()
    size = _hand_size(holdings)
    held = [card for holding in holdings for card in holding.cards]
    for card in held:
        if held.count(card) > 1:
            raise used_twice(card, HANDS.name)
    check_different(hands=tuple(held), board=board, dead=dead)
    if (needed := len(holdings) * size + 5) + len(dead) > 52:
        reason = say(
            "The hands and the board need {needed:count} of the 52 cards. Take out fewer.",
            needed=needed,
        )
        raise InputError(reason, DEAD.name)
    ranges = []
    for holding in holdings:
        ranges.append((yield from stage(say("Reading"), _live_hands(holding, size, board + dead))))
    matchup = Matchup(ranges, size, board, dead)
    if clashing := clashing_players(matchup):
        reason = say(
            "These need the same cards, and can never be dealt together: {hands}. Widen one.",
            hands=[say("“{text}”", text=quoted(holdings[player].text)) for player in clashing],
        )
        raise InputError(reason, HANDS.name)
    inputs.summaries[HANDS.name] = say(
        "{game}, {players:count} players", game=GAMES[size], players=len(holdings)
    )
    if size > 2 and not all(holding.cards for holding in holdings):
        inputs.summaries[HANDS.name] = say(
            "{read}; hands that can be dealt: {counts}",
            read=inputs.summaries[HANDS.name],
            counts=[styled(matchup.size_of(player), "count") for player in range(len(holdings))],
        )
    return holdings, matchup


def read_pot(inputs: Inputs, players: int) -> Work[Any, Pot | None]:
    if not inputs.given(POT):
        return None
    pot = inputs[POT]
    if not inputs.given(STACKS) and not stakes.FORM.is_for_prizes(inputs):
        equal = np.full(players, inputs[STACK])
        return Pot(pot, equal, (yield from stakes.FORM.read(inputs, equal)))
    listed = yield from inputs.stream(STACKS)
    playing, others = listed.values[:players], listed.values[players:]
    if len(playing) < players or not playing.all():
        reason = say(
            "Start with the stacks of the {players:count} players in the hand, all above 0.",
            players=players,
        )
        raise InputError(reason, STACKS.name)
    inputs.summaries[STACKS.name] = listed.summary
    if inputs.given(STACK) and inputs[STACK] != playing.min():
        inputs.note(
            say(
                "The effective stack is {effective}, the smallest in the hand.",
                effective=playing.min(),
            )
        )
    played_for = yield from stakes.FORM.read(inputs, playing, others, pot, names=listed.names)
    return Pot(pot, playing, played_for, listed)


def _hand_size(holdings: Sequence[Holding]) -> int:
    games = {size: holding.text for holding in reversed(holdings) for size in holding.sizes}
    if not games.keys() - {2} and (omaha := [own.text for own in holdings if own.omaha]):
        games[4] = omaha[0]
    if len(games) > 1:
        parts = [
            say("{game} (“{text}”)", game=GAMES[size], text=quoted(games[size]))
            for size in sorted(games)
        ]
        raise InputError(
            say("These hands are from different games: {games}. Use one.", games=parts), HANDS.name
        )
    return next(iter(games), 2)


def _live_hands(holding: Holding, size: int, seen: Cards) -> Steps[Hands | None]:
    if holding.is_any:
        return None
    if holding.omaha:
        masks = yield from holding.omaha.hands(size, seen)
        hands = Hands(masks, np.ones(len(masks)))
    else:
        assert holding.weights is not None
        hands = holdem_hands(holding.weights).without(one_mask(seen))
    if not len(hands):
        reason = say(
            "“{text}” has no hand that can be dealt beside the board and the dead cards.",
            text=quoted(holding.text),
        )
        raise InputError(reason, HANDS.name)
    return hands
