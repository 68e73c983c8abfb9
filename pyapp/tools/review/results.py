"""The results that the command and Python get."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pyapp.cards.ranges import CLASSES
from pyapp.tools.review.choosing import ALL
from pyapp.tools.review.judging import class_of
from pyapp.tools.review.reviewed import Review, ReviewedHand, ReviewedTournament
from pyapp.tools.review.verdicts import Verdict
from pyapp.tools.review.wording import why_skipped


def result(review: Review) -> Mapping[str, Any]:
    losses: Counter[str] = Counter()
    for hand in review.hands:
        losses.update({hand.tournament.hands.key: hand.loss or 0})
    return {
        "hands": [_hand_result(review, hand) for hand in review.hands],
        "loss": sum(review.loss_of(it) for hand in review.hands for it in hand.counted),
        "unit": review.unit,
        "judged": len(review.decisions),
        "mistakes": len(review.mistakes),
        "tournament": ALL if review.is_of_many else review.tournaments[0].hands.key,
        "tournaments": [tournament.key for tournament in review.listed],
        "results": [_tournament_result(it, losses[it.hands.key]) for it in review.tournaments],
    }


def _tournament_result(tournament: ReviewedTournament, loss: float) -> dict[str, Any]:
    setting, outcome = tournament.setting, tournament.outcome
    return {
        "tournament": tournament.hands.key,
        "hands": len(tournament.records),
        "cost": outcome.cost,
        "place": outcome.place,
        "prize": outcome.prize,
        "bounties": outcome.bounties,
        "loss": loss,
        "unit": setting.unit,
        "prizes": None if setting.counts_chips else setting.prizes,
        "entries": None if setting.is_shapeless else setting.entries,
        "guessed": [part for part in setting.sources if setting.is_guessed(part)],
    }


def _hand_result(review: Review, hand: ReviewedHand) -> dict[str, Any]:
    verdict, holding = hand.verdict, class_of(hand.record)
    return {
        "id": hand.record.id,
        "time": hand.record.time,
        "tournament": hand.tournament.hands.key,
        "cards": None if holding is None else CLASSES[holding],
        "seat": verdict.seat,
        "stack": verdict.stack,
        "decisions": [*map(_decision_result, verdict.decisions)],
        "loss": hand.loss,
        "skipped": why_skipped(review, hand),
        "unjudged": verdict.unjudged,
        "later": verdict.later or None,
        "estimated": verdict.is_estimated,
        "remaining": verdict.remaining,
        "stage": verdict.stage or None,
        "won": verdict.won,
        "expected": verdict.expected,
    }


def _decision_result(verdict: Verdict) -> dict[str, Any]:
    names = verdict.names
    return {
        "round": verdict.round,
        "node": verdict.node,
        "action": names[verdict.taken],
        "best": names[verdict.best],
        "loss": verdict.loss,
        "loss_bb": verdict.loss_in_blinds,
        "loss_buy_ins": verdict.loss_in_buy_ins,
        "mistake": verdict.is_mistake,
        "verdict": verdict.word,
        "margin": verdict.margin,
        "action_ev": dict(zip(names, verdict.action_ev, strict=True)),
        "strategy": dict(zip(names, verdict.strategy, strict=True)),
    }
