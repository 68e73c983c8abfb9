"""888poker. A raise gives the chips that it adds, and numbers follow the user's locale.

***** 888poker Hand History for Game 1 *****
Seat 1: fern ( 3.000 $ )
fern raises [300 $]
"""

from pyapp.reading.histories.site import Site

SITE = Site(
    "888poker",
    sign="* 888",
    start=r"\* 888[^*\n]{0,30} Hand History",
    title=r"Tournament #[0-9]+ (.+?)(?: - Table| [0-9]+ Max)",
    after_name=" ",
)
