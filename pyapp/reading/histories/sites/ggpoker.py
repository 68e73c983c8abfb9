"""GGPoker. Only the tournament's name shows a knockout: no bounty is written.

Poker Hand #TM1: Tournament #2, Night Ferry $20 Hold'em No Limit - Level5(100/200) - 2024/…
Seat 1: Hero (3,000 in chips)
Hero: raises 200 to 400
"""

from pyapp.reading.histories.site import NAMED_PRICE, Site

SITE = Site(
    "GGPoker",
    sign="Poker Hand #",
    start=r"Poker Hand #[A-Z]{2}",
    title=r"Tournament #[0-9]+, +(.+) Hold'em",
    buy_in=NAMED_PRICE,
)
