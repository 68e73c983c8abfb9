"""What a director needs of `payouts`: the money, standard tables, shares, saves and the sheet."""

import random
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

import pyapp
from pyapp.core.tool import load_tool, tool_names
from pyapp.tournament.prizes import standard
from pyapp.tournament.prizes.bubble_save import with_save
from pyapp.view.blocks import Headline, Notice
from pyapp.view.terminal import as_text
from pyapp.words import render
from scripts import standard_payouts
from tests.views import Solved

NIGHT = {"entrants": "47", "buyin": "$100+10", "model": "standard", "rounding": "auto"}
SHARES = {"pool": "1000", "model": "shares", "shares": "50% 30% 20%"}
TICKETS = SHARES | {"pool": "1700", "shares": "Ticket + $300\nTicket\n$200", "ticket": "550"}
SATELLITE = {"entrants": "47", "buyin": "100", "model": "satellite", "ticket": "550"}


def run(fields, **changes):
    return pyapp.run("payouts", **fields | changes)


def exact(amount):
    return Fraction(repr(amount))


def posted(fields, **changes):
    sheet = Solved("payouts", **fields | changes).block("sheet")
    return [line.strip() for line in as_text([sheet], "en").splitlines() if line.strip()]


def club_night(rng):
    price = rng.choice([5, 20, 22.5, 50, 100, 1000, 3000])
    return {
        "entrants": str(int(2 * 5000 ** rng.random())),
        "buyin": rng.choice([f"{price}", f"{price}+{price / 10}", f"¥{price}+{price / 5}"]),
        "extras": rng.choice(["", f"{rng.randrange(60)} x {price}, 7 x 15+1.50"]),
        "rake": rng.choice(["", "", "3%", "9.09%"]),
        "guarantee": rng.choice(["", "", str(price * 100)]),
        "model": "standard",
        "first": rng.choice(["", "", "", "40%"]),
        "min_cash": rng.choice(["", "", "", str(2 * price)]),
        "rounding": rng.choice(["auto", "auto", "1", "0.01"]),
    }


@pytest.mark.parametrize("seed", range(3))
def test_a_standard_table_adds_up_never_rises_and_grows_with_the_field(seed):
    rng, solved = random.Random(seed), 0
    for _ in range(60):
        fields = club_night(rng)
        try:
            result, more = run(fields), run(fields, entrants=str(int(fields["entrants"]) + 1))
        except pyapp.InputError:
            assert fields["first"] or fields["min_cash"], fields
            continue
        solved += 1
        prizes = [*map(exact, result["prizes"])]
        assert prizes == sorted(prizes, reverse=True), fields
        assert prizes[-1] > 0, fields
        assert all((100 * prize).denominator == 1 for prize in prizes), fields
        books = exact(result["taken_in"]) - exact(result["kept"]) + exact(result["overlay"])
        assert sum(prizes) == exact(result["pool"]) == books, fields
        assert more["pool"] >= result["pool"], fields
        assert len(more["prizes"]) >= len(prizes), fields
    assert solved >= 55


@pytest.mark.parametrize("seed", range(2))
def test_a_save_comes_only_from_the_top_places(seed):
    rng, saved = random.Random(seed), 0
    for _ in range(60):
        fields = club_night(rng) | {"first": "", "min_cash": ""}
        before = [*map(exact, run(fields)["prizes"])]
        save, payers = rng.choice(["1", "2.50", "5"]), rng.randint(1, min(len(before), 5))
        try:
            after = [*map(exact, run(fields, save=save, save_from=str(payers))["prizes"])]
        except pyapp.InputError:
            continue
        saved += 1
        assert after == sorted(after, reverse=True), fields
        assert (sum(after), after[payers:]) == (sum(before), [*before[payers:], Fraction(save)])
        assert all(now <= was for now, was in zip(after, before, strict=False)), fields
    assert saved >= 50


def test_one_more_entrant_never_lowers_the_places_paid():
    paid = [standard.places_paid(entrants) for entrants in range(1, 20_000)]
    assert all(0 <= more - fewer <= 1 for fewer, more in pairwise(paid))


def test_the_constants_are_the_fit_to_the_published_tables():
    assert standard_payouts.fit() == {
        name: getattr(standard, name)
        for name in ("PAID_SHARE", "FIRST_SHARE", "LAST_OVER_MEAN", "PLACE_SHIFT")
    }
    misses = standard_payouts.typical_misses()
    assert misses["1st"] < 0.07
    assert max(misses.values()) < 0.2


def test_the_standard_table_keeps_what_is_filled_in():
    assert run(NIGHT, entrants="9", buyin="100", rounding="")["prizes"] == [450, 270, 180]
    prizes = run(NIGHT, entrants="400", paid="45", first="9000", min_cash="250")["prizes"]
    assert (len(prizes), prizes[0], prizes[-1]) == (45, 9000, 250)
    assert len(set(prizes[18:27])) == 1


def test_ten_thousand_entries_fit_the_sheet():
    assert len(Solved("payouts", **NIGHT | {"entrants": "10000"}).block("sheet").rows) <= 30


def test_the_money_is_reconciled():
    fields = NIGHT | {"extras": "22 x 50, 30 x 20+2", "rake": "5%", "guarantee": "7000"}
    line = "$6,930 taken in − $850 kept by the house + $920 overlay = $7,000 paid out"
    assert line in Solved("payouts", **fields).text()


def test_the_minimum_cash_is_the_whole_price():
    assert run({"entrants": "100", "buyin": "100+10"})["prizes"][-1] == 110


@pytest.mark.parametrize(
    "extras",
    [
        "22 x 1,000, 30 x 20+2",
        "22x1000,30x20+2",
        "$1,000 x 22, $20+2 x 30",
        "22 rebuys at $1,000 and 30 add-ons @ $20 + $2",
        "Rebuys: 22 × 1k\nAdd-ons: 30 × 20+2;",
        "リバイ２２回×１０００円、アドオン３０回×２０＋２円",
        "22 x 1000 + 30 x 20+2",
    ],
)
def test_extras_as_people_write_them(extras):
    result = run(NIGHT, extras=extras)
    assert (result["pool"], result["kept"]) == (4700 + 22_600, 470 + 60)


@pytest.mark.parametrize(
    ("fields", "blamed", "words"),
    [
        (NIGHT | {"buyin": "50+50+10+5"}, "buyin", "more than three parts"),
        (NIGHT | {"buyin": "100+10%"}, "buyin", "is a percentage"),
        (NIGHT | {"extras": "1100"}, "extras", "how many were sold"),
        (NIGHT | {"extras": "22 x 50 x 3"}, "extras", "how many were sold"),
        (NIGHT | {"extras": "9 x 1e14"}, "extras", "past the limit"),
        (NIGHT | {"event": "x" * 81}, "event", "at most 80"),
        (NIGHT | {"save": "1.005e0"}, "save", "whole cents"),
        (SHARES | {"shares": "50% 30% 20.6%"}, "shares", "100.60%"),
        (SHARES | {"entrants": "2"}, "shares", "only 2 entrants"),
        (SHARES | {"entrants": "3", "save": "10"}, "save", "no bubble"),
        (SHARES | {"save": "200"}, "save", "at most 166."),
        (SHARES | {"save": "50", "save_from": "4"}, "save_from", "at most 3."),
        (
            SHARES | {"shares": "40 30 30", "save": "50", "save_from": "2"},
            "save_from",
            "more places",
        ),
        (SHARES | {"pool": "0.004"}, "pool", "less than a cent"),
        (TICKETS | {"ticket": ""}, "ticket", "Some prizes are tickets"),
        (TICKETS | {"pool": "1000"}, "shares", "The tickets cost 1,100"),
        (TICKETS | {"pool": "5000"}, "ticket", "more"),
        (TICKETS | {"save": "10"}, "save", "out of tickets"),
        (SATELLITE | {"ticket": ""}, "ticket", "required"),
        (SATELLITE | {"ticket": "5000"}, "ticket", "does not buy one"),
        (SATELLITE | {"ticket": "50"}, "ticket", "94 places"),
    ],
)
def test_refusals(fields, blamed, words):
    with pytest.raises(pyapp.InputError) as refusal:
        run(fields)
    assert refusal.value.field == blamed
    assert words in refusal.value.message


def test_equal_shares_stay_equal():
    assert (
        run(SHARES, shares="40% 24% 12% 12% 12%", pool="1035", rounding="5")["prizes"][2:]
        == [120] * 3
    )


def test_a_money_finer_than_cents_keeps_its_pool():
    assert run(SHARES, pool="0.005", rounding="0.0001")["prizes"] == [0.0025, 0.0015, 0.001]


def test_the_sheet_has_the_event_in_its_currency_and_none_of_the_working():
    assert posted(SHARES, event=" Friday  <b>", pool="", entrants="9", buyin="3000円+500円") == [
        "Friday <b>",
        "Entries: 9",
        "Prize pool: 27,000円",
        "1st: 13,500円",
        "2nd: 8,100円",
        "3rd: 5,400円",
    ]
    assert posted(SATELLITE, ticket="€550")[-3:] == [
        "1st–8th: Ticket",
        "9th: €300",
        "Each ticket is worth €550.",
    ]


def test_a_table_with_tickets_says_that_it_has_no_nice_tiers():
    only_tickets = TICKETS | {"pool": "1100", "shares": "Ticket\nTicket"}
    for fields, words in ((TICKETS, "cannot hold tickets"), (only_tickets, "no cash")):
        assert words in " ".join(run(fields | {"rounding": "nice"})["notes"])


def test_tickets_keep_their_value_and_the_cash_is_scaled():
    assert (run(TICKETS)["prizes"], run(TICKETS)["tickets"]) == ([910, 550, 240], 2)
    assert posted(TICKETS)[2:5] == ["1st: Ticket + $360", "2nd: Ticket", "3rd: $240"]
    fitted = Solved("payouts", fit="\n".join(posted(TICKETS)), ticket="550")
    assert fitted.solution.prizes.tolist() == [910, 550, 240]


@pytest.mark.parametrize(
    "name", [name for name in tool_names() if "payouts" in (f.name for f in load_tool(name).fields)]
)
def test_every_tool_with_prizes_takes_a_ticket(name):
    assert "ticket" in [field.name for field in load_tool(name).fields]


def test_no_amount_has_a_fraction_of_a_cent():
    text = Solved("payouts", entrants="47", buyin="110", rake="9.09%", paid="6").text()
    assert "4,700.04 " in text
    assert ".047" not in text
    assert ".000" not in text


@pytest.mark.parametrize(
    "fields",
    [
        {"entrants": "100", "buyin": "100", "beta": "10"},
        {"entrants": "100", "buyin": "1", "rounding": "20"},
        SHARES | {"rounding": "500"},
        {"pool": "1000", "paid": "30", "model": "power", "first": "900"},
    ],
)
def test_a_table_that_pays_a_place_nothing_says_so_and_offers_repairs(fields):
    solved = Solved("payouts", **fields)
    headline, notice, *_ = blocks = solved.blocks()
    assert (type(headline), type(notice)) == (Headline, Notice)
    assert "pays nothing to" in render(headline.sentence)
    assert "sheet" not in [getattr(block, "id", "") for block in blocks]
    assert notice.offers
    for button in notice.offers:
        assert run(fields, **solved.tap(button.command).fields)["prizes"][-1] > 0, button.label


def test_the_bubble_save_is_one_tap():
    solved = Solved("payouts", **NIGHT)
    [button] = solved.block("bubble-save").buttons
    assert run(NIGHT, **solved.tap(button.command).fields)["prizes"][9:] == [110]


def test_yen_have_no_cents():
    fields = {"entrants": "23", "buyin": "3000円", "rake": "9.09%", "model": "standard"}
    assert pyapp.run("payouts", **fields, rounding="auto")["pool"] == 62_727


def test_round_amounts_keep_equal_shares_as_equal_as_they_can_be():
    fields = {"entrants": "20", "buyin": "100", "model": "shares", "shares": "1 1 1"}
    assert pyapp.run("payouts", **fields, rounding="auto")["prizes"] == [667, 667, 666]


@pytest.mark.parametrize("seed", range(60))
def test_automatic_rounding_keeps_each_own_share_within_one_percent(seed):
    rng = random.Random(seed)
    shares = sorted((rng.randint(1, 60) for _ in range(rng.randint(2, 12))), reverse=True)
    pool = str(rng.randint(50, 9000) * rng.choice([5, 10, 100]))
    result = run(SHARES, pool=pool, shares="\n".join(map(str, shares)), rounding="auto")
    assert result["prizes"] == pytest.approx(result["ideal"], rel=0.010001)


def test_automatic_rounding_keeps_the_cash_beside_tickets_close():
    result = run(TICKETS, shares="Ticket + $300\n$200", pool="3450", rounding="auto")
    assert result["prizes"] == [550 + 1740, 1160]


def test_bounties_are_no_part_of_the_pool_and_leave_the_prizes_as_they_were():
    knockout = NIGHT | {"buyin": "$100+100+10", "extras": "10 x 50+25+0", "rake": "10%"}
    result, plain = run(knockout), run(knockout, buyin="$100+10", extras="10 x 50")
    assert (result["prizes"], result["kept"]) == (plain["prizes"], plain["kept"])
    assert (result["bounty_pool"], plain["bounty_pool"]) == (4950, 0)
    line = "$10,620 taken in − $990 kept by the house − $4,950 in bounties = $4,680 paid out"
    assert line in Solved("payouts", **knockout).text()


def test_the_notes_give_the_amounts_that_are_left_after_a_bubble_save():
    fields = {"pool": "5803.5", "paid": "9", "model": "anchored", "min_cash": "200"}
    result = run(fields, first="1900", rounding="nice", save="110", save_from="9")
    odd, first = result["notes"][:2]
    assert odd.rstrip(".").split()[-1] in [f"{prize:,.2f}" for prize in result["prizes"]]
    assert f"1st place gets {result['prizes'][0]:,.2f}" in first


def test_the_sheet_gives_every_prize_the_same_decimals():
    sheet = Solved("payouts", **SHARES | {"pool": "$1000.50"}).block("sheet")
    assert [prize for _, prize in sheet.rows] == ["$500.50", "$300.00", "$200.00"]


def test_a_save_from_nearly_equal_prizes_never_makes_the_table_rise():
    prizes = with_save(np.array([101.0, 100.5, 50.0]), 1, 2, 1)
    assert prizes.tolist() == [100.5, 100, 50, 1]
