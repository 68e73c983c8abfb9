"""What hands and summaries say of the money, and which tournament and hand they are."""

import pickle

import pytest

from pyapp.cards.deck import names_of
from pyapp.reading.files import decode
from pyapp.reading.histories.archives import joined_files
from pyapp.reading.histories.results import BuyIn
from pyapp.reading.structures.summaries import find_summaries
from pyapp.steps import finish
from pyapp.tools.review import edits
from tests.reading.histories.test_traps import STARS, hand, hands
from tests.reading.texts import prizes, sample

SPLIT = sample("stars-stated-split.txt")
GG = sample("ggpoker.txt")
GG_SUMMARY = """Tournament #77, Harbour Hunters $5.40, Hold'em No Limit
Buy-in: $2.5+$0.4+$2.5
800 Players
Total Prize Pool: $4,000
Tournament started 2026/04/18 16:46:03
12th : Hero, $45.5
You finished the tournament in 12th place.
You made 2 re-entries and received a total of $45.5.
"""
WINAMAX_SUMMARY = """Winamax Poker - Tournament summary : Aube (soir)(19) - Late Registration
Player : loutre
Buy-In : 4€ + 5€ + 1€
Your rebuys : 1
Registered players : 1743
Total rebuys : 17
Prizepool : 7040€
Tournament started 2026/04/11 20:00:02 UTC
You finished in 45th place
You won 21.50€ + Bounty 7.25€
"""
PACIFIC_SUMMARY = """***** Cassava Tournament Summary *****
Tournament ID: 52
Buy-In: $0.93 + $0.07
fern finished 2/9 and won $2.51
"""


def summaries(text):
    return finish(find_summaries(text))


@pytest.mark.parametrize(
    ("name", "table", "buy_in", "collected", "rake"),
    [
        ("stars-stated-split.txt", "1", (10, 10, 2, "$"), [("heathcock", 17000)], 0),
        ("stars-portuguese.txt", "4", (2.88, 0, 0.42, "$"), [("Capivara 8", 720)], 0),
        ("stars-italian.txt", "Lanterna", None, [("Gazza88", 2)], 0),
        ("stars-spanish.txt", "Alcor", None, [("Abubilla7", 2)], None),
        ("ggpoker-satellite.txt", "2", None, [("e6a1b085", 300)], None),
        ("betclic.txt", "01M5A7QK2D8RW4XH0C6N3ZTTB1", (5, 0, 0, "€"), [("verdier31", 580)], 0),
        ("coinpoker-two-tournaments.txt", "", (2.2, 0, 0, "₮"), [], None),
        ("ignition-knockout.txt", "1", None, [("Small Blind [ME]", 4800)], None),
        ("partypoker-player-moved.txt", "7", (5, 0, 0, "$"), [("alder", 2000)], None),
        ("winamax.txt", "8", (9, 0, 1, "€"), [("Tartiflet.73", 8250)], 0),
        ("ipoker-root.xml", "1160078077", (4.55, 0, 0.45, "€"), [], None),
        ("pokernow-short-blind.csv", "", None, [("Wren", 260)], None),
        ("two-hands.ohh", "1", (5, 0, 0.5, "USD"), [("Bunting", 200)], 0),
    ],
)
def test_the_table_the_price_and_the_winners(name, table, buy_in, collected, rake):
    found = hand(sample(name))
    assert (found.table, found.buy_in) == (table, buy_in)
    assert (found.results.collected, found.results.rake) == (tuple(collected), rake)
    assert pickle.loads(pickle.dumps(found)) == found


def test_finishes_bounties_rebuys_and_mucked_cards():
    ending = (
        "Linnet_9 finished the tournament in 3rd place and received $18.50.\n"
        "twite re-buys and receives 1500 chips for $10\n"
        "heathcock wins the tournament and receives $1,045 - congratulations!\n*** SUMMARY ***"
    )
    found = hand(SPLIT.replace("*** SUMMARY ***", ending) + "Seat 7: twite mucked [2h 3h]\n")
    assert found.results.finishes == (("Linnet_9", 3, 18.5), ("heathcock", 1, 1045))
    assert found.results.bounties == (("heathcock", 14),)
    assert found.results.rebuys == (("twite", 1500),)
    assert [names_of(seat.cards) for seat in found.seats] == ["AdKd", "JcJh", "2h3h"]


def test_a_stated_split_holds_for_the_whole_tournament():
    earlier = SPLIT.partition("heathcock wins")[0].replace("112233", "112200")
    assert [record.bounty_paid for record in hands(earlier + "\n" + SPLIT)] == [0.7, 0.7]
    assert hand(earlier).bounty_paid == 0.5


def test_ignitions_bounties_are_fixed_only_if_they_are_all_the_same():
    text = sample("ignition-knockout.txt")
    assert (hand(text).knockout, hand(text).seats[0].bounty) == ("flat", 10)
    assert hand(text.replace("[$10]", "[$7.50]", 1)).bounties_missing


@pytest.mark.parametrize(
    ("file", "knockout", "is_satellite"),
    [
        ("888poker20260101 Tournament $5 PKO (1).txt", "progressive", False),
        ("night_KO_1.txt", "unstated", False),
        ("Mystery Bounty.txt", "mystery", False),
        ("Satellite to the Mystery Bounty.txt", "", True),
        ("bounty/Kodiak.txt", "", False),
    ],
)
def test_a_files_name_marks_its_own_hands_alone(file, knockout, is_satellite):
    files = [(file, sample("888poker.txt").encode()), ("b.txt", STARS.encode())]
    found = {record.site: record for record in hands(joined_files(files, decode, []))}
    assert (found["888poker"].knockout, found["888poker"].is_satellite) == (knockout, is_satellite)
    assert (found["PokerStars"].knockout, found["888poker"].fault) == ("", None)


def test_a_mystery_is_never_a_flat_or_progressive_knockout():
    summary = GG_SUMMARY.replace("#77, Harbour", f"#{hand(GG).tournament}, Mystery")
    for text in (
        GG.replace("Night Ferry", "Mystery Bounty"),
        f"{GG}\n{summary}",
        sample("winamax.txt").replace('Tournament "', 'Tournament "MYSTERY '),
    ):
        found = hand(text)
        assert (found.knockout, found.bounty_paid, found.seats[0].bounty) == ("mystery", None, None)


def test_a_hand_counts_once_in_any_time_zone_or_without_a_number():
    assert len(hands(SPLIT + "\n" + SPLIT.replace("20:14:09 ET", "23:44:09 IST"))) == 1
    assert len(hands(sample("text-id.phh") * 2)) == 1
    assert len(hands(sample("text-id.phh").replace("hand =", "# ") * 2)) == 1
    logs = sample("pokernow-two-logs.csv")
    assert len({record.tournament_key for record in hands(logs + logs)}) == 2


def test_a_short_poker_now_blind_is_that_of_the_hand_before():
    heading, _, earlier = sample("pokernow-capped-all-in.csv").partition("\n")
    short = sample("pokernow-short-blind.csv").replace("of 130", "of 30").replace("(130)", "(30)")
    found = hand(short.replace("calls 200", "raises to 250") + earlier)
    assert (found.blinds.big, found.fault, heading) == (100, None, "entry,at,order")


def test_a_summary_of_the_users_own_result():
    gg, winamax, pacific = summaries("\n".join([GG_SUMMARY, WINAMAX_SUMMARY, PACIFIC_SUMMARY]))
    assert [
        (it.key, it.entrants, it.pool, it.buy_in, it.place, it.prize, it.rebuys)
        for it in (gg, winamax, pacific)
    ] == [
        ("GGPoker/77", 800, 4000, BuyIn(2.5, 2.5, 0.4, "$"), 12, 45.5, 2),
        ("Winamax/19", 1743, 7040, BuyIn(4, 5, 1, "€"), 45, 21.5, 1),
        ("888poker/52", 9, None, BuyIn(0.93, 0, 0.07, "$"), 2, 2.51, 0),
    ]
    assert (winamax.title, winamax.bounties_won, winamax.total_rebuys) == ("Aube (soir)", 7.25, 17)
    assert (gg.time, gg.knockout) == ("2026-04-18 16:46:03", "unstated")


def test_summaries_that_list_the_finishers():
    names = ("stars-two-summaries.txt", "summary.ots", "unibet-summary.txt")
    stars, open_summary, unibet = summaries("\n".join(map(sample, names)))
    assert (stars.key, stars.place, stars.prize) == (hand(sample(names[0])).tournament_key, 3, 0)
    assert stars.finishes[:3] == (("hobby", 1, 35.88), ("Merlin_X", 2, 19.32), ("dipper", 3, None))
    assert (open_summary.key, open_summary.finishes[1]) == ("WPN/35100420", ("wagtail", 2, 27))
    assert (unibet.place, unibet.prize, unibet.pool) == (2, 8.14, 23.25)
    assert prizes(open_summary.text)[0] == [45, 27, 18]


def test_a_missed_big_blind_includes_the_small_blind_of_the_same_player():
    rows = sample("pokernow-missed-blinds.csv").split("\n")
    kept = "\n".join([rows[0], *rows[7:]]).replace("missing small", "").replace("checks", "folds")
    missed = '" posts a missed'
    text = kept.replace(f'Ravi @ u6JzR2wq0D"{missed}', f'Wren @ aQ71kd0Pz2"{missed}')
    assert hand(text).hand.table.posted("blind") == (0, 100, 100)


def test_unibet_deals_the_board_after_marking_the_showdown():
    text = sample("unibet.txt").replace("*** Showdown ***\n", "")
    found = hand(text.replace("*** Flop", "*** Showdown ***\n*** Flop"))
    assert names_of(found.hand.board) == "2sQh5dJc3c"
    assert found.results.collected == (("curlew[Unibet_7be19a40c2d35f68]", 1300),)


def test_a_long_text_is_not_cut_into_hands_while_it_is_opened(monkeypatch):
    monkeypatch.setattr(edits, "find_hands", lambda _: pytest.fail("cut at once"))
    text = SPLIT * (edits.LONGEST_SEARCHED // len(SPLIT) + 1)
    change, other = (edits.absorb({}, "hands", it) for it in (text, text + GG))
    assert change.fields["hands"] == text
    assert "" != change.subject != other.subject
