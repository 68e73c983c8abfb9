"""Many jobs and kept jobs in the command and from Python."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from distributed import LocalCluster

import pyapp
from pyapp.__main__ import main
from pyapp.app import executors
from pyapp.app.executors import processes, served
from pyapp.core.jobs import kept
from pyapp.core.progress import Progress
from pyapp.core.tool import load_tool
from pyapp.games.preflop import Solver
from pyapp.steps import finish
from pyapp.tools.review.judging import Reviewer
from tests.app.many_parts import fatal_to_workers, many, process_of, square, started

REVIEW = dict(load_tool("review").examples[-1].fields)


@pytest.fixture(scope="module")
def alone():
    result = pyapp.run("review", **REVIEW)
    assert result["mistakes"] > 0
    return result


def command(capsys, *options):
    main(["review", *(f"{name}={text}" for name, text in REVIEW.items()), "--json", *options])
    return json.loads(capsys.readouterr().out)


def test_the_command_gives_the_same_review_from_other_processes(alone, capsys, monkeypatch):
    monkeypatch.delattr(Reviewer, "review")
    assert command(capsys, "--jobs", "2") == alone


def test_the_command_gives_the_same_review_from_a_dask_cluster(alone, capsys, monkeypatch):
    monkeypatch.delattr(Reviewer, "review")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with LocalCluster(n_workers=1, threads_per_worker=2, **local) as cluster:
        assert command(capsys, "--scheduler", cluster.scheduler_address) == alone


@pytest.mark.parametrize("jobs", ["0", "-1", "two", "99999"])
def test_a_bad_number_of_jobs_is_refused(jobs, capsys):
    assert command(capsys, f"--jobs={jobs}")["error"]["field"] == "jobs"


def test_a_bad_scheduler_or_the_want_of_dask_is_explained(capsys, monkeypatch):
    assert "No Dask scheduler" in command(capsys, "--scheduler", "none://")["error"]["message"]
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[dask]" in command(capsys, "--scheduler", "none://")["error"]["message"]


def test_a_kept_review_is_not_solved_again(alone, tmp_path, capsys, monkeypatch):
    assert pyapp.run("review", keep_in=tmp_path, **REVIEW) == alone
    other = REVIEW | {"payouts": "60 40"}
    assert pyapp.run("review", keep_in=tmp_path, **other) == pyapp.run("review", **other) != alone
    monkeypatch.delattr(Reviewer, "review")
    assert command(capsys, "--jobs=1", f"--keep-in={tmp_path}") == alone


@pytest.mark.parametrize("tool", ["preflop", "pushfold"])
def test_a_kept_preflop_solution_is_not_solved_again(tool, tmp_path, monkeypatch):
    table = {"stacks": "8 5 10", "payouts": "70 30"}
    tables = [table, table | {"payouts": "60 40"}, table | {"ante": "0.1"}]
    results = [pyapp.run(tool, **fields) for fields in tables]
    assert [pyapp.run(tool, keep_in=tmp_path, **fields) for fields in tables] == results
    monkeypatch.delattr(Solver, "solve")
    assert [pyapp.run(tool, keep_in=tmp_path, **fields) for fields in tables] == results


def test_only_what_is_missing_damaged_or_of_another_version_is_solved(tmp_path, monkeypatch):
    def solved(items):
        started.clear()
        assert finish(served(many(square, items, True), None, tmp_path)) == [n * n for n in items]
        return started

    assert solved([2]) == [2]
    next(tmp_path.iterdir()).write_bytes(b"damaged")
    assert solved([1, 2]) == [1, 2]
    assert solved(range(60)) == [0, *range(3, 60)]
    monkeypatch.setattr(executors, "_version", lambda: "next")
    assert solved([1]) == [1]


def test_kept_work_is_not_started(tmp_path):
    assert finish(served(kept("key", square(2)), None, tmp_path)) == 4
    assert finish(served(kept("key", square(3)), None, tmp_path)) == 4
    assert finish(kept("key", square(3))) == 9


def test_a_folder_that_cannot_be_written_costs_only_one_warning(tmp_path, caplog):
    (file := tmp_path / "file").touch()
    assert finish(served(many(square, [1, 2], True), None, file)) == [1, 4]
    assert len(caplog.records) == 1


def test_a_slow_item_holds_up_no_other():
    others_shown = Event()

    def work(number):
        yield 0
        assert number or others_shown.wait(30)
        return number

    with ThreadPoolExecutor(2) as executor:
        for report in served(many(work, range(4)), executor, None):
            if isinstance(report, Progress) and report.partial and len(report.partial()) == 3:
                assert report.partial() == {1: 1, 2: 2, 3: 3}
                others_shown.set()
    assert others_shown.is_set()


def test_the_first_refusal_is_raised_whichever_comes_first():
    with ThreadPoolExecutor(3) as pool:
        for executor in (None, pool):
            with pytest.raises(pyapp.InputError, match="-90000"):
                finish(served(many(square, [1, -90_000, -1, 2]), executor, None))


def test_the_items_of_a_process_that_dies_are_solved_here(caplog):
    with processes(1) as executor:
        assert os.getpid() not in finish(served(many(process_of, [1, 2]), executor, None))
        for _ in range(2):
            assert finish(served(many(fatal_to_workers, [1, 2, 3]), executor, None)) == [1, 4, 9]
    assert "A worker failed" in caplog.text
