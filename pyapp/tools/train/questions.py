"""Endless questions before the flop, a few from each table."""

from collections.abc import Mapping
from random import Random
from typing import Any

from pyapp.core.tool import Carry, Change, Event, Focus
from pyapp.games.preflop import Node
from pyapp.panels.quiz import Deck, Question, quiz
from pyapp.panels.quiz.decks import shuffled
from pyapp.panels.quiz.drill import drill_in
from pyapp.panels.quiz.preflop import solved_spot
from pyapp.steps import Steps
from pyapp.tools.train.asking import Asked, ask, result_of
from pyapp.tools.train.practice import Practice
from pyapp.tools.train.tables import SolvedTable
from pyapp.view.blocks import Block, Button, Headline, edit
from pyapp.words import say

QUESTIONS_A_TABLE = 5
TABLES_AHEAD = 2


class Questions(Practice[int, list[Asked]]):
    """Each part is a table's questions, by its index."""

    first = 0

    def wanted(self, focus: Focus) -> list[int]:
        drill = drill_in(focus, self.mark)
        later = [drill.dealt + ahead * QUESTIONS_A_TABLE for ahead in range(1, TABLES_AHEAD + 1)]
        numbers = [drill.number, drill.dealt, *(miss.number for miss in drill.misses), *later]
        return [number // QUESTIONS_A_TABLE for number in numbers]

    def solve(self, key: int) -> Steps[list[Asked]]:
        random = Random(f"{self.course.name} {key}")
        table = yield from self.tables.draw(random)
        asked: list[Asked] = []
        for node in _chosen(table, random):
            spot = solved_spot(table.policy, node)
            yield 0.95
            interest = spot.interest.copy()
            interest[[each.question.hand for each in asked if each.node == node.name]] /= 1e6
            asked.append(ask(table.policy, node, spot, shuffled(interest, random)[0]))
            yield 0.95
        return asked

    def is_ready(self, focus: Focus) -> bool:
        return self._is_solved(drill_in(focus, self.mark).number)

    def view(self, focus: Focus) -> list[Block]:
        if not self.is_ready(focus):
            return [Headline(say("The next table is being solved."))]
        number = drill_in(focus, self.mark).number
        label = say("Open the chart") if self.course.is_charted else say("Open in the solver")
        offers = [Button(say("New questions"), edit("reseed"))]
        deck = Deck(self.mark, self._question, is_solved=self._is_solved)
        return quiz(deck, focus, offers, [Button(label, edit("source", number=number))])

    def result(self) -> Mapping[str, Any]:
        return result_of(self.solved[self.first])

    def source(self, event: Event) -> Carry | Change:
        number = event["number"]
        return self._asked(number).source if self._is_solved(number) else Change({})

    def _is_solved(self, number: int) -> bool:
        return number // QUESTIONS_A_TABLE in self.solved

    def _asked(self, number: int) -> Asked:
        index, place = divmod(number, QUESTIONS_A_TABLE)
        return self.solved[index][place]

    def _question(self, number: int) -> Question:
        return self._asked(number).question


def _chosen(table: SolvedTable, random: Random) -> list[Node]:
    """Common decisions come most often, and those where every hand plays alike least."""
    nodes = [*table.reaches]
    weights = [
        reach**0.5 * min(1.001 - table.policy.frequencies(node).max(), 0.1)
        for node, reach in table.reaches.items()
    ]
    chosen = []
    for _ in range(QUESTIONS_A_TABLE):
        [place] = random.choices(range(len(nodes)), weights)
        weights[place] /= 4
        chosen.append(nodes[place])
    return chosen
