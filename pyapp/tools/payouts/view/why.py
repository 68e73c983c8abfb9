"""The arithmetic of a designed table, with the user's own numbers."""

import math

from pyapp.tools.payouts.design.event import Event
from pyapp.tools.payouts.design.suggestions import beta_text, exactly
from pyapp.tools.payouts.solve import Design
from pyapp.view.blocks import Explanation, Formula
from pyapp.words import Text, say

Paragraphs = list[Text | Formula]


def explanation(design: Design) -> Explanation:
    paragraphs, model = _pool(design.event), design.ideal.model
    if model == "satellite":
        paragraphs += _satellite(design)
    elif len(design.ideal.prizes) == 1:
        paragraphs.append(say("With one place paid, there is no curve to draw."))
    else:
        shapes = {"standard": _standard, "shares": _shares, "geometric": _geometric}
        paragraphs += shapes.get(model, _power)(design) + _rounding(design)
    return Explanation(say("How the table is made"), paragraphs + _save(design))


def _pool(event: Event) -> Paragraphs:
    if (takings := event.takings) is None:
        return []
    sales = " + ".join(f"{each.sold:,} × {exactly(each.price.to_pool)}" for each in takings.sales)
    if takings.rake:
        sales = f"({sales})" if len(takings.sales) > 1 else sales
        sales += f" × (100% − {100 * takings.rake:.10g}%)"
    paragraphs: Paragraphs = [
        say(
            "The pool is the buy-ins, rebuys and add-ons, without their fees and less any rake,"
            " rounded down to a cent."
        ),
        Formula(f"{sales} = {exactly(takings.net)}"),
    ]
    if event.overlay:
        paragraphs.append(say("The guarantee raises it to {pool}.", pool=event.pool))
    return paragraphs


def _satellite(design: Design) -> Paragraphs:
    ticket, pool = design.ideal.ticket, design.event.pool
    rest = design.prizes[-1] if design.paid > design.tickets else 0
    return [
        say("The pool buys as many tickets as it can, and the next place gets what is left."),
        Formula(f"{design.tickets:,} × {exactly(ticket)} + {exactly(rest)} = {exactly(pool)}"),
    ]


def _standard(design: Design) -> Paragraphs:
    ideal, pool = design.ideal, design.event.pool
    return [
        say(
            "The standard table is fitted to published ones, from home games to the WSOP Main"
            " Event. The larger the field, the smaller the share of it that is paid, and the"
            " smaller the winner's share of the pool. Whatever you fill in is kept."
        ),
        say(
            "Here {paid:count} places are paid, the winner gets {share:percent} of the pool, and"
            " the minimum cash is {least:money}. Between them the prizes follow a power of the"
            " place, and from 10th down they come in tiers.",
            paid=len(ideal.prizes),
            share=ideal.prizes[0] / pool,
            least=ideal.least,
        ),
    ]


def _shares(design: Design) -> Paragraphs:
    first, pool = design.ideal.prizes[0], design.event.pool
    return [
        say("Each place gets its share of the pool. First place, for example, gets:"),
        Formula(
            say(
                "{share:percent2} × {pool} = {first:money}",
                share=first / pool,
                pool=pool,
                first=first,
            )
        ),
    ]


def _save(design: Design) -> Paragraphs:
    if design.save is None:
        return []
    return [
        say(
            "The bubble save of {save} then comes out of the top {payers:count}, in proportion to"
            " their prizes.",
            save=design.save.amount,
            payers=design.save.payers,
        )
    ]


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
                least=ideal.least,
            )
        )
    return paragraphs


def _power(design: Design) -> Paragraphs:
    least, alpha = design.ideal.least, design.ideal.alpha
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
        share = (second - least) / (first - least)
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
        least=least,
        first=first,
        part=part,
        second=second,
    )
    return [rule, Formula(arithmetic)]


def _rounding(design: Design) -> Paragraphs:
    if design.unit is not None and design.ideal.model in ("standard", "shares"):
        return [
            say(
                "Each prize is rounded to a multiple of {unit}, and the places of a tier stay"
                " equal. The top places take up the difference, so the table adds up to the pool"
                " exactly.",
                unit=design.unit,
            )
        ]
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
