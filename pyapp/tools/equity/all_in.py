"""The part of the view that says whether to get all-in."""

import math
from collections.abc import Iterator

from pyapp.games.all_in import AllIn
from pyapp.tools.equity.fields import Pot
from pyapp.tools.equity.solve import Equities
from pyapp.view.blocks import Block, Explanation, Figure, Formula
from pyapp.words import Message, Text, say, styled


def all_in_verdict(equities: Equities) -> Message:
    pot, all_in = _parts(equities)
    values = {"amount": abs(all_in.gain), "unit": pot.stakes.unit}
    if pot.stacks.min() < min(pot.stacks[0], pot.stacks[1:].max()):
        # Only the shortest is all-in, and the others could still build a side pot.
        return say(
            "Matching the shortest stack and checking it down is worth {gain:signed} in {unit}"
            " against folding.",
            gain=all_in.gain,
            unit=pot.stakes.unit,
        )
    if all_in.gain >= 0:
        return say("Getting all-in gains {amount:money} in {unit} over folding.", **values)
    return say("Getting all-in loses {amount:money} in {unit} against folding.", **values)


def all_in_figures(equities: Equities) -> list[Figure]:
    pot, all_in = _parts(equities)
    deepest: Text = (
        say("any") if math.isinf(all_in.largest_ratio) else styled(all_in.largest_ratio, ",.1f")
    )
    now = say("now {ratio:,.1f}", ratio=pot.stacks.min() / pot.chips)
    return [
        Figure(say("Equity needed"), styled(all_in.needed, "percent1")),
        Figure(say("Pays up to SPR"), deepest, now),
    ]


def all_in_blocks(equities: Equities) -> Iterator[Block]:
    pot, all_in = _parts(equities)
    stack = float(pot.stacks.min())
    lines: list[Text | Formula] = [
        say(
            "The first player either folds, or everyone puts in {stack} more for a pot of {total}.",
            stack=stack,
            total=pot.chips + len(pot.stacks) * stack,
        ),
        say(
            "Against folding, a win is worth {win:signed} and a loss {loss:signed}, in {unit}.",
            win=all_in.winning,
            loss=all_in.losing,
            unit=pot.stakes.unit,
        ),
    ]
    if all_in.needed is not None and pot.stakes.ev_is_mean:
        needed = say(
            "Equity needed: {loss:money} ÷ ({loss:money} + {win:money}) = {needed:percent1}",
            loss=-all_in.losing,
            win=all_in.winning,
            needed=all_in.needed,
        )
        lines.append(Formula(needed))
    if math.isinf(all_in.largest_ratio):
        lines.append(say("It would pay even with nothing in the pot, and so at any depth."))
    else:
        lines.append(
            say(
                "It pays while the stack-to-pot ratio (SPR) is at most {ratio:,.2f}. Deeper than "
                "that, the pot no longer makes up for the risk.",
                ratio=all_in.largest_ratio,
            )
        )
    lines.append(say("This assumes that nobody else folds, and that no more betting follows."))
    yield Explanation("", lines)


def _parts(equities: Equities) -> tuple[Pot, AllIn]:
    assert equities.pot
    assert equities.all_in
    return equities.pot, equities.all_in
