"""A review as it stands: its tournaments, and the hands that have been judged so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pyapp.cards.deck import symbols_of
from pyapp.panels.preflop_words import ActionWords, words_for
from pyapp.poker.state import State
from pyapp.reading.histories.record import Record
from pyapp.reading.structures.summaries import Summary
from pyapp.tools.review.choosing import TournamentHands
from pyapp.tools.review.habits import rows_of
from pyapp.tools.review.judging import Judged, Reviewer
from pyapp.tools.review.setting import Setting, Unit
from pyapp.tools.review.verdicts import HandVerdict, Verdict
from pyapp.tools.review.winnings import Outcome
from pyapp.view.blocks import Command


@dataclass(frozen=True)
class ReviewedTournament:
    hands: TournamentHands
    records: Sequence[Record]
    setting: Setting
    outcome: Outcome
    has_unused_summary: bool


@dataclass(frozen=True)
class ReviewedHand:
    number: int
    """From 1, in order of time."""
    record: Record
    tournament: ReviewedTournament
    judged: Judged

    @property
    def setting(self) -> Setting:
        return self.tournament.setting

    @property
    def verdict(self) -> HandVerdict:
        return self.judged.verdict

    @cached_property
    def cards(self) -> str:
        return symbols_of(sorted(self.record.cards, reverse=True))

    @cached_property
    def states(self) -> list[State]:
        """Before each move."""
        return [state for state, _ in self.record.hand.replay()] if self.record.hand else []

    @cached_property
    def rows(self) -> bytes:
        """Its decisions, for leaks."""
        return rows_of(self.number, self.record.cards, self.verdict, lambda at: self.states[at])

    @property
    def counted(self) -> list[Verdict]:
        """The decisions whose losses are not in doubt."""
        return [verdict for verdict in self.verdict.decisions if not verdict.doubt]

    @property
    def loss(self) -> float | None:
        return None if self.verdict.skipped else sum(verdict.loss for verdict in self.counted)

    def verdict_at(self, move: int) -> Verdict | None:
        return next((verdict for verdict in self.verdict.decisions if verdict.move == move), None)

    def words(self, verdict: Verdict, action: int) -> ActionWords:
        return words_for(self.states[verdict.move], verdict.actions[action], verdict.actions)


Decided = tuple[ReviewedHand, Verdict]


@dataclass(frozen=True)
class Review:
    listed: Sequence[TournamentHands]
    """All that the files have, the latest first."""
    tournaments: Sequence[ReviewedTournament]
    """Those reviewed. The form's prizes are the first one's."""
    reviewer: Reviewer
    streets: str
    hands: Sequence[ReviewedHand] = ()
    """As many as have been judged, in order of time."""
    flops_left: int = 0
    """Those still to be judged."""
    unplayed: Sequence[Summary] = ()
    """With every tournament chosen: those of which the files have only the summary."""
    to_library: Command | None = None
    """Adds the form's hands, unless they are an example's."""

    @cached_property
    def played(self) -> list[tuple[Record, ReviewedTournament]]:
        """Every hand, in order of time."""
        pairs = [(record, it) for it in reversed(self.tournaments) for record in it.records]
        return sorted(pairs, key=lambda pair: pair[0].time) if self.is_of_many else pairs

    @property
    def is_of_many(self) -> bool:
        return len(self.tournaments) > 1

    @property
    def is_finished(self) -> bool:
        return len(self.hands) == len(self.played) and not self.flops_left

    @cached_property
    def numbered(self) -> dict[int, ReviewedHand]:
        return {hand.number: hand for hand in self.hands}

    @cached_property
    def unit(self) -> Unit:
        """Several tournaments add up in money if they share a currency, or else in big blinds."""
        units = {(it.setting.unit, it.outcome.currency) for it in self.tournaments}
        unit = self.tournaments[0].setting.unit
        is_shared = len(units) == 1 and not (self.is_of_many and unit == "percent")
        return unit if is_shared else "big blinds"

    def loss_of(self, verdict: Verdict) -> float:
        """In the review's unit."""
        is_mixed = self.is_of_many and self.unit == "big blinds"
        return verdict.loss_in_blinds if is_mixed else verdict.loss

    @cached_property
    def decisions(self) -> list[Decided]:
        """The mistakes, worst first, then those in doubt, and then the rest in order of time."""

        def rank(pair: Decided) -> tuple[bool, float]:
            verdict = pair[1]
            loss = self.loss_of(verdict) if verdict.is_mistake or verdict.doubt else 0
            return not verdict.is_mistake, -loss

        return sorted(((it, each) for it in self.hands for each in it.verdict.decisions), key=rank)

    @cached_property
    def mistakes(self) -> list[Decided]:
        return [(hand, verdict) for hand, verdict in self.decisions if verdict.is_mistake]
