"""A month of heads-up tournaments at three sites. The hero calls pushes far too seldom."""

from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from typing import NamedTuple

from pyapp.cards.deck import NAMES
from pyapp.poker.actions import FOLD
from pyapp.poker.table import Blinds
from tests.reading.histories import writers
from tests.tools.review.simulation import played_hand

STARS = """PokerStars Tournament #{number}, No Limit Hold'em
Buy-In: $4.60/$0.40 USD
2 players
Total Prize Pool: $9.20 USD
Tournament started {start:%Y/%m/%d %H:%M:%S} ET

  1: {winner} (Norway), $9.20 (100%)
  2: {loser} (Norway),

You finished in {place} place.
"""
GG = """Tournament #{number}, 50/50 Night Ferry $21.60, Hold'em No Limit
Buy-in: $20+$1.60
2 Players
Total Prize Pool: $40
Tournament started {start:%Y/%m/%d %H:%M:%S}
{place} : Hero, ${prize}
You finished the tournament in {place} place.
You received a total of ${prize}.
"""
WINAMAX = """Winamax Poker - Tournament summary : Aube({number})
Player : Hero
Buy-In : 9€ + 1€
Registered players : 2
Prizepool : 18€
Tournament started {start:%Y/%m/%d %H:%M:%S} UTC
You finished in {place} place
You won {prize}€
"""
SITES = [
    (writers.pokerstars, STARS, 5, 9.2),
    (writers.ggpoker, GG, 21.6, 40),
    (writers.winamax, WINAMAX, 10, 18),
]


class Played(NamedTuple):
    site: str
    number: str
    hands: list[str]
    summary: str
    profit: float
    won: float
    """In big blinds."""

    @property
    def files(self):
        return {
            f"{self.site} {self.number}.txt": "\n\n\n".join(self.hands) + "\n",
            f"{self.site} {self.number} summary.txt": self.summary,
        }


def month(tournaments, big=150):
    random = Random(1)
    return [_played(random, index, tournaments, big) for index in range(tournaments)]


def files_of(played):
    return {name: text for each in played for name, text in each.files.items()}


def _played(random, index, count, big):
    writer, summary, price, prize = SITES[index % len(SITES)]
    number, held = str(3_500_000 + index), {}
    start = datetime(2026, 3, 1, 20) + timedelta(minutes=index * 30 * 1440 // count)
    stacks, texts, won = {"Hero": 1000, "kestrel": 1000}, [], 0

    def policy(_table, hero):
        def choose(state, path, cards):
            held[state.actor] = cards
            low, high = sorted(card // 4 for card in cards)
            score = 2 * high + low + 16 * (low == high)
            if not path:
                return state.all_in() if score > 14 else FOLD
            return state.call() if score > (33 if state.actor == hero else 22) else FOLD

        return choose

    while all(stacks.values()):
        held.clear()
        size = min(big, min(stacks.values()) // 4 * 2) or 2
        hand, after = played_hand(random, len(texts), stacks, Blinds(size // 2, size), policy)
        time = str(start + timedelta(seconds=20 * len(texts)))
        id = str(250_000_000_000 + 1000 * index + len(texts))
        lines = [*writer(replace(hand, id=id, time=time, tournament=number))]
        lines = lines[: lines.index("*** SUMMARY ***")]
        colon = "" if writer is writers.winamax else ":"
        for seat, cards in held.items() if hand.board else ():
            spelled = " ".join(NAMES[card] for card in cards)
            lines.append(f"{hand.players[seat].name}{colon} shows [{spelled}]")
        texts.append("\n".join([*lines, "*** SUMMARY ***"]))
        won, stacks = won + (after["Hero"] - stacks["Hero"]) / size, after
    is_won = bool(stacks["Hero"])
    winner, loser = sorted(stacks, key=stacks.get, reverse=True)
    told = {"place": "1st" if is_won else "2nd", "prize": prize * is_won}
    summary = summary.format(number=number, start=start, winner=winner, loser=loser, **told)
    return Played(writers.WRITERS[writer], number, texts, summary, prize * is_won - price, won)
