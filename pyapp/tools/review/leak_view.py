"""The leaks ranked by cost, and one leak with its frequencies, its hands and its drill."""

from collections.abc import Iterator, Sequence
from typing import Any

from pyapp.cards.deck import symbols_of
from pyapp.core.tool import Focus
from pyapp.panels.action_words import ROUNDS
from pyapp.panels.quiz.screen import OPEN
from pyapp.tools.review.filters import PER
from pyapp.tools.review.habits import PLAYS, SEATS
from pyapp.tools.review.leaks import SPLITS, USUAL_SPLIT, Leak, leaks_in, shares_in
from pyapp.tools.review.ledger import LEAST_HANDS, SURE, Estimate, Ledger
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Command,
    Figure,
    Group,
    Headline,
    Notice,
    Table,
    focus_on,
    jump_to,
)
from pyapp.view.choices import menu
from pyapp.words import Message, Text, paragraph, say, styled

BY, LEAK, OF = "by", "leak", "of"
"""In the focus: one of `SPLITS`, a leak's name, and the tag of the replayed hand's tournament."""
AMONG = "among"
"""The focus key for the decisions of a drill, each as any tag, its hand's number and its move."""
MOST_QUESTIONS = 20
MOST_LISTED = 500
UNITS = {"blinds": say("big blinds"), "buy_ins": say("buy-ins")}
TOO_FEW = say("too few hands to tell")
_PLAYS = {
    "fold": say("Fold"),
    "check": say("Check"),
    "call": say("Call"),
    "raise": say("Bet or raise"),
    "push": say("All-in"),
}


def split_in(focus: Focus) -> str:
    return focus[BY] if focus.get(BY) in SPLITS else USUAL_SPLIT


def leak_in(ledger: Ledger, focus: Focus) -> Leak | None:
    leaks = leaks_in(ledger, split_in(focus)) if focus.get(LEAK) else []
    return next((leak for leak in leaks if leak.name == focus[LEAK]), None)


def leak_command(leak: Leak) -> Command:
    return jump_to("leak", **{LEAK: leak.name, "leak-hands.page": "", "leak-hands.search": ""})


def drill_of(ledger: Ledger, leak: Leak) -> Command:
    names = (".".join(filter(None, _place(ledger, row))) for row in leak.rows[:MOST_QUESTIONS])
    return focus_on(**{OPEN: "1", AMONG: "-".join(names)})


def cost_figure(label: Text, ledger: Ledger, cost: Estimate) -> Figure:
    detail = say("{unit} per 100 hands", unit=UNITS[ledger.measure])
    if cost.error > 0:
        detail = say("± {error:money} {rate}", error=cost.error, rate=detail)
    return Figure(label, styled(cost.value, "money"), detail)


def too_few(leak: Leak) -> Message:
    return say(
        "There are too few hands to tell whether this is a habit: it comes from {n:count} "
        "{n:hand|hands}.",
        n=leak.hands,
    )


def leaks_tab(ledger: Ledger, focus: Focus) -> Iterator[Block]:
    by, reset = split_in(focus), ["leaks.page"]
    menus = [
        menu(BY, say("Split by"), {key: it.title for key, it in SPLITS.items()}, focus, reset),
        menu(PER, say("Cost in"), UNITS, focus, reset),
    ]
    yield Group("ranking", "", menus, side_by_side=True)
    if left_out := sum(bool(it.seen) for it in ledger.digests) - len(ledger.counted):
        unknown = say(
            "{n:count} {n:tournament is|tournaments are} left out: a cost in buy-ins needs the "
            "prizes and the entries, or the starting stack.",
            n=left_out,
        )
        yield Notice(unknown)
    if not (leaks := leaks_in(ledger, by)):
        yield Notice(say("None was found."))
        return
    columns = [
        Column(say("Leak"), [leak.clause for leak in leaks]),
        *_cost_columns([leak.cost for leak in leaks]),
        Column(say("Hands"), [leak.hands for leak in leaks], "count", minor=True),
        Column(say("You"), [leak.frequency for leak in leaks], "percent0", minor=True),
        Column(say("Solution"), [it.solution_frequency for it in leaks], "percent0", minor=True),
    ]
    if not all(leak.cost.is_sure for leak in leaks):
        doubts = ["" if leak.cost.is_sure else TOO_FEW for leak in leaks]
        columns.append(Column(say("Note"), doubts, minor=True))
    caption = paragraph(
        say("Tap a leak for its hands and its drill."),
        _costs_are(ledger),
        say("The percentages say how often you take that action there, and the solution would."),
        say(
            "A leak is told from chance once it costs {errors} standard errors, in at least "
            "{hands} hands.",
            errors=SURE,
            hands=LEAST_HANDS,
        ),
    )
    yield Table(
        "leaks",
        say("Your leaks, costliest first"),
        columns,
        caption,
        page_size=10,
        keeps_minor=True,
        on_tap=lambda row: leak_command(leaks[row]),
    )
    shares = shares_in(ledger, by)
    columns = [
        Column(SPLITS[by].title, [share.part.label for share in shares]),
        *_cost_columns([share.cost for share in shares]),
        Column(say("Decisions"), [share.decisions for share in shares], "count", minor=True),
        Column(say("Mistakes"), [share.mistakes for share in shares], "count"),
    ]
    yield Table("loss-shares", say("Where the loss is"), columns, _costs_are(ledger))


def leak_view(ledger: Ledger, leak: Leak) -> list[Block]:
    same = say("with the same cards")
    chances = say("of {n:count} {n:decision|decisions}", n=leak.chances)
    figures = [
        cost_figure(say("Cost"), ledger, leak.cost),
        *(
            Figure(say("{label}: {note}", label=who, note=leak.action), styled(it, "percent0"), of)
            for who, it, of in (
                (say("You"), leak.frequency, chances),
                (say("Solution"), leak.solution_frequency, same),
            )
        ),
    ]
    offers = [
        Button(say("Drill this leak"), drill_of(ledger, leak)),
        Button(say("Back to the leaks"), jump_to("leaks", leak="", tab="leaks")),
    ]
    return [
        Group("leak", "", [Headline(say("{clause}.", clause=leak.clause), figures)]),
        *([] if leak.cost.is_sure else [Notice(too_few(leak), "warning")]),
        Buttons("leak-offers", "", offers),
        _hands(ledger, leak.rows[:MOST_LISTED]),
    ]


def onward(ledger: Ledger, focus: Focus) -> list[Button]:
    """For the replayer, while it shows a hand of a leak."""
    if not (leak := leak_in(ledger, focus)):
        return []
    here = (focus.get(OF, ""), focus.get("hand"))
    places = [_place(ledger, row) for row in leak.rows[:MOST_LISTED]]
    following = max((at for at, it in enumerate(places) if it[:2] == here), default=-1) + 1
    label = say("Next hand of this leak")
    return [
        Button(say("Back to the leak"), jump_to("leak", hand="", step="", of="")),
        *(Button(label, _replay(place)) for place in places[following : following + 1]),
    ]


def _hands(ledger: Ledger, chosen: Any) -> Table:
    rows, owners = ledger.rows[chosen], [ledger.counted[it] for it in ledger.owners[chosen]]
    cards = [symbols_of(sorted(pair, reverse=True)) for pair in rows["cards"].tolist()]
    columns = [
        Column(say("Cards"), cards),
        Column(say("Seat"), [SEATS[seat] for seat in rows["seat"]], minor=True),
        Column(say("Depth (bb)"), rows["depth"].tolist(), ".1f", minor=True),
        Column(say("Street"), [ROUNDS[round] for round in rows["round"]], minor=True),
        Column(say("You"), [_PLAYS[PLAYS[play]] for play in rows["taken"]]),
        Column(say("Best"), [_PLAYS[PLAYS[play]] for play in rows["usual"]]),
        Column(say("Loss"), ledger.losses[chosen], "money"),
        Column(say("Date"), [owner.time[:10] for owner in owners], minor=True),
    ]
    return Table(
        "leak-hands",
        say("Its hands, worst first"),
        columns,
        say("Tap a row to replay the hand. Losses are in {unit}.", unit=UNITS[ledger.measure]),
        page_size=15,
        keeps_minor=True,
        on_tap=lambda row: _replay(_place(ledger, chosen[row])),
    )


def _place(ledger: Ledger, row: Any) -> tuple[str, str, str]:
    decision = ledger.rows[row]
    return ledger.counted[ledger.owners[row]].tag, str(decision["hand"]), str(decision["move"])


def _replay(place: tuple[str, str, str]) -> Command:
    return jump_to("replay", of=place[0], hand=place[1], step=place[2])


def _cost_columns(costs: Sequence[Estimate]) -> list[Column]:
    return [
        Column(say("Cost"), [cost.value for cost in costs], "money"),
        Column("±", [cost.error for cost in costs], "money"),
    ]


def _costs_are(ledger: Ledger) -> Message:
    unit = UNITS[ledger.measure]
    return say("Costs are in {unit} per 100 hands, with their standard errors.", unit=unit)
