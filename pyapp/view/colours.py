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

FOLD = SKY
CALL = GREEN
"""Checks too."""
BETS = (RED, ORANGE, PURPLE, YELLOW, BLUE, GREY)
"""Bets and raises from the largest down, and so a push."""

HEAT = [[0, "var(--heat-low)"], [1, "var(--heat-high)"]]
