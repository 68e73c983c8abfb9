"""The postflop solver: beside OpenSpiel on Kuhn poker, and against its browser targets."""

import importlib
import inspect
import json
from collections.abc import Iterator
from time import perf_counter
from typing import Any

import pyapp
from pyapp.core.tool import load_tool
from pyapp.tools.postflop.examples import RIVER
from scripts.benchmarks.harness import (
    ROOT,
    Bench,
    Row,
    at_most,
    best_time,
    duration,
    faster,
    within,
)

KUHN = {"oop": "AKQ", "ip": "AKQ", "oop_bets": "1", "ip_bets": "1"}
KUHN_POT, KUHN_GAP = 2, 1e-6
PEER_PATIENCE = 20
"""Seconds of OpenSpiel's iterations, after which it is not waited for."""
CASE_FILES = ("tests/cases/postflop.json", "scripts/benchmarks/flops.json")
SECONDS = {"bench-turn-dry": 2, "flop-three-bet-pot": 15, "bench-flop-dry": 60}
WARM_UP = {"board": "Td9d6hQh", "oop": "22+,AK", "ip": "77+,KQ,JT", "pot": "10", "stack": "30"}
"""Imports the tool and lets the browser compile numpy, as in the other benchmarks."""
MEGABYTES, STEP_MILLISECONDS = 600, 100


def measure(bench: Bench) -> Iterator[Row]:
    yield from _one_round(bench)
    cases = {
        case["id"]: case for file in CASE_FILES for case in json.loads((ROOT / file).read_bytes())
    }
    for name, seconds in SECONDS.items():
        yield from _cards_to_come(bench, cases[name], seconds)


def _cards_to_come(bench: Bench, case: dict[str, Any], seconds: float) -> Iterator[Row]:
    """One run each, in a fresh worker, since a flop takes so long."""
    bench.restart()
    bench.python(inspect.getsource(time_solve))
    bench.python(f"json.dumps(time_solve({WARM_UP!r}))")
    time_solve(WARM_UP)
    # The page replaces a worker that is silent for so long, so one call reads its memory too.
    answer, memory = bench.page.workers[-1].evaluate(
        "code => [pyodide.runPython(code), pyodide._module.HEAPU8.length]",
        f"json.dumps(time_solve({case['fields']!r}))",
    )
    browser = json.loads(answer)
    name, native = case["id"], time_solve(case["fields"])
    what = f"{name} to {100 * browser['gap']:.2f}%, {browser['iterations']} iterations"
    yield within(what, browser["seconds"], seconds, native["seconds"])
    if browser["cost"][0]:
        yield Row(f"{name}, as the page expects", "{:.0f} s, {:.0f} MB".format(*browser["cost"]))
    yield at_most(f"{name}, memory", memory / 1e6, MEGABYTES, "MB")
    yield at_most(f"{name}, longest step", 1000 * browser["longest_step"], STEP_MILLISECONDS, "ms")
    expect = case["expect"]
    holds = (
        abs(browser["ev"] - expect["ev"]["0"]) <= case["tolerance"]
        and browser["gap"] <= expect["gap"]["$at_most"]
        and expect["equity"]["0"]["$at_least"]
        <= browser["equity"]
        <= expect["equity"]["0"]["$at_most"]
    )
    peer = f"postflop-solver {expect['ev']['0']}"
    yield Row(f"{name}, OOP's EV", f"{browser['ev']:.3f}", peer, f"± {case['tolerance']}", holds)


def time_solve(fields: dict[str, str]) -> "dict[str, Any]":
    """Solve as the page does, with the views on the way. This also runs in the page's worker."""
    from time import perf_counter

    from pyapp.app.run import Run
    from pyapp.view.page import present

    run, longest, cost = Run("postflop", fields), 0.0, (0.0, 0.0)
    start = perf_counter()
    while run.state in ("working", "waiting"):
        before = perf_counter()
        run.resume()
        if run.advance() and run.job:
            present(run.job.tool.view(run.solution, {}), {}, "en")
        longest = max(longest, perf_counter() - before)
        if run.progress.cost:
            cost = run.progress.cost.seconds, run.progress.cost.megabytes
    analysis = run.solution.analysis
    return {
        "seconds": perf_counter() - start,
        "longest_step": longest,
        "cost": cost,
        "iterations": run.solution.convergence.iterations[-1],
        "gap": analysis.gap,
        "ev": analysis.evs[0],
        "equity": analysis.equities[0],
    }


def _one_round(bench: Bench) -> Iterator[Row]:
    yield _kuhn()
    examples = [bench.scenario("akq", {**example.fields}) for example in load_tool("akq").examples]
    slowest = max(examples, key=lambda timing: timing.answer)
    yield within("akq: the slowest example", slowest.answer, 0.3, slowest.native_answer)
    with_charts = duration(max(timing.whole for timing in examples))
    yield Row("akq: the slowest example, with its charts", with_charts)

    boards = json.loads((ROOT / "scripts/benchmarks/rivers.json").read_bytes())
    boards = {"a dry board": {**RIVER.fields}} | boards
    whole = best_time(lambda: pyapp.run("postflop", **RIVER.fields), repeats=9)
    yield at_most("river: a dry board, native, from text to result", 1000 * whole, 40, "ms")
    for name, fields in boards.items():
        yield from _board(bench, name, fields)

    bench.restart()
    widest = boards["a paired board"] | {"oop": "any", "ip": "any"}
    timing = bench.scenario("postflop", widest, repeats=2)
    what = f"river: any range against any range, {_iterations('postflop', widest)}"
    yield within(what, timing.answer, 3, timing.native_answer)
    yield at_most("river: any against any, memory", bench.memory(), 200, "MB")
    yield at_most("river: any against any, longest step", 1000 * timing.longest_step, 50, "ms")


def _board(bench: Bench, name: str, fields: dict[str, str]) -> Iterator[Row]:
    chips = bench.scenario("postflop", fields)
    what = f"river: {name} to 0.1%, {_iterations('postflop', fields)}"
    yield within(what, chips.answer, 0.5, chips.native_answer)
    stacks = " ".join(str(share * float(fields["stack"])) for share in (1, 2.25, 0.75, 0.5))
    bubble = fields | {"stakes": "icm", "stacks": stacks, "payouts": "50 30 20"}
    ratio = bench.scenario("postflop", bubble, repeats=2).answer / chips.answer
    what = f"river: {name} for prizes, {_iterations('postflop', bubble)}"
    yield at_most(what, ratio, 2, "× the time for chips")


def _iterations(tool: str, fields: dict[str, str]) -> str:
    return f"{pyapp.run(tool, **fields)['iterations']} iterations"


def _kuhn() -> Row:
    """Both run natively. Our time has the reading and the checks in it; the peer's has neither."""
    ours = best_time(lambda: pyapp.run("akq", **KUHN))
    what = f"akq: Kuhn poker to 0.0001%, native, {_iterations('akq', KUHN)}"
    try:
        spiel = importlib.import_module("pyspiel")
    except ImportError:
        return Row(what, duration(ours), "OpenSpiel is not installed")
    game = spiel.load_game("kuhn_poker")
    solver = spiel.CFRPlusSolver(game)
    iterations, seconds, gap = 0, 0.0, 1.0
    while gap > KUHN_GAP and seconds < PEER_PATIENCE:
        count, start = max(10, iterations // 100), perf_counter()
        for _ in range(count):
            solver.evaluate_and_update_policy()
        seconds += perf_counter() - start
        iterations += count
        gap = spiel.exploitability(game, solver.average_policy()) / KUHN_POT
    peer = f"OpenSpiel's C++ CFR+ ({iterations:,} iterations, gap {gap:.1e})"
    return faster(what, ours, peer, seconds, 1)
