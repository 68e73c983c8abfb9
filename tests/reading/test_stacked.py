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
        ("Place|Stack|BB|1|5000|50|2|300|3", "|"),
    ],
)
def test_stacks(cells, names):
    assert stacks(cells.replace("|", "\n")) == ([5000, 300], names.split("|"), [])


@pytest.mark.parametrize("layout", ["{0}\nPlayer {0}\n{1}", "Al{0}x\nPeru\n{1}"])
def test_a_long_table_reads_as_a_short_one_does(layout):
    values = [*range(9000, 8000, -1)]
    found, names, notes = stacks("\n".join(layout.format(*row) for row in enumerate(values, 1)))
    assert (found, len(set(names)), notes) == (values, len(values), [])


def test_a_long_table_that_falls_out_of_step_is_refused():
    rows = [f"{rank}\nAl\n{9000 - rank}" for rank in range(1, 1000)]
    rows[800] = "801\n8199"
    assert "differ in length" in refused(stacks, "\n".join(rows)).message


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
