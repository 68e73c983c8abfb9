"""PokerStars. The bounty on a seat is the whole head, of which a knockout pays half.

PokerStars Hand #1: Tournament #2, $5+$5+$1 USD Hold'em No Limit - Level V (100/200) - 2024/…
Seat 1: fern (3000 in chips, $7.50 bounty)
fern: raises 200 to 400
"""

from pyapp.reading.histories.site import Site

SITE = Site(
    "PokerStars",
    sign="PokerStars ",
    start=r"PokerStars [^#\n]{0,30}#[0-9]++ ?:",
    id=r"#([0-9]+)",
    title=r"Tournament #[0-9]+, +(.+?) +Hold'em",
    flat_bounty=r", +[^\s+]++\+([^\s+]++)\+[^\s+]++ ",
    progressive=r"own bounty increases",
)
