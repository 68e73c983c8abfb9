"""One hand's decisions before the flop, judged against the solution of its table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards, symbols_of
from pyapp.cards.ranges import CLASS_OF, combination_of
from pyapp.games.grading import Grade
from pyapp.games.preflop import (
    AUTOMATIC,
    Decision,
    Rules,
    TooManyAllIn,
    TooManyDecisions,
    solve_decisions,
)
from pyapp.games.stakes import Stakes
from pyapp.panels.preflop_words import ActionWords, actions_before, ev_unit, words_for
from pyapp.panels.quiz.preflop import kind_of, reasons, solved_spot
from pyapp.panels.quiz.questions import Question
from pyapp.poker.actions import Action, Kind
from pyapp.poker.hand import Hand
from pyapp.poker.state import PREFLOP, State
from pyapp.reading.histories.record import Record
from pyapp.steps import Steps
from pyapp.tools.review.prize_pool import PrizePool
from pyapp.words import Message, say

PUSH_OR_FOLD_DEPTH = 12
"""Where flops are checked down: above this many big blinds, there is a minimum raise too."""


@dataclass(frozen=True)
class Verdict:
    """One decision. It keeps its node's figures, but not the tree, which is far larger."""

    state: State
    path: tuple[Action, ...]
    """The actions before it."""
    actions: tuple[Action, ...]
    taken: int
    action_ev: Floats
    """`[action]`: the gain over folding, in big blinds or with prizes in money."""
    strategy: Floats
    """`[action]`: how the solution plays these cards."""
    best: int
    loss: float
    margin: float
    """What it could lose without being a mistake."""
    grade: Grade
    question: Question | None
    """For a mistake: the decision with every hand's EVs and strategy, to drill."""

    @property
    def node(self) -> str:
        return "/".join(action.preflop_name for action in self.path)

    @property
    def usual(self) -> int:
        """The action to recommend: the one taken if it was best, or else the hand's commonest."""
        return self.taken if self.grade is Grade.BEST else int(self.strategy.argmax())

    @property
    def is_mistake(self) -> bool:
        return self.grade is Grade.MISTAKE

    @cached_property
    def spot(self) -> str:
        """One of the quiz's `PREFLOP_KINDS`."""
        return kind_of(self.state, self.path)

    @cached_property
    def words(self) -> list[ActionWords]:
        return [words_for(self.state, action, self.actions) for action in self.actions]

    @cached_property
    def story(self) -> Message:
        told = actions_before(self.state.table, self.path)
        return say("{parts}", parts=told) if told else say("First in")


@dataclass(frozen=True)
class ReviewedHand:
    number: int
    """From 1, in order of time."""
    record: Record
    skipped: Message | None = None
    verdicts: Sequence[Verdict] = ()
    stakes: Stakes | None = None
    rules: Rules | None = None
    unjudged: int = 0
    """Later decisions, in a pot with more players than the model has."""

    @property
    def hand(self) -> int | None:
        cards = self.record.cards
        return int(CLASS_OF[combination_of(*cards)]) if len(set(cards)) == len(cards) == 2 else None

    @cached_property
    def cards(self) -> str:
        return symbols_of(sorted(self.record.cards, reverse=True))

    @cached_property
    def seat(self) -> str | None:
        hand, hero = self.record.hand, self.record.hero
        return None if hand is None or hero is None else hand.table.positions[hero]

    @property
    def stack(self) -> float | None:
        """The user's, in big blinds."""
        hand, hero = self.record.hand, self.record.hero
        if hand is None or hero is None:
            return None
        return hand.table.stacks[hero] / hand.table.blinds.big

    @property
    def loss(self) -> float | None:
        return None if self.skipped else sum(verdict.loss for verdict in self.verdicts)

    @property
    def is_estimated(self) -> bool:
        """It relies on an estimate of the players at other tables."""
        tournament = self.stakes and self.stakes.played_for
        return bool(tournament and tournament.unlisted)


@dataclass(frozen=True)
class Reviewer:
    pool: PrizePool
    deepest: float | None
    realisation: float | None

    def review(self, number: int, record: Record) -> Steps[ReviewedHand]:
        if reason := _unreadable(record):
            return ReviewedHand(number, record, reason)
        hand, hero, holding = record.hand, record.hero, ReviewedHand(number, record).hand
        if hand is None or hero is None or holding is None:
            return ReviewedHand(number, record, _missing(record))
        moves = [move for move in hand.moves if move.round == PREFLOP]
        turns = sum(move.seat == hero for move in moves)
        if not turns:
            return ReviewedHand(number, record)
        depth = _depth(hand, hero)
        if self.deepest and depth > self.deepest:
            reason = say("The stacks are deeper than {most} big blinds.", most=self.deepest)
            return ReviewedHand(number, record, reason)
        rules = replace(self._rules(depth), played=tuple(move.action for move in moves))
        stakes = self.pool.stakes_for(record)
        try:
            decisions = yield from solve_decisions(hand.table, stakes, rules, hero, holding)
        except (TooManyAllIn, TooManyDecisions):
            decisions = []
        if not decisions:
            reason = say("More players are in the pot than the three that the model has.")
            return ReviewedHand(number, record, reason)
        verdicts = [_verdict(decision, record.cards) for decision in decisions]
        return ReviewedHand(number, record, None, verdicts, stakes, rules, turns - len(verdicts))

    def _rules(self, depth: float) -> Rules:
        """Checking down flatters every limp and call, so without the model the tree has few."""
        if self.realisation is None:
            return AUTOMATIC
        opens = (2.0,) if depth > PUSH_OR_FOLD_DEPTH else ()
        return Rules(opens=opens, realisation=self.realisation)


def _unreadable(record: Record) -> Message | None:
    """What is wrong with the play, or is beyond the model."""
    hand = record.hand
    if not record.is_no_limit_holdem:
        return say("It is not no-limit hold'em.")
    if record.fault:
        return say("This hand seems damaged. {fault}", fault=record.fault)
    if hand is None:
        return None
    if not record.is_finished and not hand.moves:
        return say("It shows no action. Its site or its language is not one that is read.")
    if not record.is_finished and not _reaches_flop(hand):
        return say("It is cut off before the flop.")
    if any(post.kind == "straddle" for post in hand.table.extra_posts):
        return say("It has a straddle.")
    return None


def _missing(record: Record) -> Message:
    if record.hand is None:
        return say("It does not show a table of 2 to 10 players with their blinds.")
    if record.hero is None:
        return say("You were not dealt in.")
    return say("It does not show your cards.")


def _reaches_flop(hand: Hand) -> bool:
    state = hand.final_state()
    return state.round > PREFLOP or state.actor is None


def _depth(hand: Hand, hero: int) -> float:
    """The effective stack against those who are still in at the user's first turn."""
    stacks, folded = hand.table.stacks, {hero}
    for move in hand.moves:
        if move.seat == hero:
            break
        if move.action.kind is Kind.FOLD:
            folded.add(move.seat)
    most = max(stack for seat, stack in enumerate(stacks) if seat not in folded)
    return min(stacks[hero], most) / hand.table.blinds.big


def _verdict(decision: Decision, cards: Cards) -> Verdict:
    node, hand, solution = decision.node, decision.hand, decision.solution
    unit, question = ev_unit(node.state.table, solution.stakes).size, None
    if decision.grade is Grade.MISTAKE:
        spot = solved_spot(solution, node, cards)
        question = Question(spot, hand, [*reasons(solution, node, hand)])
    return Verdict(
        node.state,
        node.path,
        node.actions,
        decision.taken,
        decision.action_ev / unit,
        decision.strategy,
        decision.best,
        decision.loss / unit,
        decision.margin / unit,
        decision.grade,
        question,
    )
