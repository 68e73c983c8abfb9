"""What a tool may declare: view-only fields, costs, refinement, files and repairs."""

import json
from base64 import b64encode
from dataclasses import replace

import pytest

import pyapp
from pyapp.__main__ import main
from pyapp.app.job import Job
from pyapp.core.fields import When
from pyapp.core.inputs import Inputs
from pyapp.core.limits import check_length
from pyapp.core.notes import has_note
from pyapp.core.tool import load_tool
from tests.app.sample_tool import LOG, SECONDS, ZOOM, sample_tool
from tests.app.test_session import ICM, Page, clock  # noqa: F401


@pytest.fixture
def done(monkeypatch):
    """The log of the work that the tool `sample` has done."""
    done = []
    tool = sample_tool(done)
    for module in ("app.job", "app.session", "__main__"):
        monkeypatch.setattr(
            f"pyapp.{module}.load_tool", lambda name: tool if name == "sample" else load_tool(name)
        )
    return done


def settle(page, focus=(), **fields):
    return [page.show(fields, "sample", focus), *page.work()][-1]


def sentence(update):
    return update["view"]["blocks"][0]["sentence"]


def test_a_view_only_field_never_solves_again_even_after_a_refusal(done):
    page = Page()
    assert sentence(settle(page, zoom="2")) == "zoom 2, ()"
    assert settle(page, zoom="x")["error"]["field"] == "zoom"
    assert sentence(settle(page)) == "zoom 1, ()"
    assert done.count("solved") == 1
    assert pyapp.run("sample", zoom="3")["zoom"] == 3


def test_a_bad_view_only_field_is_refused_before_the_work(done):
    with pytest.raises(pyapp.InputError, match="zoom"):
        pyapp.run("sample", zoom="x")
    assert done == []


def test_costly_work_waits_once_and_only_on_the_page(done):
    page = Page()
    update = settle(page, seconds="60", log="a")
    assert (update["state"], update["progress"]["cost"]["megabytes"]) == ("waiting", 600)
    assert update["summaries"] == {"log": "1 lines"}
    assert settle(page, {"hand": "AA"}, seconds="60", log="a")["state"] == "waiting"
    assert "solved" not in done
    page.ask("resume")
    assert page.work()[-1]["state"] == "done"
    assert settle(page, seconds="5")["state"] == "done"
    assert pyapp.run("sample", seconds="60")["seconds"] == 60


def test_back_and_undo_return_a_solved_run_until_heavy_work_needs_the_memory(done):
    page = Page()
    settle(page, seconds="1")
    page.show(ICM)
    page.work()
    settle(page, seconds="60")
    assert page.show({"seconds": "1"}, "sample")["state"] == "done"
    assert page.show(ICM)["state"] == "done"
    settle(page, seconds="60")
    page.ask("resume")
    page.work()
    assert page.show(ICM)["state"] == "working"


def test_a_solver_sees_the_solution_before(done):
    page = Page()
    settle(page, seconds="1")
    settle(page, seconds="2")
    assert done == [("reading", None), "solved", ("reading", 1), "solved"]


def test_a_focus_refines_without_solving_again(done):
    page = Page()
    assert sentence(settle(page, {"part": "a"})) == "zoom 1, ('a',)"
    assert page.show({}, "sample", {"part": "b"})["state"] == "working"
    page.work(1)
    assert page.show({}, "sample", {"part": "a"})["state"] == "done"
    page.show({}, "sample", {"part": "c"})
    page.work(3)
    assert page.ask("stop")["state"] == "stopped"
    page.ask("resume")
    assert sentence(settle(page, {"part": "c", "hand": "AA"})) == "zoom 1, ('a', 'c')"
    assert done[1:] == ["solved", "a", "c"]


@pytest.mark.parametrize(
    ("texts", "applies"), [({}, False), ({"seconds": "1"}, True), ({"zoom": "2"}, True)]
)
def test_a_field_may_apply_on_either_of_two_conditions(texts, applies):
    log = replace(LOG, when=(When("seconds", ("1",), otherwise=When("zoom", ("2",))),))
    assert Inputs([SECONDS, ZOOM, log], texts).applies(log) == applies


def test_a_refusal_offers_its_readings(done):
    repairs = settle(Page(), log="1?")["error"]["repairs"]
    assert [repair["fields"] for repair in repairs] == [{"log": "10"}, {"log": "11"}]


def test_a_note_keeps_its_code_under_its_fields_label(done):
    job = Job("sample", {"log": "a"})
    assert job.result()["notes"] == ["Log: Read."]
    assert has_note(job.inputs.notes, "lines")


def test_the_limit_on_a_text_counts_its_bytes():
    check_length("山" * 4, "stacks", limit=12)
    with pytest.raises(pyapp.InputError, match="larger than the limit"):
        check_length("山" * 5, "stacks", limit=12)


def test_several_files_go_only_to_a_field_that_takes_them(done):
    files = [[name, b64encode("é".encode()).decode()] for name in "ab"]
    event = {"kind": "file", "files": files, "encoding": "cp1252"}
    reply = Page().ask("edit", tool="sample", fields={}, event=event | {"field": "log"})
    assert reply["change"]["fields"] == {"log": "a: Ã©\nb: Ã©"}
    reply = Page().ask("edit", tool="icm", fields={}, event=event | {"field": "stacks"})
    assert "one file at a time" in reply["error"]["wording"]["en"]


def test_the_command_reads_a_folder_in_a_named_encoding(done, tmp_path, capsys):
    def run():
        main(["sample", f"log=@{tmp_path}", "--encoding", "cp932", "--json"])
        return json.loads(capsys.readouterr().out)

    assert "holds no files" in run()["error"]["message"]
    (tmp_path / "sub").mkdir()
    for name in ("b", "a", ".hidden", "sub/c"):
        (tmp_path / name).write_bytes("林".encode("cp932"))
    assert run()["lines"] == ["a: 林", "b: 林", "c: 林"]
    (tmp_path / "large").write_bytes(b"1" * 3 * 2**20)
    assert "limit of 1 MB" in run()["error"]["message"]
