"""PokerStars. The bounty on a seat is the whole head, of which a knockout usually pays half.

PokerStars Hand #1: Tournament #2, $5+$5+$1 USD Hold'em No Limit - Level V (100/200) - 2024/…
Seat 1: fern (3000 in chips, $7.50 bounty)
fern: raises 200 to 400
"""

from dataclasses import replace

from pyapp.reading.histories.site import VERBS, Site
from pyapp.reading.histories.sites.pokerstars_languages import LANGUAGES

_NUMBERED = r"(?:#|№|n\.?[°º]|Nr\.) ?"

SITE = Site(
    "PokerStars",
    sign="PokerStars ",
    start=rf"PokerStars [^#\n]{{0,30}}?{_NUMBERED}[0-9]++ ?:",
    languages=LANGUAGES,
    id=rf"{_NUMBERED}([0-9]+)",
    tournament=rf"Tournament {_NUMBERED}([0-9]+)",
    title=rf"Tournament {_NUMBERED}[0-9]+, +(.+?) +Hold'em",
    table=r"""\nTable ['"](?:[0-9]+ (?=[0-9]+['"]))?(.+)['"]""",
    verbs={**VERBS, "dealt": "is dealt"},
    has_bounty_in_buy_in=True,
)

IN_SPANISH = replace(
    SITE, sign="de PokerStars", start=r"Mano n\.?º ?[0-9]++ [^:\n]{0,30}PokerStars"
)
"""The hand's number comes before the site's name."""
