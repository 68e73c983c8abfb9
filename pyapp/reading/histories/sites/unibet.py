"""Unibet. The user's name ends in their account, and cards that are shown later are dealt openly.

Unibet Hand #1, Tournament #2, €4.65 + €0.35 - 100.00/200.00 - No Limit Hold'Em - … 2026/08/03
Seat 1: fern[Unibet_7be1] (3000)
fern[Unibet_7be1] raises 300 to 400
"""

from pyapp.reading.histories.site import VERBS, Site

SITE = Site(
    "Unibet",
    sign="Unibet Hand #",
    start=r"Unibet Hand #",
    after_name=" ",
    verbs={**VERBS, "button": r"has the button"},
    hero=r"(?:.*\[)?Unibet_\w+\]?$",
)
