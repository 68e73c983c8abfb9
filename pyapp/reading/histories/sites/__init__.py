"""The sites whose histories are read, one to a file."""

from pyapp.reading.histories.sites import (
    betonline,
    ggpoker,
    ignition,
    ipoker,
    partypoker,
    phh,
    poker888,
    pokernow,
    pokerstars,
    winamax,
    wpn,
)

SITES = (
    pokerstars.SITE,
    ggpoker.SITE,
    winamax.SITE,
    poker888.SITE,
    partypoker.SITE,
    wpn.SITE,
    wpn.OLDER,
    ignition.SITE,
    betonline.SITE,
    ipoker.SITE,
    ipoker.EXPORTED,
    pokernow.SITE,
    phh.SITE,
)
