"""The decision and the hand that the user is looking at."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASSES
from pyapp.core.tool import Focus
from pyapp.games.grading import Grade
from pyapp.games.preflop import Breakdown, Decision, Node, PreflopPolicy, Tree
from pyapp.games.preflop.margins import margins
from pyapp.panels.preflop_words import ActionWords, EvUnit, ev_unit, words_at
from pyapp.tools.preflop.solve import Analysis
from pyapp.tools.preflop.spots import spots_of
from pyapp.view.blocks import Command, focus_on
from pyapp.words import Text, say

START = "start"
"""The first node in the focus, where its own empty name would mean no choice."""


@dataclass(frozen=True)
class Place:
    analysis: Analysis
    node: Node
    """A decision."""
    hand: int
    ending: Node | None = None
    """Set when the user has walked past the decision to the end of the betting."""

    @property
    def tree(self) -> Tree:
        return self.analysis.scenario.tree

    @property
    def policy(self) -> PreflopPolicy:
        return self.analysis.solution

    @property
    def seat(self) -> int:
        return self.node.seat

    @property
    def position(self) -> str:
        return self.node.position

    @property
    def unit(self) -> EvUnit:
        return ev_unit(self.tree.table, self.analysis.scenario.stakes)

    @cached_property
    def words(self) -> list[ActionWords]:
        return words_at(self.node)

    @cached_property
    def played(self) -> Decision | None:
        """What the user did here with their cards, from the solve that a review would make.

        That solve stops once the action is clearly best. If the whole tree agrees that it is, its
        figures are the closer ones.
        """
        holding = self.analysis.holding
        if not (holding and self.is_own) or self.taken is None:
            return None
        whole = Decision(self.analysis.solution, self.node, holding.hand, self.taken)
        for own in self.analysis.decisions:
            if (own.node.path, own.node.actions) == (self.node.path, self.node.actions):
                return whole if own.grade == Grade.BEST == whole.grade else own
        return whole

    def _source(self, hand: int) -> tuple[PreflopPolicy, Node]:
        """Where this hand's figures come from."""
        if self.played and self.played.hand == hand:
            return self.played.solution, self.played.node
        return self.policy, self.node

    def breakdown(self, hand: int, action: int) -> Breakdown:
        policy, node = self._source(hand)
        odds = policy.breakdown(node, hand, action)
        assert odds
        return odds

    @cached_property
    def evs(self) -> Floats:
        """`[action, hand]`."""
        evs = self.policy.action_ev(self.node)
        if self.played:
            evs[:, self.played.hand] = self.played.action_ev
        return evs

    @cached_property
    def strategy(self) -> Floats:
        """`[action, hand]`."""
        strategy = self.policy.strategy(self.node)
        if self.played:
            strategy[:, self.played.hand] = self.played.strategy
        return strategy

    @cached_property
    def margins(self) -> Floats:
        """`[action, hand]`."""
        found = margins(self.policy, self.node)
        if played := self.played:
            found[:, played.hand] = margins(played.solution, played.node)[:, played.hand]
        return found

    def best(self, hand: int) -> int:
        """The action to recommend: the one that the hand mostly takes, unless a lock holds it."""
        is_locked = self.policy.locked(self.node)[hand]
        return int((self.evs if is_locked else self.strategy)[:, hand].argmax())

    @property
    def is_locked(self) -> bool:
        return bool(self.policy.locked(self.node).any())

    @property
    def is_own(self) -> bool:
        """It is the user's decision, and their cards are known."""
        return self.analysis.holding is not None and self.analysis.hero in (None, self.seat)

    def is_held(self, hand: int) -> bool:
        """It is the user's own hand here."""
        holding = self.analysis.holding
        return bool(holding and self.is_own and holding.hand == hand)

    @property
    def taken(self) -> int | None:
        """The action that was really played here."""
        played = self.analysis.scenario.played
        exact = played.steps[: played.exact]
        return next((taken for node, taken in exact if node is self.node), None)

    @property
    def one_blind(self) -> float:
        """What winning a big blind is worth to this seat."""
        return self.policy.yardstick(self.node)

    def error(self, hand: int) -> float:
        """A smaller difference in EV may be the solver's own."""
        policy, node = self._source(hand)
        return max(2 * policy.gap_at(node), 0.005) * self.one_blind


def place_in(analysis: Analysis, focus: Focus) -> Place:
    """What the focus names, or else the user's own decision, or else the first."""
    tree = analysis.scenario.tree
    name = focus.get("node")
    node = tree.root if name == START else tree.named.get(name) if name else None
    node = node or spots_of(tree).get(focus.get("spot", ""))
    node, ending = node or own_decision(analysis) or tree.root, None
    if not node.actions and node.parent:
        node, ending = node.parent, node
    place = Place(analysis, node, 0, ending)
    if focus.get("hand") in CLASSES:
        hand = CLASSES.index(focus["hand"])
    else:
        hand = analysis.holding.hand if analysis.holding and place.is_own else _closest_hand(place)
    return Place(analysis, node, hand, ending)


def own_decision(analysis: Analysis) -> Node | None:
    """The user's last decision in the hand played, or the one that it leads up to."""
    if analysis.hero is None:
        return None
    played, tree = analysis.scenario.played.steps, analysis.scenario.tree
    start = played[-1][0].children[played[-1][1]] if played else tree.root
    own = [node for node, _ in played if node.actor == analysis.hero]
    if own and start.actor != analysis.hero:
        return own[-1]
    return decision_of(analysis, analysis.hero, start)


def decision_of(analysis: Analysis, seat: int, start: Node) -> Node | None:
    """The seat's next decision if the others fold, or else its commonest one."""
    node = start
    while node.actions and node.actor != seat:
        node = node.children[0]
    own = (
        [node] if node.actions else [n for n in analysis.scenario.tree.decisions if n.actor == seat]
    )
    return max(own, key=analysis.solution.reach, default=None)


def go_to(node: Node) -> Command:
    return focus_on(node=node.name or START, spot="", paint="", hand="")


def player_at(analysis: Analysis, seat: int) -> Text:
    seating = analysis.scenario.seating
    position, name = seating.table.positions[seat], seating.names[seat]
    return (
        say("{seat} ({player})", seat=position, player=name)
        if name not in ("", position)
        else position
    )


def _closest_hand(place: Place) -> int:
    """The bottom of the range: of the hands always played, the one that gains least."""
    is_played = place.policy.strategy(place.node)[0] < 0.01
    is_held = place.policy.range(place.node) > 0
    gains = place.evs[1:].max(axis=0) - place.evs[0]
    return int(np.where(is_played & is_held, gains, np.inf).argmin())
