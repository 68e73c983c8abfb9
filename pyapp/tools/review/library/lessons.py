"""What a mistake's drill needs beyond its hand and verdict, so that it is never solved again."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pyapp.cards.ranges import CLASSES
from pyapp.panels.preflop_words import EvUnit
from pyapp.panels.quiz.fixed_scene import FixedScene
from pyapp.panels.quiz.questions import Choice, Question, Spot
from pyapp.panels.range_grid import range_grid
from pyapp.panels.table_picture import table_picture
from pyapp.poker.state import PREFLOP, board_size
from pyapp.tools.review.judging import class_of
from pyapp.tools.review.reviewed import ReviewedHand
from pyapp.tools.review.verdicts import Verdict
from pyapp.tools.review.wording import story
from pyapp.view.blocks import Block, Grid, SmallPrint
from pyapp.words import Message, Text, say

LATER_KINDS = ("flop", "turn", "river")


class Lesson(NamedTuple):
    margins: Sequence[float]
    """For each action, in the stakes' own unit."""
    yardstick: float
    weights: Sequence[int]
    shares: Sequence[int]
    """The strategy's grid in percent, by hand and then by colour."""
    terms: Sequence[Text]
    reasons: Sequence[Message]


def lesson_of(question: Question) -> Lesson:
    spot, hand = question.spot, question.hand
    cells = next((it.cells for it in spot.scene.grid(hand) if isinstance(it, Grid)), ())
    return Lesson(
        spot.margins[:, hand].tolist(),
        float(spot.yardstick),
        [round(100 * cell.weight) for cell in cells],
        [round(100 * share) for cell in cells for share in cell.shares],
        [part for it in spot.scene.table(hand) if isinstance(it, SmallPrint) for part in it.parts],
        question.reasons,
    )


def question_of(reviewed: ReviewedHand, verdict: Verdict, lesson: Lesson) -> Question:
    record, hand, round = reviewed.record, reviewed.record.hand, verdict.round
    assert hand
    words = [reviewed.words(verdict, action) for action in range(len(verdict.actions))]
    choices = [Choice(it.label, it.colour) for it in words]
    heads = [player.bounty or 0 for player in record.dealt_in]
    picture = table_picture(
        "quiz-table",
        hand.table,
        [move.action for move in hand.moves[: verdict.move]],
        hero=record.hero,
        cards=sorted(record.cards, reverse=True),
        bounties=heads if any(heads) else (),
        board=hand.board[: board_size(round)],
    )
    answered: list[Block] = []
    if lesson.weights:
        legend = choices[::-1] if round == PREFLOP else choices
        shares, weights = np.array(lesson.shares) / 100, np.array(lesson.weights) / 100
        own = CLASSES[class_of(record) or 0]
        answered.append(range_grid("quiz-grid", "", shares, legend, weights, selected=own))
    counts_chips = reviewed.setting.counts_chips
    unit = EvUnit(hand.table.blinds.big if counts_chips else 1, not counts_chips)
    scene = FixedScene(
        verdict.spot if round == PREFLOP else LATER_KINDS[round - 1],
        say("{seat}, {story}", seat=reviewed.verdict.seat, story=story(reviewed, verdict)),
        choices,
        unit,
        reviewed.cards,
        [picture, SmallPrint(lesson.terms)],
        answered,
    )
    evs, strategy, margins = (
        np.array(it)[:, None] for it in (verdict.action_ev, verdict.strategy, lesson.margins)
    )
    spot = Spot(scene, evs * unit.size, strategy, np.ones(1), margins, lesson.yardstick)
    return Question(spot, 0, lesson.reasons)
