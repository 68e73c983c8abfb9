"""The decision on show as a spot for the quiz."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pyapp.cards.deck import symbols_of
from pyapp.games.postflop.played import Decision
from pyapp.games.postflop.subgame import MOST_LOSS
from pyapp.panels.betting.hand_tables import strategy_table
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.played import margins_at
from pyapp.panels.betting.ranges import strategy_grid
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.betting.wording import (
    KINDS,
    PLAYERS,
    action_colours,
    action_label,
    line_label,
    pot_and_stack,
)
from pyapp.panels.preflop_words import EvUnit
from pyapp.panels.quiz import Choice, Deck, Question, Spot, spot_deck
from pyapp.panels.quiz.fixed_scene import FixedScene
from pyapp.view.blocks import Block, CardGroup, CardRow, Grid, SmallPrint
from pyapp.words import Message, Text, say

STREETS = {0: "akq", 3: "flop", 4: "turn", 5: "river"}
"""By the cards on the board."""
ROUGH = 0.025
"""With a larger gap, a solution cannot tell a right answer from a wrong one."""


def can_quiz(place: Place) -> bool:
    policy, node = place.policy, place.node
    asked = policy.presence(node) * ~policy.locked(node) > 0
    if len(place.reached.actions) < 2 or place.solution.analysis.gap > ROUGH or not asked.any():
        return False
    gap = ROUGH if place.is_solved or not place.has_grid else min(place.solution.accuracy, ROUGH)
    losses = place.analysis.hand_losses(node)[asked]
    return place.analysis.gap_at(node) <= gap and bool(losses.max() <= MOST_LOSS)


def quiz_deck(place: Place) -> Deck:
    scene = BettingScene(place)
    return spot_deck(Spot.of(place.policy, place.node, scene, margins_at(place)), scene.reasons)


def played_question(solution: BettingSolution, decision: Decision, unit: EvUnit) -> Question:
    """About that hand alone, as plain data. What Postflop calls unclear is no miss."""
    analysis, node, hand = decision.analysis, decision.node, decision.hand
    live = BettingScene(Place(solution, {"node": analysis.path_to(node)}))
    margins = decision.margins(decision.range_error)
    columns = decision.action_ev[:, None], decision.strategy[:, None], np.ones(1), margins[:, None]
    spot = Spot(FixedScene.of(live, hand, unit), *columns, analysis.yardstick(node))
    return Question(spot, 0, live.reasons(hand))


@dataclass(frozen=True)
class BettingScene:
    place: Place
    unit: float = 1

    @property
    def kind(self) -> str:
        return STREETS[len(self.place.analysis.game.board)]

    @property
    def situation(self) -> Message:
        line = self.place.node.line
        story = say("after {actions}", actions=line_label(line)) if line else say("first to act")
        return say("{seat}, {story}", seat=PLAYERS[self.place.node.player], story=story)

    @property
    def choices(self) -> list[Choice]:
        node = self.place.node
        return [*map(Choice, map(action_label, node.actions), action_colours(node))]

    def amount(self, ev: float) -> Message:
        return say("{amount:money} in {unit}", amount=ev, unit=self.place.policy.stakes.unit)

    def name(self, hand: int) -> str:
        return symbols_of(self.place.hands.cards[hand].tolist()) or self.place.hands.names[hand]

    def table(self, hand: int) -> list[Block]:
        place, board = self.place, self.place.analysis.game.board
        terms = SmallPrint([pot_and_stack(place.node), *_earlier_rounds(place)])
        if not board:
            return [terms]
        own = CardGroup(PLAYERS[place.node.player], place.hands.cards[hand].tolist())
        return [CardRow("quiz-cards", [own, CardGroup(say("Board"), board, slots=5)]), terms]

    def grid(self, hand: int) -> list[Block]:
        place, classes = self.place, self.place.classes
        if not place.analysis.game.board:
            return [strategy_table(place, place.analysis, "quiz-grid", "", place.live)]
        focus = {**place.focus, "kind": "", "hand": classes.names[classes.of_hand[hand]]}
        whole = strategy_grid(replace(place, focus=focus), place.policy, "quiz-grid", "")
        return [
            replace(whole, pick=None) if isinstance(whole, Grid) else replace(whole, picks=None)
        ]

    def reasons(self, hand: int) -> list[Message]:
        equity = say("It has {equity:percent} equity here.", equity=self.place.equities[hand])
        kinds: list[Text] = [KINDS[kind] for kind, has in self.place.kinds.items() if has[hand]]
        kinds += self.place.classes.labels[self.place.classes.of_hand[hand] :][:1]
        return [say("It counts under: {kinds}.", kinds=kinds), equity] if kinds else [equity]


def _earlier_rounds(place: Place) -> Iterator[Text]:
    for analysis, node in place.rounds[:-1]:
        street = say("Flop") if len(analysis.game.board) == 3 else say("Turn")
        yield say("{label}: {note}", label=street, note=line_label(node.line))
