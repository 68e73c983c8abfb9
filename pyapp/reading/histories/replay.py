"""A transcript played through the rules, where a misread shows as an illegal action or as chips
that do not add up."""

from collections.abc import Sequence
from hashlib import blake2s
from itertools import chain
from math import isclose
from typing import NamedTuple

from pyapp.cards.deck import Cards
from pyapp.core.fields import Notes
from pyapp.core.notes import coded, has_note
from pyapp.poker.actions import FOLD, Kind
from pyapp.poker.actions import Action as LegalAction
from pyapp.poker.hand import Hand, Move, Player
from pyapp.poker.state import State, opening_state
from pyapp.poker.table import MOST_SEATS, Table
from pyapp.reading.histories.knockouts import add_bounties, is_satellite
from pyapp.reading.histories.record import Record
from pyapp.reading.histories.results import Payment, Results
from pyapp.reading.histories.seating import is_decision, order_of, posting_of, table_of
from pyapp.reading.histories.spelled_cards import deck_for
from pyapp.reading.histories.transcript import Action, Excerpt, Transcript
from pyapp.words import Message, say

SLACK = 1e-6
"""partypoker rounds large amounts to about seven digits."""


class _Play(NamedTuple):
    moves: list[Move]
    is_finished: bool = False
    fault: Message | None = None


def replay(excerpt: Excerpt, transcript: Transcript) -> Record:
    warnings: Notes = []
    names = f"{excerpt.title} {excerpt.other_names}"
    add_bounties(transcript, names, next(iter(excerpt.awards), None))
    posting = posting_of(transcript)
    order = order_of(transcript, posting, warnings)
    table, blinds = table_of(transcript, posting, order, warnings) or (None, None)
    players, own_cards, board = _players_and_cards(transcript)
    dealt_in = tuple(players[seat] for seat in order)
    not_dealt_in = tuple(player for seat, player in enumerate(players) if seat not in order)
    hero = order.index(transcript.hero) if transcript.hero in order else None
    is_holdem = transcript.is_holdem and len(own_cards) <= 2
    if not is_holdem:
        warnings.append(say("This hand does not seem to be hold'em."))
    play, hand = _Play([]), None
    if table and table.seats <= MOST_SEATS:
        play = _play(table, transcript, order)
        hand = Hand(table, tuple(play.moves), board)
    seen = [*board, *chain.from_iterable(player.cards for player in players)]
    fault = play.fault
    if is_holdem and len(set(seen)) < len(seen):
        fault = fault or say("The same card is dealt twice.")
    if fault and is_holdem and not has_note(warnings, "order"):
        warnings.append(coded("fault", say("This hand seems damaged. {fault}", fault=fault)))
    return Record(
        excerpt.site,
        excerpt.id,
        excerpt.time,
        excerpt.tournament,
        excerpt.title,
        seats=tuple(sorted(players, key=lambda player: player.seat_number)),
        dealt_in=dealt_in,
        not_dealt_in=not_dealt_in,
        hero=hero,
        cards=own_cards if len(own_cards) == 2 else (),
        blinds=blinds,
        hand=hand,
        bounty_paid=transcript.bounty_paid,
        is_no_limit_holdem=is_holdem and transcript.is_no_limit,
        is_finished=play.is_finished,
        warnings=tuple(warnings),
        fault=fault,
        key=excerpt.key or _digest(excerpt, transcript),
        table=transcript.table,
        is_cash=transcript.is_cash and not excerpt.tournament,
        is_satellite=is_satellite(names),
        knockout=transcript.knockout,
        buy_in=transcript.buy_in,
        prize_pool=transcript.prize_pool,
        starting_stack=transcript.starting_stack,
        results=_results(transcript),
    )


def _digest(excerpt: Excerpt, hand: Transcript) -> str:
    """A hand without a number and a time is known by all that happens in it."""
    facts = (excerpt[:3], excerpt.tournament, [seat[:3] for seat in hand.seats], hand.actions)
    seen = (hand.cards, hand.own_cards, hand.board)
    return blake2s(ascii((facts, seen)).encode(), digest_size=12).hexdigest()


def _results(hand: Transcript) -> Results:
    return Results(
        tuple([Payment(hand.seats[seat].name, chips) for seat, chips in hand.collected.items()]),
        hand.rake,
        tuple(hand.finishes.values()),
        tuple(hand.bounties),
        tuple(hand.rebuys),
    )


def _players_and_cards(hand: Transcript) -> tuple[list[Player], Cards, Cards]:
    """The players, the user's cards and the board."""
    held = dict(hand.cards)
    if hand.hero is not None and hand.own_cards:
        held[hand.hero] = hand.own_cards
    own = hand.own_cards if hand.hero is None else held.get(hand.hero, [])
    deck = deck_for(chain(own, hand.board, *held.values()))

    def cards(spelled: Sequence[str]) -> Cards:
        return tuple([deck[word] for word in spelled if word in deck])

    players = [
        Player(
            seat.name, seat.stack, seat.number, seat.bounty, cards(held[at]) if at in held else ()
        )
        for at, seat in enumerate(hand.seats)
    ]
    return players, cards(own), cards(hand.board)


def _play(table: Table, hand: Transcript, order: Sequence[int]) -> _Play:
    decisions = [action for action in hand.actions if is_decision(action)]
    play = _follow(table, hand, order, decisions)
    if play.fault and hand.may_give_totals:
        totals = [it._replace(is_total=True) if it.verb == "raise" else it for it in decisions]
        other = _follow(table, hand, order, totals)
        return play if other.fault else other
    return play


def _follow(table: Table, hand: Transcript, order: Sequence[int], actions: list[Action]) -> _Play:
    state, moves = opening_state(table), list[Move]()
    for action in actions:
        seat = order.index(action.seat)
        if action.round == state.round + 1 and state.actor is None and not state.is_over:
            state = state.next_round()
        if (action.round, seat) != (state.round, state.actor):
            if _changes_nothing(state, seat, action):
                continue
            return _Play(moves, fault=say("{name} acts out of turn.", name=_name(hand, action)))
        legal = _legal_action(state, seat, action)
        if legal is None:
            reason = say("The chips of {name} do not add up.", name=_name(hand, action))
            return _Play(moves, fault=reason)
        moves.append(Move(state.round, seat, legal))
        state = state.after_unchecked(legal)
    return _Play(moves, state.is_over)


def _name(hand: Transcript, action: Action) -> str:
    seat = hand.seats[action.seat]
    return seat.name or f"p{seat.number}"


def _changes_nothing(state: State, seat: int, action: Action) -> bool:
    """Sites also write actions for players who have no decision to make."""
    if action.verb == "allin" and action.amount is None:
        return True
    has_no_choice = state.is_over or not state.behind[seat]
    if action.verb == "call":
        return has_no_choice and _total(state, seat, action) <= state.price
    return has_no_choice and action.verb in ("check", "fold")


def _total(state: State, seat: int, action: Action) -> float:
    return (action.amount or 0) + (0 if action.is_total else state.bets[seat])


def _legal_action(state: State, seat: int, action: Action) -> LegalAction | None:
    """None if the rules do not allow it, or the amount is wrong."""
    if action.verb == "fold":
        return FOLD
    call, most = state.call(), state.whole_stack(seat)
    if action.verb == "check":
        return call if call.kind is Kind.CHECK else None
    if action.amount is None and action.verb != "allin":
        return call if action.verb == "call" else None
    total = most if action.amount is None else _total(state, seat, action)
    if isclose(total, most, rel_tol=SLACK):
        total = most
    elif total > most:
        return None
    elif action.all_in or action.verb == "allin":
        # Poker Now writes an all-in as no more than an opponent could match.
        if any(state.whole_stack(other) > total for other in state.in_hand if other != seat):
            return None
        total = most if total > state.price else total
    if total < call.total * (1 - SLACK):
        return None
    if total <= state.price * (1 + SLACK):
        return call
    if action.verb == "call":
        return None
    if state.raise_bounds() is None:
        # Nobody could match the rest, or the betting is not open to this seat again.
        is_covering = all(
            state.whole_stack(other) <= state.price for other in state.in_hand if other != seat
        )
        return call if is_covering else None
    legal = state.raise_to(round(total, 6))
    return legal if state.is_legal(legal) else None
