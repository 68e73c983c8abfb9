from pyapp.reading.structures.summaries import find_summaries
from pyapp.steps import finish
from tests.reading.texts import prizes, refused, sample

SATELLITE = """PokerStars Tournament #31, No Limit Hold'em
Super Satellite
Buy-In: $2.00/$0.20 USD
12 players
Total Prize Pool: $24.00 USD
Target Tournament #91 Buy-In: $10.00/1.00 USD
2 tickets to the target tournament

  1: fern (Chile),  (qualified for the target tournament)
  2: moss (Chile),  (qualified for the target tournament)
  3: reed (Chile), $2.00 (8.333%)
  4: sedge (Chile), \n"""

TRACKER = """PokerTracker 4 Tournament Summary
Site: iPoker
Tournament #: 40
Buyin: €9.00
Bounty: €0.00
Prize Pool: €1,036.00
Players: 4

Place: 2, Player: moss, Jr., Won: €10.80,
Place: 0, Player: reed, Won: €0.00,
Place: 1, Player: fern, Won: €1,025.20, Rebuys: 1,
Place: 3, Player: sedge, Won: €0.00,
"""


def test_a_ticket_is_worth_the_targets_price_or_its_share_of_the_pool():
    assert prizes(SATELLITE) == ([11, 11, 2], ["A ticket is counted as 11."])
    assert prizes(SATELLITE.replace(" Buy-In: $10.00/1.00 USD", ""))[0] == [11, 11, 2]
    unpriced = SATELLITE.replace(" Buy-In: $10.00/1.00", "").replace("Total Prize Pool", "")
    assert "what a ticket is worth" in refused(prizes, unpriced).message


def test_the_tickets_are_known_while_the_players_are_still_in():
    running = SATELLITE.replace(" (qualified for the target tournament)", "still playing")
    assert prizes(running)[0] == [11, 11, 2]


def test_pokertracker():
    assert prizes(TRACKER) == ([1025.2, 10.8], [])
    assert "no prize for 1st" in refused(prizes, TRACKER.replace("Place: 1", "Place: 0")).message
    assert "second tournament" in refused(prizes, TRACKER + TRACKER.replace("40", "4")).message


def test_a_summary_of_ones_own_result_is_refused():
    text = "Winamax Poker - Tournament summary : Aube(19)\nPrizepool : 50€\nYou won 50€"
    assert "only your own prize" in refused(prizes, text).message


def test_a_summary_is_found_among_hands_and_other_summaries():
    stars = sample("pokerstars-summary.txt")
    text = "\n\n".join([SATELLITE, TRACKER, sample("pokerstars.txt"), stars, sample("wpn.txt")])
    summaries = {it.tournament: it for it in finish(find_summaries(text))}
    for number, alone, entrants in [
        ("31", SATELLITE, 12),
        ("40", TRACKER, 4),
        ("3812558104", stars, 21),
    ]:
        found = summaries[number]
        assert (prizes(found.text), found.entrants) == (prizes(alone), entrants)
    assert "91" not in summaries


def test_a_web_pages_spaces_and_dashes_change_nothing():
    for text in map(sample, ("winamax-double-or-nothing.txt", "unibet-summary.txt")):
        assert prizes(text.replace(" - ", " – ").replace(" ", "\xa0")) == prizes(text)
