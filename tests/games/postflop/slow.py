"""Slow, obvious judges of the postflop solver, and random scenarios to try them on."""

import random
from functools import cache, partial
from itertools import product

import numpy as np
from scipy.optimize import linprog

from pyapp.app.job import Job
from pyapp.cards.deck import NAMES, RANKS
from pyapp.cards.ranges import CLASSES
from pyapp.cards.strength import board_strength, strength
from pyapp.steps import finish


def random_scenario(tool, seed, most_classes=4):
    generator = random.Random(seed)

    def some(options, most):
        return ",".join(generator.sample(options, generator.randint(1, most)))

    def hands():
        names = RANKS[-6:] if tool == "akq" else CLASSES[:4] + CLASSES[13:17] + CLASSES[26:30]
        count = generator.randint(most_classes // 2, most_classes)
        weights = ["", "", ":0.5", ":0.1"]
        return ",".join(name + generator.choice(weights) for name in generator.sample(names, count))

    fields = {"oop": hands(), "ip": hands(), "pot": "10", "accuracy": "0.02%"}
    fields["stack"] = generator.choice(["4", "10", "25"])
    for player in ("oop", "ip"):
        fields[f"{player}_bets"] = some(["33%", "75%", "12", "allin"], 2)
        fields[f"{player}_raises"] = generator.choice(["none", "3x", "100%,allin"])
    fields["max_raises"] = generator.choice("112")
    if tool == "akq":
        return fields | {"deck": generator.choice(["shared", "pairs", "independent"])}
    return fields | {"board": "".join(generator.sample(NAMES[:44], 5))}


def solve(tool, **fields):
    return finish(Job(tool, fields).work(explore=False))


def results(matchup, board):
    """`[hand, hand]`: on a whole board, 0 where player 0 wins, 1 for a tie, and 2 for a loss."""

    def strengths(hands):
        if hands.is_omaha:
            return np.array([board_strength(cards, board) for cards in hands.cards])
        return strength([[*cards, *board] for cards in hands.cards]) if board else hands.keys

    first, second = map(strengths, matchup.hands)
    return (1 - np.sign(first[:, None] - second)).tolist()


def deals(matchup):
    """Each pair of hands that can be dealt, with its chance."""
    first, second = matchup.hands
    found = {}
    for one, two in product(range(len(first)), range(len(second))):
        if not {*first.cards[one]} & {*second.cards[two]}:
            alike = matchup.twins if first.names[one] == second.names[two] else 1
            found[one, two] = first.weights[one] * second.weights[two] * alike
    total = sum(found.values())
    return {hands: chance / total for hands, chance in found.items()}


def worths(game, strategy, player):
    """The player's mean worth as played, and with a best response, deal by deal."""
    matchup, first_board = game.matchup, game.board
    cards = [[{*row} for row in hands.cards.tolist()] for hands in matchup.hands]
    on_board = cache(lambda board: results(matchup, board))
    payoffs_at = cache(lambda node: game.payoffs(node)[player].tolist())

    @cache
    def shares_at(node, board):
        if board == first_board:
            return strategy.opening[node].tolist()
        runout = [card for card in range(52) if card not in board[:-1]].index(board[-1])
        return strategy.later[board[:-1], node.player].at(node, runout).tolist()

    def over_cards(board, hand, facing, then):
        value = best = 0
        for card in set(range(52)) - {*board} - cards[player][hand]:
            chances = {
                two: chance / (52 - 2 * matchup.hand_size - len(board))
                for two, chance in facing.items()
                if card not in cards[1 - player][two]
            }
            more = then((*board, card), hand, chances)
            value, best = value + more[0], best + more[1]
        return value, best

    def ending(node, board, hand, facing):
        payoffs = payoffs_at(node)
        if node.folded:
            return (payoffs[0] * sum(facing.values()),) * 2
        if 0 < len(board) < 5:
            return over_cards(board, hand, facing, partial(ending, node))
        table = on_board(tuple(sorted(board)))
        ends = {two: 2 - table[two][hand] if player else table[hand][two] for two in facing}
        return (sum(payoffs[ends[two]] * chance for two, chance in facing.items()),) * 2

    def below(tree, node, board, hand, facing):
        if later := node.after_card:
            return over_cards(board, hand, facing, partial(below, later, later.root))
        if not node.actions:
            return ending(node, board, hand, facing)
        value, bests = 0, []
        for child, row in zip(tree.children(node), shares_at(node, board), strict=True):
            is_own = node.player == player
            rest = facing if is_own else {two: chance * row[two] for two, chance in facing.items()}
            more = below(tree, child, board, hand, rest)
            value += more[0] * (row[hand] if is_own else 1)
            bests.append(more[1])
        if node.player != player:
            return value, sum(bests)
        lock = game.locks.get((board, node))
        return value, lock.shares[:, hand] @ bests if lock and lock.held[hand] else max(bests)

    by_hand = {}
    for hands, chance in deals(matchup).items():
        by_hand.setdefault(hands[player], {})[hands[1 - player]] = chance
    found = [below(game.tree, game.tree.root, first_board, *seen) for seen in by_hand.items()]
    return np.sum(found, axis=0)


def linear_programme(game):
    """Player 0's value with no card to come, in Koller, Megiddo and von Stengel's sequence form."""
    tree, counts = game.tree, game.matchup.counts

    def last_action(node, player):
        while node.index and tree.nodes[node.parent].player != player:
            node = tree.nodes[node.parent]
        return node.index

    def flows(player):
        own = [node for node in tree.decisions if node.player == player]
        columns = [0] + [child.index for node in own for child in tree.children(node)]
        rows = np.zeros((1 + len(own), len(tree.nodes)))
        rows[0, 0] = 1
        for row, node in enumerate(own, 1):
            rows[row, node.children], rows[row, last_action(node, player)] = 1, -1
        sums = np.tile(np.eye(len(rows))[0], counts[player])
        return columns, np.kron(np.eye(counts[player]), rows[:, columns]), sums

    (ours, own_flows, own_sums), (theirs, other_flows, other_sums) = flows(0), flows(1)
    payoff = np.zeros((counts[0], len(ours), counts[1], len(theirs)))
    dealt, ends = deals(game.matchup), results(game.matchup, game.board)
    for node in tree.leaves:
        row, column = ours.index(last_action(node, 0)), theirs.index(last_action(node, 1))
        for (one, two), chance in dealt.items():
            payoff[one, row, two, column] += chance * _chips(node, ends[one][two])
    payoff = payoff.reshape(own_flows.shape[1], -1)
    answer = linprog(
        np.concatenate([np.zeros(len(payoff)), -other_sums]),
        A_ub=np.hstack([-payoff.T, other_flows.T]),
        b_ub=np.zeros(payoff.shape[1]),
        A_eq=np.hstack([own_flows, np.zeros((len(own_flows), len(other_flows)))]),
        b_eq=own_sums,
        bounds=[(0, None)] * len(payoff) + [(None, None)] * len(other_flows),
    )
    return -answer.fun


def _chips(node, result):
    share = (1.0 if node.player == 0 else 0.0) if node.folded else 1 - result / 2
    return share * node.state.pot - node.state.earlier[0] - node.state.bets[0]
