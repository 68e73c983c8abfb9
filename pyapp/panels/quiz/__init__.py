"""A quiz on solved decisions, for any tool. Its state is in the focus; see docs/views.md.

A view offers `quiz_button()`, and returns `quiz(deck, focus)` instead of its own blocks while
`is_quizzing(focus)`.
"""

from pyapp.panels.quiz.decks import Deck, deck_of, spot_deck
from pyapp.panels.quiz.questions import Choice, Question, Spot
from pyapp.panels.quiz.screen import is_quizzing, quiz, quiz_button

__all__ = [
    "Choice",
    "Deck",
    "Question",
    "Spot",
    "deck_of",
    "is_quizzing",
    "quiz",
    "quiz_button",
    "spot_deck",
]
