"""Ignition, Bovada and Bodog. Players are named by position, and numbered by entry. A short stack's
post is written as `All-in`. No bounty is written until it is won.

Ignition Hand #1: HOLDEM Tournament #2 TBL#1, Turbo- Level 5 (100/200) - 2024-…
Seat 41: Dealer [ME] (3,000 in chips)
Dealer [ME] : Raises 400 to 400
"""

from pyapp.reading.histories.site import VERBS, Site

SITE = Site(
    "Ignition",
    sign=" Hand #",
    start=r"(?:Ignition|Bovada|Bodog)[\w. ]{0,12} Hand #",
    seats_in_order=True,
    verbs={
        **VERBS,
        "small": r"(?:ante/)?small blind",
        "post": r"posts chip",
        "dealt": r"card dealt to a spot",
        "button": r"set dealer",
    },
    hero=r".*\[ME\]$",
)
