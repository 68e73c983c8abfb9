"""A hand in play. Where it stands depends only on its deal and the user's choices so far."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import NAMES, Cards
from pyapp.cards.strength import strength
from pyapp.core.fields import Texts
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress
from pyapp.core.tool import Carry, Change
from pyapp.games.postflop.lines import Line
from pyapp.games.postflop.played import ODD, Decision, played_decision
from pyapp.games.preflop import Node
from pyapp.panels.betting.quizzing import played_question
from pyapp.panels.betting.solution import BettingSolution
from pyapp.panels.preflop_words import ev_unit
from pyapp.panels.quiz import Question
from pyapp.panels.quiz.preflop import solved_spot
from pyapp.poker.actions import FOLD, Action
from pyapp.poker.pots import settle
from pyapp.poker.state import PREFLOP, State, board_size
from pyapp.steps import Steps, relayed
from pyapp.tools import postflop
from pyapp.tools.postflop.played_pot import flop_range, flop_texts, opened_at
from pyapp.tools.train.asking import Asked, ask
from pyapp.tools.train.hands.dealing import Deal
from pyapp.tools.train.tables import Tables

NOISE = 0.02
"""The opponents never take an action that is rarer than this for their hand."""


@dataclass(frozen=True)
class Flop:
    """A pot between the user and one other seat."""

    texts: Texts
    is_odd: bool
    """The opponent came by a line that the solution hardly plays."""
    solution: BettingSolution


@dataclass(frozen=True)
class Prompt:
    """A decision that is put to the user."""

    question: Question
    actions: tuple[Action, ...]
    blind: float
    """What a big blind is worth, in the unit of the EVs."""
    preflop: Asked | None = None


@dataclass(frozen=True)
class Answer:
    position: "Position"
    prompt: Prompt
    action: int

    @property
    def is_right(self) -> bool:
        return self.prompt.question.is_right(self.action)

    @property
    def loss(self) -> float:
        return self.prompt.question.loss(self.action)

    def source(self) -> Carry | Change:
        if self.prompt.preflop:
            return self.prompt.preflop.source
        position, flop = self.position, self.position.flop
        assert flop
        player = flop.solution.lines.rounds(position.line)[-1][1].player
        line = (*position.line, self.prompt.actions[self.action].name)
        cards = position.deal.cards[position.deal.hero]
        return opened_at(flop.texts, "/".join(position.line), player, cards, line, flop.is_odd)


@dataclass(frozen=True)
class Position:
    deal: Deal
    node: Node
    """As far as the hand has gone before the flop."""
    path: tuple[Action, ...]
    state: State
    line: Line = ()
    """From the flop on, in Postflop's names."""
    flop: Flop | None = None
    answers: tuple[Answer, ...] = ()
    prompt: Prompt | None = None
    """Without one, the hand is over or waits to be `solved`."""

    @staticmethod
    def opening(deal: Deal) -> "Position":
        return Position(deal, deal.first, deal.first.path, deal.first.state)

    @property
    def has_folded(self) -> bool:
        return self.deal.hero not in self.state.in_hand

    @property
    def is_over(self) -> bool:
        """The solver plays two seats after the flop, so a pot of more is checked down."""
        return self.has_folded or not self.state.waiting

    @property
    def is_showdown(self) -> bool:
        return self.is_over and not self.has_folded and len(self.state.in_hand) > 1

    @property
    def board(self) -> Cards:
        round = self.state.round
        return self.deal.board[: 5 if self.is_showdown else board_size(round)]

    @property
    def won(self) -> float:
        """The user's chips, once the hand is over."""
        deal = self.deal
        if self.has_folded:
            return self.state.behind[deal.hero] - self.state.table.stacks[deal.hero]
        strengths = strength([(*cards, *deal.board) for cards in deal.cards]).tolist()
        return settle(self.state, strengths).won[deal.hero]

    @cached_property
    def following(self) -> list["Position"]:
        """After each of the user's choices, as far as the hand goes without solving."""
        return [*map(self._answered, range(len(self.prompt.actions)))] if self.prompt else []

    def solved(self, tables: Tables) -> Steps["Position"]:
        """At the user's next decision, or the end."""
        if self.state.round == PREFLOP:
            return replace(self, prompt=(yield from self._preflop_prompt(tables)))
        position, flop = self, self.flop or (yield from self._solved_flop(tables))
        while not position.is_over:
            lines = yield from flop.solution.lines.solved_to(position.line)
            flop = replace(flop, solution=replace(flop.solution, solved=lines.solved))
            position, seat = replace(position, flop=flop), position.state.waiting[0]
            decision = position._decision(flop, seat)
            yield 1.0
            if seat == self.deal.hero:
                return replace(position, prompt=position._later_prompt(flop, decision))
            position = position._after(decision.node.actions[position._draw(decision.strategy)])
        return position

    def _answered(self, action: int) -> "Position":
        assert self.prompt
        answered = replace(
            self, prompt=None, answers=(*self.answers, Answer(self, self.prompt, action))
        )
        if self.state.round > PREFLOP:
            return answered._after(self.prompt.actions[action])
        deal, position = self.deal, answered._at(self.node.children[action])
        while (node := position.node).children and not position.has_folded:
            if node.seat == deal.hero:
                break
            shares = deal.policy.strategy(node)[:, deal.hand_of(node.seat)]
            position = position._at(node.children[position._draw(shares)])
        return position

    def _at(self, node: Node) -> "Position":
        state = node.state
        is_played_on = len(state.in_hand) == 2 and self.deal.hero in state.in_hand
        if is_played_on and not (state.waiting or state.is_over):
            state = state.next_round()
        return replace(self, node=node, path=node.path, state=state)

    def _after(self, action: Action) -> "Position":
        """An action of Postflop's, where both have the shorter stack."""
        state, line = self.state, (*self.line, action.name)
        if action != FOLD:
            action = state.raise_to(action.total) if action.is_aggressive else state.call()
        state = state.after_unchecked(action)
        if not (state.waiting or state.is_over):
            state = state.next_round()
            line = (*line, NAMES[self.deal.board[state.round + 1]])
        return replace(self, path=(*self.path, action), state=state, line=line)

    def _draw(self, shares: Floats) -> int:
        random = Random(f"{self.deal.draws} {len(self.path)}")
        return random.choices(range(len(shares)), (shares * (shares >= NOISE)).tolist())[0]

    def _preflop_prompt(self, tables: Tables) -> Steps[Prompt]:
        deal, node, policy = self.deal, self.node, self.deal.policy
        if node not in policy.decisions:
            policy = yield from tables.in_full(policy)
        cards = deal.cards[deal.hero]
        spot = solved_spot(policy, node, cards)
        yield 1.0
        asked = ask(policy, node, spot, deal.hand_of(deal.hero), cards)
        return Prompt(asked.question, node.actions, spot.yardstick, asked)

    def _solved_flop(self, tables: Tables) -> Steps[Flop]:
        deal, policy, ranges, is_odd = self.deal, self.deal.policy, [], False
        for seat in self.state.waiting:
            own = [(node, taken) for node, taken in self.node.steps if node.seat == seat]
            is_rare = any(policy.frequencies(node)[taken] < ODD for node, taken in own)
            classes = policy.range_of(seat, self.node)
            if is_rare:  # As in a review: the hands that would lose least by that line.
                classes = (yield from tables.in_full(policy)).expected_range(seat, self.node)
            ranges.append(flop_range(classes, deal.cards[seat]))
            is_odd |= is_rare and seat != deal.hero
        texts = flop_texts(self.state, self.board, (ranges[0], ranges[1]), policy.stakes)
        work = postflop.TOOL.solve(Inputs(postflop.TOOL.fields, texts))
        # Requests go unserved: flops that are played once would push out the user's kept solutions.
        steps = relayed(work, lambda report: report.fraction if isinstance(report, Progress) else 0)
        return Flop(texts, is_odd, (yield from steps))

    def _decision(self, flop: Flop, seat: int) -> Decision:
        lines, cards = flop.solution.lines, self.deal.cards[seat]
        analysis, node = lines.rounds(self.line)[-1]
        if found := played_decision(lines, (*self.line, node.names[0]), cards, flop.is_odd):
            return found
        # These cards block the whole range that is left, so no action has an EV, or is a mistake.
        hands = analysis.game.matchup.hands[node.player].cards
        return Decision(analysis, node, int(np.isin(hands, cards).all(axis=1).argmax()), 0, True)

    def _later_prompt(self, flop: Flop, decision: Decision) -> Prompt:
        table = self.state.table
        unit = ev_unit(table, self.deal.policy.stakes)
        question = played_question(flop.solution, decision, unit)
        return Prompt(question, decision.node.actions, decision.chip_worth * table.blinds.big)
