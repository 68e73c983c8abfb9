"""What the user won: in a hand, with and without the luck of its all-in, and in a tournament."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.deck import Cards, cards_left
from pyapp.cards.equity.counting import board_classes
from pyapp.cards.equity.matchup import one_mask, subsets
from pyapp.cards.strength import Masks, mask_strength, strength
from pyapp.poker.hand import Hand
from pyapp.poker.pots import matched_bets, settle, side_pots
from pyapp.poker.state import RIVER, State, board_size
from pyapp.poker.table import CRUMB
from pyapp.reading.histories.record import Record
from pyapp.reading.structures.summaries import Summary
from pyapp.steps import Steps


class Outcome(NamedTuple):
    """Of a tournament, in money. None is what the files do not say."""

    cost: float | None
    """With the user's rebuys and add-ons, each at the price of an entry."""
    place: int | None
    prize: float | None
    bounties: float | None
    currency: str = ""
    price: float | None = None
    """Of one entry."""

    @property
    def profit(self) -> float | None:
        """A finish that shows no prize won none, or only those in the money would count."""
        if self.cost is None or (self.prize is None and self.place in (None, 1)):
            return None
        return round((self.prize or 0) + (self.bounties or 0) - self.cost, 6)


def chips_won(record: Record) -> float | None:
    """None if the history does not tell how the hand ended for the user."""
    hand, hero = record.hand, record.hero
    if hand is None or hero is None or record.fault or not record.is_no_limit_holdem:
        return None
    state = hand.final_state()
    if hero not in state.in_hand:
        return -_paid_in(state, hero)
    strengths = _strengths(record, hand, state) if state.is_over else None
    if strengths is None:
        return None
    won = settle(state, strengths).won[hero]
    return won - _share_of_rake(record, state, won + _paid_in(state, hero))


def chips_expected(record: Record) -> Steps[float | None]:
    """With each pot shared by the equities when the betting ended, if an all-in ended it."""
    hand, hero = record.hand, record.hero
    if hand is None or hero is None or (won := chips_won(record)) is None:
        return None
    state = hand.final_state()
    held = {seat: cards_of(record, seat) for seat in state.in_hand}
    board = hand.board[: board_size(state.round)]
    seen = (*board, *(card for cards in held.values() for card in cards))
    is_all_in = hero in held and len(held) > 1 and state.round < RIVER
    if not is_all_in or len(set(seen)) < len(board) + 2 * len(held):
        return won
    pots = [pot for pot in side_pots(state) if hero in pot.seats]
    taken = deals = 0.0
    for boards, counts in _runouts(board, seen):
        strengths = {seat: mask_strength(boards | one_mask(cards)) for seat, cards in held.items()}
        for pot in pots:
            rows = np.array([strengths[seat] for seat in pot.seats])
            best = rows.max(axis=0)
            taken += pot.chips * float(counts @ ((strengths[hero] == best) / (rows == best).sum(0)))
        deals += float(counts.sum())
        yield 0
    return taken / deals - _paid_in(state, hero) - _share_of_rake(record, state, taken / deals)


def cards_of(record: Record, seat: int) -> Cards:
    """Two, or none if they are not shown."""
    cards = record.cards if seat == record.hero else record.dealt_in[seat].cards
    return cards if len(cards) == 2 else ()


def is_out(record: Record) -> bool:
    """The user lost their last chip."""
    won = chips_won(record)
    if won is None or record.hero is None:
        return False
    return -won >= record.dealt_in[record.hero].stack * (1 - CRUMB)


def outcome_of(records: Sequence[Record], summary: Summary | None) -> Outcome:
    names = {it.dealt_in[it.hero].name for it in records if it.hero is not None}
    results = [record.results for record in records]
    listed = [
        *(summary.finishes[::-1] if summary else ()),
        *(f for r in results for f in r.finishes),
    ]
    own = next((finish for finish in reversed(listed) if finish.name in names), None)
    place, prize = (own.place, own.prize) if own else (None, None)
    bounties = (
        sum(it.amount for each in results for it in each.bounties if it.name in names) or None
    )
    bought = sum(it.name in names for each in results for it in each.rebuys)
    prices = [record.buy_in for record in records]
    if summary:
        if summary.place:
            place, prize = summary.place, prize if summary.prize is None else summary.prize
        elif own and own in summary.finishes:
            prize = prize or 0
        bounties = summary.bounties_won or bounties
        bought, prices = max(bought, summary.rebuys + summary.addons), [summary.buy_in, *prices]
    if price := next(filter(None, prices), None):
        cost = round(price.total * (1 + bought), 6)
        return Outcome(cost, place, prize, bounties, price.currency, price.total)
    return Outcome(None, place, prize, bounties)


def _paid_in(state: State, seat: int) -> float:
    return matched_bets(state)[seat] + state.table.posted("dead")[seat]


def _share_of_rake(record: Record, state: State, taken: float) -> float:
    return (record.results.rake or 0) * taken / sum(pot.chips for pot in side_pots(state))


def _strengths(record: Record, hand: Hand, state: State) -> dict[int, int] | None:
    """Where some cards are not shown, whoever collected chips had the best hand."""
    held = {seat: cards_of(record, seat) for seat in state.in_hand}
    if len(held) == 1:
        return dict.fromkeys(held, 0)
    shown = {seat: cards for seat, cards in held.items() if cards and len(hand.board) == 5}
    strengths = {seat: int(strength([*cards, *hand.board])) for seat, cards in shown.items()}
    if len(shown) == len(held):
        return strengths
    names = {payment.name for payment in record.results.collected}
    winners = [seat for seat in held if record.dealt_in[seat].name in names]
    if not winners:
        return None
    if all(seat in shown for seat in winners):
        return {seat: strengths.get(seat, -1) for seat in held}
    return {seat: int(seat in winners) for seat in held}


def _runouts(board: Cards, seen: Cards) -> Iterator[tuple[Masks, Floats]]:
    if board:
        rest = subsets(cards_left(seen).tolist(), 5 - len(board))
        yield rest | one_mask(board), np.ones(len(rest))
    else:
        yield from board_classes(seen)
