"""Seeded random hands, played by the rules."""

from dataclasses import dataclass, replace

from pyapp.poker.actions import FOLD
from pyapp.poker.hand import Hand, Move, Player
from pyapp.poker.state import opening_state
from pyapp.poker.table import Blinds, Table

NAMES = [
    *("Ann", "Ann Lee", "ottoline (7)", "Quill 88", "60418825", "Bri$ket", "joão_pé", "x-Noël-x"),
    *("Mr folds", "Player 2", "Rook&Ladder", "a: b", "山田", "drum.major", "calls", "O'Hara"),
]


@dataclass(frozen=True, kw_only=True)
class DealtHand(Hand):
    """With all else that a site writes of it."""

    players: tuple[Player, ...]
    hero: int
    id: str
    time: str
    tournament: str = "3400001"
    site: str = ""
    not_dealt_in: tuple[Player, ...] = ()
    bounty_paid: float | None = None


def random_hand(random, number, knockout=False):
    """Some stacks cannot cover their posts, and sometimes nobody is in the small blind."""
    seats = random.randint(2, 9)
    big = random.choice([20, 150, 1200, 50_000])
    small = 0 if seats > 2 and random.random() < 0.1 else big // 2
    ante, big_ante = random.choice([(0, 0), (big // 10, 0), (big // 10, 0), (0, big)])
    stacks = [random.randint(3 * big, 60 * big) for _ in range(seats)]
    if random.random() < 0.4:
        short = random.choice([seats - 1, seats - 1, seats - 2 if small else 0, 0])
        stacks[short] = random.randint(big + 1 if big_ante else 1, big + ante + big_ante)
    if big_ante and stacks[-1] <= 2 * big:
        big_ante = stacks[-1] - big
    blinds = Blinds(small, big, ante, big_ante)
    table = Table(tuple(stacks), blinds, button_seat=None if small else seats - 2)
    deck = random.sample(range(52), 7)
    numbers = sorted(random.sample(range(1, 11), seats))
    turn = random.randrange(seats)
    hero = random.randrange(seats)
    players = [
        Player(name, stack, seat, random.randint(100, 9999) / 100 if knockout else None)
        for name, stack, seat in zip(
            random.sample(NAMES, seats), stacks, numbers[turn:] + numbers[:turn], strict=True
        )
    ]
    players[hero] = replace(players[hero], cards=tuple(deck[:2]))
    moves, state = _played(random, table)
    shown = 5 if len(state.in_hand) > 1 else (0, 3, 4, 5)[state.round]
    return DealtHand(
        table,
        tuple(moves),
        tuple(deck[2 : 2 + shown]),
        players=tuple(players),
        hero=hero,
        id=str(7_000_000 + number),
        time=time_of(number),
        bounty_paid=0.5 if knockout else None,
    )


def time_of(number):
    return f"2026-03-{13 + number // 1440:02} {number // 60 % 24:02}:{number % 60:02}:07"


def _played(random, table):
    moves, state = [], opening_state(table)
    while not state.is_over:
        if state.actor is None:
            state = state.next_round()
            continue
        roll, bounds = random.random(), state.raise_bounds()
        action = state.call()
        if roll < 0.5 and state.faces_bet:
            action = FOLD
        elif roll > 0.75 and bounds:
            action = state.raise_to(bounds[0] + random.choice([0, 7, table.blinds.big, bounds[1]]))
        moves.append(Move(state.round, state.actor, action))
        state = state.after(action)
    return moves, state
