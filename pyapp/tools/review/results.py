"""The results that the command and Python get."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from pyapp.cards.ranges import CLASSES
from pyapp.tools.review.choosing import ALL
from pyapp.tools.review.digests import Digest, digests_of
from pyapp.tools.review.judging import class_of
from pyapp.tools.review.leaks import SPLITS, leaks_in
from pyapp.tools.review.ledger import Ledger
from pyapp.tools.review.reviewed import Review, ReviewedHand, ReviewedTournament
from pyapp.tools.review.verdicts import Verdict
from pyapp.tools.review.wording import why_skipped
from pyapp.words import say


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
        **overview(digests_of(review)),
    }


def overview(digests: Sequence[Digest]) -> dict[str, Any]:
    """What the page shows of a library."""
    ledger, in_buy_ins = Ledger(digests), Ledger(digests, "buy_ins")
    won, expected = (float(totals[-1]) if len(totals) else None for totals in ledger.winnings)
    return {
        "leaks": {by: _leak_results(ledger, in_buy_ins, by) for by in SPLITS},
        "totals": {"won": won, "expected": expected, **_rates(ledger)},
        "periods": [{"from": it.counted[0].time, **_rates(it)} for it in ledger.periods()],
        "returns": [
            {
                "currency": it.currency,
                "tournaments": len(it.tournaments),
                "cost": it.cost,
                "profit": it.profit,
                "return": it.share._asdict(),
            }
            for it in ledger.returns
        ],
    }


def _rates(ledger: Ledger) -> dict[str, Any]:
    before, after = ledger.round_cost(False), ledger.round_cost(True)
    return {
        "hands": ledger.hands,
        "bb_per_100": ledger.cost(ledger.mistakes)._asdict(),
        "before_flop": before and before._asdict(),
        "after_flop": after and after._asdict(),
    }


def _leak_results(ledger: Ledger, in_buy_ins: Ledger, by: str) -> list[dict[str, Any]]:
    priced = {leak.name: leak.cost._asdict() for leak in leaks_in(in_buy_ins, by)}
    return [
        {
            "sentence": say("{clause}.", clause=leak.clause),
            "habit": leak.habit,
            "spot": leak.spot,
            "part": leak.part.key,
            "hands": leak.hands,
            "decisions": leak.chances,
            "frequency": leak.frequency,
            "solution_frequency": leak.solution_frequency,
            "bb_per_100": leak.cost._asdict(),
            "buy_ins_per_100": priced.get(leak.name),
            "sure": leak.cost.is_sure,
        }
        for leak in leaks_in(ledger, by)
    ]


def _tournament_result(tournament: ReviewedTournament, loss: float) -> dict[str, Any]:
    setting, outcome = tournament.setting, tournament.outcome
    return {
        "tournament": tournament.hands.key,
        "hands": len(tournament.records),
        "cost": outcome.cost,
        "place": outcome.place,
        "prize": outcome.prize,
        "bounties": outcome.bounties,
        "profit": outcome.profit,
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
