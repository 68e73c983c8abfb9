"""One hand on the table, step by step, with the verdict at each of the user's decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyapp.core.tool import Focus
from pyapp.games.grading import Grade
from pyapp.panels.action_words import ROUNDS
from pyapp.panels.preflop_words import words_for
from pyapp.panels.table_picture import table_picture
from pyapp.poker.hand import Hand
from pyapp.poker.state import PREFLOP, board_size
from pyapp.tools.review.reviewed import Review, ReviewedHand
from pyapp.tools.review.verdicts import Verdict
from pyapp.tools.review.winnings import cards_of
from pyapp.tools.review.wording import NOT_JUDGED, STAGES, UNITS, VERDICTS, cost, outcome
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Command,
    Explanation,
    Group,
    Headline,
    PokerTable,
    SmallPrint,
    Table,
    edit,
    focus_on,
    jump_to,
)
from pyapp.words import Message, Text, paragraph, say

HAND, STEP = "hand", "step"
"""In the focus: the hand's number, and how many of its moves have been made."""


def replay_command(hand: ReviewedHand, verdict: Verdict | None = None) -> Command | None:
    if hand.record.hand is None:
        return None
    verdict = verdict or next(iter(hand.verdict.decisions), None)
    return jump_to("replay", hand=str(hand.number), step=str(verdict.move if verdict else 0))


def replay(review: Review, focus: Focus, onward: Sequence[Button] = ()) -> list[Block]:
    """A whole view, or none if the focus names no hand that has been judged. `onward` takes the
    place of the buttons to the review's other hands."""
    number, step = (focus.get(key, "")[:9] for key in (HAND, STEP))
    reviewed = review.numbered.get(int(number)) if number.isdecimal() else None
    if reviewed is None or (hand := reviewed.record.hand) is None:
        return []
    made = min(int(step), len(hand.moves)) if step.isdecimal() else 0
    return _Replay(review, reviewed, hand, made, focus.get("of", "")).blocks(onward)


@dataclass(frozen=True)
class _Replay:
    review: Review
    reviewed: ReviewedHand
    hand: Hand
    step: int
    tag: str
    """Its tournament's, in the library."""

    @property
    def is_over(self) -> bool:
        return self.step == len(self.hand.moves)

    @property
    def verdict(self) -> Verdict | None:
        return self.reviewed.verdict_at(self.step)

    def blocks(self, onward: Sequence[Button]) -> list[Block]:
        parts: list[Block] = [
            Group("replay-table", "", [self._table(), self._steps(), SmallPrint([*self._facts()])]),
            Group("replay-verdict", "", [*self._decision(), self._decisions()]),
        ]
        return [
            Group("replay", "", [Headline(self._sentence())]),
            Group("replay-parts", "", parts, side_by_side=True),
            Buttons("replay-hands", "", onward or [*self._other_hands()]),
        ]

    def _table(self) -> PokerTable:
        hand, record = self.hand, self.reviewed.record
        round = PREFLOP if self.is_over else hand.moves[self.step].round
        return table_picture(
            "replay-picture",
            hand.table,
            [move.action for move in hand.moves[: self.step]],
            hero=record.hero,
            cards=record.cards,
            board=hand.board[: 5 if self.is_over else board_size(round)],
            shown=[cards_of(record, seat) for seat in range(hand.table.seats) if self.is_over],
        )

    def _steps(self) -> Buttons:
        """The buttons keep their places, so that a thumb can stay on one."""
        step, last = self.step, len(self.hand.moves)
        buttons = [
            Button(say("First"), _go(0)),
            Button(say("Previous"), _go(max(step - 1, 0)), shortcut="p"),
            Button(say("Next"), _go(min(step + 1, last)), shortcut="n"),
            Button(say("Last"), _go(last)),
        ]
        return Buttons("replay-steps", "", buttons)

    def _sentence(self) -> Message:
        if self.is_over:
            return paragraph(*self._winnings(), outcome(self.review, self.reviewed))
        if verdict := self.verdict:
            return self._verdict_sentence(verdict)
        move, state = self.hand.moves[self.step], self.reviewed.states[self.step]
        seat, does = self.hand.table.positions[move.seat], words_for(state, move.action).verb
        return say(
            "{street}: next, {seat} {does}.", street=ROUNDS[move.round], seat=seat, does=does
        )

    def _verdict_sentence(self, verdict: Verdict) -> Message:
        street, action = ROUNDS[verdict.round], self.reviewed.words(verdict, verdict.taken).gerund
        if verdict.grade is Grade.BEST:
            return say("{street}: {action} is well played.", street=street, action=action)
        return say(
            "{street}: {action} loses {cost}. Verdict: {verdict}.",
            street=street,
            action=action,
            cost=cost(self.reviewed.setting.unit, verdict.loss),
            verdict=VERDICTS[verdict.word],
        )

    def _winnings(self) -> Iterator[Message]:
        won, expected = self.reviewed.verdict.won, self.reviewed.verdict.expected
        if won is not None and expected is not None:
            yield say("Your result: {won:signed} big blinds.", won=won)
            if expected != won:
                yield say("By the equities when all-in, it was {won:signed}.", won=expected)

    def _decision(self) -> Iterator[Block]:
        reviewed, verdict = self.reviewed, self.verdict
        if verdict is None:
            if not self.is_over and self.hand.moves[self.step].seat == reviewed.record.hero:
                why = NOT_JUDGED.get(reviewed.verdict.later, say("This decision is not judged."))
                yield Explanation(
                    "", [outcome(self.review, reviewed) if reviewed.verdict.skipped else why]
                )
            return
        words = [reviewed.words(verdict, action) for action in range(len(verdict.actions))]
        columns = [
            Column(reviewed.cards, [it.label for it in words], colours=[it.colour for it in words]),
            Column(say("How often"), verdict.strategy, "percent0"),
            Column(say("EV"), verdict.action_ev, "signed"),
        ]
        caption = say(
            "Your action is marked. EVs are over folding, in {unit}, and the margin of error is "
            "{margin:money}.",
            unit=UNITS[reviewed.setting.unit],
            margin=verdict.margin,
        )
        yield Table("replay-actions", "", columns, caption, highlight=verdict.taken)
        if verdict.doubt:
            yield Explanation("", [DOUBTS[verdict.doubt]])
        label = say("Open in Postflop") if verdict.round else say("Open in Preflop")
        command = edit("solver", hand=reviewed.number, move=verdict.move, of=self.tag)
        yield Buttons("replay-solver", "", [Button(label, command)])

    def _decisions(self) -> Buttons:
        buttons = [
            Button(
                say("{label}: {note}", label=ROUNDS[verdict.round], note=words.label),
                _go(verdict.move),
                VERDICTS[verdict.word],
                words.colour,
                selected=verdict.move == self.step,
            )
            for verdict in self.reviewed.verdict.decisions
            for words in [self.reviewed.words(verdict, verdict.taken)]
        ]
        return Buttons("replay-decisions", say("Your decisions") if buttons else "", buttons)

    def _facts(self) -> Iterator[Text]:
        reviewed, blinds = self.reviewed, self.hand.table.blinds
        count = len(self.review.played)
        yield say("Hand {number:count} of {count:count}", number=reviewed.number, count=count)
        yield say("Blinds {small}/{big}", small=blinds.small, big=blinds.big)
        if self.review.is_of_many or self.tag:
            yield reviewed.tournament.hands.name
        if (left := reviewed.verdict.remaining) and reviewed.verdict.stage:
            yield STAGES[reviewed.verdict.stage]
            is_estimated = reviewed.verdict.is_estimated
            yield (
                say("About {n:count} left", n=left)
                if is_estimated
                else say("{n:count} left", n=left)
            )

    def _other_hands(self) -> Iterator[Button]:
        review, number = self.review, self.reviewed.number
        yield Button(say("Back to the review"), jump_to("decisions", hand="", step=""))
        mistakes = review.mistakes
        here = (
            at
            for at, (it, each) in enumerate(mistakes)
            if (it.number, each.move) == (number, self.step)
        )
        following = next(here, -1) + 1
        for hand, verdict in mistakes[following : following + 1]:
            if command := replay_command(hand, verdict):
                yield Button(say("Next mistake"), command)
        for label, other in ((say("Previous hand"), number - 1), (say("Next hand"), number + 1)):
            if other in review.numbered and (command := replay_command(review.numbered[other])):
                yield Button(label, command)


DOUBTS = {
    "depends": say(
        "It is no mistake under another likely guess at the prizes or the players left, so it is "
        "not counted. Give them to settle it."
    ),
    "unclear": say(
        "Your opponent took a line that the solution hardly plays, so their range is a guess. The "
        "loss is too small to count against such a range."
    ),
}


def _go(step: int) -> Command:
    return focus_on(step=str(step))
