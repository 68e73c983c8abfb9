"""A question before the flop, and the way from it to the solution that it came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyapp.cards.deck import Cards
from pyapp.cards.ranges import CLASSES
from pyapp.core.tool import Carry, Change
from pyapp.forms.played_hand import PlayedHand
from pyapp.games.charts import Chart
from pyapp.games.preflop import AUTOMATIC, Node, PreflopPolicy
from pyapp.games.stakes import Stakes
from pyapp.panels.preflop_reasons import reasons
from pyapp.panels.quiz import Question, Spot
from pyapp.panels.quiz.preflop import dealt
from pyapp.poker.actions import Action
from pyapp.poker.state import State


@dataclass(frozen=True)
class Asked:
    """It keeps the question's figures but not the tree, which is far larger."""

    question: Question
    node: str
    state: State
    actions: tuple[Action, ...]
    cards: Cards
    stakes: Stakes
    gap: float
    source: Carry | Change
    """Opens the decision in Charts or Preflop."""

    @property
    def is_charted(self) -> bool:
        return self.source.tool == "charts"


def ask(policy: PreflopPolicy, node: Node, spot: Spot, hand: int, cards: Cards = ()) -> Asked:
    cards = dealt(hand, node.path, cards)
    source: Carry | Change
    if isinstance(policy, Chart):
        focus = {"spot": policy.key_of(node), "hand": CLASSES[hand], "sheet": "", "after": ""}
        source = Change({"format": policy.format, "depth": str(policy.depth)}, focus, tool="charts")
    else:
        rules = replace(AUTOMATIC, played=node.path)
        played = PlayedHand(node.state.table, policy.stakes, rules, node.name, node.seat, cards)
        source = Carry("preflop", played)
    place = node.name, node.state, node.actions, cards
    question = Question(spot, hand, reasons(policy, node, hand))
    return Asked(question, *place, policy.stakes, policy.gap, source)


def result_of(questions: Sequence[Asked]) -> dict[str, Any]:
    """They are from one table."""
    table, tournament = questions[0].state.table, questions[0].stakes.played_for
    return {
        "seats": table.positions,
        "stacks": table.stacks,
        "bb_ante": table.blinds.big_blind_ante,
        "payouts": tournament.prizes if tournament else None,
        "bounties": tournament.bounties.heads if tournament and tournament.bounties else None,
        "gap": questions[0].gap,
        "questions": [*map(_written, questions)],
    }


def _written(asked: Asked) -> dict[str, Any]:
    question, names = asked.question, [action.preflop_name for action in asked.actions]
    spot, hand = question.spot, question.hand
    return {
        "node": asked.node,
        "seat": asked.state.table.positions[asked.state.waiting[0]],
        "kind": spot.scene.kind,
        "hand": CLASSES[hand],
        "strategy": dict(zip(names, spot.strategy[:, hand].tolist(), strict=True)),
        "action_ev": dict(zip(names, spot.evs[:, hand].tolist(), strict=True)),
        "accepted": [name for at, name in enumerate(names) if question.is_right(at)],
    }
