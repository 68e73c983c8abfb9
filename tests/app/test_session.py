import itertools
import json

import pytest

import pyapp
from pyapp.app import run
from pyapp.app.session import Session

ICM = {"stacks": "50,30,20", "payouts": "70,30"}
ENDLESS = ICM | {"method": "montecarlo", "trials": "1000000000"}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Each look at the clock takes 5 ms, so that nothing here depends on the machine's speed."""
    ticks = itertools.count(step=0.005)
    monkeypatch.setattr(run, "monotonic", ticks.__next__)
    return ticks


class Page:
    def __init__(self):
        self.session = Session()

    def ask(self, type, language="en", **details):
        request = {"type": type, "id": 1, "language": language, **details}
        return json.loads(self.session.answer(json.dumps(request)))

    def show(self, fields, tool="icm", focus=(), **details):
        return self.ask("show", tool=tool, fields=fields, focus=dict(focus), **details)

    def work(self, steps=10_000):
        texts = [self.session.step() for _ in range(steps) if self.session.is_working()]
        return [json.loads(text) for text in texts if text]


def test_a_new_focus_or_language_does_not_solve_again():
    page = Page()
    assert page.show(ICM)["state"] == "working"
    assert page.work()[-1]["state"] == "done"
    again = page.show(ICM, focus={"player": "2"}, language="ja")
    assert again["state"] == "done"
    assert "期待賞金" in json.dumps(again["view"], ensure_ascii=False)


def test_a_newer_scenario_drops_the_older_work():
    page = Page()
    page.show(ENDLESS)
    page.work(5)
    page.show(ICM)
    assert page.work()[-1]["state"] == "done"


def test_partial_views_come_at_most_five_times_a_second(clock):
    page, start = Page(), next(clock)
    page.show(ENDLESS)
    views = [update for update in page.work(100) if "view" in update]
    assert 2 <= len(views) <= 1 + 5 * (next(clock) - start)


def test_stop_gives_the_fields_that_reproduce_the_estimate_without_solving_again():
    page = Page()
    page.show(ENDLESS)
    page.work(30)
    fields = ENDLESS | page.ask("stop")["fields"]
    shown = page.show(fields)
    assert shown["state"] == "done"
    assert f"{pyapp.run('icm', **fields)['equities'][0]:.2f}" in json.dumps(shown["view"])


def test_other_stopped_work_can_be_continued():
    page = Page()
    page.show(ICM)
    assert page.ask("stop")["state"] == "stopped"
    assert page.work() == []
    page.ask("resume")
    assert page.work()[-1]["state"] == "done"


def test_a_refusal_has_its_field_and_line_in_the_pages_language():
    page = Page()
    page.show(ICM | {"stacks": "Ann 50\nBob:\nCy 20"}, language="ja")
    error = page.work()[-1]["error"]
    assert (error["field"], error["line"]) == ("stacks", 2)
    assert not error["message"].isascii()


@pytest.mark.parametrize(
    ("before", "after", "names"),
    [("18 16", "", "CD"), ("", "18 16", "CD"), ("A\t5\n", "", "ACD"), ("", "\nA\t5", "CDA")],
)
def test_a_pasted_table_replaces_a_line_that_it_lands_in_and_extends_a_list(before, after, names):
    pasted = "C\t20\nD\t10"
    event = {"kind": "paste", "field": "stacks", "text": pasted}
    reply = Page().ask("edit", tool="icm", fields={"stacks": before + pasted + after}, event=event)
    assert pyapp.run("icm", **ICM | reply["change"]["fields"])["names"] == [*names]


def test_a_carry_over_waits_for_the_result_of_the_present_input():
    page, newer = Page(), ICM | {"stacks": "9,8,7"}
    carry = {"tool": "icm", "event": {"kind": "carry", "to": "deal"}}
    assert page.ask("edit", fields=ICM, **carry)["early"]
    page.show(ICM)
    page.work()
    page.show(newer)
    assert page.ask("edit", fields=newer, **carry)["early"]
    page.work()
    change = page.ask("edit", fields=newer, **carry)["change"]
    assert (change["tool"], change["fields"]["stacks"]) == ("deal", "9,8,7")


def test_a_saved_scenario_takes_all_its_players_to_another_tool():
    saved = {"stacks": "Ann 5k\nBo 3k", "others": "2,000", "payouts": "70 30", "bb": "400"}
    reply = Page().ask("edit", tool="icm", fields={}, event={"kind": "saved", "fields": saved})
    result = pyapp.run("icm", **reply["change"]["fields"])
    assert (result["names"], result["stacks"]) == (["Ann", "Bo", "Player 3"], [5000, 3000, 2000])


def test_a_long_text_crosses_once():
    page, request = Page(), {"fields": {"payouts": "70,30"}, "held": {"stacks": "key"}}
    assert page.show(**request)["missing"] == ["stacks"]
    page.ask("hold", texts={"key": "50,30,20"}, **request)
    page.show(**request)
    assert "32.25" in json.dumps(page.work()[-1]["view"])
    assert page.show(**request, focus={"player": "2"})["state"] == "done"


def test_a_stale_result_follows_the_language():
    page, bad = Page(), ICM | {"payouts": "-1"}
    page.show(ICM)
    page.work()
    page.show(bad)
    assert "reworded" not in page.work()[-1]
    assert "期待賞金" in json.dumps(page.show(bad, language="ja")["reworded"], ensure_ascii=False)
