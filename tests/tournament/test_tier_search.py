"""Nice tables, judged by their rules and by an exhaustive search that shares no code with them."""

import math
import random
from fractions import Fraction
from itertools import groupby

import numpy as np
import pytest

import pyapp
from pyapp.steps import finish
from pyapp.tournament.prizes import curves
from pyapp.tournament.prizes.tier_search import refinement
from pyapp.tournament.prizes.tier_search.refinement import best_tier_table, nice_amounts
from tests.matching import all_cases

CONTESTS = {name: case for name, case in all_cases().items() if "/nice-" in name}


def is_nice(prize):
    while prize > 1000:
        prize = Fraction(prize) / 10
    step = 1 if prize <= 10 else 5 if prize <= 100 else 25 if prize <= 250 else 50
    return prize >= 1 and prize % step == 0


def odd_prizes(prizes, pool, least, most_tiers):
    """Check every rule, and return the amounts that are not nice."""
    tiers = [(Fraction(repr(prize)), len([*run])) for prize, run in groupby(prizes)]
    amounts, sizes = map(list, zip(*tiers, strict=True))
    assert amounts == sorted(amounts, reverse=True)
    assert sizes == sorted(sizes)
    assert amounts[-1] >= Fraction(str(least))
    assert amounts[-1] > 0
    assert len(tiers) <= (most_tiers or math.inf)
    assert sum(amount * size for amount, size in tiers) == Fraction(str(pool))
    odd = [float(amount) for amount in amounts if not is_nice(amount)]
    assert len(odd) <= 1
    return odd


def least_distance(ideal, pool, least, most_tiers, odd_allowed):
    """Try every table of whole amounts."""
    nice = [prize for prize in range(least, pool + 1) if is_nice(prize)]

    def rest(start, money, above, size, tiers, odd):
        places = len(ideal) - start
        if not places:
            return math.inf if money else 0
        if not tiers or money >= places * above:
            return math.inf
        best = math.inf
        for prize in range(least, above) if odd else nice:
            if prize >= above or prize * size + (places - size) * least > money:
                break
            for count in range(size, places + 1) if prize * places >= money else ():
                cost = sum((prize - wanted) ** 2 for wanted in ideal[start : start + count])
                if cost < best:
                    left = (money - count * prize, prize, count, tiers - 1, odd and is_nice(prize))
                    best = min(best, cost + rest(start + count, *left))
        return best

    return math.sqrt(rest(0, pool, pool + 1, 1, most_tiers or len(ideal), odd_allowed))


def random_curve(rng, pool, paid, least):
    model = rng.choice(["geometric", "power", "anchored"])
    if model == "geometric":
        steepest = curves.steepest_beta(pool, paid, least) or 1
        return curves.geometric(pool, paid, 1 + (steepest - 1) * rng.choice([0, 0.5, 1, 1, 1.5]))
    low, high = curves.first_prize_range(pool, paid, least, model == "anchored")
    first = low + (high - low) * rng.uniform(0.05, 0.6)
    return finish(curves.power_curve(pool, paid, first, least, model == "anchored")).prizes


def small_request(seed):
    rng = random.Random(seed)
    paid, least = rng.randint(1, 8), rng.choice([1, 2, 4, 7, 11, 15, 22, 60])
    pool = paid * least + rng.choice([rng.randint(0, 70), 5 * rng.randint(0, 30)])
    return random_curve(rng, pool, paid, least), pool, least, rng.choice([None, None, 1, 2, 3, 4])


def test_round_amounts_follow_the_rule():
    assert nice_amounts(30_000) == [prize for prize in range(30_001) if is_nice(prize)]


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in (0, 50, 100)], ids=str)
def test_small_tables_are_the_best_there_are(seeds):
    for seed in seeds:
        ideal, pool, least, tiers = small_request(seed)
        table = finish(best_tier_table(ideal, pool, least, tiers))
        all_nice = least_distance(ideal.tolist(), pool, least, tiers, odd_allowed=False)
        best = all_nice
        if best == math.inf:
            best = least_distance(ideal.tolist(), pool, least, tiers, odd_allowed=True)
        if best == math.inf:
            assert table is None or table.odd_prize % 1, seed
            continue
        assert math.dist(table.prizes, ideal) == pytest.approx(best, abs=1e-6), seed
        assert (table.odd_prize is None) == (all_nice < math.inf), seed


@pytest.mark.parametrize("seed", range(40))
def test_every_table_keeps_every_rule(seed):
    rng = random.Random(seed)
    paid = 200_000 if seed == 0 else int(10 ** rng.uniform(0, 5 if seed % 5 == 0 else 2.3))
    least = rng.choice([1, 2, 5.5, 11, 20, 100, 109, 215, 15_000])
    money = paid * least * rng.uniform(1.5, 12)
    pool = rng.choice([float(f"{money:.2g}"), round(money), round(money, 2)])
    tiers = rng.choice([None, None, 2, 5, 12, 30])
    table = finish(best_tier_table(random_curve(rng, pool, paid, least), pool, least, tiers))
    assert len(table.prizes) == paid
    odd = odd_prizes(table.prizes.tolist(), pool, least, tiers)
    assert odd == ([] if table.odd_prize is None else [table.odd_prize])


@pytest.mark.parametrize("name", CONTESTS)
def test_published_contests_reach_the_best_known_distance(name):
    fields = CONTESTS[name]["fields"]
    best_known = float(CONTESTS[name]["source"].split()[-1])
    result = pyapp.run("payouts", **fields)
    limits = (int(fields[key]) for key in ("pool", "min_cash", "tiers"))
    assert odd_prizes(result["prizes"], *limits) == []
    assert result["distance"] == pytest.approx(math.dist(result["prizes"], result["ideal"]))
    assert round(result["distance"], 2) <= best_known


def test_the_same_request_gives_the_same_table():
    ideal = curves.geometric(12_345, 300, 1.01)
    first, second = (finish(best_tier_table(ideal, 12_345, 5, 8)) for _ in range(2))
    assert first.prizes.tolist() == second.prizes.tolist()


def test_an_odd_tier_takes_cents_only_when_whole_amounts_cannot_do():
    assert finish(best_tier_table(np.full(4, 12.5), 50, 12, 1)).prizes.tolist() == [12.5] * 4
    assert finish(best_tier_table(np.full(3, 100 / 3), 100, 12, 1)) is None


def test_progress_only_rises():
    done = [*best_tier_table(curves.geometric(54_321.5, 400, 1.01), 54_321.5, 5, 12)]
    assert np.diff(done).min() > -1e-12
    assert 0 <= done[0] < done[-1] <= 1


def test_finer_grids_improve_a_long_table(monkeypatch):
    ideal = 20 + 5000 / np.arange(1, 3001)
    ideal *= 100_000 / ideal.sum()

    def distance():
        return np.linalg.norm(finish(best_tier_table(ideal, 100_000, 15, 15)).prizes - ideal)

    refined = distance()
    monkeypatch.setattr(refinement, "_zoomed_grid", lambda plan, *_: np.array([0.0, len(ideal)]))
    assert refined < distance()
