"""partypoker. The older layout gives the chips that a raise adds, and the newer one its total too.
A name with a colon after it is chat.

***** Hand History for Game 1 *****
Seat 1: fern ( 3,000 )
fern raises [300]
"""

from pyapp.reading.histories.site import Site

SITE = Site(
    "partypoker",
    sign="* Hand History ",
    # Trackers write other sites' hands in this layout, with that site's name in brackets.
    start=r"\* Hand History [Ff]or Game(?![^(\n]{0,99}\()",
    title=r"(?m)^Table +([^(\n]+?) \([0-9]+\)",
    table=r"Table #([0-9]+)|\nTable ([^(\n]+) \((?:Real|Play|No DP)",
    before_name="Player ",
    after_name=" ",
)
