"""Tables whose cells paste on separate lines."""

import pytest

from tests.reading.texts import prizes, refused, stacks


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ("1|Al|5,000|2|Bo|300", "Al|Bo"),
        ("Chip counts|Rank|Player|Chips|1|Al|5000|2|Bo|300", "Al|Bo"),
        ("Al|Norway|5000|50 BB|Bo|Peru|300|3 BB", "Al|Bo"),
        ("1\t|Al|Norway\t5000|2\t|Bo|Peru\t300", "Al|Bo"),
        ("1 Al|5000|2 Bo|300", "Al|Bo"),
        ("Player 1|5000|Player 2|300", "Player 1|Player 2"),
        ("1|Al Day|5000|2|Bo77|300", "Al Day|Bo77"),
        ("5000|Al|300|Bo", "Al|Bo"),
    ],
)
def test_stacks(cells, names):
    assert stacks(cells.replace("|", "\n")) == ([5000, 300], names.split("|"), [])


@pytest.mark.parametrize("cells", ["1|$500|2 - 3|$100", "1st|500|2nd-3rd|100", "1|500|2|100|3|100"])
def test_prizes(cells):
    assert prizes(cells.replace("|", "\n")) == ([500, 100, 100], [])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1|500|2|300", [1, 500, 2, 300]),
        ("Al 5|30|Bo 7|20", [5, 30, 7, 20]),
        ("Table 1|50|30|Table 2|20|10", [50, 30, 20, 10]),
    ],
)
def test_a_list_stays_a_list(cells, values):
    assert stacks(cells.replace("|", "\n"))[0] == values


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ("1|Al|5000|2|Bo|Peru|300|3|Cy|20", "differ in length"),
        ("5000|N/A|300|N/A", "not a number"),
        ("5000|3OOO|300|2OO", "not a number"),
    ],
)
def test_refusals(cells, cause):
    assert cause in refused(stacks, cells.replace("|", "\n")).message
