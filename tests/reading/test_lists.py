import pytest

import pyapp
from pyapp.core.notes import code_of
from pyapp.reading.lists.readers import read_stacks
from pyapp.steps import finish
from tests.reading.texts import prizes, refused, stacks

# The text, its stacks, and its names joined by `|`. None of these needs a note.
PLAIN = [
    ("Player 1 500\nPlayer 2 800", [500, 800], "Player 1|Player 2"),
    ("Player 7 500\nPlayer 2: 4500", [500, 4500], "Player 7|Player 2"),
    ("Player 1 500 Player 2 800", [500, 800], "Player 1|Player 2"),
    ("Player 1,1500\nPlayer 2,800", [1500, 800], "Player 1|Player 2"),
    ("Quill 88 14200\nBob 300", [14200, 300], "Quill 88|Bob"),
    ("1500 Player 1\n2000 Player 2", [1500, 2000], "Player 1|Player 2"),
    ("1500 A\n2000 K\n300 M", [1500, 2000, 300], "A|K|M"),
    ("BTN 10 SB 15 BB 20", [10, 15, 20], "BTN|SB|BB"),
    ("Alice - 1500\nBob – 2000", [1500, 2000], "Alice|Bob"),
    ("Alice: 1 500\nBob: 2 300", [1500, 2300], "Alice|Bob"),
    ("Orr, Sam: 1,500\nLee, Ann: 2,300", [1500, 2300], "Orr, Sam|Lee, Ann"),
    ("Alice (1500)\nBob (2000)", [1500, 2000], "Alice|Bob"),
    ("1) Alice - 5,200\n2) Bob - 3,100", [5200, 3100], "Alice|Bob"),
    ("- Alice 5200\n- Bob 3100", [5200, 3100], "Alice|Bob"),
    ("Alice\n1500\nIbex2001\n2000", [1500, 2000], "Alice|Ibex2001"),
    ("Chf78 1500\nBob 2", [1500, 2], "Chf78|Bob"),
    ("Jan van der Berg 1500\nAl 20\nCy 30", [1500, 20, 30], "Jan van der Berg|Al|Cy"),
    ("山田1500、佐藤3万", [1500, 30000], "山田|佐藤"),
    ("山田（東京）：１，５００\n佐藤：２万", [1500, 20000], "山田（東京）|佐藤"),
    ("Alice,1500,Bob,2000", [1500, 2000], "Alice|Bob"),
    ("Alice 5000 x 2\nBob 3", [5000, 5000, 3], "Alice|Alice|Bob"),
    ("Chip counts:\nAlice: 5\nBob: 7", [5, 7], "Alice|Bob"),
    ("1 5200\n2 3100\n3 900", [5200, 3100, 900], "||"),
    ("5200,\n3100,\n1700", [5200, 3100, 1700], "||"),
    ("```\n5200\n3100\n```", [5200, 3100], "|"),
    ("[1500, 2000]", [1500, 2000], "|"),
    ("18,16,", [18, 16], "|"),
    ("Stacks:\n18,16,14", [18, 16, 14], "||"),
    ("Stacks\n4700*1 400*2", [4700, 400, 400], "||"),
    ("Final table\nBo=501,Cy=329", [501, 329], "Bo|Cy"),
    ("1 A 1,500\n2 B 1,200", [1500, 1200], "A|B"),
    ("1st Bo 2,500\n2nd Al 1,200", [2500, 1200], "Bo|Al"),
    ("Final table\nAl 18, Bo 16", [18, 16], "Al|Bo"),
    ("12,000円,8,000円", [12000, 8000], "|"),
    ("12 000; 8 000", [12000, 8000], "|"),
    ("5,000 x 2", [5000, 5000], "|"),
    ("100,50 x 2", [100, 50, 50], "||"),
    ("5000, 3000 and 2000", [5000, 3000, 2000], "||"),
    ("Stacks: 5000, 3000", [5000, 3000], "|"),
    ("Chip: 5000, Al: 3000", [5000, 3000], "Chip|Al"),
    ("山田 1500・佐藤 900", [1500, 900], "山田|佐藤"),
    ("山田1500 佐藤2万", [1500, 20_000], "山田|佐藤"),
    ("山田→1500\n佐藤…900", [1500, 900], "山田|佐藤"),
    ("Button 10\nSmall blind 8\nBig blind 20", [10, 8, 20], "Button|Small blind|Big blind"),
    (
        "Seat 1: Al (25) - 1,500\nSeat 2: Bo (31) - 900",
        [1500, 900],
        "Seat 1: Al (25)|Seat 2: Bo (31)",
    ),
    ("Name\tAl\tBo\nChips\t50\t30", [50, 30], "Al|Bo"),
    ("1\tAl\t15\n2\tBo\t9\n2\tCy\t9\n4\tDi\t1", [15, 9, 9, 1], "Al|Bo|Cy|Di"),
    ("26\tAl\t150\n27\tBo\t90\n28\tCy\t80", [150, 90, 80], "Al|Bo|Cy"),
    ("RON 120,000\nBob 80,000", [120_000, 80_000], "RON|Bob"),
    ("RON 120 Bob 80", [120, 80], "RON|Bob"),
    ("Al (USD 500)\nPlayer 2 (USD 90)", [500, 90], "Al|Player 2"),
    ("1 480 000 Odile\n735 200 Bastien", [1_480_000, 735_200], "Odile|Bastien"),
    ("Al, 34, Peru - 6.4M\nBo, 27, Chad - 90", [6_400_000, 90], "Al, 34, Peru|Bo, 27, Chad"),
    ("Al, 34 - 6,450\nBo, 27 - 900", [6450, 900], "Al, 34|Bo, 27"),
    ("Al\t15\tBounty $1,500\nBo\t9\tBounty $2,000", [15, 9], "Al|Bo"),
    ("Name\tChips\tName\tChips\nAl\t5\tCy\t3\nBo\t4\t\t", [5, 4, 3], "Al|Bo|Cy"),
    ("Ticket 5\nWinner 3", [5, 3], "Ticket|Winner"),
    ("500、300、200", [500, 300, 200], "||"),
    ("名前、番号、チップ\n山田、1、500\n佐藤、2、300", [500, 300], "山田|佐藤"),
    ("Bo: 1 500", [1500], "Bo"),
    ("Al;4leaf;Cy\n8,5k;927;446", [8500, 927, 446], "Al|4leaf|Cy"),
    ("Al: 5000, 3000", [5000, 3000], "Al|"),
    ("5000 K, 3000 Al", [5000, 3000], "K|Al"),
    ("Rank  Name      Chips\n1     Al Orr    500\n2     Bo        300  ", [500, 300], "Al Orr|Bo"),
    ("Name,Chips\nAl Day,500\nBo,300\nCy,20", [500, 300, 20], "Al Day|Bo|Cy"),
    ('Al: 5\nBo: 7\n"2024-05-01": 9', [5, 7, 9], "Al|Bo|2024-05-01"),
    ("3rd\tAl\t500\n7th\tBo\t300", [500, 300], "Al|Bo"),
    ("3,21 M EUR Rex", [3_210_000], "Rex"),
    ("Bo 300", [300], "Bo"),
    ("Bo: 1,500", [1500], "Bo"),
    ("1,25M; 340k; 62,5k", [1_250_000, 340_000, 62_500], "||"),
    ("1,14k €\n6,58k €", [1140, 6580], "|"),
    ("1,5k Al\n2,3k Bo", [1500, 2300], "Al|Bo"),
    ("1,500 Al\n2,300 Bo", [1500, 2300], "Al|Bo"),
    ("1\u202f480 Al\n2\u202f300 Bo", [1480, 2300], "Al|Bo"),
    ("665\n1\u202f140\u202f000\n3\u2009160\u2009000", [665, 1_140_000, 3_160_000], "||"),
    ("Player 1 748,68\nPlayer 2 400,06", [748.68, 400.06], "Player 1|Player 2"),
    ("Player 1 21 046\nPlayer 2 253 778", [21_046, 253_778], "Player 1|Player 2"),
    ("588.503 chips\n79.896 chips", [588_503, 79_896], "|"),
    ("Al (76 bb) Bo (20 bb)", [76, 20], "Al|Bo"),
    ("Al 169.83,4leafOtter 81", [169.83, 81], "Al|4leafOtter"),
    ("26\tAl\n27\tBo\n28\tCy", [26, 27, 28], "Al|Bo|Cy"),
    ("$2,7k - Ed\n$12,6k - Bo", [2700, 12_600], "Ed|Bo"),
    ("1;804,14;[HL] Дарья\n2;994,12;Al Stone", [804.14, 994.12], "[HL] Дарья|Al Stone"),
    ("1\t500\n2\t300\n4\t100", [500, 300, 100], "||"),
    ('1,"Orr, Sam",500\n2,Bo,300', [500, 300], "Orr, Sam|Bo"),
    ("Chips\nPlayer\n35\nDi\n115\nAl", [35, 115], "Di|Al"),
]


@pytest.mark.parametrize(("text", "values", "names"), PLAIN)
def test_ordinary_lists(text, values, names):
    assert stacks(text) == (values, names.split("|"), [])


@pytest.mark.parametrize(
    ("text", "values", "note"),
    [
        ("1.500 800", [1500, 800], "grouping thousands"),
        ("12.375 8.125", [12.375, 8.125], "decimal point"),
        ("1.2M 1.500", [1_200_000, 1500], "grouping thousands"),
        ("1,500,2,250", [1, 500, 2, 250], "separating entries"),
        ("12,500 x 2", [12_500, 12_500], "one number"),
        ("50,30, 20", [50.3, 20], "one number"),
        ("1 500; 2 300", [1500, 2300], "grouping thousands"),
        ("396€ / 110 500€", [396, 110_500], "grouping thousands"),
        ("500 300; 200", [500, 300, 200], "a space separates"),
        ("1 500\n2 300\n3 200", [1500, 2300, 3200], "starts with a rank"),
        ("100 200\n300 400", [100_200, 300_400], "grouping thousands"),
        ("Alice 1 500\nBob 12 000", [1500, 12_000], "grouping thousands"),
        ("Alice 1500 (25bb)\nBob 2000 (40 BB)", [1500, 2000], "brackets"),
        ("Al: 1500 (chip leader)\nBo: 200", [1500, 200], "brackets"),
        ("Ibex 2001 500\nBo 200", [500, 200], "digits included"),
        ("12:30\n1500\n200", [1500, 200], "Line 1 was skipped"),
        ("$50 €30", [50, 30], "different units"),
        ("1500 abc 900", [1500, 900], "as a name"),
        ("Al Day 3500\nBo 900\nCy 20", [3500, 900, 20], "title or a total"),
        ("Final table - Level 27\nAl\t52\nBo\t31\nCy\t9", [52, 31, 9], "Line 1 was skipped"),
        ("Final table - Level 27\n5200\n3100", [5200, 3100], "Line 1 was skipped"),
        ("Country\tName\tChips\nPeru\tAl\t15\nChad\tBo\t9\nAverage\t\t12", [15, 9], "Line 4"),
        ("Level 27\n5200\n3100", [5200, 3100], "Line 1 was skipped"),
        ("Autumn Cup 2024\n5200\n3100", [5200, 3100], "Line 1 was skipped"),
        ("Sunday 50K\nAlice 5200\nBob 3100", [50_000, 5200, 3100], "if it is a title"),
        ("Al: 15\nBo: 9\nTotal (2 players): 24", [15, 9], "Line 3 was skipped"),
        ("Al: 15\nBo: 9\nTotal (2 players): 25", [15, 9, 25], "title or a total"),
        ("Al 15\nBo 9\nBig blind: 2", [15, 9, 2], "title or a total"),
        ("15\n9\n----\n24", [15, 9], "Line 4 was skipped"),
        ("15\n9\n----\n25", [15, 9, 25], "title or a total"),
        ("15\n9\n=24", [15, 9], "Line 3 was skipped"),
        ("Day 2\t2024\nAl\t15\nBo\t9", [2024, 15, 9], "title or a total"),
        ("Autumn Cup,2024\nAl,150\nBo,95", [2024, 150, 95], "title or a total"),
        ("Al 15\nBo 9\nTotal chips in play: 24", [15, 9], "Line 3 was skipped"),
        ("残り人数 2\n山田 15\n佐藤 9\n合計チップ 24", [15, 9], "Line 4 was skipped"),
        ("2 x 500", [2] * 500, "write 500 x 2"),
        ("30/20/10k", [30, 20, 10_000], "that number alone"),
        ("500 300 200\n100", [500_300_200, 100], "grouping thousands"),
        ("500,300,200 EUR", [500_300_200], "one number"),
        ("Seat 1: Al - 1,500 (30 bb)\nSeat 2: Bo - 900 (18 bb)", [1500, 900], "brackets"),
        ("Seat 1: Al 1500 ($25 bounty)\nSeat 2: Bo 900 ($5 bounty)", [1500, 900], "brackets"),
        ("シート1：山田1,500（30BB）\nシート2：佐藤900（18BB）", [1500, 900], "brackets"),
        ("1\tAl\t1,500 (30bb)\n2\tBo\t900 (18bb)", [1500, 900], "brackets"),
        ("BTN: 25 BB (VPIP: 22.22, PFR: 11.11, 3Bet: 0.00, Hands: 9)\nSB: 9", [25, 9], "brackets"),
        ("Name\tChips (in 1000s)\nAl\t50\nBo\t3", [50_000, 3000], "multiplied"),
        ("名前\tチップ(万点)\n山田\t5\n佐藤\t3", [50_000, 30_000], "multiplied"),
        ("Alice 5200\nBob\nCara 300", [5200, 300], "Line 2 was skipped"),
        ("Alice 15\nBob 20\nUpdated 12:30", [15, 20], "Line 3 was skipped"),
        ("Alice 15\nBob 20\nTotal 45", [15, 20], "add up to 35"),
        ("５２、５００\n３１、２００", [52_500, 31_200], "one number"),
        ("５２、５００　３１、２００", [52_500, 31_200], "one number"),
        ("山田、５２、５００\n佐藤、３、０００", [52_500, 3000], "one number"),
        ("名前\tチップ\n山田\t５２、５００\n佐藤\t３、０００", [52_500, 3000], "one number"),
        ("52、500、31", [52, 500, 31], "separating entries"),
        ("Tom 5,90\nBob 125,000", [5.9, 125], "“5,90” is one"),
        ("5.90 1.500 3.200", [5.9, 1.5, 3.2], "“5.90” is one"),
        ("$1,500\n$5,90", [1500, 5.9], "grouping thousands"),
        ("15.000 2.250", [15_000, 2250], "grouping thousands"),
        ("25bb 300 120", [25, 300, 120], "big blinds too"),
        ("1 480 000 Al\n2 300 000 Bo", [480_000, 300_000], "as a rank"),
        ("Autumn Cup 2024\n1. Al 500\n2. Bo 300", [500, 300], "Line 1 was skipped"),
        ("Al 15\nBo 9\n24", [15, 9], "Line 3 was skipped"),
        ("Prizes\n500\n300", [500, 300], "right field"),
        ("=====\nLevel 27\n1 67\n2 39", [67, 39], "Line 2 was skipped"),
        ("Chip counts\nEvent #12: $1,500 NLH\nAl 5\nBo 7", [5, 7], "Line 2 was skipped"),
    ],
)
def test_guesses_are_noted(text, values, note):
    found, _, notes = stacks(text)
    assert found == values
    assert note in " ".join(notes)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Alice 1500\nPlayer 7 500", 2, "7 500 or 500"),
        ("Alice 1500 300\nBob 2000 400", 1, "300 or 1500"),
        ("Al 5000 2\nBo 3000 1\nCy 200", 1, "2 or 5000"),
        ("Al 18, Bo 16\nCy 14", 1, "more than one number"),
        ("Al: 1500\nCy: 5 chips left on the table", 2, "cannot be read"),
        ("Alice 1,500 2,000\nBob 3", 1, "more than one number"),
        ("Alice: 1500, Bob: 2000\nCara: 300", 1, "more than one number"),
        ("Alice 1500\n\n\nBob -2000", 4, "negative"),
        ("Alice 15OO\nBob 2000", 1, "cannot be read"),
        ("Alice:\nBob: 5200", 1, "no number"),
        ("1500\n#N/A\n300", 2, "not a number"),
        ('Chips\n""\n300\n200', 2, "not a number"),
        ("1500 2OOO 900", None, "2OOO"),
        ("18,,14", None, "missing"),
        ("1 000 2 000", None, "looks like one number"),
        ("Quill 88 14200 Bob 300", None, "has no name"),
        ("520 Al,20 Ibex2001,117 Rex", None, "more than one number"),
        ("Name\tChips (M)\nAl\t5000000000000\nBo\t1", None, "too large"),
        ("Chips\nTotal 5\nTotal 6", None, "no numbers"),
        ("Al: 3 804 Bo: 2 356", None, "has no name"),
        ("1,250.50 17,43 1,500", None, "both habits"),
        ("5000 x 0", None, "repeats"),
        ("Tom 25bb\nBob 300,000", 1, "in big blinds"),
        ("1 Al 500\n2 Bob\n3 Cy 200\n4 Di 90", 2, "cannot be read"),
        ("1: Al\n2: Bob 300\n3: Cy 200", 1, "cannot be read"),
        ("Al 5000\nPayouts\n500\n300", 2, "another list"),
        ("Al, 34, Peru 6,450\nBo, 27, Chad 9,000", 1, "more than one number"),
        *(
            (f"Al 5000\nBo 3000\n{paid}", 3 + paid.startswith("\n"), "another list")
            for paid in (
                *("Payouts\n500\n300", "Payouts: 500, 300", "1st 500\n2nd 300", "1st: $500"),
                *("1. 500\n2. 300", "優勝 500\n準優勝 300", "$500\n$300", "\n500\n300"),
            )
        ),
    ],
)
def test_refusals_point_at_the_line(text, line, cause):
    error = refused(stacks, text)
    assert error.line == line
    assert cause in error.message


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("Al 1500\nPlayer 7 500", [[1500, 7500], [1500, 500]]),
        ("Al 1500 300\nBo 2000 400", [[300, 400], [1500, 2000]]),
        ("Al\t5200\t48\t7\nBo\t3100\t39\t9", [[5200, 3100], [48, 39], [7, 9]]),
    ],
)
def test_a_refusal_offers_each_reading(text, readings):
    repairs = refused(stacks, text).repairs
    assert [stacks(repair.text)[0] for repair in repairs] == readings


def test_every_guess_has_a_code():
    notes = []
    finish(read_stacks("Day 2 counts\nAl 1.500 (9bb)\nBig blind 800\nTotal 9", notes))
    assert {*map(code_of, notes)} == {"skipped", "suspect", "remark", "mark", "total"}


def test_notes_on_skipped_lines_are_few_but_count_them_all():
    _, _, notes = stacks("Alice 5\n" + "Bob\n" * 50 + "Cara 3")
    assert len(notes) == 9
    assert notes[-1] == "42 more lines were skipped."


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1 500\n2 300\n3 200", [500, 300, 200]),
        ("1,500\n2,300\n3,200", [500, 300, 200]),
        ("1 500\n1 200\n900", [1500, 1200, 900]),
        ("1 - 500\n2 - 300", [500, 300]),
        ("1 4 000 000\n2 2 500 000", [4_000_000, 2_500_000]),
        ("1st 500 2nd 300", [500, 300]),
        ("1st: $500, 2nd-3rd: $300", [500, 300, 300]),
        ("3rd 200\n2nd 300\n1st 500", [500, 300, 200]),
        ("優勝 30万円\n準優勝 18万円\n3〜4位5万円", [300_000, 180_000, 50_000, 50_000]),
        ("1st Alice $500\n2nd-3rd $300 each", [500, 300, 300]),
        ("1\u202f920,40\xa0€\n1\u202f152,24\xa0€\n768,16\xa0€", [1920.4, 1152.24, 768.16]),
        ("8\u202f457 1\u202f704", [8457, 1704]),
        ("1,33M€\n270k€\n2,16k€", [1_330_000, 270_000, 2160]),
        ("1,5M\n2,5k", [1_500_000, 2500]),
        ("1 118万\n2 463", [1_180_000, 463]),
        ("1 - 3 $100", [100, 100, 100]),
        ("1st Final Table $500\n2nd: $300", [500, 300]),
        ("1st,2nd\n1'894,1'074", [1894, 1074]),
        ("1,50\n2,30\n3,20", [50, 30, 20]),
        ("1st - 2,500\n2nd - 1,200\n3rd - 4th - 900", [2500, 1200, 900, 900]),
        ("1 - 4 860\n2 - 1 200", [4860, 1200]),
        ("1st place - 7,6", [7.6]),
        ("1st 6,04 M 2nd 729 k", [6_040_000, 729_000]),
        ("1st 485,2nd 153", [485, 153]),
        ("1-3 100", [100, 100, 100]),
        ("1-1000 5\n1,001-1,002 2", [5] * 1000 + [2] * 2),
        ("50-30-20", [50, 30, 20]),
        ("$1,250.50", [1250.5]),
        ("50:30:20", [50, 30, 20]),
        ("$500, 2 x $100", [500, 100, 100]),
        ("$500 for 1st\n$100 for 2nd-3rd", [500, 100, 100]),
        ("$97,100 for 1st\n$57,400 for 2nd", [97_100, 57_400]),
        ("90,167 EUR,32,080 EUR", [90_167, 32_080]),
        ("1st\t2nd\t3rd\n500\t300\t200", [500, 300, 200]),
        ("1. Platz 1.500,- €\n2. Platz 1.000,- €", [1500, 1000]),
        ("1位 3万円分\n2位 2万円分", [30_000, 20_000]),
        ("€48.500 31.212", [48_500, 31_212]),
        ("Platz;Preis (€)\n1;48.512\n2;31.222", [48_512, 31_222]),
        ("1st: $52,400*\n2nd: $47,100 [a]", [52_400, 47_100]),
        ("1 50% $1,000\n2 30% - $600", [1000, 600]),
        ("1\t$900\t3\t$240\n2\t$550\t4\t$180", [900, 550, 240, 180]),
        ("1st $900  3rd $240\n2nd $550", [900, 550, 240]),
        ("1 $900 3 $240\n2 $550 4 $180", [900, 550, 240, 180]),
        ("Place,Prize,,Place,Prize\n1,900,,3,240\n2,550,,,", [900, 550, 240]),
        ("1st Ticket ($550)\n2nd $200", [550, 200]),
        ("1st-2nd $109 ticket\n3rd $50", [109, 109, 50]),
        *(
            (f"1st 500\n{places} 100", [500, 100, 100])
            for places in (
                *("2nd & 3rd", "2nd and 3rd", "2nd, 3rd", "2nd/3rd", "2nd thru 3rd", "2e-3e"),
                *("2ème à 3ème", "2º al 3º", "2. bis 3.", "2・3位", "2位、3位", "2ー3位"),
            )
        ),
    ],
)
def test_prizes(text, values):
    assert prizes(text) == (values, [])


@pytest.mark.parametrize(
    ("text", "values", "note"),
    [
        ("1,500", [1500], "one number"),
        ("1st $500 + a small trophy\n2nd $300 + a free seat", [500, 300], "+ a small trophy"),
        ("1. 1.200 € (1.305 $)\n2. 750 € (815 $)", [1200, 750], "1.305 $"),
        ("1st €1,200 / $1,305\n2nd €750 / $815", [1200, 750], "$1,305"),
        ("1st Al $500 + $50 bounty\n2nd Bo $300", [500, 300], "+ $50 bounty"),
        ("Place\tPrize\n1\t$1,000 - 70%\n2\t$400 + Bounty", [1000, 400], "70%"),
        ("Cup 7\nEntries: 47\n1st: $500\n2nd: $300", [500, 300], "Cup 7"),
        ("$631,670 each\n$409,705 each", [631_670, 409_705], "each"),
        ("1位 5万\n2位以下 1万", [50_000, 10_000], "以下"),
    ],
)
def test_guessed_prizes_are_noted(text, values, note):
    found, notes = prizes(text)
    assert found == values
    assert note in " ".join(notes)


@pytest.mark.parametrize("separator", [" ", ", ", ";", "\t"])
@pytest.mark.parametrize("layout", ["{} {:,}", "{}: ${}", "{} 7: {}k", "{} {} x 2", "{1} {0}"])
def test_a_long_line_reads_as_its_short_parts_do(layout, separator):
    names = ["Alice", "Ibex2001", "山田", "O'Rourke"]
    short = separator.join(layout.format(name, 900 * len(name)) for name in names)
    values, names, _ = stacks(short)
    assert stacks(separator.join([short] * 700))[:2] == (values * 700, names * 700)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("900\n800\n700\n1st: 500", "another list"),
        ("1\t500\n2\t300\n4\t100", "3rd has no prize"),
        ("2nd 300\n3rd 200", "1st has no prize"),
        ("1 500\n2 300\n4 100", "3rd has no prize"),
        ("1-2 500\n2-3 100", "2nd is paid twice"),
        ("1st 500\n2nd 300\n200", "has no place"),
        ("50% 30% $20", "is a percentage"),
        ("1,500,900", "separate the entries with spaces"),
        ("1st 500\n2nd & 4th 300", "not a place"),
        ("Tournament #7\nTotal Prize Pool: $10\n1st : Hero, $10", "only your own prize"),
    ],
)
def test_prizes_refused(text, cause):
    assert cause in refused(prizes, text).message


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (stacks, "1\n" * 200_001),
        (stacks, "1 " * 4_000_000),
        (stacks, "a 1, " * 1_000_000),
        (stacks, "5 x 999999999999999999"),
        (prizes, "1-999999999 5"),
    ],
    ids=["lines", "one line", "named", "repeat", "range"],
)
def test_limits(read, text):
    assert "200,000" in refused(read, text).message


@pytest.mark.parametrize("piece", ["1", "a", "1,", "1.", '"', "(", "a ", "Seat 1: (", "1:", "\t"])
def test_a_line_of_eight_megabytes_ends(piece):
    long = piece * (8_000_000 // len(piece))
    assert refused(stacks, f"1{long}z").message
    assert refused(stacks, f"a 1\nb 2\n1{long}z\nc 3\nd 4").line == 3


def test_long_lists_are_read_in_steps():
    text = "\n".join(f"Player {index}: {index}" for index in range(20_000))
    fractions = [*read_stacks(text, [])]
    assert len(fractions) > 20
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] <= fractions[-1] <= 1


@pytest.mark.parametrize("text", ["Final 9\n{}", "Friday game, week 12\n{}", "{}\nPage 1 of 2"])
def test_a_number_in_a_title_or_footer_is_no_stack(text):
    found = finish(read_stacks(text.format("Al 500\nBo 300"), notes := []))
    assert (found.values.tolist(), [*map(code_of, notes)]) == ([500, 300], ["skipped"])


def test_a_rank_whose_stack_is_still_to_come_is_no_stack():
    with pytest.raises(pyapp.InputError, match="“3 tbd” has no number"):
        finish(read_stacks("1 $5625\n2 $3700\n3 tbd\n4 $425", []))


def test_a_markdown_table_keeps_its_ranges_of_places_under_a_hash():
    table = "| # | Prize |\n|---|--:|\n| 1st | 70 |\n| 2nd to 3rd | 15 |"
    assert pyapp.run("icm", stacks="1 1 1", payouts=table)["equities"] == pytest.approx(
        [100 / 3] * 3
    )


def test_a_name_may_begin_with_an_equals_sign():
    assert pyapp.run("icm", stacks="=1+1: 300\n=A1 200\n= 100", payouts="1")["names"][:2] == [
        "=1+1",
        "=A1",
    ]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Al: 12, 500\nBo: 8,300", ("Al", 12_500)),
        ("Al 5, 000\nBo 300", ("Al", 5000)),
        ("Player 1, 500\nPlayer 2, 300", ("Player 1", 500)),
    ],
)
def test_a_space_after_a_thousands_comma(text, first):
    result = pyapp.run("icm", stacks=text, payouts="1")
    assert (result["names"][0], result["stacks"][0]) == first


@pytest.mark.parametrize(
    "text", ["Al 12, 500\nBo 8,300", "Al 12. 500\nBo 9", "Al 12, 500\nBo 8, 300"]
)
def test_a_parted_number_that_could_be_a_name_offers_both_readings(text):
    with pytest.raises(pyapp.InputError, match="500 or 12,500") as refusal:
        pyapp.run("icm", stacks=text, payouts="1")
    assert refusal.value.repairs[1].text.startswith("Al: 12500")


def test_bare_numbers_under_named_stacks_are_noted():
    [note] = pyapp.run("icm", stacks="Al 5000\nBo 3000\n500\n300", payouts="1")["notes"]
    assert "“500” has no name" in note
