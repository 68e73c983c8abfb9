"""Judging one hand in its tournament's setting. Nothing else bears on the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pyapp.cards.ranges import CLASS_OF, combination_of
from pyapp.core.fields import Texts
from pyapp.games.grading import Grade
from pyapp.games.preflop import (
    AUTOMATIC,
    Decision,
    Rules,
    TooManyAllIn,
    TooManyDecisions,
    solve_decisions,
)
from pyapp.panels.preflop_reasons import reasons
from pyapp.panels.preflop_words import ev_unit
from pyapp.panels.quiz.preflop import kind_of, solved_spot
from pyapp.panels.quiz.questions import Question
from pyapp.poker.actions import Kind
from pyapp.poker.hand import Hand
from pyapp.poker.state import PREFLOP
from pyapp.reading.histories.record import Record
from pyapp.steps import Steps
from pyapp.tools.review.setting import Setting
from pyapp.tools.review.verdicts import HandVerdict, Later, Skip, Verdict
from pyapp.tools.review.winnings import chips_expected, chips_won

if TYPE_CHECKING:
    from pyapp.games.postflop.played import Decision as LaterDecision

JUDGING = 1
"""Raise it when verdicts change enough to matter. Every library then judges its hands again."""
PUSH_OR_FOLD_DEPTH = 12
"""Where flops are checked down: above this many big blinds, there is a minimum raise too."""


@dataclass(frozen=True)
class Judged:
    """A hand's verdict, and the larger things that only the page needs."""

    verdict: HandVerdict
    questions: Mapping[int, Question] = field(default_factory=dict)
    """A drill for each mistake, by its move."""
    flop: Texts = field(default_factory=dict)
    """Postflop's fields for the game in which the later rounds were judged."""
    is_odd: bool = False
    """The opponent came to that flop by a line that the solution hardly plays."""

    @staticmethod
    def later(verdicts: Sequence[Verdict] = ()) -> "Judged":
        return Judged(HandVerdict("", tuple(verdicts), later="judged" if verdicts else "unsolved"))

    def with_later(self, later: "Judged") -> "Judged":
        decisions = self.verdict.decisions + later.verdict.decisions
        verdict = replace(self.verdict, decisions=decisions, later=later.verdict.later)
        return replace(later, verdict=verdict, questions={**self.questions, **later.questions})


@dataclass(frozen=True)
class Postponed:
    """The hand was taking too long."""


@dataclass(frozen=True)
class Reviewer:
    deepest: float | None = None
    realisation: float | None = None
    patience: int | None = None
    """After this many steps of work, a hand is postponed."""

    def review(self, record: Record, setting: Setting) -> Steps[Judged | Postponed]:
        """The decisions before the flop. `later_rounds.review_later` goes on from the answer."""
        work, steps = self._judged(record, setting), 0
        while steps != self.patience:
            try:
                yield next(work)
            except StopIteration as end:
                judged: Judged = end.value
                return judged
            steps += 1
        return Postponed()

    def rules_for(self, hand: Hand, hero: int) -> Rules:
        """Checking down flatters every limp and call, so without the model the tree has few."""
        played = tuple(move.action for move in hand.moves if move.round == PREFLOP)
        if self.realisation is None:
            return replace(AUTOMATIC, played=played)
        opens = (2.0,) if _depth(hand, hero) > PUSH_OR_FOLD_DEPTH else ()
        return Rules(opens=opens, realisation=self.realisation, played=played)

    def _judged(self, record: Record, setting: Setting) -> Steps[Judged]:
        hand, hero, holding = record.hand, record.hero, class_of(record)
        facts = yield from _facts(record, setting)
        if (reason := _unreadable(record)) or hand is None or hero is None or holding is None:
            return Judged(replace(facts, skipped=reason or _missing(record)))
        turns = sum(move.seat == hero for move in hand.moves if move.round == PREFLOP)
        if self.deepest and turns and _depth(hand, hero) > self.deepest:
            return Judged(replace(facts, skipped="deep"))
        if not turns:
            return Judged(facts)
        rules, stakes = self.rules_for(hand, hero), setting.stakes_for(record)
        try:
            decisions = yield from solve_decisions(hand.table, stakes, rules, hero, holding)
        except (TooManyAllIn, TooManyDecisions):
            decisions = []
        if not decisions:
            return Judged(replace(facts, skipped="crowd"))
        verdicts = [_verdict(decision, setting) for decision in decisions]
        for rival in setting.rivals_for(record):
            if not any(verdict.is_mistake for verdict in verdicts):
                break
            others = yield from solve_decisions(hand.table, rival, rules, hero, holding)
            verdicts = tested(verdicts, {len(it.node.path): it.grade for it in others})
        questions = {
            verdict.move: _question(decision, record)
            for verdict, decision in zip(verdicts, decisions, strict=True)
            if verdict.is_mistake
        }
        unjudged, later = turns - len(verdicts), later_of(record)
        facts = replace(facts, decisions=tuple(verdicts), unjudged=unjudged, later=later)
        return Judged(facts, questions)


def class_of(record: Record) -> int | None:
    cards = record.cards
    return int(CLASS_OF[combination_of(*cards)]) if len(set(cards)) == len(cards) == 2 else None


def later_of(record: Record) -> Later:
    """Before the later rounds are judged."""
    moves = record.hand.moves if record.hand else ()
    if not (record.hand and any(it.round > PREFLOP and it.seat == record.hero for it in moves)):
        return ""
    folds = sum(it.round == PREFLOP and it.action.kind is Kind.FOLD for it in moves)
    return "waiting" if record.hand.table.seats - folds == 2 else "multiway"


def tested(verdicts: list[Verdict], rivals: Mapping[int, Grade]) -> list[Verdict]:
    """A mistake depends on the guess unless it is one under a rival guess too, by its move."""
    return [
        replace(verdict, doubt="depends")
        if verdict.is_mistake and rivals.get(verdict.move) is not Grade.MISTAKE
        else verdict
        for verdict in verdicts
    ]


def in_buy_ins(loss: float, setting: Setting) -> float | None:
    """From a loss in the stakes' own unit. Where chips count, an entry buys the starting stack."""
    buy_in = setting.starting_stack if setting.counts_chips else setting.buy_in
    return loss / buy_in if buy_in else None


def _facts(record: Record, setting: Setting) -> Steps[HandVerdict]:
    hand, hero = record.hand, record.hero
    if hand is None or hero is None:
        return HandVerdict()
    big, won, left = hand.table.blinds.big, chips_won(record), setting.left(record)
    expected = yield from chips_expected(record)
    return HandVerdict(
        seat=hand.table.positions[hero],
        stack=hand.table.stacks[hero] / big,
        depth=_depth(hand, hero),
        stage=setting.stage(record),
        remaining=None if setting.counts_chips else left.likely,
        is_estimated=not setting.counts_chips and left.least < left.most,
        won=None if won is None else won / big + 0.0,
        expected=None if expected is None else expected / big + 0.0,
    )


def _unreadable(record: Record) -> Skip:
    """What is wrong with the play, or is beyond the model."""
    hand = record.hand
    if not record.is_no_limit_holdem:
        return "game"
    if record.fault:
        return "damaged"
    if hand is None:
        return ""
    if not record.is_finished and not hand.moves:
        return "unread"
    if not record.is_finished and not _reaches_flop(hand):
        return "cut"
    return "straddle" if any(post.kind == "straddle" for post in hand.table.extra_posts) else ""


def _missing(record: Record) -> Skip:
    return "table" if record.hand is None else "absent" if record.hero is None else "cards"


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
    others = (stack for seat, stack in enumerate(stacks) if seat not in folded)
    return min(stacks[hero], max(others, default=stacks[hero])) / hand.table.blinds.big


def _verdict(decision: Decision, setting: Setting) -> Verdict:
    node, policy = decision.node, decision.solution
    unit, blind = ev_unit(node.state.table, policy.stakes).size, policy.yardstick(node)
    place = len(node.path), PREFLOP, node.name, kind_of(node.state, node.path)
    return verdict_of(decision, place, setting, unit, blind)


def verdict_of(
    decision: "Decision | LaterDecision",
    place: tuple[int, int, str, str],
    setting: Setting,
    unit: float,
    blind: float,
) -> Verdict:
    """`place` is its move, round, node and spot. `unit` and `blind` are what one of the setting's
    unit and a big blind come to in the stakes' own."""
    return Verdict(
        *place,
        tuple(decision.node.actions),
        decision.taken,
        tuple((decision.action_ev / unit).tolist()),
        tuple(decision.strategy.tolist()),
        decision.margin / unit,
        decision.grade,
        decision.loss / unit,
        decision.loss / blind if blind > 0 else 0.0,
        in_buy_ins(decision.loss, setting),
    )


def _question(decision: Decision, record: Record) -> Question:
    solution, node, hand = decision.solution, decision.node, decision.hand
    return Question(solved_spot(solution, node, record.cards), hand, reasons(solution, node, hand))
