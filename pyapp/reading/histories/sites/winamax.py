"""Winamax. The bounty on a seat is the whole head, of which a knockout pays half.

Winamax Poker - Tournament "Aube" … HandId: #1-2-3 - Holdem no limit (25/100/200) - 2024/…
Seat 1: fern (3000, 6.75€ bounty)
fern raises 200 to 400
"""

from pyapp.reading.histories.site import Site

SITE = Site(
    "Winamax",
    sign="Winamax Poker",
    start=r"Winamax Poker - (?!Tournament summary)",
    id=r"HandId: #([0-9-]+)",
    tournament=r"\(([0-9]+)\)#[0-9]+'",
    title=r'Tournament "(.*)"',
    table=r"\nTable: '(?:.*\)#0*([0-9]+)|(.+))'",
    ante_first=True,
    after_name=" ",
)
