"""Damaged and random input ends in a result or an `InputError`, and in nothing else."""

import base64
import math
import zlib
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from pyapp.app.links import read_link
from pyapp.core.errors import InputError
from pyapp.forms.pasting import absorb
from pyapp.reading import scalars
from pyapp.reading.files import decode
from pyapp.reading.lists.readers import numbers, read_prizes, read_stacks
from pyapp.reading.notation.ranges import read_range
from pyapp.reading.notation.sizes import multiples, raise_sizes
from pyapp.steps import finish
from pyapp.words import LANGUAGES, render
from tests.matching import SAMPLES
from tests.reading.texts import AWKWARD_NAMES

ROUNDS = 500
PIECES = [
    *"0123456789" * 2,
    *" \n\n\t,,..;:/-*x()[]{}\"'$€%kM万億位、|=\xa0\0\r²٣１，\ud800",
    *(
        "000",
        "1e9",
        "1e999",
        "inf",
        "nan",
        "1st",
        "2nd",
        "Total",
        "Chips",
        "Prize",
        "Name",
        "Place",
    ),
    *("Seat 1: ", " (100)", "USD", "bb", " x ", ", ", "  ", "9" * 30, "posts big blind", "null"),
    *("Ticket", "チケット", " + ", "Bounty", "、000", "pot", "geo", "AKo", "Kx+", "@", "[/50]"),
    *AWKWARD_NAMES[::4],
]
FILES = [path.read_bytes() for path in sorted(SAMPLES.iterdir())]
SCALARS = [scalars.number(), scalars.count(), scalars.percentage(), scalars.amount_or_percentage()]


def random_text(random):
    return "".join(random.choices(PIECES, k=random.choice([1, 2, 4, 8, 30])))


def damaged(random):
    text = decode(random.choice(FILES))
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text) + 1)
        lines = text.split("\n")
        text = random.choice(
            [
                text[:at] + random.choice(PIECES) + text[at + random.choice([0, 1, 5]) :],
                text[:at] + random.choice(PIECES) + text[at + random.choice([0, 1, 5]) :],
                random.choice([text[:at], text[at:]]),
                "\n".join(line for line in lines if random.random() < 0.8),
                "\n".join(random.sample(lines, len(lines))),
                text.replace(random.choice(PIECES), random.choice(PIECES)),
            ]
        )
    return text


def check(text):
    for read in (read_stacks, partial(read_prizes, tickets=True)):
        notes, line = [], None
        try:
            found = finish(read(text, notes))
        except InputError as error:
            notes, line = [error.reason], error.line
        else:
            assert len(found.values)
            assert all(math.isfinite(value) and value >= 0 for value in found.values)
            assert len(getattr(found, "names", found.values)) == len(found.values)
            notes.append(found.summary)
        assert line is None or 1 <= line <= len(text.splitlines()) + 1
        assert all(render(note, language) for note in notes for language in LANGUAGES)
    check_cleaning(text)


def check_cleaning(text):
    """The clean list that replaces a paste holds the same numbers."""
    for name, read in (("stacks", read_stacks), ("payouts", read_prizes)):
        if change := absorb({}, name, text):
            before, after = (finish(read(one, [])).values for one in (text, change.fields[name]))
            assert before.tolist() == after.tolist()


@pytest.mark.parametrize("make", [random_text, damaged])
def test_lists(make):
    for seed in range(ROUNDS):
        check(make(Random(seed)))


def test_numbers_sizes_and_ranges():
    for seed in range(ROUNDS):
        text = random_text(Random(seed))
        for read in [
            *SCALARS,
            numbers(above=0),
            raise_sizes,
            multiples(at_least=2, blinds=True),
            read_range,
        ]:
            with suppress(InputError):
                assert read(text, []) is not None


def test_files():
    for seed in range(ROUNDS):
        random = Random(seed)
        data = bytearray(random.choice([*FILES, b""])[: random.choice([1, 3, 50, 5000])])
        for _ in range(random.randint(0, 3)):
            data.insert(random.randint(0, len(data)), random.randrange(256))
        with suppress(InputError):
            assert "\r" not in decode(bytes(data))


def test_links():
    query = "stacks=Alice%3A+1500%0A%E5%B1%B1%E7%94%B0%3A+800&payouts=70,30&_page=2"
    packed = base64.urlsafe_b64encode(zlib.compress(query.encode())).decode().rstrip("=")
    for seed in range(2 * ROUNDS):
        random = Random(seed)
        link = "https://example.org/#/icm?" + random.choice([query, f"z={packed}"])
        at = random.randrange(len(link))
        piece = random.choice([*PIECES, "%", "&", "z=", "#/", "%FF"])
        link = random.choice([link[:at], link[:at] + piece + link[at + 1 :]])
        with suppress(InputError):
            tool, fields = read_link(link)
            assert all(isinstance(text, str) for text in (tool, *fields, *fields.values()))


@pytest.mark.parametrize("text", ["", " ", ",", "()", "[ ]", "、", "\n\n", "\ufeff"])
def test_texts_with_nothing_in_them(text):
    check(text)
