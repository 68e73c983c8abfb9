"""Random lists and tables, written in every supported style and read back."""

import csv
import io
from random import Random

import pytest

from pyapp.reading.files import decode
from pyapp.reading.lists.writing import number_text, prizes_text, stacks_text
from pyapp.reading.scalars import number
from tests.reading.texts import AWKWARD_NAMES, prizes, stacks

ROUNDS = 300
NAMES = [
    *(
        "Alice",
        "Bob Stone",
        "Inês",
        "4leafOtter",
        "Big Al (host)",
        "[HL] Дарья",
        "山田 太郎",
        "Rex",
    ),
    *("drum.major", "x-Noël-x", "O'Rourke", "Ibex2001", "sixpence_", "Bri$ket", "Max", "Ron"),
]
WIDE = str.maketrans("0123456789,.", "０１２３４５６７８９，．")
HABITS = [("", "."), ("", ","), (",", "."), (".", ","), ("'", "."), (" ", ","), ("\u202f", ",")]
MONEY = ["{}", "${}", "{} €", "USD {}", "{} EUR", "{}円", "£{}", "¥{}"]
HEADINGS = [("Rank", "Player", "Chips", "Prize"), ("PLACE", "name", "Stack", "Payout ($)")]
HEADINGS += [("順位", "名前", "チップ", "賞金")]


def number_style(random, spaces=True):
    """A way to write numbers, and the least value that it can write without a doubt."""
    group, mark = random.choice([habit for habit in HABITS if spaces or habit[0] != " "])
    decimals = random.choice([0, 2]) if group != "." else 2
    wide = random.random() < 0.1 and group in (",", "")

    def write(value):
        text = f"{value:,.{decimals}f}".translate({ord(","): group, ord("."): mark})
        return text.translate(WIDE) if wide and mark == "." else text

    return write, decimals


def amounts(random, count, decimals):
    return [round(10 ** random.uniform(1.1, 7), decimals) for _ in range(count)]


def as_file(random, lines):
    text = random.choice(["\n", "\r\n", "\r"]).join(lines) + random.choice(["", "\n", "\n\n"])
    return decode(text.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"])))


def test_tables():
    for seed in range(ROUNDS):
        random = Random(seed)
        (write, decimals), money = number_style(random), random.choice(MONEY)
        names = random.sample(
            [*NAMES, "Orr, Sam", 'Sam "Tiny" Orr', "a; b", "1500"], random.randint(2, 9)
        )
        chips = amounts(random, len(names), decimals)
        paid = sorted(amounts(random, len(names), decimals), reverse=True)
        rows = [[*random.choice(HEADINGS), "Rebuys"]]
        for rank, (name, stack, prize) in enumerate(zip(names, chips, paid, strict=True), 1):
            rows.append([rank, name, write(stack), money.format(write(prize)), random.randrange(4)])
        if random.random() < 0.3:
            rows.append(["", "Total", write(sum(chips)), money.format(write(sum(paid))), ""])
        order = random.sample(range(5), 5)
        title = random.choice([[], [["Day 2 counts"]], [["Harbour Lights", "", "", "", ""], []]])
        file = io.StringIO()
        quoting = random.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        writer = csv.writer(file, delimiter=random.choice(",;\t"), quoting=quoting)
        writer.writerows(title + [[row[index] for index in order] for row in rows])
        text = as_file(random, file.getvalue().splitlines())
        assert stacks(text)[:2] == (chips, names), text
        assert prizes(text)[0] == paid, text


def test_tables_without_a_header():
    for seed in range(ROUNDS):
        random = Random(seed)
        write, decimals = number_style(random)
        names = random.sample(NAMES, random.randint(2, 9))
        chips = amounts(random, len(names), decimals)
        columns = [names, [write(stack) for stack in chips]][:: random.choice([1, -1])]
        columns = random.choice([[], [range(1, len(names) + 1)]]) + columns
        file = io.StringIO()
        csv.writer(file, delimiter=random.choice(",;\t")).writerows(zip(*columns, strict=True))
        text = as_file(random, file.getvalue().splitlines())
        assert stacks(text)[:2] == (chips, names), text


def test_named_lines():
    layouts = [
        "{0}: {1}",
        "{0} {1}",
        "{0} - {1}",
        "{1} {0}",
        "{0}\t{1}",
        "{0} = {1}",
        "{2}. {0} {1}",
    ]
    for seed in range(ROUNDS):
        random = Random(seed)
        layout = random.choice(layouts)
        write, decimals = number_style(random, spaces="{0} {1}" not in layout)
        names = random.sample(NAMES, random.randint(2, 9))
        chips = amounts(random, len(names), decimals)
        lines = [
            layout.format(name, write(stack), rank)
            for rank, (name, stack) in enumerate(zip(names, chips, strict=True), 1)
        ]
        title = random.choice([[], ["Chip counts"], ["Final table - Level 27", ""]])
        text = as_file(random, title + lines)
        assert stacks(text)[:2] == (chips, names), text


def test_one_line():
    for seed in range(ROUNDS):
        random = Random(seed)
        (write, decimals), money = number_style(random, spaces=False), random.choice(MONEY)
        named = random.random() < 0.5
        names = random.sample(NAMES, random.randint(2, 9))
        chips = amounts(random, len(names), decimals)
        entries = [
            f"{name} " * named + money.format(write(stack))
            for name, stack in zip(names, chips, strict=True)
        ]
        text = random.choice([" ", "\t", "; ", " / ", "、", ", "]).join(entries)
        assert stacks(text)[:2] == (chips, names if named else [""] * len(names)), text


def test_place_ranges():
    places = [("{}", "{} - {}"), ("{}th", "{}th-{}th"), ("{}位", "{}位〜{}位"), ("#{}", "{}–{}")]
    for seed in range(ROUNDS):
        random = Random(seed)
        (write, decimals), money = number_style(random), random.choice(MONEY)
        (single, ranged), gap = random.choice(places), random.choice([" ", ": ", "\t", ";"])
        lines, paid = [], []
        for prize in sorted(amounts(random, random.randint(2, 9), decimals), reverse=True):
            first, size = len(paid) + 1, random.choice([1, 1, 2, 9, 60])
            place = (single if size == 1 else ranged).format(first, first + size - 1)
            lines.append(place + gap + money.format(write(prize)))
            paid += [prize] * size
        text = as_file(random, lines)
        assert prizes(text)[0] == paid, text


def random_value(random):
    return round(10 ** random.uniform(-6, 9), random.choice([0, 1, 2, 3, 3, 30]))


def test_written_numbers_read_back_exactly_and_without_a_note():
    random, notes = Random(0), []
    for value in [12.375, 0.125, 1234.567, 1e15, *(random_value(random) for _ in range(3000))]:
        assert number()(number_text(value), notes) == value
    assert notes == []


def test_written_stacks_read_back_whatever_the_names():
    for seed in range(3 * ROUNDS):
        random = Random(seed)
        names = random.choices([*AWKWARD_NAMES, *NAMES, ""], k=random.choice([1, 2, 2, 3, 9]))
        values = [random_value(random) for _ in names]
        text = stacks_text(values, names)
        assert stacks(text) == (values, names, []), text


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_an_awkward_name_reads_back_anywhere_in_a_long_list(name):
    names = [name, *NAMES * 5, name, *NAMES * 5, name]
    values = [float(value) for value in range(len(names))]
    assert stacks(stacks_text(values, names)) == (values, names, [])


def test_written_prizes_read_back():
    for seed in range(ROUNDS):
        random = Random(seed)
        tiers = [
            [random_value(random)] * random.choice([1, 2, 3, 500])
            for _ in range(random.randint(1, 5))
        ]
        values = sorted((prize for tier in tiers for prize in tier), reverse=True)
        text = prizes_text(values, percent=seed % 5 == 0)
        assert prizes(text) == (values, []), text
        assert len(text.splitlines()) <= 10


def test_a_written_repeat_is_not_taken_for_a_reversed_one():
    assert prizes(prizes_text([8] * 500)) == ([8] * 500, [])
