"""The postflop solver: beside OpenSpiel on Kuhn poker, and against its browser targets."""

import importlib
import inspect
import json
import os
from collections.abc import Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any
from urllib.parse import urlencode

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
CASE_FILES = (
    "tests/cases/postflop.json",
    "tests/cases/omaha.json",
    "scripts/benchmarks/flops.json",
    "scripts/benchmarks/wide.json",
)
SECONDS = {"bench-turn-dry": 2, "flop-three-bet-pot": 15, "bench-flop-dry": 60}
WARM_UP = {"board": "Td9d6hQh", "oop": "22+,AK", "ip": "77+,KQ,JT", "pot": "10", "stack": "30"}
"""Imports the tool and lets the browser compile numpy, as in the other benchmarks."""
MEGABYTES, STEP_MILLISECONDS = 600, 100
WIDE = {
    "bench-wide-short": (8, 200, "postflop-solver, native, as recorded: 146 s and 1.4 GB"),
    "bench-wide-deep": (20, 400, "postflop-solver, native, as recorded: 447 s and 2.7 GB"),
}
"""The seconds and megabytes to stay within, and the full game on one thread, to 0.3%."""
OMAHA_FIRST_SECONDS, OMAHA_SECONDS, OMAHA_MEGABYTES = 5, 20, 300
FIRST_SECONDS, WALK_SECONDS, FLOPS_SECONDS = 3, 3, 120


def measure(bench: Bench) -> Iterator[Row]:
    yield from _one_round(bench)
    cases = {
        case["id"]: case for file in CASE_FILES for case in json.loads((ROOT / file).read_bytes())
    }
    for name, seconds in SECONDS.items():
        yield from _cards_to_come(bench, cases[name], seconds)
    for name, targets in WIDE.items():
        yield from _wide(bench, cases[name], *targets)
    yield from _many_flops(bench, cases["a-weighted-subset"])
    yield from _omaha(bench, cases["bench-aces-against-anything"])


def _omaha(bench: Bench, case: dict[str, Any]) -> Iterator[Row]:
    name, nodes = case["id"], ["check/check", "check/check/Kc"]
    browser, memory = _in_a_fresh_worker(bench, case["fields"], nodes)
    native = time_solve(case["fields"], nodes)
    what = f"{name}, quick, to {100 * browser['gap']:.2f}%, {browser['iterations']} iterations"
    yield within(what, browser["seconds"], OMAHA_SECONDS, native["seconds"])
    yield within(f"{name}, first answer", browser["first"], OMAHA_FIRST_SECONDS, native["first"])
    yield Row(f"{name}, walking to a turn", duration(browser["walks"][1]))
    yield at_most(f"{name}, memory", memory, OMAHA_MEGABYTES, "MB")
    yield at_most(f"{name}, longest step", 1000 * browser["longest_step"], STEP_MILLISECONDS, "ms")
    equity = case["expect"]["equity"]["0"]
    yield _against_the_peer(f"{name}, OOP's equity", browser["equity"], equity, case)


def _wide(
    bench: Bench, case: dict[str, Any], seconds: float, megabytes: float, peer: str
) -> Iterator[Row]:
    """Checking twice leaves the widest ranges and the deepest stacks, and so the slowest turn."""
    name, nodes = case["id"], ["check/check", "check/check/Kc", "check/check/Kc/check/check/2s"]
    browser, memory = _in_a_fresh_worker(bench, case["fields"], nodes)
    native = time_solve(case["fields"], nodes)
    what = f"{name}, quick, to {100 * browser['gap']:.2f}%, {browser['iterations']} iterations"
    row = within(what, browser["seconds"], seconds, native["seconds"])
    yield replace(row, peer=f"{row.peer}; {peer}")
    yield within(
        f"{name}, first answer",
        browser["first"],
        FIRST_SECONDS if name.endswith("short") else seconds,
        native["first"],
    )
    yield Row(f"{name}, as the page expects", "{:.0f} s, {:.0f} MB".format(*browser["cost"]))
    walks = zip(
        ("every turn's figures", "a turn", "a river"),
        browser["walks"],
        native["walks"],
        strict=True,
    )
    for place, own, natively in walks:
        yield within(f"{name}, walking to {place}", own, WALK_SECONDS, natively)
    yield at_most(f"{name}, memory", memory, megabytes, "MB")
    yield at_most(f"{name}, longest step", 1000 * browser["longest_step"], STEP_MILLISECONDS, "ms")
    yield _against_the_peer(f"{name}, OOP's EV", browser["ev"], case["expect"]["ev"][0], case)


def _many_flops(bench: Bench, case: dict[str, Any]) -> Iterator[Row]:
    """In the page itself, since its pool shares the work."""
    bench.restart()
    bench.page.goto(f"{bench.address}#/flops?{urlencode(case['fields'])}")
    bench.page.locator("#status").get_by_role("button", name="Start").click(timeout=60_000)
    start = perf_counter()
    bench.page.wait_for_selector("main[data-state=done]", state="attached", timeout=900_000)
    seconds, start = perf_counter() - start, perf_counter()
    result = pyapp.run("flops", **case["fields"])
    what = f"25 flops of bench-wide-short, on {os.cpu_count()} cores"
    yield within(what, seconds, FLOPS_SECONDS, perf_counter() - start)
    yield _against_the_peer(
        "25 flops, OOP's equity", result["equity"][0], case["expect"]["equity"]["0"], case
    )


def _against_the_peer(what: str, ours: float, theirs: float, case: dict[str, Any]) -> Row:
    holds = abs(ours - theirs) <= case["tolerance"]
    return Row(what, f"{ours:.3f}", f"{case['source']} {theirs}", f"± {case['tolerance']}", holds)


def _in_a_fresh_worker(
    bench: Bench, fields: dict[str, str], nodes: list[str]
) -> tuple[dict[str, Any], float]:
    """One run, since a flop takes so long, and the worker's megabytes."""
    bench.restart()
    bench.python(inspect.getsource(time_solve))
    bench.python(f"json.dumps(time_solve({WARM_UP!r}, []))")
    time_solve(WARM_UP, [])
    # The page replaces a worker that is silent for so long, so one call reads its memory too.
    answer, memory = bench.page.workers[-1].evaluate(
        "code => [pyodide.runPython(code), pyodide._module.HEAPU8.length]",
        f"json.dumps(time_solve({fields!r}, {nodes!r}))",
    )
    return json.loads(answer), memory / 1e6


def _cards_to_come(bench: Bench, case: dict[str, Any], seconds: float) -> Iterator[Row]:
    name, fields = case["id"], case["fields"] | {"detail": "full"}
    browser, memory = _in_a_fresh_worker(bench, fields, [])
    native = time_solve(fields, [])
    what = f"{name} to {100 * browser['gap']:.2f}%, {browser['iterations']} iterations"
    yield within(what, browser["seconds"], seconds, native["seconds"])
    yield Row(f"{name}, as the page expects", "{:.0f} s, {:.0f} MB".format(*browser["cost"]))
    yield at_most(f"{name}, memory", memory, MEGABYTES, "MB")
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


def time_solve(fields: dict[str, str], nodes: list[str]) -> "dict[str, Any]":
    """Solve as the page does, with the views on the way, and then walk to each node. This also runs
    in the page's worker."""
    from time import perf_counter

    from pyapp.app.run import Run
    from pyapp.view.page import present

    run, longest, times, first = Run("postflop", fields), 0.0, [], 0.0
    for node in ["", *nodes]:
        start, focus = perf_counter(), {"node": node}
        run.look(focus)
        while run.state in ("working", "waiting"):
            before = perf_counter()
            run.resume()
            if run.advance() and run.job:
                present(run.job.tool.view(run.solution, focus), focus, "en")
                first = first or perf_counter() - start
            longest = max(longest, perf_counter() - before)
        times.append(perf_counter() - start)
    analysis = run.solution.analysis
    return {
        "seconds": times[0],
        "first": first,
        "walks": times[1:],
        "longest_step": longest,
        "cost": run.solution.setup.expected(run.solution.accuracy),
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
