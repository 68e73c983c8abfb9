"""Seeded tournaments at one table, in which flops are checked down unless a policy plays them."""

from dataclasses import replace

import numpy as np

from pyapp.cards.ranges import CLASS_OF, combination_of
from pyapp.cards.strength import strength
from pyapp.games.preflop import Rules, Solver, build_tree, value_game
from pyapp.games.stakes import CHIPS, Icm
from pyapp.poker.actions import FOLD
from pyapp.poker.hand import Move, Player
from pyapp.poker.pots import settle
from pyapp.poker.state import opening_state
from pyapp.poker.table import Blinds, Table
from pyapp.steps import finish
from pyapp.tournament.icm import Tournament
from tests.reading.histories.dealer import DealtHand, time_of

NAMES = ("Hero", "kestrel", "fern", "moss", "reed", "sedge", "plover", "dunlin", "teal")


def played_hand(random, number, stacks, blinds, policy, later=None):
    """The hand, and the stacks after it. `stacks` is by name, and the button moves each hand.

    `policy(table, hero)` gives a function from the state, the actions so far and the actor's cards
    to an action before the flop. `later(state, moves, cards, board)` gives one after it.
    """
    names = [name for name in stacks if stacks[name]]
    names = names[number % len(names) :] + names[: number % len(names)]
    table = Table(tuple(stacks[name] for name in names), blinds)
    deck, hero = random.sample(range(52), 5 + 2 * len(names)), names.index("Hero")
    held = [tuple(deck[5 + 2 * seat : 7 + 2 * seat]) for seat in range(len(names))]
    state, moves, choose = opening_state(table), [], policy(table, hero)
    while not state.is_over:
        if (seat := state.actor) is None:
            state = state.next_round()
            continue
        path = tuple(move.action for move in moves)
        if state.round and later:
            action = later(state, moves, held[seat], tuple(deck[: state.round + 2]))
        else:
            action = state.call() if state.round else choose(state, path, held[seat])
        if not state.is_legal(action):  # A push that nobody can match is a call.
            action = state.call()
        moves.append(Move(state.round, seat, action))
        state = state.after(action)
    won = settle(state, strength([[*cards, *deck[:5]] for cards in held]).tolist()).won
    after = {name: round(stacks[name] + chips) for name, chips in zip(names, won, strict=True)}
    after[max(after, key=after.get)] += sum(table.stacks) - sum(after.values())
    players = [Player(name, stacks[name], NAMES.index(name) + 1) for name in names]
    players[hero] = replace(players[hero], cards=held[hero])
    board = tuple(deck[: 5 if len(state.in_hand) > 1 else state.round and state.round + 2])
    told = {"id": str(9_000_000 + number), "time": time_of(number), "hero": hero}
    return DealtHand(table, tuple(moves), board, players=tuple(players), **told), stacks | after


def tournament(random, seats, hands, blinds_for, policy):
    """When the hero is knocked out or wins, the table starts again."""
    played, stacks = [], {}
    for number in range(hands):
        if not stacks.get("Hero") or sum(map(bool, stacks.values())) < 2:
            stacks = dict.fromkeys(NAMES[:seats], 3000)
        hand, stacks = played_hand(random, number, stacks, blinds_for(stacks), policy)
        played.append(hand)
    return played


class SolvedPlay:
    """Everyone follows the solution of the whole tree, but for the hero's planted errors."""

    def __init__(self, random, prizes=(), opens=(), blunders=0.0):
        self.random, self.prizes, self.opens, self.blunders = random, prizes, opens, blunders
        self.planted = {}
        """The loss of each, by the hand's index and the node."""
        self._hand = -1

    def __call__(self, table, hero):
        self._hand += 1
        stakes = CHIPS
        if self.prizes:
            prizes = np.array(self.prizes[: table.seats], dtype=float)
            stakes = Icm(np.array(table.stacks, dtype=float), Tournament(prizes))
        tree = finish(build_tree(table, Rules(opens=self.opens)))
        game = finish(value_game(tree, stakes))
        solution = finish(Solver(game, accuracy=0.0005).solve())

        def choose(state, path, cards):
            node = tree.named.get("/".join(action.preflop_name for action in path))
            node = node or next((it for it in tree.decisions if it.state == state), None)
            if node is None or node.actor != state.actor:
                return FOLD
            hand = CLASS_OF[combination_of(*cards)]
            shares, evs = solution.strategy(node)[:, hand], solution.action_ev(node)[:, hand]
            action = self.random.choices(node.actions, np.where(shares > 0.02, shares, 0))[0]
            is_costly = np.ptp(evs) > 0.4 * game.units[hero]
            if state.actor == hero and is_costly and self.random.random() < self.blunders:
                unit = 1 if self.prizes else table.blinds.big
                self.planted[self._hand, node.name] = np.ptp(evs) / unit
                return node.actions[evs.argmin()]
            return action

        return choose


def rule_of_thumb(table, hero):
    """Quick play by the ranks of the cards, with limps, small raises, calls and pushes."""

    def choose(state, path, cards):
        low, high = sorted(card // 4 for card in cards)
        score = 2 * high + low + 16 * (low == high) + 3 * (cards[0] % 4 == cards[1] % 4)
        big, seat = table.blinds.big, state.actor
        is_short = state.whole_stack(seat) < 14 * big
        if state.price <= big:
            needed = min(23 + 2 * len(state.waiting) - 4, 33)
            if score >= needed:
                return state.all_in() if is_short else state.raise_to(round(2.2 * big))
            return state.call() if seat >= table.seats - 2 and score > 14 else FOLD
        if score >= 35:
            return state.all_in()
        is_cheap = state.price <= 3 * big and score >= (20 if seat == table.seats - 1 else 33)
        return state.call() if is_cheap else FOLD

    return choose


def small_bets(state, _moves, cards, board):
    """After the flop, a pair of any kind bets half the pot or calls."""
    ranks = [card // 4 for card in (*cards, *board)]
    if not any(ranks.count(rank) > 1 for rank in ranks[:2]):
        return FOLD if state.faces_bet else state.call()
    return state.call() if state.faces_bet else state.raise_to(max(round(state.pot / 2), 1))


def deep_to_short(random, hands):
    """Nine seats, whose average stack falls from 100 big blinds to 10."""
    for number in range(hands):
        mean = 100_000 * 0.1 ** (number / (hands - 1))
        stacks = {name: 25 * round(mean * random.uniform(0.5, 1.5) / 25) for name in NAMES}
        blinds = Blinds(500, 1000, 125)
        yield played_hand(random, number, stacks, blinds, rule_of_thumb, small_bets)[0]


def full_tables(random, hands):
    """Nine seats of 5 to 40 big blinds, the hero's at most 30, so that every hand is judged."""
    for number in range(hands):
        stacks = {name: 200 * random.randint(25, 150 if name == "Hero" else 200) for name in NAMES}
        yield played_hand(random, number, stacks, Blinds(500, 1000, 125), rule_of_thumb)[0]
