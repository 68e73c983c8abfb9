"""A decision before the flop as a spot for the quiz."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Card, symbols_of
from pyapp.cards.ranges import CLASS_OF, CLASS_SIZES, CLASSES, COMBINATIONS
from pyapp.games.preflop import Node, Result, Solution, breakdown
from pyapp.games.stakes import Stakes
from pyapp.panels.preflop_words import (
    deeds_before,
    equity_sentences,
    ev_unit,
    faces_all_in,
    words_for,
)
from pyapp.panels.quiz.questions import Choice, Spot
from pyapp.panels.range_grid import range_grid
from pyapp.panels.table_picture import table_picture
from pyapp.poker.actions import Action, Kind
from pyapp.poker.state import State
from pyapp.view.blocks import Block, SmallPrint
from pyapp.words import Message, Text, say

LEAST_ERROR, LEAST_ERROR_WITH_RAISES = 0.02, 0.1
"""In big blinds. Many mixes of hands serve a small raise almost equally well, and the worth of an
answer depends on which the solver found."""
MOST_PRIZES_LISTED = 9


def solved_spot(solution: Solution, node: Node) -> Spot:
    game = solution.game
    one_blind = game.stakes.ev(node.seat, float(game.units[node.seat]))
    is_raised = any(action.kind is not Kind.FOLD and not action.all_in for action in node.path)
    least = LEAST_ERROR_WITH_RAISES if is_raised or node.sees_flop else LEAST_ERROR
    spot = preflop_spot(
        node.state,
        node.path,
        node.actions,
        game.stakes,
        solution.action_ev(node),
        solution.strategy(node).copy(),
        one_blind=one_blind,
        error=max(5 * solution.gap, solution.gap_at(node), least) * one_blind,
        reached=solution.range(node).copy(),
    )
    return replace(spot, reason=lambda hand: [*_reason(solution, node, hand)])


def preflop_spot(
    state: State,
    path: Sequence[Action],
    actions: Sequence[Action],
    stakes: Stakes,
    evs: Floats,
    strategy: Floats,
    *,
    one_blind: float,
    error: float,
    reached: Floats | None = None,
    cards: Sequence[Card] = (),
) -> Spot:
    """`evs`, `one_blind` and `error` are in chips, or with prizes in money. `reached` is the
    actor's range, and `cards` are the real ones where only one hand will be asked."""
    table, seat, unit = state.table, state.waiting[0], ev_unit(state.table, stakes)
    words = [words_for(state, action, actions) for action in actions]
    choices = [Choice(each.label, each.colour) for each in words]
    weights = reached if reached is not None and reached.any() else np.ones(len(CLASSES))
    tournament = stakes.played_for
    bounties = tournament.bounties.heads.tolist() if tournament and tournament.bounties else []

    def cards_of(hand: int) -> Sequence[Card]:
        return sorted(cards or _suited_at_random(hand, len(path)), reverse=True)

    def scene(hand: int) -> list[Block]:
        picture = partial(table_picture, "quiz-table", table, path, hero=seat, bounties=bounties)
        return [picture(cards=cards_of(hand)), SmallPrint([*_terms(state, stakes)])]

    def grid(hand: int) -> list[Block]:
        shares, legend = strategy[::-1].T, choices[::-1]
        details = [_played(choices, mix) for mix in strategy.T.tolist()]
        return [
            range_grid("quiz-grid", "", shares, legend, weights, details, selected=CLASSES[hand])
        ]

    return Spot(
        kind_of(state, path),
        _situation(state, path),
        choices,
        evs,
        strategy,
        np.where(weights > 0.02 * weights.max(), weights, 0) * CLASS_SIZES,
        error,
        one_blind,
        unit.amount,
        lambda hand: symbols_of(cards_of(hand)),
        scene,
        grid,
        unit=unit.size,
    )


def kind_of(state: State, path: Sequence[Action]) -> str:
    """One of `PREFLOP_KINDS`."""
    if state.prices_met[state.waiting[0]] is not None:
        return "again"
    if all(action.kind is Kind.FOLD for action in path):
        return "first"
    if state.price <= state.table.blinds.big:
        return "limp"
    return "push" if faces_all_in(state) or state.call().all_in else "raise"


def _situation(state: State, path: Sequence[Action]) -> Message:
    positions, deeds = state.table.positions, deeds_before(state.table, path)
    story = say("after {deeds}", deeds=deeds) if deeds else say("first in")
    return say("{seat}, {story}", seat=positions[state.waiting[0]], story=story)


def _played(choices: Sequence[Choice], mix: list[float]) -> Text:
    if max(mix) > 0.995:
        return choices[mix.index(max(mix))].label
    parts = [
        say("{action} {share:percent0}", action=choice.label, share=share)
        for choice, share in zip(choices, mix, strict=True)
        if share >= 0.005
    ]
    return say("{parts}", parts=parts)


def _suited_at_random(hand: int, seed: int) -> list[Card]:
    combinations = COMBINATIONS[hand == CLASS_OF]
    cards: list[Card] = Random(f"{hand} {seed}").choice(combinations.tolist())
    return cards


def _terms(state: State, stakes: Stakes) -> Iterator[Message]:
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


def _reason(solution: Solution, node: Node, hand: int) -> Iterator[Message]:
    """About the best way of playing on, even if folding is better still."""
    action = 1 + int(solution.action_worths(node)[1:, hand].argmax())
    odds = breakdown(solution, node, hand, action)
    if uncalled := odds.lines.get(Result.UNCALLED):
        yield say(
            "After {action}, everyone folds {chance:percent0} of the time.",
            action=words_for(node.state, node.actions[action], node.actions).gerund,
            chance=uncalled.chance,
        )
    yield from equity_sentences(node.state, odds)
    if solution.game.stakes.played_for and solution.game.stakes.played_for.bounties:
        gained = sum(line.chance * line.bounty for line in odds.lines.values())
        yield say(
            "Bounties make up {gained:signed} of the difference from folding.",
            gained=gained - odds.folding.bounty,
        )
    if node.children[action].sees_flop:
        yield say("A pot that sees a flop is checked down here, which flatters calling.")
