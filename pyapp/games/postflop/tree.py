"""The tree of a hand between two players. Player 0 is out of position and acts first.

A `Tree` holds the betting up to the next card. The betting after a card is the same whichever card
comes, so a card node has a single tree after it. Without cards, one tree holds every round.

>>> from pyapp.poker.sizes import ALL_IN
>>> from pyapp.steps import finish
>>> tree = finish(grow(Rules(pot=2, stack=2, rounds=(RoundSizes(bets=((), (ALL_IN,))),))))
>>> [(node.path, node.names) for node in tree.decisions]
[('', ('check',)), ('check', ('check', 'bet 2')), ('check/bet 2', ('fold', 'call'))]
"""

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from pyapp.poker.actions import FOLD, Action, Kind
from pyapp.poker.sizes import Size, Sizes
from pyapp.poker.state import RIVER, State, heads_up_state
from pyapp.steps import Steps


@dataclass(frozen=True)
class RoundSizes:
    """Each player's sizes in one round."""

    bets: tuple[Sizes, Sizes]
    raises: tuple[Sizes, Sizes] = ((), ())


@dataclass(frozen=True)
class Rules:
    pot: float
    stack: float
    rounds: tuple[RoundSizes, ...]
    """The last is the river."""
    max_raises: int = 1
    deals_cards: bool = False
    """Whether a card comes between two rounds."""
    rake: float = 0.0
    """The house's share of the final pot, without an uncalled bet."""
    rake_cap: float = math.inf
    is_pot_limit: bool = False

    @property
    def start(self) -> State:
        return heads_up_state((self.stack, self.stack), self.pot, RIVER + 1 - len(self.rounds))

    def sizes_at(self, node: "Node") -> Sizes:
        sizes = self.rounds[node.round - RIVER - 1]
        return (sizes.raises if node.bet_count else sizes.bets)[node.player]


@dataclass(eq=False)
class Node:
    index: int
    parent: int
    line: tuple[Action, ...]
    """The actions since the start of this tree."""
    state: State
    bet_count: int = 0
    """The bets and raises so far in this round."""
    actions: tuple[Action, ...] = ()
    """Check, or fold and call; then the bets or raises, smallest first."""
    first_child: int = 0
    after_card: "Tree | None" = None
    number: int = 0
    """Its place among the nodes of the whole hand."""
    is_pot_limit: bool = False

    @property
    def kind(self) -> Literal["decision", "card", "ending"]:
        return "decision" if self.actions else "card" if self.after_card else "ending"

    @cached_property
    def player(self) -> int:
        """Whose turn it is. After a fold, the winner."""
        return (self.state.waiting or self.state.in_hand)[0]

    @property
    def round(self) -> int:
        return self.state.round

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(action.name for action in self.actions)

    @property
    def path(self) -> str:
        return "/".join(action.name for action in self.line)

    @property
    def children(self) -> slice:
        return slice(self.first_child, self.first_child + len(self.actions))

    @property
    def faces_bet(self) -> bool:
        return self.actions[:1] == (FOLD,)

    @property
    def folded(self) -> bool:
        return len(self.state.in_hand) == 1

    @property
    def pot(self) -> float:
        return self.state.pot

    def sized_bet(self, size: Size) -> Action:
        """The bet or raise of this size here, within what is legal."""
        state = self.state
        pot, stack = state.dead_pot + sum(state.earlier), state.whole_stack(self.player)
        raises = max(self.bet_count - 1, 0)
        total = size.total(pot, state.price, stack, RIVER + 1 - state.round, raises)
        if self.is_pot_limit:
            total = min(total, Size(1, "pot").total(pot, state.price))
        return state.raise_to(max(total, state.price + state.least_raise))

    @property
    def staked(self) -> float:
        """What each player has put in since the start of the hand, apart from an uncalled bet."""
        return self.state.earlier[0] + min(self.state.bets)


@dataclass(eq=False)
class Tree:
    nodes: list[Node] = field(default_factory=list)
    """Level by level, so that a node's children stand together, after it."""

    @property
    def root(self) -> Node:
        return self.nodes[0]

    @cached_property
    def decisions(self) -> list[Node]:
        return [node for node in self.nodes if node.actions]

    @cached_property
    def leaves(self) -> list[Node]:
        """The endings and the card nodes."""
        return [node for node in self.nodes if not node.actions]

    @cached_property
    def later(self) -> list["Tree"]:
        """The tree after each card node."""
        return [node.after_card for node in self.nodes if node.after_card]

    @cached_property
    def levels(self) -> list[list["Tree"]]:
        """This tree and all those below it, by the number of cards on the way."""
        levels = [[self]]
        while below := [later for tree in levels[-1] for later in tree.later]:
            levels.append(below)
        return levels

    @cached_property
    def all_nodes(self) -> list[Node]:
        return [node for level in self.levels for tree in level for node in tree.nodes]

    @cached_property
    def action_counts(self) -> tuple[int, int]:
        """Each player's actions, summed over their decisions."""
        counts = [0, 0]
        for node in self.decisions:
            counts[node.player] += len(node.actions)
        return counts[0], counts[1]

    def children(self, node: Node) -> list[Node]:
        return self.nodes[node.children]

    def child(self, node: Node, name: str) -> Node | None:
        return self.children(node)[node.names.index(name)] if name in node.names else None

    def way_to(self, node: Node) -> list[Node]:
        """The nodes from the root to this one."""
        return [*self.way_to(self.nodes[node.parent]), node] if node.index else [node]

    def below(self, top: Node) -> tuple["Tree", list[Node]]:
        """A copy of the part from this node on, and the node that each of its own stands for. The
        trees after a card are shared."""
        originals = [top]
        for node in originals:
            originals += self.children(node)
        places = {node.index: place for place, node in enumerate(originals)}
        copies = [
            replace(
                node,
                index=place,
                parent=places.get(node.parent, 0),
                first_child=places.get(node.first_child, 0),
            )
            for place, node in enumerate(originals)
        ]
        return Tree(copies), originals


class TooManyDecisionsError(Exception):
    """The tree passed its limit, and was not grown further."""


def grow(rules: Rules, most_decisions: float = math.inf) -> Steps[Tree]:
    """The whole hand."""
    trees = [Tree([Node(0, 0, (), rules.start)])]
    for tree in trees:
        yield from grow_to_next_card(rules, tree, most_decisions)
        most_decisions -= len(tree.decisions)
        trees += tree.later
    for number, node in enumerate(trees[0].all_nodes):
        node.number = number
    return trees[0]


def grow_to_next_card(rules: Rules, tree: Tree, most_decisions: float) -> Steps[None]:
    """Grow a tree from its root. Each tree after a card is left as a root."""
    decisions = 1
    for node in tree.nodes:
        if node.state.waiting:
            node.is_pot_limit = rules.is_pot_limit
            node.actions, node.first_child = _actions(rules, node), len(tree.nodes)
            for action in node.actions:
                tree.nodes.append(_after(rules, node, action, len(tree.nodes)))
                decisions += bool(tree.nodes[-1].state.waiting)
                if decisions > most_decisions:
                    raise TooManyDecisionsError
                yield 0.0


def _after(rules: Rules, node: Node, action: Action, index: int) -> Node:
    state = node.state.after_unchecked(action)
    child = Node(
        index, node.index, (*node.line, action), state, node.bet_count + action.is_aggressive
    )
    if state.waiting or state.is_over:
        return child
    if rules.deals_cards:
        child.after_card = Tree([Node(0, 0, (), state.next_round())])
    else:
        child.state, child.bet_count = state.next_round(), 0
    return child


def _actions(rules: Rules, node: Node) -> tuple[Action, ...]:
    """Of two sizes with one name, the larger stays."""
    call = node.state.call()
    passive = (FOLD, call) if call.kind is Kind.CALL else (call,)
    if node.bet_count > rules.max_raises or node.state.raise_bounds() is None:
        return passive
    bets = sorted(map(node.sized_bet, rules.sizes_at(node)))
    return (*passive, *{action.name: action for action in bets}.values())
