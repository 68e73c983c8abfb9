"""The fields of the prize-table designer."""

from pyapp.core.errors import InputError
from pyapp.core.fields import Field, Notes, Scale, When, choice_field
from pyapp.reading.lists.readers import read_prizes
from pyapp.reading.scalars import amount_or_percentage, count, number, percentage
from pyapp.reading.text import pattern, quoted
from pyapp.tournament.prizes.rounding import MOST_UNITS
from pyapp.words import say, styled
from pyapp.words.keywords import fold

MOST_ENTRANTS = 1_000_000_000
LARGEST_POOL = MOST_UNITS
"""So that any pool can be paid in whole money."""

MODELS = {"geometric": say("Geometric"), "power": say("Power law"), "anchored": say("Anchored")}

DESIGNING = (When("fit", ("",)),)
FROM_ENTRIES = (*DESIGNING, When("pool", ("",)))


def _read_beta(text: str, notes: Notes) -> float:
    """The slider writes values such as 1.352, where the mark cannot mean thousands."""
    if pattern(r"\s*[1-9][.,]\d{3}\s*").fullmatch(text):
        return float(text.replace(",", "."))
    return number(at_least=1)(text, notes)


def _read_rounding(text: str, notes: Notes) -> float | None:
    """The unit, or None for nice amounts."""
    if fold(text) == "nice":
        return None
    if not any(letter.isdigit() for letter in text[:100]):
        reason = say(
            "“{text}” is no unit. Use a number such as 1 or 0.01, or nice.", text=quoted(text)
        )
        raise InputError(reason)
    return number(above=0)(text, notes)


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
    say("What one entry costs, rake included."),
    number(),
    when=DESIGNING,
)
RAKE = Field(
    "rake",
    say("Rake"),
    say("The percentage of the buy-ins that the house keeps."),
    percentage(below=1),
    default="0%",
    when=FROM_ENTRIES,
)
PAID = Field(
    "paid",
    say("Places paid"),
    say("A number, or a percentage of the entrants, which is rounded up."),
    amount_or_percentage(whole=True),
    default="10%",
    control="text",
    when=DESIGNING,
)
MODEL = choice_field(
    "model",
    say("Curve"),
    say(
        "Geometric: the same ratio from each place to the next. Power law: a set first prize."
        " Anchored: a set first prize and a set last prize."
    ),
    MODELS,
    default="geometric",
    when=DESIGNING,
)
BETA = Field(
    "beta",
    say("Steepness (beta)"),
    say("Each place pays this many times the place below it."),
    _read_beta,
    placeholder=say("Steepest"),
    slider=Scale(1, 2, 0.01),
    when=(*DESIGNING, When("model", ("geometric",))),
)
FIRST = Field(
    "first",
    say("First prize"),
    say("An amount, or a percentage of the pool."),
    amount_or_percentage(most_share=None),
    control="text",
    placeholder=say("A usual share"),
    when=(*DESIGNING, When("model", ("geometric",), unless=True)),
)
MIN_CASH = Field(
    "min_cash",
    say("Minimum cash"),
    say("The lowest prize that you want to pay."),
    number(),
    placeholder=say("The buy-in"),
    when=DESIGNING,
)
ROUNDING = Field(
    "rounding",
    say("Rounding"),
    say("A unit such as 1 or 0.01, or “nice” for round amounts in tiers."),
    _read_rounding,
    default="1",
    control="text",
    presets=[
        (say("Nice tiers"), "nice"),
        *((styled(unit, "amount"), str(unit)) for unit in (0.01, 1, 5, 100)),
    ],
    when=DESIGNING,
)
TIERS = Field(
    "tiers",
    say("Most tiers"),
    say("A tier is a run of places that win the same prize."),
    count(at_least=1),
    control="count",
    placeholder=say("No limit"),
    when=(*DESIGNING, When("rounding", ("nice",))),
)
GUARANTEE = Field(
    "guarantee",
    say("Guarantee"),
    say("The least that the prize pool will be."),
    number(at_most=LARGEST_POOL),
    default="0",
    when=FROM_ENTRIES,
    more=True,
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
    read_prizes,
    control="list",
    more=True,
)

FIELDS = (
    *(ENTRANTS, BUYIN, RAKE, PAID, MODEL, MIN_CASH, BETA, FIRST, ROUNDING, TIERS),
    *(GUARANTEE, POOL, FIT),
)
