"""The spot and the hand that the user is looking at."""

from dataclasses import dataclass

import numpy as np

from pyapp.cards.ranges import CLASSES
from pyapp.core.tool import Focus
from pyapp.games.pushfold.play import Decision
from pyapp.games.pushfold.table import Spot
from pyapp.panels.action_words import colour_of, label_of
from pyapp.tools.pushfold.history import focus_of
from pyapp.tools.pushfold.scenario import Scenario
from pyapp.tools.pushfold.solve import Solution
from pyapp.words import Message, say


@dataclass(frozen=True)
class Chosen:
    solution: Solution
    name: str
    hand: int
    painting: bool

    @property
    def scenario(self) -> Scenario:
        return self.solution.scenario

    @property
    def spot(self) -> Spot:
        return self.scenario.table.spots[self.name]

    @property
    def decision(self) -> Decision:
        return self.solution.play.decisions[self.spot]

    @property
    def for_chips(self) -> Decision | None:
        """The same spot without prizes, where there is something to compare."""
        play = self.solution.for_chips
        return play.decisions[self.spot] if play and not self.is_locked else None

    @property
    def is_locked(self) -> bool:
        return self.spot in self.scenario.locks

    @property
    def seat(self) -> str:
        return self.scenario.seats[self.spot.seat]

    @property
    def pusher(self) -> str:
        return self.scenario.seats[self.spot.pusher]

    @property
    def action(self) -> Message:
        return say("Push") if self.spot.is_push else label_of("call")

    @property
    def depth(self) -> float:
        """The most that this decision can lose, in big blinds."""
        table, (seat, pusher) = self.scenario.table, self.spot
        opponents = [*table.callers(pusher)] if self.spot.is_push else [pusher]
        return float(min(table.stacks[seat], table.stacks[opponents].max()) / table.blinds.big)


def choose(solution: Solution, focus: Focus) -> Chosen:
    """What the focus names, or else the user's own in a hand history, or else a default."""
    scenario = solution.scenario
    own = focus_of(scenario.hand) if scenario.hand else {}
    spots = scenario.table.spots
    name = next(name for name in (focus.get("spot"), own.get("spot"), *spots) if name in spots)
    closest = CLASSES[_closest_hand(solution.play.decisions[spots[name]])]
    hand = next(hand for hand in (focus.get("hand"), own.get("hand"), closest) if hand in CLASSES)
    painting = focus.get("paint") == name and spots[name] in scenario.locks
    return Chosen(solution, name, CLASSES.index(hand), painting)


def spot_colour(spot: Spot) -> str:
    return colour_of("raise" if spot.is_push else "call")


def unit_of(scenario: Scenario) -> Message:
    return say("in prize money") if scenario.for_prizes else say("in chips")


def _closest_hand(decision: Decision) -> int:
    """The bottom of the range: the hand always played that gains least."""
    return int(np.where(decision.range == 1, np.nan_to_num(decision.gain), np.inf).argmin())
