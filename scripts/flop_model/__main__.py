"""Learn the flop model, and measure it: `python -m scripts.flop_model [STEP …]`.

    invented   solve flops for made-up ranges, depths and stakes, and fit
    played     solve flops for the ranges that the preflop solver plays with that fit, and fit again
    check      the error at tables that were not fitted on, beside that of checking down
    three      the same for pots of three, and the parts of the two-seat gains that fit them best

All four take about an hour on one core. Each piece is saved in .cache/flop_model as it ends, and is
not solved again until that folder is removed.
"""

import pickle
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from pyapp.arrays import Floats
from pyapp.games.postflop.quick.grouping import Resolution
from pyapp.games.postflop.quick.size import RESOLUTIONS
from pyapp.games.preflop import flop_model
from scripts.flop_model.checking import three_seat_errors, two_seat_errors
from scripts.flop_model.fitting import Samples, fit
from scripts.flop_model.samples import Sample, flop_number, solve_sample
from scripts.flop_model.spots import Spot, invented_spot
from scripts.flop_model.tables import FITTED, UNSEEN, Pot, pots_at
from scripts.flop_model.three_seats import gains_of_three

T = TypeVar("T")

ROOT = Path(__file__).parents[2]
SAVED = ROOT / ".cache" / "flop_model"
PIECE = 20
INVENTED_PIECES, PLAYED_PIECES = 50, 75
COARSE, COARSE_ACCURACY = Resolution(14, 20, 7, 12), 0.015
"""Many rough flops teach more than a few fine ones, since a flop's luck is the larger error."""
CHECKED_FLOPS, CHECKED_ACCURACY = 50, 0.01
THREE_SEAT_FLOPS = 30


def saved(name: str, make: Callable[[], T]) -> T:
    if not (file := SAVED / f"{name}.pkl").exists():
        SAVED.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(make()))
    found: T = pickle.loads(file.read_bytes())
    return found


def pieces(
    name: str, numbers: range, spot_of: Callable[[np.random.Generator], Spot]
) -> list[Sample]:
    def solve(piece: int) -> list[Sample]:
        return [
            solve_sample(
                spot_of(np.random.default_rng(at)), flop_number(at), COARSE, COARSE_ACCURACY
            )
            for at in range(piece * PIECE, (piece + 1) * PIECE)
        ]

    return [one for piece in numbers for one in saved(f"{name}-{piece}", partial(solve, piece))]


def invented() -> list[Sample]:
    return pieces("invented", range(INVENTED_PIECES), invented_spot)


def played() -> list[Sample]:
    tables = [saved(f"fitted-{at}", partial(pots_at, one)) for at, one in enumerate(FITTED)]

    def spot_of(chance: np.random.Generator) -> Spot:
        pots = _with_seats(2, tables[chance.integers(len(tables))])
        odds = np.sqrt([pot.reach for pot in pots])
        return pots[chance.choice(len(pots), p=odds / odds.sum())].spot

    return pieces("played", range(INVENTED_PIECES, INVENTED_PIECES + PLAYED_PIECES), spot_of)


def write(samples: list[Sample]) -> None:
    data = fit(Samples(samples)).astype(flop_model.DATA_TYPE).tobytes()
    (ROOT / "pyapp" / flop_model.DATA).write_bytes(data)
    flop_model.coefficients.cache_clear()
    print(f"Fitted on {len(samples):,} flops: {len(data):,} bytes.")


def check() -> None:
    """At each table, the commonest pot and the commonest that was raised twice."""
    usual, errors = Samples(invented()).usual_strengths, []
    for at, pots in enumerate(_with_seats(2, table) for table in _unseen()):
        raised = [pot for pot in pots if pot.name.count("raise") == 2] or pots[1:]
        for kind, pot in enumerate([pots[0], raised[0]]):
            samples = saved(f"checked-{at}-{kind}", partial(_checked_flops, pot, 2 * at + kind))
            errors.append(two_seat_errors(samples, usual))
            _print(pot.name, errors[-1])
    _print("all", np.sqrt(np.square(errors).mean(axis=0)).tolist())


def three() -> None:
    """The commonest pot of three at each table that is played for chips."""
    tables = [table for table, one in zip(_unseen(), UNSEEN, strict=True) if not one.prizes]
    pots = [_with_seats(3, table)[0] for table in tables]
    flops = [
        saved(f"three-{at}", partial(_three_seat_flops, pot, at)) for at, pot in enumerate(pots)
    ]
    parts, errors = three_seat_errors(pots, flops)
    for pot, found in zip(pots, errors, strict=True):
        _print(pot.name, found)
    print("The parts that fit best: {:.2f} of the mean, {:.2f} of the hand's.".format(*parts))


def _unseen() -> list[list[Pot]]:
    return [saved(f"unseen-{at}", partial(pots_at, one)) for at, one in enumerate(UNSEEN)]


def _with_seats(count: int, pots: list[Pot]) -> list[Pot]:
    return [pot for pot in pots if len(pot.spot.ranges) == count]


def _checked_flops(pot: Pot, number: int) -> list[Sample]:
    flops = map(flop_number, range(number * CHECKED_FLOPS, (number + 1) * CHECKED_FLOPS))
    return [solve_sample(pot.spot, flop, RESOLUTIONS[2], CHECKED_ACCURACY) for flop in flops]


def _three_seat_flops(pot: Pot, number: int) -> list[tuple[Floats, Floats]]:
    flops = map(flop_number, range(number * THREE_SEAT_FLOPS, (number + 1) * THREE_SEAT_FLOPS))
    return [gains_of_three(pot.spot.ranges, pot.spot.depth, flop) for flop in flops]


def _print(name: str, errors: list[float]) -> None:
    print("model {:5.1%}   checked down {:5.1%}  ".format(*errors), name, flush=True)


STEPS: dict[str, Callable[[], None]] = {
    "invented": lambda: write(invented()),
    "played": lambda: write(invented() + played()),
    "check": check,
    "three": three,
}

if __name__ == "__main__":
    for step in sys.argv[1:] or STEPS:
        STEPS[step]()
