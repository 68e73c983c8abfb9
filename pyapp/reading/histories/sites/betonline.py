"""BetOnline and its sister sites. The header may keep the first level's blinds all tournament long.

BetOnline Poker Game #1: Tournament #2: Hold'em $100.00/$200.00 - 2024/03/09 16:02 …
Seat 0: fern (3000.00 in chips) - The button
fern: raises 400.00 to 400.00
"""

from pyapp.reading.histories.site import VERBS, Site

SITE = Site(
    "BetOnline",
    sign=" Game #",
    start=r"(?:BetOnline Poker|SportsBetting\.ag Poker|Tiger Gaming) Game #",
    verbs={"post": r"post (?:now|dead)"} | {verb: VERBS[verb] for verb in VERBS if verb != "post"},
)
