"""Exact ICM and Monte Carlo, beside pokerkit, npm's icm-calculator and a plain Python loop."""

import inspect
import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

import numpy as np
import pokerkit

import pyapp
from scripts.benchmarks.harness import Bench, Row, at_most, best_time, duration, faster, within

STACKS = [18, 16, 14, 12, 11, 9, 8, 6, 4, 2]
PRIZES = [2455, 1819, 1347, 998, 739, 548, 406, 300, 223, 165]
TABLE = {"stacks": " ".join(map(str, STACKS)), "payouts": " ".join(map(str, PRIZES))}

LOOP_TRIALS = 200_000
OUR_TRIALS = 20_000_000
"""Both runs last about as long, so a busy machine slows them alike."""

LONGEST_STEP_MS = 50


def measure(bench: Bench) -> Iterator[Row]:
    yield beside_pokerkit()
    yield beside_npm(bench)
    yield from monte_carlo(bench)
    yield from fields(bench)


def beside_pokerkit() -> Row:
    start = perf_counter()
    theirs = pokerkit.calculate_icm(PRIZES, STACKS)
    peer = perf_counter() - start
    np.testing.assert_allclose(pyapp.run("icm", **TABLE)["equities"], theirs)
    ours = best_time(lambda: pyapp.run("icm", **TABLE), 10)
    return faster(
        "10 players, 10 prizes: text to whole result, native", ours, "pokerkit", peer, 500
    )


def beside_npm(bench: Bench) -> Row:
    stacks, prizes = ([*map(int, text.split())] for text in field(20, 20).values())
    script = Path(__file__).with_name("icm_peer.mjs")
    command = ["node", str(script), str(bench.site), json.dumps(stacks), json.dumps(prizes)]
    ours, peer = json.loads(subprocess.check_output(command)).values()
    np.testing.assert_allclose(ours["equities"], peer["equities"], atol=0.01)
    what = "20 players, 20 prizes: equities, in Pyodide under Node"
    return faster(what, ours["seconds"], "icm-calculator", peer["seconds"], 50)


def plain_loop(stacks: list[int], prizes: list[int], trials: int) -> list[float]:
    """The usual simulation: draw a winner from those left, remove them, and repeat."""
    winnings = [0.0] * len(stacks)
    for _ in range(trials):
        left, chips = list(range(len(stacks))), sum(stacks)
        for prize in prizes:
            ticket = random.random() * chips
            for player in left:
                ticket -= stacks[player]
                if ticket < 0:
                    break
            winnings[player] += prize
            left.remove(player)
            chips -= stacks[player]
    return [won / trials for won in winnings]


def monte_carlo(bench: Bench) -> Iterator[Row]:
    bench.restart()
    bench.python(
        f"import random, pyapp\nfrom typing import Callable\n{inspect.getsource(best_time)}"
    )
    bench.python(inspect.getsource(plain_loop))
    loop = bench.python(f"best_time(lambda: plain_loop({STACKS}, {PRIZES}, {LOOP_TRIALS}))")

    def simulate(trials: int, repeats: int) -> float:
        run = f"pyapp.run('icm', **{TABLE}, method='montecarlo', trials='{trials}')"
        return float(bench.python(f"best_time(lambda: {run}, {repeats})"))

    simulate(OUR_TRIALS // 100, 1)
    before = bench.memory()
    ours = simulate(OUR_TRIALS, 3) / OUR_TRIALS
    what = "Monte Carlo, 10 players: a million trials"
    yield faster(what, 1e6 * ours, "plain Python loop", 1e6 * loop / LOOP_TRIALS, 100)
    yield at_most("Monte Carlo: more memory for 100 × the trials", bench.memory() - before, 0, "MB")
    for name, scenario, trials in (("10", TABLE, 10**7), ("100,000", field(100_000, 15_000), 200)):
        timing = bench.scenario(
            "icm", scenario | {"method": "montecarlo", "trials": str(trials)}, 2
        )
        what = f"Monte Carlo, {name} players: longest step"
        yield at_most(what, 1000 * timing.longest_step, LONGEST_STEP_MS, "ms")


def fields(bench: Bench) -> Iterator[Row]:
    """Times run from the text to the finished view."""
    timing = bench.scenario("icm", TABLE, 10)
    yield within("10 players, with bubble factors", timing.whole, 0.05, timing.native_whole)
    lobby = field(9, 15_000) | {"remaining": "100000", "average": "30000"}
    timing = bench.scenario("icm", lobby)
    yield Row("9 of 100,000 players, with bubble factors and the outlook", duration(timing.whole))

    previous: tuple[float, float] | None = None
    for players, limit in ((1_000, 0.1), (10_000, None), (100_000, 1.5)):
        bench.restart()
        paid = players * 15 // 100
        what = f"{players:,} players, {paid:,} paid"
        timing, memory = bench.scenario("icm", field(players, paid)), bench.memory()
        if limit:
            yield within(what, timing.whole, limit, timing.native_whole)
        else:
            yield Row(what, duration(timing.whole))
        if previous:
            yield at_most(f"{what}: time, against a tenth", timing.whole / previous[0], 10, "×")
            yield at_most(f"{what}: memory, against a tenth", memory / previous[1], 10, "×")
        previous = timing.whole, memory
    yield at_most(f"{what}: memory", memory, 300, "MB")
    yield at_most(f"{what}: longest step", 1000 * timing.longest_step, LONGEST_STEP_MS, "ms")

    timing = bench.scenario("icm", field(200_000, 200_000), 2)
    what = "200,000 players, all paid"
    yield Row(what, duration(timing.whole))
    yield at_most(f"{what}: longest step", 1000 * timing.longest_step, LONGEST_STEP_MS, "ms")


def field(players: int, paid: int) -> dict[str, str]:
    """Log-normal stacks, and prizes that fall as a power of the place."""
    stacks = np.random.default_rng(0).lognormal(10, 0.8, players)
    prizes = 100 + 1e6 / np.arange(1, paid + 1) ** 0.9
    return {
        name: "\n".join(f"{value:.0f}" for value in values)
        for name, values in (("stacks", stacks), ("payouts", prizes))
    }
