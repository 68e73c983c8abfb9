import pytest

from tests.reading.texts import prizes, refused, stacks


@pytest.mark.parametrize(
    "text",
    [
        "Name, Chips\nAlice, 1,500\nBob, 800",
        'Name, Chips\nAlice,"1,500"\nBob, 800',
        "sep=;\nAlice;1500\nBob;800",
        "Name\tChips\tStack (BB)\tChip share\nAlice\t1500\t15\t65%\nBob\t800\t8\t35%",
        "Name\tChips at the break\nAlice\t1500\nBob\t800",
        "| Player | Chips |\n|---|--:|\n| Alice | 1,500 |\n| Bob | 800 |",
        "Rank  Player    Chips  Prize\n1     Alice   1,500   $30\n2     Bob   800   $20",
        "Name  Chips  Rebuys  Notes\nAlice  1,500  4  late, paid\nBob  800  3  out",
        "Rank Player Chips Prize\n1 Alice 1500 $30\n2 Bob 800 $20",
        'Name,"Chip\ncount",Notes\nAlice,1500,"late,\npaid"\nBob,800',
        "Name,Chips\nAlice,1500\n,\nName,Chips\nBob,800",
        "Rank\tPlayer\tChip\nCount\tBig\nBlinds\n1\tAlice\t1500\t15\n2\tBob\t800\t8",
        'Name,Notes,Chips\nAlice,"Tiny" here,1500\nBob,   "a, ""b"", c"  ,800',
        "Alice\t\t1500\nBob\t800",
        "Alice\tBob\n1500\t800",
        "Alice\t1500\t65%\nBob\t800\t35%",
        "Name;Chips;Prize\nAlice;1.500;12,50\nBob;800;7,50\n",
    ],
)
def test_layouts(text):
    assert stacks(text) == ([1500, 800], ["Alice", "Bob"], [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Who\tAmount\nAlice\t1500\nBob\t800", "“Amount”"),
        ("Name\tChips (k)\nAlice\t1.5\nBob\t0.8", "1,000"),
        ("Name,Chips\n,-\nAlice,1500\nBob,800", "Line 2"),
        ("Name\tChips\nAlice\t1500\nBob\t800\n\t2300", "Line 4"),
        ("Name,Chips,Prize\nAlice,1500,30\nBob,800,20\n,,10", "left out"),
        ("Alice, 1,500\nBob, 800\nTotal: 2,300", "Line 3"),
        ("Name,Chips,Bounty\nAlice,1500,30\nBob,800,20", "Bounties"),
    ],
)
def test_assumptions_are_noted(text, note):
    values, names, notes = stacks(text)
    assert (values, names) == ([1500, 800], ["Alice", "Bob"])
    assert note in notes[0]


def test_a_stray_quote_swallows_no_rows():
    assert stacks('Name\tChips\n"Tiny\t15\nBob\t8\nAl"\t4')[0] == [15, 8, 4]


def test_a_long_table_in_two_halves_is_read_whole():
    text = "\n".join(f"{at}\t{5000 - at}\t{at + 700}\t{4300 - at}" for at in range(1, 701))
    assert prizes(text) == ([5000 - at for at in range(1, 1401)], [])


def test_a_ranked_player_may_be_called_total():
    assert stacks("Rank,Name,Chips\n1,Total,15\n2,Bob,8") == ([15, 8], ["Total", "Bob"], [])


def test_a_count_column_repeats():
    assert stacks("Stack,Count\n5000,3\n200,1")[0] == [5000, 5000, 5000, 200]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Name,Chips\nAlice,1,500\nBob,800", 2, "more cells"),
        ("Alice,1,500\nBob,2,300", 1, "more cells"),
        (
            "Name\tStart\tEnd\nAlice\t1500\t15\nBob\t800\t8",
            None,
            "column 2 (Start), column 3 (End)",
        ),
        ("Name\tPrize\nAlice\t1500\nBob\t800", None, "no “Chips” column"),
        ("Alice\t\nBob\t4\nCy\t3", 1, "no number"),
        ("Name,Chips\nJan van der Berg,\nBob,4", 2, "no number"),
        ("Alice,#VALUE!\nBob,4\nCy,3", 1, "not a number"),
        ("Alice,about 1500\nBob,4\nCy,3", 1, "not a number"),
        ("Alice\t1500\nBob 200\nCy\t3", 2, "not split into columns"),
    ],
)
def test_refusals(text, line, cause):
    error = refused(stacks, text)
    assert error.line == line
    assert cause in error.message


@pytest.mark.parametrize(
    "text",
    [
        "From,To,Prize\n1,1,500\n2,3,200",
        "Place\t%\tPrize\n1.00\t56%\t500\n2-3\t22%\t200",
        "Name\tChips\tPrize\nA\t5\t500\nB\t3\t200\nC\t2\t200\nD\t1\t",
        "Place | Payout | Place | Payout\n1st | $500 | 3rd | $200\n2nd | $200",
        "1,Player 1,500,3,Player 3,200\n2,Player 2,200,,,",
        "Rank,Name,Prize\n3,A,200\n1,B,500\n2,C,200",
        "Level 27\nPlace|Payout|Place|Payout\n1st|$500|3rd|$200\n2nd|$200",
        "Blinds: 500/1000 (1000)\nPrize\tRank\n500\t1\n200\t2-3",
        "Week 12\nChip counts\nName,Chips,Prize\nA,5,500\nB,3,200\nC,2,200",
        "順位,賞金（万円）\n1位,0.05\n2〜3位,0.02",
    ],
)
def test_prize_tables(text):
    assert prizes(text)[0] == [500, 200, 200]


def test_an_empty_prize_cell_is_refused():
    assert refused(prizes, "Place,Prize\n1,500\n2,").line == 3
    assert refused(prizes, "Name,Prize\nA,\nB,500").line == 2
    assert refused(prizes, "Name,Chips,Prize\nA,5,500\nB,3,\nC,1,100").line == 3
