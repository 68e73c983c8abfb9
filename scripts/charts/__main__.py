"""Solves the charts that are missing or no longer match the solver, and saves each as it ends."""

import argparse
import time
from pathlib import Path

import pyapp
from pyapp.forms.ready_ranges import DATA, SOURCE
from pyapp.games.charts import DEPTHS, FORMATS, load_chart, table_of
from pyapp.games.charts.file import path_of
from pyapp.games.preflop import AUTOMATIC, build_tree, value_game
from pyapp.games.stakes import CHIPS
from pyapp.steps import finish
from scripts.charts.checking import fault_of
from scripts.charts.packing import chart_file
from scripts.charts.ready_made import ready_made_file
from scripts.charts.solving import solved, worst_spot

PACKAGE = Path(pyapp.__file__).parent


def main() -> None:
    parser = argparse.ArgumentParser("python -m scripts.charts", description=__doc__)
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=[*FORMATS])
    parser.add_argument("--depths", nargs="+", type=int, choices=DEPTHS, default=DEPTHS)
    parser.add_argument("--iterations", type=int, help="at most")
    parser.add_argument("--again", action="store_true", help="solve current charts too")
    parser.add_argument("--repack", action="store_true", help="write current charts afresh")
    options = parser.parse_args()
    for format in options.formats:
        for depth in options.depths:
            print(f"{format} {depth}: {_update(format, depth, options)}", flush=True)
    if (PACKAGE / path_of(*SOURCE)).exists():
        (PACKAGE / DATA).write_text(ready_made_file(), encoding="utf-8")


def _update(format: str, depth: int, options: argparse.Namespace) -> str:
    path, started = PACKAGE / path_of(format, depth), time.process_time()
    if path.exists() and not options.again:
        chart = finish(load_chart(format, depth))
        if not fault_of(chart):
            if options.repack:
                path.write_bytes(chart_file(format, depth, finish(chart.solution())))
            return "current"
    tree = finish(build_tree(table_of(format, depth), AUTOMATIC))
    solution, iterations = solved(finish(value_game(tree, CHIPS)), options.iterations)
    size = path.write_bytes(chart_file(format, depth, solution))
    return (
        f"gap {solution.gap:.3%}, worst spot {worst_spot(solution):.2%} of its pot, "
        f"{iterations} iterations, {time.process_time() - started:.0f} s, {size:,} bytes"
    )


if __name__ == "__main__":
    main()
