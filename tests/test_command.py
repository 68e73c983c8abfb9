import itertools
import json
import sys

import pytest

import pyapp
import pyapp.__main__ as command
from pyapp.app.links import checksum
from pyapp.core.tool import all_tools
from tests.matching import SAMPLES

ICM = ["icm", "stacks=50,30,20", "payouts=70,30"]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        code = command.main(arguments)
        printed = capsys.readouterr()
        return code, printed.out, printed.err

    return run


def test_fields_a_link_and_python_agree(run):
    expected = pyapp.run("icm", stacks="50,30,20", payouts="70,30")
    link = "https://example.org/a/index.html#/icm?stacks=50,30,20&payouts=70,30&_player=2"
    assert json.loads(run(*ICM, "--json")[1]) == json.loads(run(link, "--json")[1]) == expected


def test_a_link_that_fails_its_checksum_is_solved_with_a_warning(run):
    fields = {"stacks": "50,30,20", "payouts": "70,30"}
    link = f"#/icm?_crc={checksum(fields)}&stacks=50,30,20&payouts=70,30"
    assert run(link)[::2] == (0, "")
    code, printed, warning = run(link[:-1], "--json")
    assert (code, json.loads(printed)["payouts"]) == (0, [70, 3])
    assert "cut short or edited" in warning
    assert "cut short or edited" in json.loads(printed)["notes"][0]


def test_tables_are_readable_in_either_language(run):
    assert "32.25" in run(*ICM)[1]
    assert "期待賞金" in run(*ICM, "--language", "ja")[1]


def test_a_field_can_be_a_file_but_only_on_the_command_line(run):
    stacks = f"@{SAMPLES / 'shift-jis.csv'}"
    assert run("icm", f"stacks={stacks}", "payouts=70,30", "--json")[0] == 0
    with pytest.raises(pyapp.InputError) as refusal:
        pyapp.run("icm", stacks=stacks, payouts="70,30")
    assert refusal.value.field == "stacks"


def test_a_long_utf16_file_is_read_to_its_end(run, tmp_path):
    (tmp_path / "stacks.txt").write_text("50\n30\n" + " " * 5_000_000 + "\n20", encoding="utf-16")
    printed = run("icm", f"stacks=@{tmp_path / 'stacks.txt'}", "payouts=7", "--json")[1]
    assert json.loads(printed)["stacks"] == [50, 30, 20]


@pytest.mark.parametrize(
    ("arguments", "field"),
    [
        ([*ICM, "colour=red"], "colour"),
        (["icm", "stacks=50,30"], "payouts"),
        (["icm", "stacks=@no-such-file", "payouts=1"], "stacks"),
        (["icm", "stacks"], "stacks"),
        (["poker"], "tool"),
        (["#/icm?z=eJwr"], "link"),
    ],
)
def test_a_refusal_exits_2_and_names_the_field(run, arguments, field):
    code, printed, _ = run(*arguments, "--json")
    assert (code, json.loads(printed)["error"]["field"]) == (2, field)
    assert run(*arguments)[2].startswith(f"{field}: ")


def test_help_lists_every_tool_and_every_field(run):
    for name, tool in all_tools().items():
        assert name in run("--help")[1]
        printed = run(name, "--help")[1]
        assert [field.name for field in tool.fields if f"  {field.name}" not in printed] == []


def test_progress_shows_only_on_a_terminal(run, monkeypatch):
    arguments = [*ICM, "method=montecarlo", "trials=200000", "--json"]
    monkeypatch.setattr(command.time, "monotonic", itertools.count().__next__)
    assert run(*arguments)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, printed, progress = run(*arguments)
    assert "%" in progress
    assert json.loads(printed)["errors"]


def test_json_that_is_no_prize_structure_is_not_called_one(run):
    assert "from JSON" in run("icm", 'stacks={"Ann": 5, "Bob": 3}', "payouts=1")[2]
