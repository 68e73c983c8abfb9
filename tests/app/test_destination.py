import io
import zipfile
from base64 import b64encode

import pytest

from pyapp.app import destination as to
from pyapp.core.errors import InputError
from pyapp.core.tool import load_tool
from tests.matching import SAMPLES

HAND = (SAMPLES / "pokerstars.txt").read_bytes()


def of_file(data, count=1):
    return to.destinations({"bytes": b64encode(data).decode(), "count": count})["destinations"][:1]


def zipped(name, data):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        archive.writestr(name, data)
    return output.getvalue()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Alice 1,500\nBob 2.5k", [to.STACKS]),
        ("Alice $2,500\nBob $1,500", [to.STACKS]),
        ("Al 500, Jo 300, TJ 100", [to.STACKS]),
        ("1500 4000 22", [to.STACKS]),
        ("22 33 44", [to.STACKS]),
        ("5000, 3000, 2000", [to.STACKS, to.PRIZES]),
        ("Player,Chips,Prize\nAl,900,70\nBo,400,30", [to.STACKS]),
        ("SB 9, BB 14, BTN 22", [to.TABLE, to.STACKS]),
        ("50% 30% 20%", [to.SHARES]),
        ("99 vs 88", [to.MATCHUP]),
        ("Al 5000\nBo 3000\nCy 2000\n1st 500\n2nd 300", [to.STACKS]),
        ("$500, $300, $200", [to.PRIZES, to.STACKS]),
        ("1st 500\n2nd-3rd 250", [to.PRIZES]),
        ("1位 30万円\n2位 20万円", [to.PRIZES]),
        ("AK vs QQ", [to.MATCHUP]),
        ("AsKs; 77+, AQs", [to.MATCHUP]),
        ("AAxx vs 9s8s7h6h", [to.MATCHUP]),
        ("Ks 7d 2c", [to.BOARD]),
        ("22+, A2s+, KQo", [to.RANGE]),
        ("Al 500\nBo 3,0,0\nCy 200", [to.STACKS]),
        ("\n".join(f"Player {seat}: {1000 + seat}" for seat in range(9000)), [to.STACKS]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_text_goes_to_its_likeliest_tool(text, expected):
    assert to.destinations_of(text)[: len(expected)] == expected


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        ("888poker.txt ggpoker.txt partypoker.txt winamax.txt wpn.txt hand.phh", to.TABLE),
        ("lobby.txt semicolon.csv shift-jis.csv spreadsheet-utf16.txt", to.STACKS),
        ("payout-ranges.txt pokerstars-summary.txt hrc-structure.json", to.PRIZES),
    ],
)
def test_a_file_goes_to_its_tool(samples, expected):
    found = {name: of_file((SAMPLES / name).read_bytes()) for name in samples.split()}
    assert found == {name: [expected] for name in found}


def test_many_hands_go_to_the_review_however_they_are_packed():
    assert to.destinations_of(HAND.decode() * 2)[0] == to.HANDS
    assert of_file(HAND, count=2) == of_file(zipped("a.txt", HAND)) == [to.HANDS]


def test_what_no_tool_reads_is_refused_with_the_cause():
    with pytest.raises(InputError, match="not a hand history, a list"):
        to.destinations_of("see you on Tuesday")
    with pytest.raises(InputError, match="workbook"):
        of_file(zipped("[Content_Types].xml", ""))


def test_every_destination_is_a_field_of_its_tool():
    places = [value for value in vars(to).values() if isinstance(value, to.Destination)]
    assert len(places) == 8
    for place in places:
        assert place.field in [field.name for field in load_tool(place.tool).fields], place
