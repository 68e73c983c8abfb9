"""A hand history's blinds, antes and order of action."""

from dataclasses import replace

from pyapp.reading.histories.hands import Hand, Seat, ending_with
from pyapp.reading.histories.levels import Level, stated_level
from pyapp.reading.histories.moves import Moves, read_moves
from pyapp.reading.histories.seats import SeatLine
from pyapp.reading.text import pattern
from pyapp.words import Message, say

_BUTTON = r"(?i)seat #?([0-9]{1,4}) is the button|button(?: is in|:) seat #?([0-9]{1,4})"
_TOURNAMENT = r"(?i)tourn|trny|level|buy-?in"


def with_betting(hand: Hand, header: str, play: str, lines: list[SeatLine]) -> Hand:
    away = {line.number for line in lines if "sitting out" in line.remarks}
    moves = read_moves(hand.seats, play)
    if absent := _absent(hand, moves, header, away):
        seats = tuple(
            replace(seat, dealt_in=seat.dealt_in and seat not in absent) for seat in hand.seats
        )
        hand, moves = replace(hand, seats=seats), read_moves(seats, play)
    dealt = [seat for seat in hand.seats if seat.dealt_in]
    # Some sites number their players, not the seats, and list them in the order in which they sit.
    listed = sorted(dealt, key=lambda seat: [line.number for line in lines].index(seat.number))
    orders = [_order(ring, moves, "\n".join([header, *moves.others])) for ring in (dealt, listed)]
    order = next((order for order in orders if _fits(order, moves)), orders[0])
    if not _fits(order, moves):
        hand = _warned(hand, say("The play does not follow the seats, so check the order."))
    posted = moves.posts["big"].get(order[-1], 0) if order else 0
    stated = [*header.split("\n"), *(line for line in moves.others if line.startswith("Blinds"))]
    level = stated_level(stated, posted)
    hand = replace(hand, order=order, actions=tuple(moves.actions))
    hand = _with_antes(_with_blinds(hand, moves, level), moves, level)
    hero = _hero(hand, moves)
    cards = moves.cards.get(hero, "") if hero else ""
    if len(cards) > 4 or pattern(r"(?i)\b(?:omaha|plo|stud|razz|short ?deck)\b").search(header):
        hand = _warned(hand, say("This hand does not seem to be hold'em."))
    if moves.posts["extra"] or len(moves.posts["big"]) > 1:
        hand = _warned(hand, say("A straddle or an extra blind was posted, and is left out."))
    return replace(hand, hero=hero, hero_cards=cards if len(cards) == 4 else "")


def _absent(hand: Hand, moves: Moves, header: str, away: set[int]) -> set[Seat]:
    """In a tournament those who sit out are dealt in and post, but in a cash game they are not."""
    active = {action.seat for action in moves.actions}.union(*moves.posts.values())
    idle = {seat for seat in hand.seats if seat not in active}
    shown = len(moves.posts["ante"]) > 1 or not pattern(_TOURNAMENT).search(header)
    return {
        seat for seat in idle if seat in moves.absent or (active and shown and seat.number in away)
    }


def _order(dealt: list[Seat], moves: Moves, context: str) -> tuple[Seat, ...]:
    if len(dealt) < 2:
        return ()
    for shift, posted in enumerate((moves.posts["big"], moves.posts["small"])):
        if posters := [seat for seat in posted if seat in dealt]:
            return ending_with(dealt, dealt.index(posters[0]) + shift)
    button = pattern(_BUTTON).search(context)
    if not button:
        return ()
    number = int(button[1] or button[2])
    after = sum(seat.number <= number for seat in dealt)
    heads_up = len(dealt) == 2 and any(seat.number == number for seat in dealt)
    return ending_with(dealt, after if heads_up else after + 1)


def _fits(order: tuple[Seat, ...], moves: Moves) -> bool:
    """Whether the small blind sits before the big one, and everyone first acts in turn."""
    actors = dict.fromkeys(action.seat for action in moves.actions)
    turns = [order.index(seat) for seat in actors if seat in order]
    small = moves.posts["small"]
    return not order or (turns == sorted(turns) and (not small or order[-2] in small))


def _with_blinds(hand: Hand, moves: Moves, level: Level | None) -> Hand:
    blinds = (moves.posts["small"], moves.posts["big"])
    small, big = (max(posted.values(), default=0) for posted in blinds)
    if level is None and not big:
        return hand
    if level is None:
        short = any(
            amount + moves.anted(seat) >= seat.stack
            for posted in blinds
            for seat, amount in posted.items()
        )
        if short:
            hand = _warned(
                hand, say("The hand states no level and a blind is all-in, so check the blinds.")
            )
        level = Level(small, max(small, big))
    elif hand.order and 0 < big < min(
        level.big_blind, hand.order[-1].stack - moves.anted(hand.order[-1])
    ):
        hand = _warned(
            hand, say("The big blind that was posted is not the level's, so check the blinds.")
        )
    dead = (
        big
        and not small
        and len(hand.order) > 2
        and hand.order[-2].stack > moves.anted(hand.order[-2])
    )
    if dead:
        hand = _warned(hand, say("Nobody posted the small blind."))
    return replace(hand, small_blind=0 if dead else level.small_blind, big_blind=level.big_blind)


def _with_antes(hand: Hand, moves: Moves, level: Level | None) -> Hand:
    """The largest ante posted, since short stacks post less. A lone ante is the big blind's."""
    antes, big_antes = moves.posts["ante"], moves.posts["big ante"]
    if len(antes) == 1 and not big_antes:
        antes, big_antes = {}, antes
    if hand.order and big_antes and hand.order[-1] not in big_antes:
        hand = _warned(
            hand, say("The one ante was not posted by the big blind, but is counted so.")
        )
    ante, big_ante = (max(posted.values(), default=0) for posted in (antes, big_antes))
    if level and not antes and not big_antes:
        ante = 0 if moves.posts["big"] else level.ante
    return replace(hand, ante=ante, big_blind_ante=big_ante)


def _hero(hand: Hand, moves: Moves) -> Seat | None:
    if len(moves.cards) == 1:
        return next(iter(moves.cards))
    return next(
        (seat for seat in hand.seats if seat.name == "Hero" or seat.name.endswith("[ME]")), None
    )


def _warned(hand: Hand, warning: Message) -> Hand:
    return replace(hand, warnings=(*hand.warnings, warning))
