"""A decision before the flop as a spot for the quiz."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards, symbols_of
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, CLASSES, COMBINATIONS
from pyapp.games.preflop import Node, PreflopPolicy
from pyapp.games.preflop.margins import margins
from pyapp.games.stakes import Stakes
from pyapp.panels.preflop_ranges import strategy_grid
from pyapp.panels.preflop_words import (
    ActionWords,
    ev_unit,
    faces_all_in,
    situation,
    words_at,
)
from pyapp.panels.quiz.questions import Choice, Spot
from pyapp.panels.table_picture import bounties_of, table_picture
from pyapp.poker.actions import Action, Kind
from pyapp.poker.state import State
from pyapp.view.blocks import Block, SmallPrint
from pyapp.words import Message, say

MOST_PRIZES_LISTED = 9


@dataclass(frozen=True, eq=False)
class PreflopScene:
    state: State
    path: tuple[Action, ...]
    situation: Message
    words: Sequence[ActionWords]
    stakes: Stakes
    strategy: Floats
    weights: Floats
    """`[hand]`: the actor's range."""
    cards: Cards
    """The real ones, where only one hand is asked."""

    @property
    def kind(self) -> str:
        return kind_of(self.state, self.path)

    @property
    def choices(self) -> list[Choice]:
        return [Choice(each.label, each.colour) for each in self.words]

    @property
    def unit(self) -> float:
        return ev_unit(self.state.table, self.stakes).size

    def amount(self, ev: float) -> Message:
        return ev_unit(self.state.table, self.stakes).amount(ev)

    def name(self, hand: int) -> str:
        return symbols_of(dealt(hand, self.path, self.cards))

    def table(self, hand: int) -> list[Block]:
        state, heads = self.state, bounties_of(self.stakes)
        cards = dealt(hand, self.path, self.cards)
        picture = table_picture(
            "quiz-table", state.table, self.path, hero=state.actor, cards=cards, bounties=heads
        )
        return [picture, SmallPrint([*terms(state, self.stakes)])]

    def grid(self, hand: int) -> list[Block]:
        figures = self.words, self.strategy, self.weights
        return [strategy_grid("quiz-grid", "", *figures, selected=CLASSES[hand])]


def solved_spot(policy: PreflopPolicy, node: Node, cards: Cards = ()) -> Spot:
    weights = policy.range(node) if policy.range(node).any() else np.ones(len(CLASSES))
    story = say("{seat}, {story}", seat=node.position, story=situation(node))
    words, strategy = words_at(node), policy.strategy(node)
    scene = PreflopScene(
        node.state, node.path, story, words, policy.stakes, strategy, weights, cards
    )
    held = weights * (weights > 0.02 * weights.max()) * CLASS_SIZES
    return Spot.of(policy, node, scene, margins(policy, node), held)


def dealt(hand: int, path: Sequence[Action], real: Cards = ()) -> Cards:
    """The real cards, or else suits that are the same each time that this hand is shown here."""
    random, suited = Random(f"{hand} {len(path)}"), COMBINATIONS[hand == CLASS_OF].tolist()
    return tuple(sorted(real or random.choice(suited), reverse=True))


def kind_of(state: State, path: Sequence[Action]) -> str:
    """One of `PREFLOP_KINDS`."""
    if state.prices_met[state.waiting[0]] is not None:
        return "again"
    if all(action.kind is Kind.FOLD for action in path):
        return "first"
    if state.price <= state.table.blinds.big:
        return "limp"
    return "push" if faces_all_in(state) or state.call().all_in else "raise"


def terms(state: State, stakes: Stakes) -> Iterator[Message]:
    """What the picture does not show, but the answer depends on."""
    blinds = state.table.blinds
    if blinds.ante:
        yield say("Ante {ante:,g} BB", ante=round(blinds.ante / blinds.big, 3))
    if blinds.big_blind_ante:
        yield say("Big-blind ante {ante:,g} BB", ante=round(blinds.big_blind_ante / blinds.big, 3))
    if (tournament := stakes.played_for) is None:
        yield say("Playing for {stakes}", stakes=stakes.unit)
        return
    prizes = [prize for prize in tournament.prizes.tolist() if prize > 0]
    if len(prizes) > MOST_PRIZES_LISTED:
        yield say("{n:count} places paid", n=len(prizes))
    else:
        yield say("Prizes: {prizes}", prizes=" / ".join(f"{round(p, 2):,.12g}" for p in prizes))
    if tournament.bounties:
        yield say("{paid:percent0} of a bounty is paid at once", paid=tournament.bounties.paid)
