"""The decision on show as a spot for the quiz."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pyapp.cards.deck import symbols_of
from pyapp.panels.betting.hand_tables import strategy_table
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.ranges import strategy_grid
from pyapp.panels.betting.wording import (
    KINDS,
    PLAYERS,
    action_colours,
    action_label,
    line_label,
    pot_and_stack,
)
from pyapp.panels.quiz import Choice, Spot
from pyapp.view.blocks import Block, CardGroup, CardRow, SmallPrint
from pyapp.words import Message, Text, say

STREETS = {0: "akq", 3: "flop", 4: "turn", 5: "river"}
"""By the cards on the board."""
ROUGH = 0.025
"""With a larger gap, a solution cannot tell a right answer from a wrong one."""
LEAST_ERROR = 0.002
"""Of the pot. Nobody can be asked to see a smaller difference."""


def can_quiz(place: Place) -> bool:
    policy, node = place.policy, place.node
    has_choice = len(place.reached.actions) > 1 and place.solution.analysis.gap <= ROUGH
    return has_choice and bool((policy.presence(node) * ~policy.locked(node)).any())


def quiz_spot(place: Place) -> Spot:
    """Locked hands are not asked about, since their play need not be their best."""
    policy, node, game = place.policy, place.node, place.analysis.game
    hands, board, pot = place.hands, game.board, policy.yardstick(node)

    def name(hand: int) -> str:
        return symbols_of(hands.cards[hand].tolist()) or hands.names[hand]

    def scene(hand: int) -> list[Block]:
        terms = SmallPrint([pot_and_stack(node), *_earlier_rounds(place)])
        if not board:
            return [terms]
        own = CardGroup(PLAYERS[node.player], hands.cards[hand].tolist())
        return [CardRow("quiz-cards", [own, CardGroup(say("Board"), board, slots=5)]), terms]

    def grid(hand: int) -> list[Block]:
        if not board:
            return [strategy_table(place, place.analysis, "quiz-grid", "", place.live)]
        whole = strategy_grid(
            replace(place, focus={**place.focus, "kind": ""}), policy, "quiz-grid", ""
        )
        return [
            replace(whole, pick=None, selected=place.classes.names[place.classes.of_hand[hand]])
        ]

    def reason(hand: int) -> list[Message]:
        equity = say("It has {equity:percent} equity here.", equity=place.equities[hand])
        kinds = [KINDS[kind] for kind, has in place.kinds.items() if has[hand]]
        return [say("It counts under: {kinds}.", kinds=kinds), equity] if kinds else [equity]

    story = say("after {deeds}", deeds=line_label(node.line)) if node.line else say("first to act")
    return Spot(
        STREETS[len(board)],
        say("{seat}, {story}", seat=PLAYERS[node.player], story=story),
        [*map(Choice, map(action_label, node.actions), action_colours(node))],
        np.nan_to_num(policy.action_ev(node)),
        policy.strategy(node),
        policy.presence(node) * ~policy.locked(node),
        max(2 * policy.gap, LEAST_ERROR) * pot,
        pot,
        lambda ev: say("{amount:money} in {unit}", amount=ev, unit=policy.stakes.unit),
        name,
        scene,
        grid,
        reason,
    )


def _earlier_rounds(place: Place) -> Iterator[Text]:
    for analysis, node in place.rounds[:-1]:
        street = say("Flop") if len(analysis.game.board) == 3 else say("Turn")
        yield say("{label}: {note}", label=street, note=line_label(node.line))
