"""The Winning Poker Network, of Americas Cardroom. No bounty is written.

Game Hand #1 - $2,500 GTD Tournament #2 - Holdem(No Limit) - Level 5 (100.00/200.00)- 2024/…
Seat 1: fern (3000.00)
fern raises 300.00 to 400.00

In the older layout, `Player fern raises (300)` gives the chips that the raise adds.
"""

from pyapp.reading.histories.site import VERBS, Site

SITE = Site(
    "WPN",
    sign="Game Hand #",
    start=r"Game Hand #[0-9]",
    title=r"#[0-9]+ - (.+?) Tournament #",
    after_name=" ",
)

_NAME = r"Game ID: [0-9]+ \S+ (.+?), Table "

OLDER = Site(
    "WPN",
    sign="Game started at:",
    start=r"Game started at:",
    tournament=_NAME,
    title=_NAME,
    table=r", Table ([0-9]+)",
    line_start=r"\n\*(?=Player )",
    before_name="Player ",
    after_name=" ",
    verbs={"dealt": r"received (?:a )?card", **VERBS},
)
