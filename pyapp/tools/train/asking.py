"""A question before the flop, and the way from it to the solution that it came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyapp.cards.deck import Cards
from pyapp.cards.preflop import matchups
from pyapp.cards.ranges import CLASSES
from pyapp.core.tool import Carry, Change
from pyapp.forms.played_hand import PlayedHand
from pyapp.games.charts import Chart
from pyapp.games.preflop import AUTOMATIC, Node
from pyapp.games.stakes import Stakes
from pyapp.panels.preflop_words import words_for
from pyapp.panels.quiz import Question, Spot
from pyapp.panels.quiz.preflop import dealt, reasons
from pyapp.poker.actions import FOLD, Action
from pyapp.poker.state import State
from pyapp.tools.train.tables import Preflop
from pyapp.words import Message, say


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


def ask(policy: Preflop, node: Node, spot: Spot, hand: int, cards: Cards = ()) -> Asked:
    cards = dealt(hand, node.path, cards)
    source: Carry | Change
    if isinstance(policy, Chart):
        why = _chart_reasons(policy, node, hand)
        focus = {"spot": policy.key_of(node), "hand": CLASSES[hand], "sheet": "", "after": ""}
        source = Change({"format": policy.format, "depth": str(policy.depth)}, focus, tool="charts")
    else:
        why, rules = reasons(policy, node, hand), replace(AUTOMATIC, played=node.path)
        played = PlayedHand(node.state.table, policy.stakes, rules, node.name, node.seat, cards)
        source = Carry("preflop", played)
    place = node.name, node.state, node.actions, cards
    return Asked(Question(spot, hand, [*why]), *place, policy.stakes, policy.gap, source)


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


def _chart_reasons(chart: Chart, node: Node, hand: int) -> Iterator[Message]:
    """About the best way of playing on, from what a chart holds: ranges and frequencies."""
    state, action = node.state, 1 + int(chart.action_ev(node)[1:, hand].argmax())
    if node.actions[0] == FOLD:
        share = 1 - float(chart.frequencies(node)[0])
        yield say("Of the hands that get here, {share:percent0} play on.", share=share)
    following, chance = node.children[action], 1.0
    while following.actions[:1] == (FOLD,):
        chance *= float(chart.frequencies(following)[0])
        following = following.children[0]
    if len(following.state.in_hand) == 1:
        yield say(
            "After {action}, everyone folds {chance:percent0} of the time.",
            action=words_for(state, node.actions[action], node.actions).gerund,
            chance=chance,
        )
    for seat in node.entered:
        if seat != node.seat and seat in state.in_hand:
            met = matchups().meetings[hand] * chart.range_of(seat, node)
            if met.any():
                yield say(
                    "It has {equity:percent1} equity against {seat}'s range.",
                    equity=float(matchups().equity[hand] @ met / met.sum()),
                    seat=state.table.positions[seat],
                )
    if node.entered and state.faces_bet:
        price = state.call().total - state.bets[node.seat]
        yield say("The pot odds ask for {needed:percent1}.", needed=price / (state.pot + price))
