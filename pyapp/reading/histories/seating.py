"""The table that a transcript's play implies: who is dealt in, in what order, and for what blinds.

The play is believed over the header, which may be a level ahead or list a player who sat down too
late for the deal.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pyapp.core.fields import Notes
from pyapp.core.notes import coded
from pyapp.poker.table import Blinds, Post, Table
from pyapp.reading.histories.transcript import BEFORE_THE_DEAL, POSTS, Action, Level, Transcript
from pyapp.words import say

_EXTRA_POSTS: dict[str, Literal["blind", "straddle", "dead"]] = {
    "small": "dead",
    "big": "blind",
    "post": "blind",
    "straddle": "straddle",
    "dead": "dead",
}


@dataclass
class Posting:
    """The forced bets, by the transcript's seats."""

    antes: dict[int, float]
    small: Action | None
    big: Action | None
    extras: list[Action]

    @property
    def seats(self) -> set[int]:
        blinds = (self.small, self.big, *self.extras)
        return {*self.antes, *(action.seat for action in blinds if action)}


def is_decision(action: Action) -> bool:
    return action.round > BEFORE_THE_DEAL and action.verb not in POSTS


def posting_of(hand: Transcript) -> Posting:
    """An all-in before the deal is an ante if that is all it can be, and otherwise a blind."""
    antes: dict[int, float] = defaultdict(float)
    blinds = []
    for action in hand.actions:
        if action.amount and not is_decision(action):
            if action.verb == "ante":
                antes[action.seat] += action.amount
            else:
                blinds.append(action)
    ante = max(antes.values(), default=0) or next((level.ante for level in hand.levels), 0)
    unnamed = []
    for action in blinds:
        if action.verb == "allin" and action.seat not in antes and (action.amount or 0) <= ante:
            antes[action.seat] = action.amount or 0
        elif action.verb == "allin":
            unnamed.append(action)
    small, big = (next((it for it in blinds if it.verb == verb), None) for verb in ("small", "big"))
    extras = [it for it in blinds if it.verb != "allin" and it is not small and it is not big]
    big = big or (unnamed.pop() if unnamed else None)
    return Posting(dict(antes), small or (unnamed.pop() if unnamed else None), big, extras)


def order_of(hand: Transcript, posting: Posting, warnings: Notes) -> list[int]:
    """Those who are dealt in, in order of action."""
    actors = [*dict.fromkeys(action.seat for action in hand.actions if is_decision(action))]
    active = posting.seats.union(actors)
    listed = [seat for seat in range(len(hand.seats)) if _may_play(hand, posting, active, seat)]
    by_number = sorted(listed, key=lambda seat: hand.seats[seat].number)
    orders: list[list[int]] = []
    rings = [listed, by_number] if hand.seats_in_order else [by_number, listed]
    if actors and not posting.seats:
        # partypoker omits the posts of the hand that the user joins, and lists who waits.
        idle = [seat for seat in by_number if seat not in active]
        rings += [[seat for seat in by_number if seat != waiting] for waiting in idle]
        rings.append([seat for seat in by_number if seat in active])
    for ring in rings:
        last = _big_blind_in(ring, hand, posting)
        if last is None and orders:
            continue
        if last is None:
            if len(ring) > 1:
                unknown = say(
                    "The history shows no blinds or button, so check that the blinds come last."
                )
                warnings.append(coded("order", unknown))
            return ring
        first = (last + 1) % len(ring)
        order = _without_passed_over([*ring[first:], *ring[:first]], posting, active, actors)
        turns = [order.index(seat) for seat in actors]
        small_fits = not posting.small or [posting.small.seat] == order[-2:-1]
        if small_fits and (posting.extras or turns == sorted(turns)):
            return order
        orders.append(order)
    warnings.append(coded("order", say("The play does not follow the seats, so check the order.")))
    return orders[0]


def _may_play(hand: Transcript, posting: Posting, active: set[int], seat: int) -> bool:
    """In a tournament those who sit out are dealt in and post, but in a cash game they are not."""
    if seat in active:
        return True
    player = hand.seats[seat]
    everyone_antes = len(posting.antes) > 1 and (posting.big or posting.small)
    return not (player.is_out or everyone_antes or (player.sits_out and hand.is_cash and active))


def _big_blind_in(ring: list[int], hand: Transcript, posting: Posting) -> int | None:
    if len(ring) < 2:
        return None
    if posting.big:
        return ring.index(posting.big.seat)
    if posting.small:
        return ring.index(posting.small.seat) + 1
    if hand.button is None:
        return None
    numbers = [hand.seats[seat].number for seat in ring]
    if hand.button in numbers:
        return numbers.index(hand.button) + (1 if len(ring) == 2 else 2)
    return sum(number < hand.button for number in numbers) + 1


def _without_passed_over(
    order: list[int], posting: Posting, active: set[int], actors: list[int]
) -> list[int]:
    """Someone who does nothing while the play goes past them was not dealt in."""
    if not posting.big:
        return order
    reached = max(map(order.index, actors), default=-1)
    last_poster = order.index(posting.small.seat) if posting.small else len(order)
    if not posting.small and actors and reached == len(order) - 3:
        reached += 1
    return [seat for at, seat in enumerate(order) if seat in active or reached < at < last_poster]


def table_of(
    hand: Transcript, posting: Posting, order: Sequence[int], warnings: Notes
) -> tuple[Table, Blinds] | None:
    """The table as it posted, and its blinds as a form can hold them."""
    sizes = _blind_sizes(hand, posting, order, warnings) if len(order) > 1 else None
    if sizes is None:
        warnings.append(say("The history does not give the size of the blinds, so check them."))
        return None
    ante = _ante(hand, posting, order)
    beyond = {seat: chips - ante for seat, chips in posting.antes.items() if chips > ante}
    blinds = plain = Blinds(*sizes, ante, beyond.pop(order[-1], 0))
    extras = [Post(order.index(seat), "dead", chips) for seat, chips in beyond.items()]
    if beyond:
        plain = replace(blinds, big_blind_ante=blinds.big_blind_ante + sum(beyond.values()))
        warnings.append(say("The one ante was not posted by the big blind, but is counted so."))
    for action in posting.extras:
        own = [it for it in (posting.small, posting.big) if it and it.seat == action.seat]
        added = (action.amount or 0) - action.is_total * sum(it.amount or 0 for it in own)
        extras.append(Post(order.index(action.seat), _EXTRA_POSTS[action.verb], max(added, 0)))
    if any(post.kind == "straddle" for post in extras):
        warnings.append(say("A straddle was posted, and is left out."))
    stacks = tuple(hand.seats[seat].stack for seat in order)
    button = None if blinds.small else len(order) - 2
    return Table(stacks, blinds, tuple(extras), button), plain


def _ante(hand: Transcript, posting: Posting, order: Sequence[int]) -> float:
    """What everyone posts, unless that takes their whole stack."""
    if not posting.seats:
        return hand.levels[0].ante if hand.levels else 0
    posted = [(posting.antes.get(seat, 0), hand.seats[seat].stack) for seat in order]
    if len(posting.antes) > 1:
        posted = [(ante, stack) for ante, stack in posted if ante]
    full = [ante for ante, stack in posted if ante < stack]
    return min(full) if full else max(posted)[0]


def _first_limp(hand: Transcript, posting: Posting) -> float:
    """A call before any raise is a whole big blind, however little was posted. Or else 0."""
    moves = (it for it in hand.actions if is_decision(it) and it.verb != "fold")
    first = next(moves, None)
    if not first or first.verb != "call" or first.round or posting.extras or not posting.big:
        return 0
    small = posting.small
    posted = small.amount if small and small.seat == first.seat and not first.is_total else 0
    total = round((first.amount or 0) + (posted or 0), 6)
    has_more = total < hand.seats[first.seat].stack - posting.antes.get(first.seat, 0)
    return total if has_more and total > (posting.big.amount or 0) else 0


def _blind_sizes(
    hand: Transcript, posting: Posting, order: Sequence[int], warnings: Notes
) -> tuple[float, float] | None:
    """A blind is what was posted, unless that was all the player had. Then it is the level's."""

    def left_for_blind(seat: int) -> float:
        return hand.seats[seat].stack - posting.antes.get(seat, 0)

    small, big = (action.amount or 0 if action else 0 for action in (posting.small, posting.big))
    small_is_full = 0 < small < left_for_blind(order[-2])
    big_is_full = 0 < big < left_for_blind(order[-1])
    is_dead = big and not small and left_for_blind(order[-2]) > 0
    if is_dead:
        warnings.append(say("Nobody posted the small blind."))
    if big_is_full and (small_is_full or is_dead):
        return small, big
    called = _first_limp(hand, posting)
    levels = [level for level in hand.levels if level.big >= called]
    if called > big and not big_is_full and (small or big):
        levels.append(Level(small if small_is_full else max(small, called / 2), called))
    for level in levels:
        if (level.small == small if small_is_full else level.small >= small) and (
            level.big == big if big_is_full else level.big >= big
        ):
            return 0 if is_dead else level.small, level.big
    if not small and not big:
        return None
    warnings.append(say("A blind is all-in and no stated level fits, so check the blinds."))
    big = big if big_is_full else max(big, 2 * small if small_is_full else small)
    return small if small_is_full or is_dead else max(small, big / 2), big
