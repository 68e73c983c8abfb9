"""The quick game: the flop hand by hand, and the turn and river coarsely.

Checking down from the flop is exact. Only what later betting adds to that is coarse:

    flop card node = exact check-down + (turn's value - turn's check-down)
    turn card node = turn's check-down + (river's value - river's check-down)

Every ending is still linear in each player's reach, so this is a game with an exact best response.
"""
