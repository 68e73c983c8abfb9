"""The view of `train`: the quiz, once its table is solved."""

from pyapp.core.tool import Focus
from pyapp.panels.quiz import quiz
from pyapp.tools.train.formats import FORMATS
from pyapp.tools.train.solve import Training, is_ready
from pyapp.view.blocks import Block, Button, Headline, edit
from pyapp.words import Message, say


def view(training: Training, focus: Focus) -> list[Block]:
    if not is_ready(training, focus):
        return [Headline(say("The next table is being solved."))]
    offers = [Button(say("New questions"), edit("reseed"))]
    if (drill := training.drill_in(focus)).answer is not None:
        offers.insert(0, Button(say("Open in the solver"), edit("preflop", number=drill.number)))
    return quiz(training.deck, focus, offers)


def summary(training: Training) -> Message:
    course = training.course
    return say(
        "{format}, {shortest:,g} to {deepest:,g} BB, seed {seed}",
        format=FORMATS[course.format].name,
        shortest=course.shortest,
        deepest=course.deepest,
        seed=str(course.seed),
    )
