"""The 13 × 13 grid of starting hands, and the pad that paints a range on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pyapp.arrays import Floats
from pyapp.cards.ranges import CLASS_OF, CLASSES, Range, by_class
from pyapp.core.errors import InputError
from pyapp.core.fields import Pad
from pyapp.reading.notation.ranges import entries, read_range, write_range
from pyapp.view.blocks import Cell, Grid
from pyapp.view.colours import BLUE
from pyapp.words import Text, say, styled

MOST_ENTRIES_SIFTED = 2_000


def range_grid(
    id: str,
    title: Text,
    shares: Floats,
    legend: Sequence[tuple[Text, str]],
    weights: Floats | None = None,
    details: Sequence[Text] | None = None,
    **options: Any,
) -> Grid:
    """`shares[class][colour]`, or one share for each class. `options` go to the `Grid`."""
    widths = shares.reshape(len(CLASSES), -1).round(4).tolist()
    heights = [1.0] * len(CLASSES) if weights is None else weights.tolist()
    details = details or [_detail(parts, legend) for parts in widths]
    cells = [*map(Cell, CLASSES, CLASSES, widths, heights, details)]
    return Grid(id, title, cells, legend, **options)


def painted(weights: Range, cells: Sequence[str], weight: float) -> Range:
    """The range with these classes set to `weight`, and everything else as it was."""
    touched = np.array([name in cells for name in CLASSES])
    return np.where(touched[CLASS_OF], min(max(weight, 0), 1), weights)


def _detail(shares: Sequence[float], legend: Sequence[tuple[Text, str]]) -> Text:
    parts = [
        say("{name} {share:percent}", name=name, share=share)
        for (name, _), share in zip(legend, shares, strict=False)
        if share
    ]
    return say("{parts}", parts=parts)


def _sifted(text: str) -> tuple[Range, list[str]]:
    """The range so far and the entries that cannot be read, since the text may be half typed."""
    try:
        return read_range(text, []), []
    except InputError:
        typed = entries(text)
    good: list[str] = []
    bad: list[str] = []
    for entry in typed[:MOST_ENTRIES_SIFTED]:
        try:
            read_range(entry, [])
            good.append(entry)
        except InputError:
            bad.append(entry)
    return read_range(",".join(good), []), bad + typed[MOST_ENTRIES_SIFTED:]


def _show(text: str) -> Grid:
    weights, _ = _sifted(text)
    shares = by_class(weights)
    caption = say(
        "{count:amount} {count:combination|combinations}, {share:percent} of all hands",
        count=round(float(weights.sum()), 2),
        share=weights.mean(),
    )
    details = [styled(share, "percent") for share in shares.tolist()]
    legend = [(say("In the range"), BLUE)]
    return range_grid("range", "", shares, legend, details=details, caption=caption, weighted=True)


def _paint(text: str, cells: Sequence[str], weight: float) -> str:
    weights, unread = _sifted(text)
    written = write_range(painted(weights, cells, weight)).split(",")
    return ", ".join(filter(None, [*written, *unread])) or "none"


RANGE_PAD = Pad(say("Paint the range"), _show, _paint)
