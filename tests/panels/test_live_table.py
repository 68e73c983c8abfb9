import random

import pytest

import pyapp
from pyapp.core.errors import InputError
from pyapp.panels.live_table import LIVE_TABLE
from pyapp.view.entry import Box, Key
from pyapp.words import render

HAND = """\
PokerStars Hand #250000000417: Hold'em No Limit ($1/$2 USD) - 2024/03/09 21:14:07 ET
Table 'Vega' 6-max Seat #3 is the button
Seat 1: heron77 ($40 in chips)
Seat 3: Kiri_M ($30 in chips)
Seat 5: oldMill ($20 in chips)
Seat 6: Tamsin ($24 in chips)
oldMill: posts small blind $1
Tamsin: posts big blind $2
{}*** HOLE CARDS ***
Dealt to Tamsin [Qs Qd]
Kiri_M: folds
"""


class User:
    """Someone who sees only the sheet."""

    def __init__(self, **texts):
        self.texts, self.focus = texts, {}

    @property
    def sections(self):
        pages = LIVE_TABLE.show(self.texts, self.focus).pages
        return [section for page in pages for section in page.sections]

    @property
    def parts(self):
        parts = [part for section in self.sections for row in section.rows for part in row.parts]
        return [*parts, *LIVE_TABLE.show(self.texts, self.focus).keys]

    @property
    def boxes(self):
        return {render(part.label): part for part in self.parts if isinstance(part, Box)}

    @property
    def stacks(self):
        return [(name[:-7], box.text) for name, box in self.boxes.items() if ": stack" in name]

    def send(self, event):
        change = LIVE_TABLE.edit(self.texts, self.focus, event)
        self.texts |= change.fields
        self.focus |= change.focus

    def tap(self, *names):
        for name in names:
            keys = [part for part in self.parts if isinstance(part, Key) and not part.disabled]
            self.send(next(key for key in keys if render(key.name or key.label) == name).event)

    def type(self, label, text):
        self.send({**self.boxes[label].event, "text": text})


def test_a_table_entered_clockwise_is_solved_in_order_of_action():
    user = User(stacks="25 15 8 12", payouts="5 3 2", cards="AA", ante="1")
    user.tap("New table", "BB: remove", "BB: remove")
    assert "BTN, SB, BB" in render(user.sections[-1].hint)
    for (seat, _), stack in zip(user.stacks, ("9,000", "12k", "7000", "15000"), strict=True):
        user.type(f"{seat}: stack", stack)
    user.type("Big blind", "1000")
    user.tap("SB: dealer", "9", "K", "Suited", "All-in", "Fold", "Fold", "Step back")
    assert user.stacks == [("CO", "9000"), ("BTN", "12000"), ("SB", "7000"), ("BB", "15000")]
    assert [user.texts[name] for name in ("hero", "cards", "played")] == ["CO", "K9s", "allin/fold"]
    result = pyapp.run("pushfold", **user.texts)
    assert (result["stacks"], result["sb"], result["ante"]) == ([9000, 12000, 7000, 15000], 500, 0)


def test_the_next_hand_moves_the_button_and_nobody_else():
    user = User(stacks="Al 10\nBo 20\nCy 30", hero="Bo", payouts="5 3", bounties="Cy 4")
    user.tap("Fold", "A", "A", "Next hand")
    assert user.stacks == [("BB", "10"), ("BTN", "20"), ("SB", "30")]
    assert user.texts["stacks"] == "Bo: 20\nCy: 30\nAl: 10"
    assert [user.texts[name] for name in ("hero", "bounties")] == ["BTN", "0; 4; 0"]
    assert user.texts["cards"] == user.texts["played"] == ""


@pytest.mark.parametrize(("seat", "dealer"), [("CO", "30"), ("BTN", "20"), ("BB", "30")])
def test_a_seat_that_leaves_takes_the_button_back_only_if_it_had_it(seat, dealer):
    user = User(stacks="10 20 30 40 50")
    user.tap(f"{seat}: remove")
    assert dict(user.stacks)["BTN"] == dealer


def test_names_that_are_positions_do_not_hold_the_button_back():
    user = User(stacks="Al (SB): 9\nBB: 14\nCy (BTN): 22")
    user.tap("Next hand")
    assert user.texts["stacks"] == "Al: 9\n14\nCy: 22"


def test_the_keys_follow_the_rules():
    user = User(stacks="50 50 4 50", hero="BB")
    user.tap("Limp")
    for size in ("1.5", "51", ""):
        with pytest.raises(InputError, match="from 2 to 50"):
            user.type("Raise to another size", size)
    user.type("Raise to another size", "4,5")
    assert "Raise to another size" not in user.boxes
    user.tap("Call")
    assert user.texts["played"] == "call/raise 4.5/allin"
    assert "Your turn" in render(user.sections[-1].hint)
    user.tap(*["Step back"] * 3, "Folds to me")
    assert user.texts["played"] == "fold/fold/fold"


def test_a_history_is_shown_and_becomes_plain_texts_at_the_first_tap():
    user = User(stacks=HAND.format("").replace("Kiri_M: folds", "heron77: folds"))
    assert (user.boxes["Big blind"].text, user.boxes["BB: name"].text) == ("2", "Tamsin")
    user.tap("All-in")
    assert (user.texts["played"], user.texts["cards"]) == ("fold/allin", "QsQd")


@pytest.mark.parametrize("stacks", ["what?", "5 " * 11])
def test_stacks_that_cannot_be_rows_are_left_alone(stacks):
    assert [render(part.label) for part in User(stacks=stacks).parts] == ["New table"]


@pytest.mark.parametrize("seed", range(6))
def test_every_box_keeps_what_was_typed_however_little_is_filled_in(seed):
    rng, user = random.Random(seed), User(payouts="5 3")
    user.tap("Names and bounties")
    rows = [["", "", ""] for _ in range(6)]
    for _ in range(25):
        row, column = rng.randrange(6), rng.randrange(3)
        names = ["Al", "Total", "3", "山田", "Seat 2", "B", ""]
        text = rng.choice(names if column == 1 else ["1", "2", "3", "12.5", "125000", ""])
        rows[row][column] = text
        user.send({"kind": ("stack", "name", "bounty")[column], "row": row, "text": text})
        user.send({"kind": "button", "row": rng.randrange(6)})
        shown = [box.text for box in user.boxes.values()][:18]
        assert shown == [text for each in rows for text in each], user.texts


@pytest.mark.parametrize("tool", ["preflop", "pushfold"])
def test_a_straddle_is_refused(tool):
    with pytest.raises(InputError, match="stacks: This hand has a straddle"):
        pyapp.run(tool, stacks=HAND.format("heron77: posts straddle $4\n"))
    with pytest.raises(InputError, match="played: This hand has a straddle"):
        pyapp.run(tool, stacks="20 20 20 20", played="post/fold")
