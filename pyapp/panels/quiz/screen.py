"""The quiz as blocks: the question, then the verdict with the grid and the reason."""

from collections.abc import Sequence
from dataclasses import replace

from pyapp.core.tool import Focus
from pyapp.games.grading import MIXED
from pyapp.panels.quiz.decks import Deck
from pyapp.panels.quiz.drill import KEY, Drill, drill_in
from pyapp.panels.quiz.questions import KINDS, PREFLOP_KINDS, Question
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Command,
    Explanation,
    Headline,
    Quiz,
    QuizProgress,
    Table,
    Workspace,
    focus_on,
)
from pyapp.words import Message, Text, paragraph, say

OPEN = "quiz"
"""The focus key that puts the quiz in place of a tool's view."""
LEAVE = Button(say("Leave the quiz"), focus_on(**{OPEN: ""}))
AGAIN = Button(say("Start again"), focus_on(**{KEY: ""}))


def quiz_button() -> Button:
    return Button(say("Quiz me"), focus_on(**{OPEN: "1"}))


def is_quizzing(focus: Focus) -> bool:
    return bool(focus.get(OPEN))


def quiz(
    deck: Deck,
    focus: Focus,
    offers: Sequence[Button] = (LEAVE,),
    once_answered: Sequence[Button] = (),
) -> list[Block]:
    """A whole view. `offers` stand under the question, and `once_answered` join them."""
    drill = drill_in(focus, deck.mark)
    if deck.size is not None and drill.dealt > deck.size + 1:
        drill = Drill(deck.mark)
    if deck.size is not None and drill.number >= deck.size:
        return _ending(drill, offers)
    question = deck.question(drill.number)
    if drill.answer is not None and drill.answer >= len(question.spot.scene.choices):
        drill = replace(drill, answer=None)
    if drill.answer is None:
        headline, screen = _asking(question, drill)
    else:
        headline, screen = _answering(question, drill, drill.answer, deck.size)
        if deck.is_solved((following := drill.following(deck.size)).number):
            screen = replace(screen, ahead=quiz(deck, {KEY: following.written()}, offers))
        offers = [*once_answered, *offers]
    again = [AGAIN] if drill.answered else []
    return [
        headline,
        replace(screen, score=_score(question, drill, deck.size)),
        Buttons("quiz-offers", "", [*offers, *again]),
        progress(),
    ]


def asking(situation: Text, hand: Text) -> Message:
    return say("{situation}. What do you do with {hand}?", situation=situation, hand=hand)


def _asking(question: Question, drill: Drill) -> tuple[Headline, Quiz]:
    spot = question.spot
    sentence = asking(spot.scene.situation, spot.scene.name(question.hand))
    buttons = [
        Button(label, _answer(question, drill, action), "", colour, shortcut=digit(action))
        for action, (label, colour) in enumerate(spot.scene.choices)
    ]
    scene = Workspace(scene=spot.scene.table(question.hand))
    return Headline(sentence), Quiz("quiz", drill.written(), [scene], buttons)


def _answer(question: Question, drill: Drill, action: int) -> Command:
    answered = drill.after_answer(action, question.is_right(action), question.cost(action))
    return {**_go(answered), "outcome": outcome(question, action)}


def outcome(question: Question, action: int) -> dict[str, object]:
    """What the page adds to the user's progress."""
    kind = question.spot.scene.kind
    return {"kind": kind, "right": question.is_right(action), "lost": question.cost(action)}


def ev_table(question: Question, action: int) -> Table:
    spot, scene, hand = question.spot, question.spot.scene, question.hand
    columns = [
        Column(
            scene.name(hand),
            [choice.label for choice in scene.choices],
            colours=[choice.colour for choice in scene.choices],
        ),
        Column(say("How often"), spot.strategy[:, hand], "percent0"),
        Column(say("EV"), spot.evs[:, hand] / scene.unit, "signed"),
    ]
    return Table("quiz-evs", "", columns, highlight=action)


def _answering(
    question: Question, drill: Drill, action: int, size: int | None
) -> tuple[Headline, Quiz]:
    scene, hand, reasons = question.spot.scene, question.hand, question.reasons
    why = Explanation(scene.situation, [paragraph(*reasons)] if reasons else [])
    parts = Workspace(
        scene=[why, ev_table(question, action)],
        grid=scene.grid(hand),
        detail=scene.table(hand),
    )
    onward = Button(say("Next question"), _go(drill.following(size)), shortcut="n")
    screen = Quiz("quiz", drill.written(), [parts], [onward], question.is_right(action))
    return Headline(verdict(question, action)), screen


def verdict(question: Question, action: int) -> Message:
    spot, hand = question.spot, question.hand
    losses, shares = spot.losses[:, hand], spot.strategy[:, hand]
    chosen = spot.scene.choices[action].label
    if not question.is_right(action):
        return say(
            "A miss: “{action}” loses {loss}. “{best}” is best.",
            action=chosen,
            loss=spot.scene.amount(question.loss(action)),
            best=spot.scene.choices[int(shares.argmax())].label,
        )
    if shares[action] >= MIXED and (shares >= MIXED).sum() > 1:
        return say(
            "Right: the solution mixes, and plays “{action}” {share:percent0} of the time.",
            action=chosen,
            share=float(shares[action]),
        )
    rival = min((other for other in range(len(losses)) if other != action), key=losses.item)
    gain, other = float(losses[rival] - losses[action]), spot.scene.choices[rival].label
    if gain < 0 and shares[action] < MIXED:
        return say(
            "Close: “{action}” loses {loss} against “{other}”, but is no mistake.",
            action=chosen,
            loss=spot.scene.amount(-gain),
            other=other,
        )
    if gain <= spot.margins[rival, hand]:
        return say(
            "Right: “{action}” and “{other}” are worth about the same.", action=chosen, other=other
        )
    return say(
        "Right: “{action}” gains {gain} over “{other}”.",
        action=chosen,
        gain=spot.scene.amount(gain),
        other=other,
    )


def _score(question: Question, drill: Drill, size: int | None) -> list[Text]:
    if drill.is_repeat:
        place = say("Missed earlier")
    elif size is None:
        place = say("Question {n:count}", n=drill.number + 1)
    else:
        place = say("Question {n:count} of {size:count}", n=drill.number + 1, size=size)
    if not drill.answered:
        return [place]
    right = say("{right:count} of {n:count} right", right=drill.right, n=drill.answered)
    if question.spot.scene.kind in PREFLOP_KINDS:
        return [place, right, say("{lost:,.2f} BB lost", lost=drill.lost / 1000)]
    return [place, right, say("{lost:percent1} of a pot lost", lost=drill.lost / 1000)]


def _ending(drill: Drill, offers: Sequence[Button]) -> list[Block]:
    sentence = say(
        "That is every question, with {right:count} of {n:count} answers right.",
        right=drill.right,
        n=drill.answered,
    )
    return [Headline(sentence), Buttons("quiz-offers", "", [*offers, AGAIN]), progress()]


def progress() -> QuizProgress:
    kinds = [(key, name, key in PREFLOP_KINDS) for key, name in KINDS.items()]
    return QuizProgress("progress", kinds)


def _go(drill: Drill) -> Command:
    return focus_on(**{KEY: drill.written()})


def digit(action: int) -> str:
    return str(action + 1) if action < 9 else ""
