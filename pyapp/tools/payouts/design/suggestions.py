"""The nearest value that works, written so that it still works when it is typed back in."""

import math

from pyapp.core.errors import InputError, Repair
from pyapp.reading.lists.writing import number_text
from pyapp.words import Message, say

SLACK = 1 + 1e-15
"""Float noise must not cost an offer its last digit."""


def refusal(reason: Message, field: str) -> InputError:
    """A refusal whose `{offer}` the page also shows as a button."""
    offer = str(reason.values["offer"])
    return InputError(reason, field, repairs=[Repair(say("Use {offer}", offer=offer), offer)])


def at_most(limit: float, least: float = 0) -> str:
    """The largest amount in cents up to `limit`, or in finer steps if that is not above `least`.

    >>> at_most(10_000 / 3), at_most(0.004)
    ('3,333.33', '0.004')
    """
    for decimals in range(2, 17):
        if (amount := math.floor(limit * 10**decimals * SLACK) / 10**decimals) > least:
            return exactly(amount)
    return exactly(limit)


def at_least(limit: float, most: float = math.inf) -> str:
    """The smallest amount in cents from `limit` up, or in finer steps if that passes `most`."""
    for decimals in range(2, 17):
        if (amount := math.ceil(limit * 10**decimals / SLACK) / 10**decimals) <= most:
            return exactly(amount)
    return exactly(limit)


def beta_text(beta: float) -> str:
    """Rounded down, to at least four digits of the part above 1.

    >>> beta_text(1.45212), beta_text(1.00012349), beta_text(2)
    ('1.4521', '1.0001234', '2')
    """
    decimals = min(max(4, 3 - math.floor(math.log10(beta - 1))), 13) if beta > 1 else 0
    return number_text(math.floor(beta * 10**decimals * SLACK) / 10**decimals)


def exactly(amount: float) -> str:
    """
    >>> exactly(1250.5), exactly(12.375)
    ('1,250.50', '12.3750')
    """
    amount = float(f"{amount:.15g}")
    if amount.is_integer():
        return f"{amount:,.0f}"
    return f"{amount:,.2f}" if round(amount, 2) == amount else number_text(amount)
