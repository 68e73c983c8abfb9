"""Slow, obvious judges of the river solver, and random scenarios to try them on."""

import random
from itertools import product

import numpy as np
from scipy.optimize import linprog

from pyapp.app.job import Job
from pyapp.cards.deck import NAMES, RANKS
from pyapp.cards.ranges import CLASSES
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


def deals(matchup):
    """Each pair of hands, with its chance and its result for player 0: 0 wins, 1 ties, 2 loses."""
    first, second = matchup.hands
    found = []
    for one, two in product(range(len(first)), range(len(second))):
        chance = first.weights[one] * second.weights[two]
        if {*first.cards[one]} & {*second.cards[two]}:
            continue
        if first.names[one] == second.names[two]:
            chance *= matchup.twins
        found.append(
            ((one, two), chance, 1 - np.sign(first.strengths[one] - second.strengths[two]))
        )
    total = sum(chance for _, chance, _ in found)
    return [(hands, chance / total, result) for hands, chance, result in found]


def worth(game, strategy, player, respond):
    """The player's mean worth, deal by deal, with or without a best response."""

    def below(node, hand, facing):
        if not node.actions:
            payoffs = game.payoffs[player, node.index]
            return sum(chance * payoffs[result] for _, chance, result in facing)
        shares, children = strategy[node.index], game.tree.children(node)
        if node.player != player:
            return sum(
                below(child, hand, [(two, chance * row[two], end) for two, chance, end in facing])
                for child, row in zip(children, shares.tolist(), strict=True)
            )
        values = [below(child, hand, facing) for child in children]
        held = node.index in game.locks and game.locks[node.index].held[hand]
        return max(values) if respond and not held else shares[:, hand] @ values

    by_hand = {}
    for hands, chance, result in deals(game.matchup):
        seen = (hands[1 - player], chance, 2 - result if player else result)
        by_hand.setdefault(hands[player], []).append(seen)
    return sum(below(game.tree.nodes[0], hand, facing) for hand, facing in by_hand.items())


def linear_programme(game):
    """Player 0's value in the sequence form of Koller, Megiddo and von Stengel."""
    tree, counts = game.tree, game.matchup.counts

    def last_action(node, player):
        while node.index and node.player == player:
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
    dealt = deals(game.matchup)
    for node in tree.endings:
        row, column = ours.index(last_action(node, 0)), theirs.index(last_action(node, 1))
        for (one, two), chance, result in dealt:
            payoff[one, row, two, column] += chance * _chips(tree, node, result)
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


def _chips(tree, node, result):
    share = (1.0 if node.player == 0 else 0.0) if node.folded else 1 - result / 2
    return share * (tree.rules.pot + sum(node.put)) - node.put[0]
