import csv
import io

import numpy as np
import pytest

import pyapp
from pyapp.app.job import Job
from pyapp.reading.files import decode
from pyapp.reading.lists.writing import stacks_text
from pyapp.steps import finish
from pyapp.view.blocks import Column, Table
from pyapp.view.export import as_csv, as_tsv
from pyapp.view.page import flattened
from pyapp.words import LANGUAGES, say
from tests.reading.texts import AWKWARD_NAMES, prizes, stacks

FORMATS = [lambda table, language: decode(as_csv(table, language)), as_tsv]


def tables_with(label, tool, fields):
    job = Job(tool, fields)
    blocks = flattened(job.tool.view(finish(job.work(explore=False)), {}))
    tables = [block for block in blocks if isinstance(block, Table)]
    found = [table for table in tables if label in [column.label for column in table.columns]]
    assert found
    return found


def test_csv_suits_excel():
    columns = [
        Column("=x", ["山田", "=1+1", "-x", "@a", 'a;"b"'], total=say("Total")),
        Column("Stack", np.array([12.375, 1e9, 0, np.nan, 1]), "amount", 5),
        Column("Share", [0.1 + 0.2, 1, -0.0, None, 1 / 3], "percent1"),
        Column("Gain", [-1.5, 2 / 3, 0, 1e-7, 1], "signed"),
    ]
    data = as_csv(Table("id", "", columns), "ja")
    assert data.startswith(b"\xef\xbb\xbf")
    assert data.endswith(b"\r\n")
    assert [*csv.reader(io.StringIO(data.decode("utf-8-sig")))] == [
        ["'=x", "Stack", "Share", "Gain"],
        ["山田", "12.3750", "30%", "-1.5"],
        ["'=1+1", "1000000000", "100%", "0.666666666667"],
        ["'-x", "0", "0%", "0"],
        ["'@a", "", "", "1e-07"],
        ['a;"b"', "1", "33.3333333333%", "1"],
        ["合計", "5", "", ""],
    ]


def test_a_semicolon_in_a_name_is_quoted_and_a_range_of_places_is_no_date():
    places = Column("Place", [say("{first}-{last}", first=4, last=6)])
    table = Table("id", "", [Column("Name", ["a;b"]), places])
    assert as_csv(table).decode("utf-8-sig").splitlines()[1] == '"a;b","\'4-6"'


def test_names_that_excel_would_convert_are_guarded():
    changed = ["007", "1-2", "3/4", "1e5", "12:30", "Mar 3", "1.50", "TRUE", "9" * 16, "1月2日"]
    kept = ["77", "Al 7", "Marco", "e", "A5s"]
    lines = as_tsv(Table("id", "", [Column("Name", changed + kept)])).splitlines()
    assert lines[1:] == [f"'{name}" for name in changed] + kept


@pytest.mark.parametrize("export", FORMATS, ids=["csv", "tsv"])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("tool", ["icm", "deal"])
def test_players_read_back(tool, language, export):
    for names in (AWKWARD_NAMES, AWKWARD_NAMES[::-1], ["Total", "Name"], ["1500", "007"]):
        values = [12.375 * (index + 1) for index in range(len(names))]
        fields = {"stacks": stacks_text(values, names), "payouts": "70 30"}
        for table in tables_with(say("Stack"), tool, fields)[:1]:
            found, read_names, notes = stacks(export(table, language))
            assert (found, read_names) == (values, names)
            assert len(notes) == 1, "Only the total row is skipped."


@pytest.mark.parametrize("export", FORMATS, ids=["csv", "tsv"])
@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("tool", "fields", "key"),
    [
        ("payouts", {"entrants": "100", "buyin": "100", "rounding": "0.001"}, "prizes"),
        (
            "payouts",
            {"entrants": "15000", "buyin": "10", "model": "power", "rounding": "nice"},
            "prizes",
        ),
        ("icm", {"stacks": "5 4 3 2 1", "payouts": "12.3750 5 5 5 1"}, "payouts"),
    ],
)
def test_prizes_read_back(tool, fields, key, language, export):
    for table in tables_with(say("Prize"), tool, fields):
        assert prizes(export(table, language))[0] == pyapp.run(tool, **fields)[key]
