"""The arithmetic of a designed table, with the user's own numbers."""

import math

from pyapp.tools.payouts.design import Design
from pyapp.tools.payouts.event import Event
from pyapp.tools.payouts.offers import beta_text
from pyapp.view.blocks import Explanation, Formula
from pyapp.words import Text, say

Paragraphs = list[Text | Formula]


def explanation(design: Design) -> Explanation:
    paragraphs = _pool(design.event)
    if design.event.paid == 1:
        paragraphs.append(say("With one place paid, there is no curve to draw."))
    else:
        paragraphs += _geometric(design) if design.ideal.beta else _power(design)
        paragraphs += _rounding(design)
    return Explanation(say("How the table is made"), paragraphs)


def _pool(event: Event) -> Paragraphs:
    if (takings := event.takings) is None:
        return []
    arithmetic = say(
        "{entrants:count} × {buyin}{kept} = {net}",
        entrants=takings.entrants,
        buyin=takings.buyin,
        kept=f" × (100% − {100 * takings.rake:.10g}%)" if takings.rake else "",
        net=takings.net,
    )
    paragraphs: Paragraphs = [say("The pool is the buy-ins, less any rake."), Formula(arithmetic)]
    if event.pool > takings.net:
        paragraphs.append(say("The guarantee raises it to {pool}.", pool=event.pool))
    return paragraphs


def _geometric(design: Design) -> Paragraphs:
    ideal, beta = design.ideal, beta_text(design.ideal.beta or 1)
    paragraphs: Paragraphs = [
        say(
            "Each place pays {beta} times the place below it, and the first prize is whatever makes"
            " them all add up to the pool. Second place, for example, gets:",
            beta=beta,
        ),
        Formula(
            say(
                "{first:money} ÷ {beta} = {second:money}",
                first=ideal.prizes[0],
                beta=beta,
                second=ideal.prizes[1],
            )
        ),
    ]
    if ideal.beta_max is not None:
        paragraphs.append(
            say(
                "A higher beta moves money to the top. At {beta}, the last place gets just the"
                " minimum cash of {least}.",
                beta=beta_text(ideal.beta_max),
                least=design.event.least,
            )
        )
    return paragraphs


def _power(design: Design) -> Paragraphs:
    event, alpha = design.event, design.ideal.alpha
    first, second = design.ideal.prizes[:2]
    if alpha is None or not math.isfinite(alpha):
        return [say("The pool, the first prize and the minimum cash allow only this one curve.")]
    if design.ideal.model == "power":
        rule = say(
            "Every place gets the minimum cash, plus a part that shrinks as the place to the power"
            " alpha. An alpha of {alpha:.3f} makes the prizes add up to the pool. Second place,"
            " for example, gets:",
            alpha=alpha,
        )
        part = say("÷ 2^{alpha:.3f}", alpha=alpha)
    else:
        share = (second - event.least) / (first - event.least)
        rule = say(
            "First place gets the first prize and the last place the minimum cash. Between them"
            " the prizes follow a power of the place, and an alpha of {alpha:z.3f} makes them add"
            " up to the pool. Second place is {share:percent1} of the way from last to first:",
            alpha=alpha,
            share=share,
        )
        part = say("× {share:percent1}", share=share)
    arithmetic = say(
        "{least} + ({first} − {least}) {part} ≈ {second:money}",
        least=event.least,
        first=first,
        part=part,
        second=second,
    )
    return [rule, Formula(arithmetic)]


def _rounding(design: Design) -> Paragraphs:
    if design.unit is not None:
        return [
            say(
                "Each prize is rounded down to a multiple of {unit}. The units left over go to the"
                " places that lost most, so the table adds up to the pool exactly.",
                unit=design.unit,
            )
        ]
    return [
        say(
            "The places are then grouped into {tiers:count} {tiers:tier|tiers} of round amounts,"
            " such as 75, 225 or 1,250. No tier is smaller than the one above it, no prize is below"
            " the minimum cash, and the table adds up to the pool exactly.",
            tiers=len(design.tiers),
        ),
        say(
            "Of the tables found, this one is closest to the curve. Its distance is"
            " {distance:money}: the square root of the sum of every place's squared difference.",
            distance=design.distance,
        ),
    ]
