"""A quiz's scene for one hand, as plain data that needs none of its solution."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyapp.panels.preflop_words import EvUnit
from pyapp.panels.quiz.questions import Choice, Scene
from pyapp.view.blocks import Block
from pyapp.words import Text


@dataclass(frozen=True)
class FixedScene:
    kind: str
    situation: Text
    choices: Sequence[Choice]
    ev_unit: EvUnit
    cards: Text
    asked: Sequence[Block]
    answered: Sequence[Block]

    @staticmethod
    def of(scene: Scene, hand: int, unit: EvUnit) -> "FixedScene":
        shown = scene.name(hand), scene.table(hand), scene.grid(hand)
        return FixedScene(scene.kind, scene.situation, scene.choices, unit, *shown)

    @property
    def unit(self) -> float:
        return self.ev_unit.size

    def amount(self, ev: float) -> Text:
        return self.ev_unit.amount(ev)

    def name(self, hand: int) -> Text:
        return self.cards

    def table(self, hand: int) -> Sequence[Block]:
        return self.asked

    def grid(self, hand: int) -> Sequence[Block]:
        return self.answered
