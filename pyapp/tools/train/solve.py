"""Keeping the tables solved that the user is at, is coming to, or will be sent back to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from pyapp.cards.ranges import CLASSES
from pyapp.core.inputs import Inputs
from pyapp.core.progress import Progress, Work, stage
from pyapp.core.tool import Focus
from pyapp.panels.quiz import Deck, Question
from pyapp.panels.quiz.drill import Drill, drill_in
from pyapp.tools.train.dealing import QUESTIONS_A_TABLE, Asked, SolvedTable, solve_table
from pyapp.tools.train.fields import Course, read_course
from pyapp.words import say

TABLES_AHEAD = 2
DEALING = say("Solving the table")


@dataclass(frozen=True)
class Training:
    course: Course
    tables: dict[int, SolvedTable]
    """By their index. `refine` adds and removes them in place, but the first stays."""

    @property
    def deck(self) -> Deck:
        return Deck(crc32(self.course.name.encode()), self._question, is_solved=self._is_solved)

    def drill_in(self, focus: Focus) -> Drill:
        return drill_in(focus, self.deck.mark)

    def _is_solved(self, number: int) -> bool:
        return number // QUESTIONS_A_TABLE in self.tables

    def _question(self, number: int) -> Question:
        index, place = divmod(number, QUESTIONS_A_TABLE)
        return self.tables[index].asked[place].question


def solve(inputs: Inputs) -> Work[Training, Training]:
    course = read_course(inputs)
    return Training(course, {0: (yield from stage(DEALING, solve_table(course, 0)))})


def is_ready(training: Training, focus: Focus) -> bool:
    return training.deck.is_solved(training.drill_in(focus).number)


def refine(training: Training, focus: Focus) -> Work[Training, Training] | None:
    wanted = _wanted(training, focus)
    return None if all(index in training.tables for index in wanted) else _fill(training, wanted)


def result(training: Training) -> Mapping[str, Any]:
    """The first table and its questions."""
    first = training.tables[0]
    tournament = first.stakes.played_for
    return {
        "seats": first.table.positions,
        "stacks": first.table.stacks,
        "bb_ante": first.table.blinds.big_blind_ante,
        "payouts": tournament.prizes if tournament else None,
        "bounties": tournament.bounties.heads if tournament and tournament.bounties else None,
        "gap": first.gap,
        "questions": [_written(asked, first.table.positions) for asked in first.asked],
    }


def _written(asked: Asked, positions: Sequence[str]) -> dict[str, Any]:
    question, names = asked.question, [action.preflop_name for action in asked.actions]
    spot, hand = question.spot, question.hand
    return {
        "node": asked.node,
        "seat": positions[asked.seat],
        "kind": spot.scene.kind,
        "hand": CLASSES[hand],
        "strategy": dict(zip(names, spot.strategy[:, hand].tolist(), strict=True)),
        "action_ev": dict(zip(names, spot.evs[:, hand].tolist(), strict=True)),
        "accepted": [name for at, name in enumerate(names) if question.is_right(at)],
    }


def _wanted(training: Training, focus: Focus) -> list[int]:
    """The soonest needed first."""
    drill = training.drill_in(focus)
    later = [drill.dealt + ahead * QUESTIONS_A_TABLE for ahead in range(1, TABLES_AHEAD + 1)]
    numbers = [drill.number, drill.dealt, *(miss.number for miss in drill.misses), *later]
    return [*dict.fromkeys(number // QUESTIONS_A_TABLE for number in numbers)]


def _fill(training: Training, wanted: list[int]) -> Work[Training, Training]:
    for index in training.tables.keys() - {0, *wanted}:
        del training.tables[index]
    for index in wanted:
        if index not in training.tables:
            training.tables[index] = yield from stage(DEALING, solve_table(training.course, index))
            yield Progress(DEALING, 1, lambda: training)
    return training
