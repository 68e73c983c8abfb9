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
    reseed = Button(say("New questions"), edit("reseed"))
    to_solver = edit("preflop", number=training.drill_in(focus).number)
    return quiz(training.deck, focus, [reseed], [Button(say("Open in the solver"), to_solver)])


def summary(training: Training) -> Message:
    course = training.course
    return say(
        "{format}, {shortest:,g} to {deepest:,g} BB, seed {seed}",
        format=FORMATS[course.format].name,
        shortest=course.shortest,
        deepest=course.deepest,
        seed=str(course.seed),
    )
