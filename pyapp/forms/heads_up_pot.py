"""A pot between two ranges, as one tool hands it to another, and its field texts."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np

from pyapp.cards.deck import Cards, names_of
from pyapp.cards.ranges import CLASS_OF, Range
from pyapp.core.fields import Texts
from pyapp.core.tool import Change
from pyapp.forms.carried import NO_TOURNAMENT, Standings
from pyapp.forms.model_figures import ModelFigures
from pyapp.forms.players import Labels, Players
from pyapp.games.stakes import Stakes
from pyapp.poker.actions import Action
from pyapp.reading.lists.readers import StackList
from pyapp.reading.lists.writing import number_text, stacks_text
from pyapp.reading.notation.ranges import write_range
from pyapp.words import say

if TYPE_CHECKING:
    from pyapp.games.preflop import Node, PreflopPolicy

WEIGHT_DECIMALS = 2
TRACE = 0.01
"""The least weight that is written."""
ANY_HANDS = (np.ones(len(CLASS_OF)), np.ones(len(CLASS_OF)))


@dataclass(frozen=True)
class HeadsUpPot:
    """Of each pair, the first is the player out of position."""

    ranges: tuple[Range, Range]
    """Weights on any scale, such as the chance of getting here."""
    pot: float
    stacks: tuple[float, float]
    """Behind."""
    board: Cards = ()
    """With none, the tool that receives it asks for one."""
    standings: Standings | None = None
    """To play for prizes: everyone's chips behind, with these two players as its `pair`."""
    gamma: float | None = None
    """To play for this utility."""
    sizes: Texts = field(default_factory=dict)
    """The bets and raises allowed, if the game had rules for them."""
    raises: int | None = None
    """How many there were before the flop, to choose ready-made sizes by."""
    played: tuple[Action, ...] = ()
    """From the flop on, in a hand that was played. `board` then has every card that came."""
    hero: int | None = None
    cards: Cards = ()
    """The user's."""
    rake: Texts = field(default_factory=dict)
    """The fields of the rake, if there is any."""
    model: ModelFigures | None = None
    """What the flop model said of it."""
    typed: tuple[str, str] | None = None
    """The ranges as text, in place of `ranges`, which cannot hold Omaha."""

    def played_for(self, stakes: Stakes, listed: StackList | None, texts: Texts) -> "HeadsUpPot":
        """With the stakes that were read from `texts`, for a list that starts with these two."""
        standings = None
        if (tournament := stakes.played_for) and listed:
            players = Players(Labels(listed.names), listed.values, False, None)
            standings = Standings(players, tournament, texts)
        return replace(self, standings=standings, gamma=stakes.risk_aversion)

    def reversed(self) -> "HeadsUpPot":
        """With the other player first."""
        standings = self.standings and replace(self.standings, pair=self.standings.pair[::-1])
        ranges, stacks, typed = (
            self.ranges[::-1],
            self.stacks[::-1],
            self.typed and self.typed[::-1],
        )
        return replace(self, ranges=ranges, stacks=stacks, standings=standings, typed=typed)


def pot_after(policy: "PreflopPolicy", ending: "Node") -> HeadsUpPot:
    """The flop that two seats see, with the ranges that get there."""
    flop = ending.state.next_round()
    oop, ip = flop.waiting
    first, second = (policy.range_of(seat, ending)[CLASS_OF] for seat in (oop, ip))
    raises = sum(action.is_aggressive for action in ending.path)
    return HeadsUpPot((first, second), flop.pot, (flop.behind[oop], flop.behind[ip]), raises=raises)


def to_ranges_form(value: HeadsUpPot) -> Change:
    """For a tool with a board, two ranges, and the fields of `forms.stakes`."""
    oop, ip = value.typed or (
        write_range((weights / weights.max()).round(WEIGHT_DECIMALS)).replace(",", ", ")
        for weights in value.ranges
    )
    texts = {
        "oop": oop,
        "ip": ip,
        "rake": "",
        "rake_cap": "",
        **value.rake,
        **value.sizes,
    } | pot_texts(value)
    if value.board:
        return Change(texts | {"board": names_of(value.board)})
    notice = say("The ranges, the pot and the stacks are from your hand. Now choose its board.")
    return Change(texts | {"board": ""}, notices=[notice])


def pot_texts(value: HeadsUpPot) -> dict[str, str]:
    """The fields of `forms.stakes`."""
    texts = {"pot": number_text(value.pot), "stack": "", "gamma": ""} | NO_TOURNAMENT
    if standings := value.standings:
        rest = np.delete(np.arange(len(standings.players.stacks)), standings.pair)
        order = np.append(standings.pair, rest)
        texts |= {"stakes": "icm", "stacks": standings.stacks_text(order)}
        return texts | standings.tournament_texts(order)
    if value.gamma is None:
        return texts | {"stakes": "", "stacks": "", "stack": number_text(min(value.stacks))}
    texts |= {"stakes": "crra", "gamma": number_text(value.gamma)}
    return texts | {"stacks": stacks_text(value.stacks)}
