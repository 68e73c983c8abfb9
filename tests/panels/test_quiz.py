from collections import Counter
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from pyapp.cards.ranges import CLASSES
from pyapp.panels.quiz import Choice, Question, Spot, deck_of, quiz, spot_deck
from pyapp.panels.quiz.decks import shuffled
from pyapp.panels.quiz.drill import GAP, MOST_MISSES, Drill, drill_in
from pyapp.panels.quiz.preflop import solved_spot
from pyapp.view.page import present
from pyapp.words import render
from tests.views import Solved


def spot_with(gains, calls=None, held=None):
    """Fold or call, where calling gains this much with each hand."""
    gains = np.array(gains, float)
    calls = np.array(gains > 0 if calls is None else calls, float)
    scene = SimpleNamespace(
        kind="river",
        situation="Facing a bet",
        choices=[Choice("Fold", "blue"), Choice("Call", "green")],
        unit=1,
        amount="{:g} chips".format,
        name="hand {}".format,
        table=lambda _: [],
        grid=lambda _: [],
    )
    held = np.ones(len(gains)) if held is None else np.array(held, float)
    evs, strategy = np.array([0 * gains, gains]), np.array([1 - calls, calls])
    return Spot(scene, evs, strategy, held, np.full(evs.shape, 0.01), yardstick=10)


class Pupil:
    def __init__(self, deck):
        self.deck, self.focus = deck, {}

    @property
    def sentence(self):
        return render(quiz(self.deck, self.focus)[0].sentence)

    @property
    def screen(self):
        return quiz(self.deck, self.focus)[1]

    def tap(self, place):
        command = self.screen.buttons[place].command
        self.focus |= command["focus"]
        return command.get("outcome")

    def answer(self, action):
        """Returns the hand that was asked."""
        hand = int(self.sentence.split()[-1].rstrip("?"))
        self.tap(action)
        self.tap(0)
        return hand


@pytest.mark.parametrize(
    ("gain", "calls", "action", "lost", "verdict"),
    [
        (2, 1, 0, 0.2, "A miss: “Fold” loses 2 chips. “Call” is best."),
        (2, 1, 1, 0, "Right: “Call” gains 2 chips over “Fold”."),
        (0.5, 0.7, 0, 0, "Right: the solution mixes, and plays “Fold” 30% of the time."),
        (0.5, 0.99, 0, 0.05, "A miss: “Fold” loses 0.5 chips. “Call” is best."),
        (0.005, 1, 0, 0, "Close: “Fold” loses 0.005 chips against “Call”, but is no mistake."),
        (0.005, 1, 1, 0, "Right: “Call” and “Fold” are worth about the same."),
    ],
)
def test_an_answer_is_right_if_it_is_mixed_or_within_the_error(gain, calls, action, lost, verdict):
    pupil = Pupil(deck_of([Question(spot_with([gain], [calls]), 0)]))
    assert pupil.tap(action) == {"kind": "river", "right": not lost, "lost": lost}
    assert pupil.sentence == verdict


def test_a_miss_comes_back_until_it_is_right_and_then_the_deck_ends():
    spot = spot_with([1] * 6)
    pupil = Pupil(deck_of([Question(spot, hand) for hand in range(6)]))
    asked = [pupil.answer(action) for action in (0, 1, 1, 1, 0, 1, 1, 1)]
    assert asked == [0, 1, 2, 3, 0, 4, 5, 0]
    assert asked.index(0, 1) == GAP + 1
    assert pupil.sentence == "That is every question, with 6 of 8 answers right."


def test_missing_everything_still_brings_new_questions_and_a_short_link():
    drill = Drill(1)
    for _ in range(200):
        drill = drill.after_answer(0, False, 1).following(None)
        assert drill_in({"drill": drill.written()}, 1) == drill
        assert len(drill.misses) <= MOST_MISSES
    assert drill.dealt > 100


def test_a_damaged_or_foreign_drill_is_drawn():
    deck = deck_of([Question(spot_with([1, -1]), hand) for hand in range(2)])
    fresh, random = quiz(deck, {})[1].step, Random(1)
    for text in ("x", "1.2", "9" * 5000, f"{deck.mark}.-1.1.0.0.0.0.0", "5.1.2.1.1.0.0.0"):
        assert quiz(deck, {"drill": text})[1].step == fresh
    for _ in range(500):
        parts = [deck.mark, *(random.randrange(5) for _ in range(random.choice((7, 8, 9))))]
        assert present(quiz(deck, {"drill": ".".join(map(str, parts))}), {}, "ja")


def test_close_hands_come_most_and_hands_not_held_never():
    gains = np.linspace(-5, 5, 100)
    deck = spot_deck(spot_with(gains, held=np.arange(100) % 2), lambda _: ())
    asked = [deck.question(number).hand for number in range(180)]
    assert all(hand % 2 for hand in asked)
    assert np.mean(np.abs(gains[asked]) < 1.5) > 0.7
    assert len(set(asked[:9])) == 9


def test_the_shuffle_draws_in_proportion():
    random = Random(2)
    firsts = Counter(shuffled(np.array([1.0, 0, 3]), random)[0] for _ in range(2000))
    assert firsts[1] == 0
    assert firsts[2] / 2000 == pytest.approx(0.75, abs=0.03)


def test_a_locked_hand_is_not_asked():
    solved = Solved("preflop", stacks="10 10", lock="SB:any; allin:22+,A2+,K2+,Q2+:fold=1")
    assert "Quiz me" not in [render(it.label) for it in solved.block("locking").buttons]
    assert solved.block("range", quiz="1")
    solution = solved.solution.solution
    deck = spot_deck(solved_spot(solution, solution.game.tree.named["allin"]), lambda _: ())
    assert not {CLASSES[deck.question(number).hand][0] for number in range(40)} & {*"AKQ"}


def test_a_solved_spot_can_be_drilled_and_left():
    solved = Solved("preflop", stacks="10 10")
    focus = {"node": "allin"}
    buttons = solved.block("locking", **focus).buttons
    focus |= next(it.command["focus"] for it in buttons if render(it.label) == "Quiz me")
    assert solved.text(**focus).startswith("BB, after SB pushes. What do you do with")
    assert "Grid" not in {type(block).__name__ for block in solved.blocks(**focus)}
    focus |= solved.block("quiz", **focus).buttons[1].command["focus"]
    # It calls 9 to win a pot of 20.
    assert "It needs 45.0% to call." in " ".join(solved.text(**focus).split())
    assert solved.block("quiz-grid", **focus).selected
    assert solved.page("ja", **focus)
    focus |= solved.block("quiz-offers", **focus).buttons[0].command["focus"]
    assert solved.block("locking", **focus)
