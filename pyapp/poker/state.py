"""A hand in progress: whose turn it is, and what is legal, in no-limit betting.

>>> state = opening_state(Table((20, 20, 8)))
>>> state = state.after(state.raise_to(2))
>>> state.actor, state.call().total, state.raise_bounds()
(1, 2, (3, 20.0))
"""

from typing import NamedTuple

from pyapp.poker.actions import Action, Kind
from pyapp.poker.table import CRUMB, Blinds, Chips, Table

PREFLOP, FLOP, TURN, RIVER = range(4)

ROUNDING = 1e-9
"""Amounts that differ by less than this share are the same amount."""


def board_size(round: int) -> int:
    """How many cards are on the board in this round."""
    return 0 if round == PREFLOP else round + 2


class IllegalActionError(ValueError):
    """The rules do not allow this action here."""


class State(NamedTuple):
    table: Table
    round: int
    behind: Chips
    bets: Chips
    """In this round."""
    earlier: Chips
    """Antes, and the bets of earlier rounds."""
    dead_pot: float
    """Chips in the main pot that nobody has to match."""
    in_hand: tuple[int, ...]
    """The seats that have not folded."""
    waiting: tuple[int, ...]
    """The seats still to act in this round, in order."""
    price: float
    """The bet to match. It is a full big blind even if that seat could not post one."""
    least_raise: float
    """The last full bet or raise, which the next must add again."""
    prices_met: tuple[float | None, ...]
    """The price when each seat last acted in this round."""

    @property
    def actor(self) -> int | None:
        """None once the round's betting is over."""
        return self.waiting[0] if self.waiting else None

    @property
    def pot(self) -> float:
        """Everything in the middle, with this round's bets."""
        return self.dead_pot + sum(self.earlier) + sum(self.bets)

    @property
    def is_over(self) -> bool:
        """Nobody will act again: one seat is left, or the hand goes to a showdown."""
        can_bet = sum(self.behind[seat] > 0 for seat in self.in_hand)
        return not self.waiting and (can_bet < 2 or self.round == RIVER)

    @property
    def faces_bet(self) -> bool:
        return self.call().kind is Kind.CALL

    def whole_stack(self, seat: int) -> float:
        """The most that the seat can have bet in this round."""
        return self.bets[seat] + self.behind[seat]

    def call(self) -> Action:
        """The actor's check, or call of as much as they have."""
        seat = self.waiting[0]
        total = self._price_for(seat)
        if total <= self.bets[seat] * (1 + CRUMB):
            return Action(Kind.CHECK, self.bets[seat])
        return self._capped(Kind.CALL, total)

    def raise_bounds(self) -> tuple[float, float] | None:
        """The least and most that the actor may bet or raise to, or None if they may not."""
        seat = self.waiting[0]
        most, met = self.whole_stack(seat), self.prices_met[seat]
        reach = self._most_of_opponents(seat)
        is_reopened = met is None or self.price - met >= self.least_raise * (1 - ROUNDING)
        if min(most, reach) <= self.price * (1 + CRUMB) or not is_reopened:
            return None
        return min(self.price + self.least_raise, most), most

    def raise_to(self, total: float) -> Action:
        """A bet or raise to this total, or all-in if the actor has no more than that."""
        return self._capped(Kind.RAISE if self.price else Kind.BET, total)

    def all_in(self) -> Action:
        """The actor's whole stack: a raise, or a call if it does not pass the price."""
        most = self.whole_stack(self.waiting[0])
        if most <= self.price * (1 + CRUMB):
            return Action(Kind.CALL, most, True)
        return self.raise_to(most)

    def is_legal(self, action: Action) -> bool:
        """A fold always is, since players do fold when they could check."""
        if not self.waiting:
            return False
        if action.kind is Kind.FOLD:
            return True
        if not action.is_aggressive:
            call = self.call()
            return action.kind is call.kind and _is_between(action.total, call.total, call.total)
        bounds = self.raise_bounds()
        if bounds is None:
            return False
        # Sites also allow a smaller raise that puts every opponent all-in.
        least = min(bounds[0], self._most_of_opponents(self.waiting[0]))
        return _is_between(action.total, least, bounds[1])

    def after(self, action: Action) -> "State":
        if not self.is_legal(action):
            raise IllegalActionError(action.name)
        return self.after_unchecked(action)

    def after_unchecked(self, action: Action) -> "State":
        """For a model whose sizes need not be legal, such as a push that nobody can cover."""
        table, round, behind, bets, earlier, dead, in_hand, waiting, price, least, met = self
        seat, waiting = waiting[0], waiting[1:]
        if action.kind is Kind.FOLD:
            place = in_hand.index(seat)
            in_hand = in_hand[:place] + in_hand[place + 1 :]
        else:
            most = bets[seat] + behind[seat]
            total = most if action.all_in or action.total >= most * (1 - CRUMB) else action.total
            behind, bets = _with(behind, seat, most - total), _with(bets, seat, total)
            if total > price * (1 + CRUMB):
                waiting = self._clockwise_from(seat)[:-1]
            price, least = max(price, total), max(least, total - price)
            met = (*met[:seat], price, *met[seat + 1 :])
        waiting = _with_a_decision(waiting, in_hand, behind, bets, price)
        return State(table, round, behind, bets, earlier, dead, in_hand, waiting, price, least, met)

    def next_round(self) -> "State":
        earlier = tuple(before + bet for before, bet in zip(self.earlier, self.bets, strict=True))
        state = self._replace(
            round=self.round + 1,
            bets=(0.0,) * self.table.seats,
            earlier=earlier,
            price=0.0,
            least_raise=self.table.blinds.big,
            prices_met=(None,) * self.table.seats,
        )
        return state._awaiting(self._clockwise_from(self.table.button))

    def _capped(self, kind: Kind, total: float) -> Action:
        most = self.whole_stack(self.waiting[0])
        return Action(kind, most, True) if total >= most * (1 - CRUMB) else Action(kind, total)

    def _most_of_opponents(self, seat: int) -> float:
        bets, behind = self.bets, self.behind
        return max([bets[other] + behind[other] for other in self.in_hand if other != seat])

    def _price_for(self, seat: int) -> float:
        """Nobody has to put in more than some opponent could match."""
        return self.price and min(self.price, self._most_of_opponents(seat))

    def _clockwise_from(self, seat: int) -> tuple[int, ...]:
        """Once round the table, ending with this seat."""
        return (*range(seat + 1, self.table.seats), *range(seat + 1))

    def _awaiting(self, seats: tuple[int, ...]) -> "State":
        waiting = _with_a_decision(seats, self.in_hand, self.behind, self.bets, self.price)
        return self._replace(waiting=waiting)


def _with_a_decision(
    seats: tuple[int, ...], in_hand: tuple[int, ...], behind: Chips, bets: Chips, price: float
) -> tuple[int, ...]:
    """The last player with chips has one only if there is a bet to match."""
    can_bet = [seat for seat in in_hand if behind[seat] > 0]
    if len(can_bet) == 1:
        most = max([bets[seat] for seat in in_hand if seat not in can_bet], default=0)
        if min(price, most) <= bets[can_bet[0]] * (1 + CRUMB):
            return ()
    return tuple([seat for seat in seats if seat in can_bet])


def opening_state(table: Table) -> State:
    """The blinds and antes are in, and the first seat is to act."""
    behind = [stack - posted for stack, posted in zip(table.stacks, table.posted(), strict=True)]
    for seat in table.all_in_from_posting:
        behind[seat] = 0.0
    bets = table.posted("blind", "straddle")
    price = max(table.blinds.big, *bets)
    state = State(
        table,
        PREFLOP,
        tuple(behind),
        bets,
        table.posted("ante"),
        sum(table.posted("dead")),
        tuple(range(table.seats)),
        (),
        price,
        price,
        (None,) * table.seats,
    )
    straddlers = [post.seat for post in table.posts if post.kind == "straddle"]
    return state._awaiting(state._clockwise_from([table.seats - 1, *straddlers][-1]))


def heads_up_state(stacks: tuple[float, float], pot: float, round: int) -> State:
    """The start of a round after the flop, with no least bet. Seat 0 is out of position."""
    nothing = (0.0, 0.0)
    table = Table(stacks, Blinds(0, 0), button_seat=1)
    return State(table, round, stacks, nothing, nothing, pot, (0, 1), (0, 1), 0, 0, (None, None))


def _with(chips: Chips, seat: int, amount: float) -> Chips:
    return (*chips[:seat], amount, *chips[seat + 1 :])


def _is_between(amount: float, least: float, most: float) -> bool:
    return least * (1 - ROUNDING) <= amount <= most * (1 + ROUNDING)
