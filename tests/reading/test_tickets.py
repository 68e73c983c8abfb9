"""Prizes that are tickets, and the currency of prizes."""

import pytest

from pyapp.core.errors import InputError
from pyapp.reading.lists.readers import read_prizes
from pyapp.steps import finish
from pyapp.words import render
from tests.reading.texts import prizes, refused


def read(text, notes=None):
    return finish(read_prizes(text, [] if notes is None else notes, tickets=True))


@pytest.mark.parametrize(
    "text",
    [
        "Ticket + 300, Ticket, Ticket, 200",
        "Ticket+300 ticket x 2 200",
        "$300 + Ticket, 2 x Ticket, $200",
        "1st Ticket + 300\n2nd-3rd: Ticket\n4th 200",
        "1位 チケット＋300円\n2〜3位 チケット\n4位 200円",
        "Place\tPrize\n1\tTicket + $300\n2-3\tTicket\n4\t$200",
        "1\nTicket + 300\n2\nTicket\n3\nTicket\n4\n200",
    ],
)
def test_tickets(text):
    notes = []
    found = read(text, notes)
    assert (found.values.tolist(), found.tickets.tolist()) == ([300, 0, 0, 200], [1, 1, 1, 0])
    assert found.valued(550).tolist() == [850, 550, 550, 200]
    assert read(found.as_text()).valued(550).tolist() == [850, 550, 550, 200]
    assert notes == []


@pytest.mark.parametrize(
    "sheet",
    [
        "Cup\n\nEntries: 9\nPrize pool: $900\n\n1st–2nd: Ticket\n3rd: $100\n\n"
        "Each ticket is worth $400. The last prize is a bubble save.",
        "配当表\n\nエントリー数: 9\n賞金総額: 900円\n\n1〜2位: チケット\n3位: 100円\n\n"
        "チケット1枚の価値は400円です。",
    ],
)
def test_a_copied_payout_sheet_reads_back(sheet):
    assert read(sheet).valued(400).tolist() == [400, 400, 100]


def test_several_tickets_for_one_place():
    notes = []
    assert read("1st 2 tickets\n2位 チケット1枚", notes).tickets.tolist() == [2, 1]
    assert notes == []
    assert read("5 tickets\n200", notes).tickets.tolist() == [5, 0]
    assert "one prize" in render(notes[0])


def test_a_ticket_is_never_dropped_or_worth_less_than_the_next_prize():
    assert refused(prizes, "500\nTicket").line == 2
    with pytest.raises(InputError, match=r"2nd \(200\) pays more than 1st \(150\)"):
        read("Ticket, 200").valued(150)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("$500 300", "$9"),
        ("Ticket\n$300", "$9"),
        ("1st 500 EUR\n2nd 300 EUR", "9 EUR"),
        ("30万円、10万円", "9円"),
        ("Place\tPrize (£)\n1\t50\n2\t30", "£9"),
        ("順位\t賞金（万円）\n1\t30\n2\t10", "9円"),
        ("50% 30% 20%", None),
    ],
)
def test_the_currency_is_kept(text, shown):
    currency = read(text).currency
    assert (currency and currency.around("9")) == shown


@pytest.mark.parametrize(
    "first",
    [
        "1st Ticket & $300",
        "1st Ticket 300",
        "1st $300 (+ ticket)",
        "1st Main Event seat + $300",
        "1st $109 ticket + $300",
        "1位 チケット 300円",
        "Seat",
    ],
)
def test_a_ticket_in_a_form_that_is_not_read_is_refused(first):
    with pytest.raises(InputError, match=r"Line 1.*Ticket \+ 300"):
        read(f"{first}\n2nd $200")


def test_a_column_of_tickets_is_refused_and_one_of_seat_numbers_is_not():
    with pytest.raises(InputError, match="ticket"):
        read("Place,Prize,Ticket\n1,300,1\n2,200,0")
    assert read("Place,Seat,Prize\n1,4,300\n2,1,200").values.tolist() == [300, 200]
