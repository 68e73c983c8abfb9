"""Whole hands against the solution. The likeliest lines are solved while the user thinks."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from pyapp.cards.deck import names_of
from pyapp.core.tool import Carry, Change, Event, Focus
from pyapp.poker.actions import Kind
from pyapp.poker.state import PREFLOP
from pyapp.steps import Steps
from pyapp.tools.train.asking import result_of
from pyapp.tools.train.course import Course
from pyapp.tools.train.hands.dealing import deal
from pyapp.tools.train.hands.place import PLACE, Place, place_in, score_in
from pyapp.tools.train.hands.playing import Position
from pyapp.tools.train.hands.view import Screen
from pyapp.tools.train.practice import Practice
from pyapp.tools.train.tables import SolvedTable
from pyapp.view.blocks import Block, Headline
from pyapp.words import say

HANDS_A_TABLE = 4
"""Where tables have to be solved."""
LEANINGS = {Kind.CHECK: 0.3, Kind.CALL: 0.3}
"""People take these more often than the solution does."""


class Hands(Practice[Place, Position]):
    """Each part is where a hand stands after some choices: at the next one, or at its end."""

    first = Place()

    def __init__(self, course: Course) -> None:
        super().__init__(course)
        self._latest: dict[int, SolvedTable] = {}

    def wanted(self, focus: Focus) -> Iterator[Place]:
        way = self._way(focus.get(PLACE, ""))
        here = way[-1]
        yield from (place for place in way if not self._ended(place))
        following, later = Place(here.number + 1), Place(here.number + 2)
        options = self._options(here)
        for place in (*options[:2], following, *self._options(following)[1:2], later, *options[2:]):
            yield from self._to_the_flop(place)

    def solve(self, key: Place) -> Steps[Position]:
        if (position := self._unsolved(key)) is None:
            random = Random(f"{self.course.name} hand {key.number}")
            position = Position.opening(deal((yield from self._table(key.number)), random))
        return (yield from position.solved(self.tables))

    def is_ready(self, focus: Focus) -> bool:
        return self._position(self._way(focus.get(PLACE, ""))[-1]) is not None

    def view(self, focus: Focus) -> list[Block]:
        text = focus.get(PLACE, "")
        place = self._way(text)[-1]
        position = self._position(place)
        if position is None and place == place_in(text, self.mark):
            position = self._unsolved(place)
        if position is None:
            return [Headline(say("The hand is being dealt and solved."))]
        return Screen(position, place, score_in(focus, self.mark), self.mark).blocks(focus)

    def result(self) -> Mapping[str, Any]:
        """The first hand, at the user's first decision."""
        prompt = self.solved[self.first].prompt
        assert prompt
        assert prompt.preflop
        return result_of([prompt.preflop]) | {"cards": names_of(prompt.preflop.cards)}

    def source(self, event: Event) -> Carry | Change:
        position = self._position(self._way(event["place"])[-1])
        answers = position.answers[event["answer"] :] if position else ()
        return answers[0].source() if answers else Change({})

    def _table(self, number: int) -> Steps[SolvedTable]:
        index = number if self.course.is_charted else number // HANDS_A_TABLE
        if index not in self._latest:
            random = Random(f"{self.course.name} table {index}")
            self._latest = {index: (yield from self.tables.draw(random))}
        return self._latest[index]

    def _way(self, text: str) -> list[Place]:
        """From the deal to the place in this text, as far as it is solved and can be played."""
        number, choices = place_in(text, self.mark)
        way = [Place(number)]
        for choice in choices:
            if way[-1] not in self.solved or choice >= len(self.solved[way[-1]].following):
                break
            way.append(way[-1].after(choice))
        return way

    def _unsolved(self, place: Place) -> Position | None:
        """Straight after its last choice."""
        before = self.solved.get(Place(place.number, place.choices[:-1]))
        return before.following[place.choices[-1]] if before and place.choices else None

    def _ended(self, place: Place) -> Position | None:
        position = self._unsolved(place)
        return position if position and position.is_over else None

    def _position(self, place: Place) -> Position | None:
        return self.solved.get(place) or self._ended(place)

    def _options(self, place: Place) -> list[Place]:
        """After each choice that leaves something to solve, the likeliest first."""
        if not (position := self.solved.get(place)) or not (prompt := position.prompt):
            return []
        shares = prompt.question.spot.strategy[:, prompt.question.hand]
        chances = {
            place.after(choice): shares[choice] + LEANINGS.get(action.kind, 0)
            for choice, action in enumerate(prompt.actions)
            if not position.following[choice].is_over
        }
        return sorted(chances, key=lambda option: -chances[option])

    def _to_the_flop(self, place: Place) -> Iterator[Place]:
        """The place, and from one before the flop, the likeliest line to there."""
        yield place
        if place in self.solved and self.solved[place].state.round == PREFLOP:
            for option in self._options(place)[:1]:
                yield from self._to_the_flop(option)
