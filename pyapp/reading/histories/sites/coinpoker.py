"""CoinPoker. `ALLIN` gives the chips that it adds. No bounty is written.

CoinPoker Hand #1: NLH (100/200/25) 2026/05/11 18:02:10 -05
Tournament '₮5.50 Lantern' '2' 6-max Seat #1 is the button
Seat 1: Hero (3,000 in chips)
Hero: raises 200 to 400
"""

from pyapp.reading.histories.site import NAMED_PRICE, VERBS, Site

SITE = Site(
    "CoinPoker",
    sign="CoinPoker Hand #",
    start=r"CoinPoker Hand #",
    buy_in=NAMED_PRICE,
    verbs={**VERBS, "post": r"posts auto big"},
)
