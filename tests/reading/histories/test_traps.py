"""What real files do that a clean hand does not."""

import io
import zipfile

import pytest

from pyapp.cards.deck import names_of
from pyapp.core.errors import InputError
from pyapp.poker.table import Blinds, Post
from pyapp.reading.files import decode
from pyapp.reading.histories.archives import MOST_BYTES, joined_files
from pyapp.reading.histories.chips import chips_in
from pyapp.reading.histories.formats import has_several_hands, is_history
from pyapp.reading.histories.reader import MOST_HANDS, read_hands, read_latest
from pyapp.steps import finish
from pyapp.words import render
from tests.reading.texts import refused, sample

STARS = sample("pokerstars.txt")
EVENING = sample("stars-heads-up-evening.txt")


def hands(text, notes=None):
    return finish(read_hands(text, [] if notes is None else notes))


def hand(text):
    return finish(read_latest(text, []))


def without(text, *words):
    return "\n".join(line for line in text.split("\n") if not any(it in line for it in words))


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("calls 1015", "calls 101", "The chips of joão_pé do not add up."),
        ("(1240 in", "(1940 in", "The chips of Pia Lindqvist do not add up."),
        ("raises 1015 to 1215 and is all-in", "raises 10 to 210", "The chips of Pia"),
        ("77gravel77: folds\n", "", "Rook&Ladder acts out of turn."),
        ("77gravel77: folds", "77gravel77: checks", "The chips of 77gravel77"),
        ("[Kh Qh]", "[Ad Qh]", "The same card is dealt twice."),
        ("(1240 in", "(12x0 in", "Line 4: "),
    ],
)
def test_a_damaged_hand_is_reported_alone(old, new, fault):
    damaged, *rest = hands(STARS.replace(old, new) + EVENING)
    assert render(damaged.fault).startswith(fault)
    assert (damaged.id, [record.fault for record in rest]) == ("251407716302", [None] * 7)


def test_a_hand_whose_play_is_damaged_still_gives_its_stacks():
    found = hand(STARS.replace("calls 1015", "calls 101"))
    assert [seat.stack for seat in found.seats] == [3185, 1240, 4610, 2575, 1890]
    assert "seems damaged" in render(found.warnings[0])


def test_the_latest_hand_that_can_be_read_is_used():
    notes = []
    found = finish(read_latest(EVENING[: EVENING.index("16000") + 2], notes))
    assert found.id == "250000000105"
    assert "passed over" in render(notes[1])


def test_a_file_given_twice_counts_once():
    notes = []
    assert hands(EVENING[:-150] + EVENING, notes) == hands(EVENING)
    assert render(notes[0]) == "7 repeated hands were left out."


@pytest.mark.parametrize("late", [2, 5, 8, 10])
def test_a_seated_player_whom_the_play_passes_over_is_not_dealt_in(late):
    text = without(STARS, "the ante").replace("1015 to 1215", "1040 to 1240")
    text = text.replace("1015", "1040").replace("Seat 9: j", f"Seat {late}: late (9)\nSeat 9: j", 1)
    found = hand(text)
    assert [seat.name for seat in found.not_dealt_in] == ["late"]
    assert (found.is_finished, found.warnings) == (True, ())


def test_a_header_that_is_a_level_ahead_is_not_believed():
    found = hand(STARS.replace("(100/200)", "(150/300)"))
    assert (found.blinds, found.warnings) == (Blinds(100, 200, 25), ())


def test_a_short_blind_under_a_wrong_header_is_worked_out_and_flagged():
    text = STARS.partition("*** HOLE")[0].replace("(100/200)", "(10/20)").replace("(1890", "(75")
    found = hand(text.replace("big blind 200", "big blind 50 and is all-in"))
    assert found.blinds == Blinds(100, 200, 25)
    assert "check the blinds" in render(found.warnings[0])


def test_a_button_ante_is_played_as_it_was_posted():
    found = hand(
        "antes = [0, 0, 100]\nblinds_or_straddles = [50, 100, 0]\n"
        "starting_stacks = [1000, 1200, 900]\nactions = ['p3 cbr 800', 'p1 f', 'p2 cc']"
    )
    assert found.hand.table.extra_posts == (Post(0, "dead", 100),)
    assert (found.hand.moves[0].action.all_in, found.is_finished) == (True, True)
    assert found.blinds == Blinds(50, 100, 0, 100)
    assert "counted so" in render(found.warnings[0])


@pytest.mark.parametrize("cards", ["DA H10", "A♦ 10♥", "AD, 10H", "Ak 10c", "Acarreau Tcoeur"])
def test_spellings_of_cards(cards):
    text = STARS.partition("tinfoilOwl: folds")[0].replace("Ad 9d", cards)
    assert names_of(hand(text).cards) == "AdTh"


@pytest.mark.parametrize("size", ["raises 500", "raises 600"])
def test_the_play_shows_how_an_unknown_site_writes_a_raise(size):
    found = hand(
        "Elsewhere Hand #5 (100/200)\nSeat 1: A (3000)\nSeat 2: B (3000)\n"
        f"A posts small blind 100\nB posts big blind 200\nA {size}\nB calls 400"
    )
    assert [move.action.total for move in found.hand.moves] == [600, 600]


def test_other_games_and_languages_give_their_stacks():
    omaha = hand(STARS.replace("Hold'em No", "Omaha Pot").replace("[Ad 9d]", "[Ad 9d 3c 3s]"))
    assert (omaha.is_no_limit_holdem, len(omaha.seats), omaha.cards) == (False, 5, ())
    assert not hand(STARS.replace("No Limit", "Limit")).is_no_limit_holdem
    german = hand(without(STARS, ": posts", "folds", "raises", "calls").replace("Seat", "Platz"))
    assert (german.seats[1].stack, german.is_finished) == (1240, False)


@pytest.mark.parametrize(
    ("text", "heads", "paid"),
    [
        (STARS, [None] * 5, None),
        (sample("pokerstars-bounty.txt"), [12.5, 5, 7.5, 5, 18.75], 0.5),
        (STARS.replace("$4.60+$0.40", "$3.60+$1.00+$0.40"), [1] * 5, 1),
        (sample("winamax.txt"), [11.25, 4.5, 27, 6.75, 4.5], 0.5),
        (sample("ggpoker.txt").replace("Night Ferry", "Bounty Hunters"), [None] * 6, 0.5),
    ],
    ids=["none", "on the seats", "in the buy-in", "Winamax", "in the name"],
)
def test_bounties(text, heads, paid):
    found = hand(text)
    assert ([seat.bounty for seat in found.seats], found.bounty_paid) == (heads, paid)
    assert found.bounties_missing == bool(paid and heads[0] is None)


def test_a_forum_hand_is_seated_by_its_labels():
    found = hand(
        "PokerStars - 300/600 Ante 75 NL - Holdem - 4 players\n\nHero (SB): 3,100\nBB: 5,000\n"
        "UTG: 900 (VPIP: 21)\nBTN: 5,400\n\nPre Flop: (pot: 1,200) Hero has A♠ K♦\nfold, fold"
    )
    assert [seat.stack for seat in found.dealt_in] == [900, 5400, 3100, 5000]
    assert (found.blinds, found.hero, names_of(found.cards)) == (Blinds(300, 600, 75), 2, "AsKd")
    assert not is_history("300/600, 3 players\nAl: 5,400\nSB: 3,100\nBB: 5,000")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('<?xml version="1.0"?>\n<ROOT>\n<HISTORY ID="1" STAKES="10/20">', "Boss Media"),
        ('<description type="Holdem" stakes="No Limit"/>\n<game id="1">', "Merge"),
        ("<?xml version='1.0'?><stacks><a>5</a></stacks>", "XML"),
        ('<!DOCTYPE s [<!ENTITY a "aaaa">]><session><game gamecode="1">&a;</game>', "expand"),
    ],
)
def test_other_formats_are_refused_by_name(text, named):
    assert named in refused(is_history, text).message
    assert named in refused(hands, text).message


def test_too_many_hands_are_refused_before_any_is_read():
    steps = read_hands("PokerStars Hand #1: \n" * (MOST_HANDS + 1), [])
    with pytest.raises(InputError, match="10,000 hands"):
        [next(steps) for _ in range(8)]
    assert (has_several_hands(EVENING), has_several_hands(STARS)) == (True, False)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_files_and_zips_become_one_text():
    inside = {
        "a/": "",
        "a/1.txt": EVENING.encode("utf-16"),
        "__MACOSX/._1": "\1",
        "b.rtf": "{\\rtf1 notes}",
    }
    notes = []
    text = joined_files([("all.zip", zipped(inside)), ("2.txt", STARS.encode())], decode, notes)
    assert hands(text) == hands(STARS + EVENING)
    assert render(notes[0]).startswith("1 file was left out. b.rtf: ")


def test_a_zip_that_is_too_large_or_damaged_is_refused_unread():
    def opened(data):
        return joined_files([("a.zip", data)], lambda _: pytest.fail("unpacked"), [])

    assert "40 MB" in refused(opened, zipped({"a": "", "b": bytes(MOST_BYTES + 1)})).message
    assert "damaged" in refused(opened, zipped({"a": EVENING})[:-30]).message
    assert "no files" in refused(opened, zipped({})).message


def test_a_forum_hand_is_a_history_and_a_list_of_positions_is_not():
    seats = "BTN: 5,400\nHero (SB): 3,100\nBB: 5,000"
    assert is_history(f"300/600 blinds, 3 Players\n{seats}")
    assert not is_history(seats)


def test_a_hand_of_another_game_says_so():
    omaha = hand(STARS.replace("Hold'em No Limit", "Omaha Pot Limit"))
    assert "This hand does not seem to be hold'em." in map(render, omaha.warnings)


def test_an_amount_that_is_no_number_is_refused():
    assert chips_in("€1,500") == 1500
    assert "not a number" in refused(chips_in, "lots").message
