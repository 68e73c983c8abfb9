"""The seats, blinds, cards and actions are read by eye from the samples."""

import pytest

import pyapp
from pyapp.app.edits import edit
from pyapp.cards.deck import cards_named, symbols_of
from pyapp.reading.files import decode
from pyapp.tools.preflop import TOOL
from pyapp.view.blocks import Notice
from pyapp.words import render
from tests.matching import SAMPLES
from tests.views import Solved

# Stacks in order of action; sb, bb, ante and bb_ante; the user's seat and hand.
HANDS = {
    "pokerstars.txt": ([3185, 1240, 4610, 2575, 1890], "100 200 25 0", "CO", "A9s"),
    "pokerstars-bounty.txt": ([37000, 21350, 9300, 13300, 3050], "400 800 100 0", "CO", "AJo"),
    "ggpoker.txt": ([31260, 142900, 950, 57075, 204380, 88415], "1500 3000 400 0", "LJ", "77"),
    "888poker.txt": ([240075, 9400, 104375, 184250, 61900], "2500 5000 600 0", "BTN", "KJo"),
    "winamax.txt": ([18915, 96240, 33700, 7465, 52380], "1000 2000 250 0", "BTN", "QTs"),
    "partypoker.txt": ([925, 41600, 63030, 27340, 15980, 8125], "600 1200 150 0", "BTN", "94o"),
    "wpn.txt": ([129325, 186420, 74905, 412350, 58000], "4000 8000 1000 0", "BTN", "A5s"),
}
ROUGH = {"accuracy": "5%"}


def sample(name="pokerstars.txt"):
    return decode((SAMPLES / name).read_bytes())


def pasted(text, field="stacks", **texts):
    return edit(TOOL, {field: text, **texts}, {"kind": "paste", "field": field})


def warnings(solved):
    notices = [block for block in solved.blocks() if isinstance(block, Notice)]
    texts = [render(notice.text) for notice in notices if notice.tone == "warning"]
    return " ".join(text for text in texts if "only rough" not in text)


def played(*actions):
    """The PokerStars sample with other actions. The user, Pia, is second of five."""
    posting, _, _ = sample().partition("tinfoilOwl: folds")
    return posting + "\n".join(actions) + "\n*** SUMMARY ***\n"


@pytest.mark.parametrize("name", HANDS)
def test_a_pasted_hand_fills_the_table_and_leads_with_the_users_cards(name):
    stacks, posts, seat, hand = HANDS[name]
    fields = pasted(sample(name), lock="UTG:AA", bb_ante="7").fields
    assert [fields[field] for field in ("sb", "bb", "ante", "bb_ante")] == posts.split()
    assert (fields["hero"], fields["lock"]) == (seat, "")
    solved = Solved("preflop", **fields, **ROUGH)
    assert solved.job.result(solved.solution)["stacks"] == stacks
    assert render(solved.blocks()[0].sentence).startswith(symbols_of(cards_named(fields["cards"])))
    assert solved.block("range").selected == hand
    assert "model" not in warnings(solved)


def test_a_raw_history_gives_what_its_paste_gives():
    history, prizes = sample("pokerstars-bounty.txt"), {"payouts": "500 300 200", **ROUGH}
    raw = pyapp.run("preflop", stacks=history, **prizes)
    clean = pyapp.run("preflop", **pasted(history).fields, **prizes)
    assert any("raise 1600" in name for name in raw["strategy"])
    assert raw | {"notes": []} == clean | {"notes": []}


def test_given_blinds_override_the_history():
    result = pyapp.run("pushfold", stacks=sample(), bb="300", ante="0", **ROUGH)
    assert (result["sb"], result["bb"], result["ante"]) == (100, 300, 0)


PUSH = "tinfoilOwl: raises 2960 to 3160 and is all-in"
CALLS = ["Pia Lindqvist: calls 1215 and is all-in", "77gravel77: calls 3160"]


@pytest.mark.parametrize(
    ("tool", "actions", "situation", "warning"),
    [
        ("preflop", ["tinfoilOwl: calls 200", "Pia Lindqvist: folds"], "after HJ limps", ""),
        ("pushfold", ["tinfoilOwl: calls 200", "Pia Lindqvist: folds"], "first in", "HJ limps"),
        ("pushfold", [PUSH, "Pia Lindqvist: folds"], "after HJ pushes", ""),
        ("pushfold", [PUSH, *CALLS], "after HJ pushes", ""),
        ("preflop", [PUSH, *CALLS], "after HJ pushes", ""),
        ("preflop", [PUSH, *CALLS, "Rook&Ladder: calls 2450 and is all-in"], "after HJ pushes", ""),
    ],
)
def test_the_link_alone_gives_the_users_decision_and_what_the_model_lacks(
    tool, actions, situation, warning
):
    solved = Solved(tool, **pasted(played(*actions)).fields, **ROUGH)
    seat = solved.blocks()[0].figures[0]
    assert (seat.label, render(seat.detail)) == ("CO", situation)
    assert warning in warnings(solved)
    assert bool(warnings(solved)) == bool(warning)


def test_a_player_out_of_the_hand_counts_only_for_the_prizes():
    late = "Seat 2: late (5000 in chips) out of hand (moved from another table into small blind)"
    text = sample().replace("Seat 3: Pia", f"{late}\nSeat 3: Pia", 1)
    fields, prizes = pasted(text).fields, {"payouts": "50 30 20", **ROUGH}
    assert fields["others"] == "late: 5000"
    raw = pyapp.run("pushfold", stacks=text, **prizes)
    assert raw["gain"] == pyapp.run("pushfold", **fields, **prizes)["gain"]
    assert raw["gain"] != pyapp.run("pushfold", stacks=sample(), **prizes)["gain"]


def test_a_history_pasted_into_other_stacks_leaves_the_table_alone():
    change = pasted(sample(), "others")
    assert ([*change.fields], change.focus) == (["others"], {})


def test_the_page_asks_how_many_are_left_when_more_are_paid_than_seated():
    fields = pasted(sample()).fields | {"payouts": "9 8 7 6 5 4 3", **ROUGH}
    assert "How many" in warnings(Solved("preflop", **fields))
    assert "How many" not in warnings(Solved("preflop", **fields | {"remaining": "20"}))


def test_a_knockout_without_prizes_says_that_its_bounties_do_not_count():
    fields = pasted(sample("pokerstars-bounty.txt")).fields
    assert "This is a knockout" in warnings(Solved("preflop", **fields, **ROUGH))


def test_a_walk_says_that_there_was_no_decision():
    fields = {"stacks": "10 10 10", "hero": "BB", "cards": "AA"}
    assert "no decision" in Solved("preflop", **fields, played="fold/fold").text()
    assert "no decision" not in Solved("preflop", **fields, played="fold/allin").text()


def test_a_coarse_accuracy_is_told_beside_the_verdict():
    assert (
        "only rough" in Solved("preflop", stacks="25 20 30 18", opens="2x", accuracy="50%").text()
    )
    assert "only rough" not in Solved("preflop", stacks="10 10").text()


@pytest.mark.parametrize(
    ("cards", "played", "judged"),
    [
        ("AA", "allin", "well played"),
        ("AA", "fold", "a mistake"),
        ("65o", "allin", "close"),
        ("72o", "raise 2/fold", "close"),
    ],
)
def test_only_what_the_review_would_call_a_mistake_is_one(cards, played, judged):
    hero = "BB" if "/" in played else "SB"
    solved = Solved(
        "preflop",
        stacks="10 10",
        opens="none",
        realisation="100%",
        bb_ante="1" if "/" in played else "",
        hero=hero,
        cards=cards,
        played=played,
    )
    assert render(solved.blocks()[0].figures[1].detail) == judged


def test_an_opening_size_that_no_seat_can_use_is_noted():
    assert "No seat raises to 8x" in pyapp.run("preflop", stacks="20 20", opens="8x")["notes"][0]
