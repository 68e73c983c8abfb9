"""The palette, as the stylesheet's variables, so that it follows the light or dark theme.

The hues are from Okabe and Ito's set for colour-blind readers.
"""

BLUE = "var(--blue)"
ORANGE = "var(--orange)"
GREEN = "var(--green)"
RED = "var(--red)"
PURPLE = "var(--purple)"
SKY = "var(--sky)"
YELLOW = "var(--yellow)"
GREY = "var(--grey)"
INK = "var(--ink)"

SERIES = (BLUE, ORANGE, GREEN, PURPLE, SKY, RED, YELLOW, GREY)
PLAYERS = (BLUE, ORANGE)
"""OOP and IP, or the made hand and the draw."""

FOLD = "var(--fold)"
CALL = "var(--call)"
"""Checks too."""
RAISES = tuple(f"var(--raise-{step})" for step in range(1, 6))
"""Bets and raises, from yellow for the smallest to deep red for the largest."""
RAISE = RAISES[2]
ALL_IN = "var(--all-in)"

GAIN = BLUE
LOSS = ORANGE

HEAT = [[0, "var(--heat-low)"], [1, "var(--heat-high)"]]


def action_colour(kind: str, all_in: bool = False, rank: int = 0, sizes: int = 1) -> str:
    """The colour of `fold`, `check`, `call`, `bet` or `raise`, the same in every tool.

    `sizes` counts the bets or raises on offer short of all-in, and `rank` is this one's place among
    them, 0 for the smallest. A call is a call even when it is all-in.

    >>> [action_colour("bet", rank=rank, sizes=2) for rank in (0, 1)]
    ['var(--raise-2)', 'var(--raise-4)']
    """
    if kind not in ("bet", "raise"):
        return FOLD if kind == "fold" else CALL
    return ALL_IN if all_in else RAISES[len(RAISES) * (2 * rank + 1) // (2 * sizes)]
