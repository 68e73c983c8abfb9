"""The expected values are those written in the sample files."""

from dataclasses import astuple

import pytest

from pyapp.cards.deck import names_of
from pyapp.reading.histories.reader import read_latest
from pyapp.reading.histories.timestamps import timestamp_of
from pyapp.steps import finish
from pyapp.words import render
from tests.reading.texts import prizes, refused, sample, stacks

# The site, the seat numbers in order of action, the blinds, both antes, and the hero's cards.
SAMPLES = {
    "pokerstars.txt": ("PokerStars", [1, 3, 4, 7, 9], 100, 200, 25, 0, "Ad9d"),
    "pokerstars-bounty.txt": ("PokerStars", [6, 1, 2, 3, 5], 400, 800, 100, 0, "AcJs"),
    "ggpoker.txt": ("GGPoker", [2, 4, 5, 7, 8, 1], 1500, 3000, 400, 0, "7s7d"),
    "888poker.txt": ("888poker", [6, 7, 9, 1, 2], 2500, 5000, 600, 0, "KcJs"),
    "winamax.txt": ("Winamax", [2, 3, 5, 6, 1], 1000, 2000, 250, 0, "QcTc"),
    "partypoker.txt": ("partypoker", [1, 2, 4, 6, 9, 10], 600, 1200, 150, 0, "9h4c"),
    "wpn.txt": ("WPN", [8, 1, 2, 4, 5], 4000, 8000, 1000, 0, "As5s"),
    "hand.phh": ("PHH", [3, 4, 5, 1, 2], 30_000, 60_000, 0, 60_000, ""),
}
HISTORIES = [name for name in SAMPLES if name != "hand.phh"]
HEADER = (
    "PokerStars Hand #1: Tournament #2, Hold'em No Limit - Level V (100/200) - 2024/03/09 21:14:52"
)


def hand(text):
    return finish(read_latest(text, []))


def facts(found):
    order = [seat.seat_number for seat in found.dealt_in]
    return found.site, order, *astuple(found.blinds), names_of(found.cards)


def table(*lines, seats="1 A 3000,3 B 2000,5 C 1000,7 D 900", button=1, header=HEADER):
    listed = ["Seat {}: {} ({} in chips)".format(*seat.split()) for seat in seats.split(",")]
    return "\n".join([header, f"Table '2 1' 9-max Seat #{button} is the button", *listed, *lines])


def played(found):
    moves = [move for move in found.hand.moves if not move.round and move.action.total]
    return [(found.dealt_in[move.seat].name, *move.action) for move in moves]


@pytest.mark.parametrize("name", SAMPLES)
def test_samples(name):
    found = hand(sample(name))
    assert facts(found) == SAMPLES[name]
    assert found.warnings == ()


@pytest.mark.parametrize("name", HISTORIES)
def test_the_header_and_button_serve_where_no_blind_is_posted(name):
    lines = [line for line in sample(name).splitlines() if "blind" not in line or "Seat" in line]
    assert facts(hand("\n".join(lines))) == SAMPLES[name]


@pytest.mark.parametrize("name", HISTORIES)
@pytest.mark.parametrize("joint", ["\n\n", "\n> ", "  \r\n"])
def test_pastes_from_mail_and_forums(name, joint):
    text = "What should I do here?\n" + joint.join(sample(name).splitlines())
    assert hand(text) == hand(sample(name))


@pytest.mark.parametrize(
    ("name", "early", "late", "stack"),
    [
        ("ggpoker.txt", "22:37:10", "22:38:02", "88,415"),
        ("pokerstars.txt", "2024/03/09 21:14:52", "2024/03/10 0:00:01", "3185"),
        ("888poker.txt", "14 02 2024", "01 03 2024", "184.250"),
        ("partypoker.txt", "June 09", "July 01", "925"),
        ("winamax.txt", "19:55:18", "19:55:19", "52380"),
        ("wpn.txt", "2024/01/28", "2025/01/01", "186420.00"),
    ],
)
def test_the_latest_hand_is_used_wherever_it_stands(name, early, late, stack):
    old = sample(name)
    new = old.replace(early, late).replace(stack, "777")
    for hands in ([new, old, old], [old, new, old], [old, old, new]):
        values, _, notes = stacks("\n".join(hands))
        assert values[0] == 777
        assert notes[0] == "Of the 3 hands, the latest was used."


def test_thousands_of_hands():
    old = sample("ggpoker.txt")
    new = old.replace("22:37:10", "23:00:00").replace("88,415", "777")
    for before in (71, 72, 73, 1500):
        values, _, notes = stacks(old * before + new + old)
        assert values == [777, 31260, 142900, 950, 57075, 204380]
        assert f"{before + 2:,} hands" in notes[0]


@pytest.mark.parametrize(
    ("text", "stamp"),
    [
        ("- Sat Mar 09 08:15:12 EST 2024", "2024-03-09 08:15:12"),
        ("Game started at: 2017/5/6 19:4:27", "2017-05-06 19:04:27"),
        ("No Limit Hold'em - 9:05:01 ET - 2009/01/02", "2009-01-02 09:05:01"),
        ("12/31/2023 1:02:03 PM", "2023-12-31 13:02:03"),
        ("2011/08/07 16:02 Eastern Daylight Time", "2011-08-07 16:02:00"),
        ("07-Apr-2014 00:57:23", "2014-04-07 00:57:23"),
    ],
)
def test_timestamps(text, stamp):
    assert timestamp_of(text) == stamp


def test_summary_seats_are_not_stacks():
    text = sample("ggpoker.txt")
    end = "*** SUMMARY ***\nTotal pot 9,900\nSeat 2: Hero won (9,900)\n\n"
    assert stacks(end + text) == stacks(text)
    assert "end of a hand" in refused(stacks, end).message


@pytest.mark.parametrize(
    ("line", "name", "stack"),
    [
        ("Seat 2: a (7) (1500 in chips, $5 bounty) is sitting out", "a (7)", 1500),
        ("Seat 2: b ($1,500.50 in chips)", "b", 1500.5),
        ("Seat 2: c ( 1 500 $ )", "c", 1500),
        ("Seat 2: d (1'500) ($5 bounty)", "d", 1500),
        ("Seat 2: e (1500, 170€ bounty)", "e", 1500),
        ("Seat 2: (1) (1500).", "(1)", 1500),
        ("Seat 2: f(x) [1,500]", "f(x)", 1500),
        ("Seat #2 - g (Chips: 1.5k)", "g", 1500),
        ("Platz 2: h (1.500 Chips)", "h", 1500),
        ("Seat 2: I won (1500)", "I won", 1500),
    ],
)
def test_seat_lines_of_any_site(line, name, stack):
    found = hand(f"Elsewhere Poker Hand #5\nSeat 1: first (10)\n{line}\nSeat 3: empty")
    assert [(seat.name, seat.stack) for seat in found.seats] == [("first", 10), (name, stack)]
    assert (found.site, found.blinds, found.hand) == ("", None, None)
    assert "no blinds or button" in render(found.warnings[0])


def test_a_damaged_seat_line_is_refused():
    text = sample("pokerstars.txt")
    assert refused(stacks, text.replace("(1240", "(12x0")).line == 4
    assert refused(stacks, text[: text.index("1240") + 2]).line == 4
    assert "not prizes" in refused(prizes, text).message


def test_missing_seats_are_noted():
    text = sample("888poker.txt").replace("Seat 7: mothlamp ( 9.400 $ )\n", "")
    assert stacks(text)[2] == ["The hand says that it has 5 players, but it lists 4."]


def test_out_of_hand_counts_only_for_the_prizes():
    moved = "C (1000 in chips) out of hand (moved from another table into small blind)"
    text = table("B: posts small blind 100", "D: posts big blind 200")
    found = hand(text.replace("C (1000 in chips)", moved))
    assert [seat.name for seat in found.dealt_in] == ["A", "B", "D"]
    assert [(seat.name, seat.stack) for seat in found.not_dealt_in] == [("C", 1000)]
    assert len(found.seats) == 4


@pytest.mark.parametrize(
    ("seats", "button", "order"),
    [
        ("1 A 3000,3 B 2000,5 C 1000,7 D 900", 2, [7, 1, 3, 5]),
        ("1 A 3000,3 B 2000,5 C 1000,7 D 900", 9, [5, 7, 1, 3]),
        ("1 A 3000,3 B 2000", 1, [1, 3]),
        ("1 A 3000,3 B 2000", 3, [3, 1]),
    ],
)
def test_order_from_the_button(seats, button, order):
    assert facts(hand(table(seats=seats, button=button)))[1] == order


def test_seats_that_are_numbered_by_player_keep_their_listed_order():
    posts = ["B: posts small blind 100", "C: posts big blind 200", "D: folds", "A: folds"]
    found = hand(table(*posts, seats="297 A 3000,12 B 2000,169 C 1000,133 D 900"))
    assert ([seat.name for seat in found.dealt_in], found.warnings) == (["D", "A", "B", "C"], ())


def test_play_out_of_turn_is_noted():
    found = hand(
        table("B: posts small blind 100", "C: posts big blind 200", "A: folds", "D: folds")
    )
    assert "check the order" in render(found.warnings[0])


def test_short_stacks_post_less_than_the_level():
    posts = ["A: posts the ante 10 and is all-in", *(f"{name}: posts the ante 25" for name in "BC")]
    posts += ["B: posts small blind 100", "C: posts big blind 50 and is all-in"]
    found = hand(table(*posts, seats="1 A 10,3 B 2000,5 C 75"))
    assert (*facts(found)[2:6], found.warnings) == (100, 200, 25, 0, ())


@pytest.mark.parametrize("post", ["C: posts the ante 200", "C: posts big blind ante 200"])
def test_big_blind_ante(post):
    found = hand(table(post, "B: posts small blind 100", "C: posts big blind 200"))
    assert facts(found)[1:6] == ([7, 1, 3, 5], 100, 200, 0, 200)


def test_a_dead_small_blind():
    found = hand(table("C: posts big blind 200"))
    assert facts(found)[1:4] == ([7, 1, 3, 5], 0, 200)
    assert [render(warning) for warning in found.warnings] == ["Nobody posted the small blind."]


@pytest.mark.parametrize(
    ("header", "level"),
    [
        (
            "Poker Hand #TM1: 50/50 - Level14(1,000/2,000(250)) - 2024/05/21 1:02:03",
            (1000, 2000, 250),
        ),
        ("Winamax Poker - level: 1 - Holdem no limit (10/20) - 2024/04/06 19:55:18", (10, 20, 0)),
        ("Winamax Poker - Holdem no limit (25/100/200) - 2024/04/06 19:55:18", (100, 200, 25)),
        (
            "Hand History for Game 1\nLevel:8  Blinds-Antes(500/1'000 -100) - Sunday",
            (500, 1000, 100),
        ),
        ("Game ID: 901274655 100/200 $3 Turbo, Table 1 (Hold'em)", (100, 200, 0)),
        ("Hand #1 Level 5 100/200 Ante 25", (100, 200, 25)),
    ],
)
def test_levels(header, level):
    assert facts(hand(table(header=header)))[2:5] == level


def test_a_later_blinds_line_overrides_the_header():
    text = sample("partypoker.txt").replace("(600/1,200 -150) -", "(500/1,000 -100) -")
    assert facts(hand(text)) == SAMPLES["partypoker.txt"]


def test_actions_give_totals():
    assert played(hand(sample("888poker.txt"))) == [
        ("Ibex2001", "raise", 11_000, False),
        ("4leafOtter", "call", 11_000, False),
    ]
    assert played(hand(sample("hand.phh"))) == [("Theo Marsh, Jr.", "raise", 545_000, True)]


def test_older_wpn_actions():
    lines = ["Player A ante (25)", "Player B ante (25)", "Player A has small blind (100)"]
    lines += [
        "Player B has big blind (200)",
        "Player A received a card.",
        "Player A received a card.",
    ]
    lines += ["Player B received card: [10h]", "Player B received card: [As]"]
    lines += ["Player A calls (100)", "Player B allin (1775)", "Player A calls (1775)"]
    lines += ["*** FLOP ***: [9h 10d 7c]", "Player A bets (5)"]
    header = "Game started at: 2017/5/6 19:4:27\nGame ID: 9 100/200 $3 Turbo, Table 1 (Hold'em)"
    found = hand(table(*lines, seats="1 A 3000,3 B 2000", header=header))
    assert facts(found)[1:] == ([1, 3], 100, 200, 25, 0, "ThAs")
    assert played(found) == [
        ("A", "call", 200, False),
        ("B", "raise", 1975, True),
        ("A", "call", 1975, False),
    ]


def test_a_name_may_start_another():
    text = table(
        "Ann: posts small blind 100", "Ann Lee: posts big blind 200", 'Ann said, "calls 5"'
    )
    found = hand(text.replace(": A (", ": Ann (").replace(": B (", ": Ann Lee ("))
    assert (facts(found)[1], found.hand.moves) == ([5, 7, 1, 3], ())


HEADS_UP = """antes = [0, 200]
blinds_or_straddles = [100, 200]
starting_stacks = [3000, 1000]
actions = ['d dh p1 ????', 'd dh p2 AsKs', 'p2 cc', 'p1 cc', 'd db 2c3c4c', 'p1 cbr 200']
"""


def test_phh_is_reversed_heads_up():
    found = hand(HEADS_UP)
    assert facts(found) == ("PHH", [2, 1], 100, 200, 0, 200, "AsKs")
    assert [move.action.name for move in found.hand.moves] == ["call", "check", "bet 200"]


def test_phh_with_several_hands():
    text = f"[1]\n{HEADS_UP.replace('3000', '7')}day = 12\n[2]\n{HEADS_UP}day = 9\n"
    assert stacks(text)[0] == [7, 1000]


@pytest.mark.parametrize("stack", ["inf", "-5", "'x'", "true", "3000,,", "1" * 400])
def test_phh_with_a_bad_stack(stack):
    assert refused(stacks, HEADS_UP.replace("3000", stack)).message
