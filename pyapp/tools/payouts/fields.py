"""The fields of the prize-table designer."""

from typing import Literal

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes, Scale, When, choice_field
from pyapp.forms.tickets import read_prizes_and_tickets, ticket_field
from pyapp.reading.notation.prices import Price, Sales, read_extras, read_price
from pyapp.reading.scalars import amount_or_percentage, count, number, percentage
from pyapp.reading.text import pattern, quoted
from pyapp.tournament.prizes.rounding import MOST_UNITS
from pyapp.words import Text, say, styled
from pyapp.words.keywords import fold

MOST_ENTRANTS = 1_000_000_000
LARGEST_POOL = MOST_UNITS
"""So that any pool can be paid in whole money."""

MODELS = {
    "standard": say("Standard"),
    "shares": say("Our own shares"),
    "satellite": say("Satellite"),
    "geometric": say("Geometric"),
    "power": say("Power law"),
    "anchored": say("Anchored"),
}

Rounding = float | Literal["auto", "nice"]
"""A unit, a unit chosen to suit the prizes, or a search for tiers of round amounts."""

DESIGNING = (When("fit", ("",)),)
FROM_ENTRIES = (*DESIGNING, When("pool", ("",)))
ON_A_CURVE = (*DESIGNING, When("model", ("shares", "satellite"), unless=True))
IN_CASH = (*DESIGNING, When("model", ("satellite",), unless=True))

LONGEST_NAME = 80


def _read_beta(text: str, notes: Notes) -> float:
    """The slider writes values such as 1.352, where the mark cannot mean thousands."""
    if pattern(r"\s*[1-9][.,]\d{3}\s*").fullmatch(text):
        return float(text.replace(",", "."))
    return number(at_least=1)(text, notes)


def _read_rounding(text: str, notes: Notes) -> Rounding:
    if fold(text) == "nice":
        return "nice"
    if fold(text) == "auto":
        return "auto"
    if not any(letter.isdigit() for letter in text[:100]):
        reason = say(
            "“{text}” is no unit. Use a number such as 1 or 0.01, auto, or nice.", text=quoted(text)
        )
        raise InputError(reason)
    return number(above=0)(text, notes)


def _read_name(text: str, _notes: Notes) -> str:
    name = " ".join(text.split())
    if len(name) > LONGEST_NAME:
        reason = say("That will not fit the sheet. Use at most {most} letters.", most=LONGEST_NAME)
        raise InputError(reason)
    return name


def _echo_price(price: Price) -> Text:
    if price.bounty:
        return say("{to_pool} to the pool, {bounty} bounty, {fee} fee", **vars(price))
    if not price.fee:
        return say("No fee")
    return say("{pool} to the pool, {fee} fee", pool=price.to_pool, fee=price.fee)


def _echo_extras(extras: list[Sales]) -> Text:
    return say(
        "{sold:count} sold, for {money} before fees",
        sold=sum(sales.sold for sales in extras),
        money=sum(sales.sold * sales.price.to_pool for sales in extras),
    )


ENTRANTS = Field(
    "entrants",
    say("Entrants"),
    say("The number of entries, re-entries included."),
    count(at_least=1, at_most=MOST_ENTRANTS),
    control="count",
    when=DESIGNING,
)
BUYIN = Field(
    "buyin",
    say("Buy-in"),
    say("What one entry costs: $100+10 is the pool's part and the fee. $100+20+10 has a bounty."),
    read_price,
    control="text",
    placeholder="$100+10",
    when=DESIGNING,
    echo=_echo_price,
)
EXTRAS = Field(
    "extras",
    say("Rebuys and add-ons"),
    say("How many were sold, times the price. They join the pool, but do not count as entrants."),
    read_extras,
    control="line",
    placeholder=say("Such as 22 x 50, 30 x 20+2"),
    when=FROM_ENTRIES,
    echo=_echo_extras,
    chosen_for=("entrants", "buyin"),
)
GUARANTEE = Field(
    "guarantee",
    say("Guarantee"),
    say("The least that the prize pool will be."),
    number(at_most=LARGEST_POOL),
    default="0",
    when=FROM_ENTRIES,
    chosen_for=("entrants", "buyin"),
)
RAKE = Field(
    "rake",
    say("Rake"),
    say("The percentage of the buy-ins, rebuys and add-ons that the house keeps, besides any fee."),
    percentage(below=1),
    default="0%",
    when=FROM_ENTRIES,
    more=True,
)
MODEL = choice_field(
    "model",
    say("Structure"),
    say(
        "Standard: as published tables pay a field of this size. Geometric: the same ratio from"
        " each place to the next. Power law: a set first prize. Anchored: a set first and"
        " last prize."
    ),
    MODELS,
    default="geometric",
    when=DESIGNING,
)
PAID = Field(
    "paid",
    say("Places paid"),
    say("A number, or a percentage of the entrants, which is rounded up."),
    amount_or_percentage(whole=True),
    default="10%",
    control="text",
    placeholder=say("Automatic"),
    when=ON_A_CURVE,
    chosen_for=("entrants", "model"),
)
SHARES = Field(
    "shares",
    say("Shares"),
    say("The house's own table, from first place down. It is scaled to the pool."),
    read_prizes_and_tickets,
    control="list",
    placeholder="50% 30% 20%",
    when=(*DESIGNING, When("model", ("shares",))),
)
TICKET = ticket_field(
    (When("model", ("satellite", "shares"), otherwise=When("fit", ("",), unless=True)),), more=False
)
BETA = Field(
    "beta",
    say("Steepness (beta)"),
    say("Each place pays this many times the place below it."),
    _read_beta,
    placeholder=say("Steepest"),
    slider=Scale(1, 2, 0.01),
    when=(*DESIGNING, When("model", ("geometric",))),
    chosen_for=("entrants",),
)
FIRST = Field(
    "first",
    say("First prize"),
    say("An amount, or a percentage of the pool."),
    amount_or_percentage(most_share=None),
    control="text",
    placeholder=say("Automatic"),
    when=(*DESIGNING, When("model", ("standard", "power", "anchored"))),
    chosen_for=("entrants", "buyin"),
    more=True,
)
MIN_CASH = Field(
    "min_cash",
    say("Minimum cash"),
    say("The lowest prize that you want to pay. Left empty, it is the buy-in or more."),
    number(),
    placeholder=say("Automatic"),
    when=ON_A_CURVE,
    chosen_for=("buyin",),
    more=True,
)
ROUNDING = Field(
    "rounding",
    say("Rounding"),
    say(
        "A unit such as 1 or 0.01; “auto” for a unit that suits the prizes; or “nice” for tiers of"
        " amounts such as 75, 225 and 1,250."
    ),
    _read_rounding,
    default="1",
    control="text",
    presets=[
        (say("Round amounts"), "auto"),
        (say("Nice tiers"), "nice"),
        *((styled(unit, "amount"), str(unit)) for unit in (0.01, 1, 5)),
    ],
    when=IN_CASH,
)
TIERS = Field(
    "tiers",
    say("Most tiers"),
    say("A tier is a run of places that win the same prize."),
    count(at_least=1),
    control="count",
    placeholder=say("No limit"),
    when=(*IN_CASH, When("rounding", ("nice",))),
)
SAVE = Field(
    "save",
    say("Bubble save"),
    say("Pay one more place this amount, out of the top prizes."),
    number(),
    placeholder=say("None"),
    when=IN_CASH,
    chosen_for=("entrants", "buyin"),
    more=True,
)
SAVE_FROM = Field(
    "save_from",
    say("Taken from the top"),
    say("How many of the top places pay for the save, in proportion to their prizes."),
    count(at_least=1),
    default="3",
    control="count",
    when=(*IN_CASH, When("save", ("",), unless=True)),
    more=True,
)
NAME = Field(
    "event",
    say("Event name"),
    say("The heading of the sheet to post."),
    _read_name,
    control="line",
    when=DESIGNING,
)
POOL = Field(
    "pool",
    say("Prize pool"),
    say("Give the pool itself, instead of working it out from the buy-ins."),
    number(above=0, at_most=LARGEST_POOL),
    when=DESIGNING,
    more=True,
)
FIT = Field(
    "fit",
    say("Existing table"),
    say("Paste a prize table to see how well each curve describes it. Clear it to design one."),
    read_prizes_and_tickets,
    control="list",
    more=True,
)

FIELDS = (
    *(NAME, ENTRANTS, BUYIN, EXTRAS, GUARANTEE),
    *(MODEL, PAID, SHARES, TICKET, BETA, ROUNDING, TIERS),
    *(RAKE, FIRST, MIN_CASH, SAVE, SAVE_FROM, POOL, FIT),
)
