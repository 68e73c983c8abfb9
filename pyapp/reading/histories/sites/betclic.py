"""Betclic's own client, since 2025. The user's seat is tagged, and each action has its time.

*** HEADER ***
Game ID: 01M5
Seat 1: fern (500) [BTN SB Hero]
18:21:06 - fern: Raises to 400
"""

from pyapp.reading.histories.site import VERBS, Site

SITE = Site(
    "Betclic",
    sign="*** HEADER ***",
    start=r"\*\*\* HEADER \*\*\*",
    id=r"Hand ID: (\w+)",
    tournament=r"Game Mode: (?!Cash)(?s:.*?)Game ID: (\w+)",
    title=r"Game Name: (.+)",
    table=r"Table ID: (\w+)",
    line_start=r"\n[0-9]{2}:[0-9]{2}:[0-9]{2} - ",
    verbs={**VERBS, "dealt": r"\["},
)
