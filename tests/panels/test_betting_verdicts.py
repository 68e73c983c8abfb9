"""What Postflop says of the decision on show: the headline, the quiz and a played hand."""

import numpy as np
import pytest

from pyapp.games.grading import Grade
from pyapp.games.postflop.margins import QUICK_ERROR, margins
from pyapp.panels.betting.place import Place
from pyapp.panels.betting.played import decision_at, played_text
from pyapp.panels.betting.quizzing import quiz_deck
from pyapp.steps import finish
from pyapp.words import render
from tests.views import Solved

SPOT = {"oop": "AA,KQs,87s,A5s", "ip": "99,KJs,TT,QJs", "pot": "100", "stack": "300"}
SPOT |= {"oop_bets": "50%", "ip_bets": "50%", "oop_raises": "none", "ip_raises": "allin"}


@pytest.fixture(scope="module")
def turn():
    return Solved("postflop", board="Ks9h5d2c", **SPOT)


def place_at(solved, **focus):
    refining = solved.job.tool.refine(solved.solution, focus)
    return Place(finish(refining) if refining else solved.solution, focus)


def headline_at(solved, node):
    place = place_at(solved, node=node)
    return place, solved.job.tool.view(place.solution, place.focus)[0]


def test_the_headline_follows_the_walk(turn):
    assert "of the pot of 100" in render(headline_at(turn, "start")[1].sentence)
    for node, pot, words in (
        ("check", 100, "IP bets {1:.0%} of the time on the turn."),
        ("bet 50", 150, "IP folds {0:.0%}, calls {1:.0%} and raises {2:.0%} on the turn."),
        ("bet 50/call", 200, "The river is next, with 200 in the pot."),
        ("check/check/7s/check/bet 50", 150, "OOP folds {0:.0%} and calls {1:.0%} on the river."),
    ):
        place, headline = headline_at(turn, node)
        shares = place.policy.frequencies(place.node)
        assert render(headline.sentence).endswith(words.format(*shares))
        evs = [float(render(figure.value)) for figure in headline.figures[:2]]
        assert sum(evs) == pytest.approx(pot, abs=0.02)


@pytest.mark.parametrize("is_odd", [False, True])
def test_the_quiz_and_a_played_decision_agree(turn, is_odd):
    typed = place_at(turn, node="bet 50")
    strict, forgiven = quiz_deck(typed).question(0).spot.accepted, 0
    for hand in np.flatnonzero(typed.policy.presence(typed.node)):
        for action, name in enumerate(typed.node.names):
            cards = tuple(typed.hands.cards[hand].tolist())
            played = played_text(1, cards, ("bet 50", name), is_odd)
            place = Place(typed.solution, {"node": "bet 50", "played": played})
            decision = decision_at(place)
            is_right = quiz_deck(place).question(0).spot.accepted[action, hand]
            assert is_right == (decision.grade is not Grade.MISTAKE or decision.is_unclear)
            forgiven += is_right and not strict[action, hand]
    assert forgiven


def test_the_quiz_allows_for_the_quick_game():
    sizes = {"ip_raises": "none", "turn_bets": "allin", "river_bets": "none"}
    place = place_at(Solved("postflop", board="Ks9h5d", detail="quick", **SPOT | sizes))
    assert quiz_deck(place).question(0).spot.margins.min() > 100 * QUICK_ERROR


def test_the_margin_covers_what_another_omaha_sample_would_say():
    spot = SPOT | {"board": "9c6c2dKs4h", "oop": "AAxx", "ip": "30%", "hand": "AsAdKh3h"}
    gains, allowed = [], []
    for seed in "0123":
        solved = Solved("postflop", **spot, samples="100", seed=seed)
        place = place_at(solved, node="check/bet 50")
        gains.append(place.policy.action_ev(place.node)[1, place.own_row])
        allowed.append(margins(place.analysis, place.node)[0, place.own_row])
    assert np.std(gains) < min(allowed) < 25


def test_a_margin_is_in_sure_chips_for_the_risk_averse():
    place = place_at(Solved("postflop", board="Ks9h5d2c7s", stakes="crra", gamma="0.5", **SPOT))
    assert margins(place.analysis, place.node).min() == pytest.approx(1, rel=0.1)
