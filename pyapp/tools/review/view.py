"""The verdict on a tournament, and its decisions with the worst first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pyapp.core.tool import Focus
from pyapp.games.grading import Grade
from pyapp.games.preflop import flop_model
from pyapp.games.preflop.margins import LEAST_ERROR, RERAISE_ERROR
from pyapp.panels.preflop_words import GRADES
from pyapp.panels.quiz import deck_of, is_quizzing, quiz
from pyapp.panels.quiz.questions import PREFLOP_KINDS
from pyapp.panels.quiz.screen import LEAVE, OPEN
from pyapp.poker.table import MOST_SEATS, seat_names
from pyapp.tools.review.fields import DEEPEST, PRIZES
from pyapp.tools.review.judging import ReviewedHand, Verdict
from pyapp.tools.review.leaks import Leak, leaks_in
from pyapp.tools.review.solve import Review
from pyapp.view import charts, colours
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Chart,
    Column,
    Explanation,
    Figure,
    Group,
    Headline,
    Notice,
    Tab,
    Table,
    Tabs,
    edit,
    focus_on,
    set_fields,
)
from pyapp.words import Message, Text, paragraph, render, say, styled

MOST_TOURNAMENTS = 500
MOST_QUESTIONS = 100
AMONG = "among"
"""The focus key for how many of the hands a drill is from."""
MOST_LEAKS = 12
MOST_REASONS = 8
FIELD_MARK = "‡"
LEGEND = say("{mark} The players left are estimated.", mark=FIELD_MARK)

Judged = tuple[ReviewedHand, Verdict]


def summary(review: Review) -> Text:
    return review.tournament.label


def view(review: Review, focus: Focus) -> list[Block]:
    if is_quizzing(focus) and (drill := _drill(review, focus)):
        return drill
    tabs = [
        Tab("decisions", say("Decisions"), partial(_decisions, review, focus)),
        Tab("leaks", say("Leaks"), partial(_leaks, review)),
        Tab("stack", say("Stack"), partial(_stack, review)),
        Tab("hands", say("All hands"), partial(_every_hand, review)),
        Tab("method", say("Method"), _method),
    ]
    return [_headline(review), *_notices(review), *_tournaments(review), Tabs(tabs)]


def _drill(review: Review, focus: Focus) -> list[Block]:
    """It ends at the last hand that was judged when it began, so that its questions stay put."""
    among, count = focus.get(AMONG, "")[:9], len(review.records)
    count = min(int(among), count) if among.isdecimal() else count
    hands = [hand for hand in review.hands if hand.number <= count]
    if len(hands) < count:
        wait = say("Your drill goes on once its hands have been judged again.")
        return [Headline(wait), Buttons("leave", "", [LEAVE])]
    mistakes = replace(review, hands=hands).mistakes[:MOST_QUESTIONS]
    questions = [it.question for _, it in mistakes if it.question]
    return quiz(deck_of(questions), focus) if questions else []


def _cost(review: Review, loss: float) -> Message:
    if review.pool.prizes is None:
        return say("{amount:money} big blinds", amount=loss)
    if review.pool.in_percent:
        return say("{amount:money}% of the prize pool", amount=loss)
    return say("{amount:money} in prize money", amount=loss)


def _unit(review: Review) -> Message:
    if review.pool.prizes is None:
        return say("big blinds")
    return say("% of the prize pool") if review.pool.in_percent else say("prize money")


def _headline(review: Review) -> Headline:
    judged, mistakes = len(review.decisions), len(review.mistakes)
    loss = sum(verdict.loss for _, verdict in review.mistakes)
    if mistakes:
        sentence = say(
            "{n:count} of your {judged:count} {judged:decision|decisions} {n:was a mistake|were "
            "mistakes}, which cost {cost}.",
            n=mistakes,
            judged=judged,
            cost=_cost(review, loss),
        )
    elif judged:
        sentence = say("No mistake in your {n:count} {n:decision|decisions}.", n=judged)
    else:
        sentence = say("No decision was judged.")
    done, count = len(review.hands), len(review.records)
    if done < count:
        so_far = say("So far, after {done:count} of {count:count} hands:", done=done, count=count)
        sentence = paragraph(so_far, sentence)
    skipped = sum(hand.skipped is not None for hand in review.hands)
    hands = say("{n:count} of {count:count} hands skipped", n=skipped, count=count)
    figures = [
        Figure(say("Decisions judged"), styled(judged, "count"), hands if skipped else ""),
        Figure(say("Cost"), styled(loss, "money"), say("in {unit}", unit=_unit(review))),
    ]
    return Headline(sentence, figures)


def _notices(review: Review) -> Iterator[Notice]:
    for doubt, field in review.doubts:
        yield Notice(doubt, "warning" if field else "info", field or None)
    for leak in leaks_in(review.mistakes)[:1]:
        start = focus_on(**{OPEN: "1", AMONG: str(review.hands[-1].number)})
        drill = Button(say("Quiz me on my mistakes"), start)
        worst = say("Your costliest leak: {leak}", leak=_leak_sentence(review, leak))
        yield Notice(worst, offers=[drill])
    if review.pool.prizes is None and not review.doubts:
        for_chips = say("This is judged for chips. Near the money, the prizes change the play.")
        yield Notice(for_chips, field=PRIZES.payouts.name)
    if review.pool.has_unused_summary:
        offer = Button(say("Use the summary"), set_fields(**{PRIZES.payouts.name: ""}))
        unused = say("Your prizes were used, though the files have this tournament's summary.")
        yield Notice(unused, offers=[offer])
    if len(review.hands) == len(review.records) and not review.decisions:
        reasons = Button(say("See why"), focus_on(tab="hands"))
        nothing = say("Every hand was skipped, or gave you no decision.")
        yield Notice(nothing, "warning", DEEPEST.name, [reasons])


def _tournaments(review: Review) -> Iterator[Buttons]:
    if len(review.tournaments) > 1:
        chosen = review.tournament
        latest = review.tournaments[:MOST_TOURNAMENTS]
        buttons = [
            Button(it.label, edit("choose", tournament=it.key), selected=it is chosen)
            for it in (latest if any(it is chosen for it in latest) else [chosen, *latest])
        ]
        yield Buttons("tournaments", say("Tournament"), buttons, "menu")


def _decisions(review: Review, focus: Focus) -> Iterator[Block]:
    pairs = review.decisions
    seats = Counter(hand.seat for hand, _ in pairs)
    spots = Counter(verdict.spot for _, verdict in pairs)
    by_seat: dict[str, Text] = {name: name for name in seat_names(MOST_SEATS) if seats[name]}
    by_spot: dict[str, Text] = {key: name for key, name in PREFLOP_KINDS.items() if spots[key]}
    seat, spot = focus.get("seat", ""), focus.get("spot", "")
    if seat in by_seat:
        pairs = [pair for pair in pairs if pair[0].seat == seat]
    if spot in by_spot:
        pairs = [pair for pair in pairs if pair[1].spot == spot]
    if review.decisions:
        menus = [
            _filter("seat", say("Seat"), say("Every seat"), by_seat, seat),
            _filter("spot", say("Spot"), say("Every spot"), by_spot, spot),
        ]
        yield Group("filters", "", menus, side_by_side=True)
    yield _decision_table(review, pairs) if pairs else Notice(say("There is no such decision."))


def _filter(key: str, title: Text, every: Text, names: dict[str, Text], chosen: str) -> Buttons:
    chosen = chosen if chosen in names else ""
    buttons = [
        Button(name, focus_on(**{key: value, "decisions.page": ""}), selected=value == chosen)
        for value, name in ({"": every} | names).items()
    ]
    return Buttons(key, title, buttons, "menu")


def _decision_table(review: Review, pairs: Sequence[Judged]) -> Table:
    taken = [verdict.words[verdict.taken] for _, verdict in pairs]
    best = [
        say(
            "{action}{marks}", action=it.words[it.usual].label, marks=FIELD_MARK * hand.is_estimated
        )
        for hand, it in pairs
    ]
    losses = [None if verdict.grade is Grade.BEST else verdict.loss for _, verdict in pairs]
    columns = [
        Column(say("Cards"), [hand.cards for hand, _ in pairs]),
        Column(say("Seat"), [hand.seat or "" for hand, _ in pairs]),
        Column(say("Stack (bb)"), [hand.stack for hand, _ in pairs], ".1f", minor=True),
        Column(say("Before you"), [verdict.story for _, verdict in pairs], minor=True),
        Column(say("You"), [it.label for it in taken], colours=[it.colour for it in taken]),
        Column(say("Best"), best),
        Column(say("Loss"), losses, "money"),
        Column(say("Verdict"), [GRADES[verdict.grade] for _, verdict in pairs], minor=True),
        Column(say("No."), [hand.number for hand, _ in pairs], "count", minor=True),
    ]
    caption = [
        say("Tap a row to open the hand. Losses are in {unit}.", unit=_unit(review)),
        say("A close play is part of the solution's mix, or loses too little to be sure of."),
    ]
    caption += [LEGEND] if any(hand.is_estimated for hand, _ in pairs) else []
    return Table(
        "decisions",
        say("Your decisions, worst first"),
        columns,
        paragraph(*caption),
        page_size=15,
        keeps_minor=True,
        on_tap=lambda row: edit("preflop", hand=pairs[row][0].number, node=pairs[row][1].node),
    )


def _leaks(review: Review) -> Iterator[Block]:
    leaks = leaks_in(review.mistakes)
    sentences = [_leak_sentence(review, leak) for leak in leaks[:MOST_LEAKS]]
    if rest := leaks[MOST_LEAKS:]:
        cost = _cost(review, sum(leak.loss for leak in rest))
        sentences.append(say("The other mistakes cost {cost}.", cost=cost))
    yield Explanation(say("Your leaks, costliest first"), sentences or [say("None was found.")])


def _leak_sentence(review: Review, leak: Leak) -> Message:
    return say(
        "You {habit} {place} {spot}: {n:count} {n:hand|hands}, {cost}.",
        habit=leak.habit,
        place=leak.place,
        spot=leak.spot,
        n=leak.hands,
        cost=_cost(review, leak.loss),
    )


def _stack(review: Review) -> Iterator[Block]:
    """The whole line is known at once, and the mistakes join it as they are found."""
    chips = {
        number: record.dealt_in[record.hero].stack
        for number, record in enumerate(review.records, 1)
        if record.hero is not None
    }
    if not chips:
        yield Notice(say("No hand shows your stack."))
        return
    numbers = [*chips][:: -(-len(chips) // (5 * charts.MOST_POINTS))]
    marked = review.mistakes[: charts.MOST_POINTS]
    labels = [
        say(
            "{cards}: {action} cost {cost}",
            cards=hand.cards,
            action=verdict.words[verdict.taken].gerund,
            cost=_cost(review, verdict.loss),
        )
        for hand, verdict in marked
    ]
    erring = [hand.number for hand, _ in marked]
    traces = [
        charts.line(say("Your stack"), numbers, [chips[at] for at in numbers], colours.BLUE),
        charts.points(say("Mistakes"), erring, [chips[at] for at in erring], colours.LOSS, labels),
    ]
    across = charts.axis(say("Hand"), ",d", **({"dtick": 1} if len(review.records) < 9 else {}))
    figure = charts.figure(traces, across, charts.axis(say("Chips"), rangemode="tozero"))
    yield Chart("stack", say("Your stack at the start of each hand"), figure)


def _every_hand(review: Review) -> Iterator[Block]:
    hands = review.hands
    reasons = {render(hand.skipped): hand.skipped for hand in hands if hand.skipped}
    counts = Counter(render(hand.skipped) for hand in hands if hand.skipped)
    if counts:
        why = [
            say("{n:count} {n:hand|hands}: {reason}", n=count, reason=reasons[key])
            for key, count in counts.most_common(MOST_REASONS)
        ]
        yield Explanation(say("Why hands were skipped"), why)
    columns = [
        Column(say("Cards"), [hand.cards for hand in hands]),
        Column(say("No."), [hand.number for hand in hands], "count"),
        Column(say("Time"), [hand.record.time for hand in hands], minor=True),
        Column(say("Hand ID"), [hand.record.id for hand in hands], minor=True),
        Column(say("Seat"), [hand.seat or "" for hand in hands], minor=True),
        Column(say("Stack (bb)"), [hand.stack for hand in hands], ".1f", minor=True),
        Column(say("Loss"), [hand.loss for hand in hands], "money"),
        Column(say("Verdict"), [*map(_outcome, hands)]),
    ]
    yield Table(
        "hands",
        say("Every hand, in order of time"),
        columns,
        say("Losses here include those within the solver's error."),
        on_tap=lambda row: (
            edit("preflop", hand=hands[row].number, node=hands[row].verdicts[0].node)
            if hands[row].verdicts
            else None
        ),
    )


def _outcome(hand: ReviewedHand) -> Message:
    if hand.skipped:
        return say("Skipped. {reason}", reason=hand.skipped)
    if not hand.verdicts:
        return say("You had no decision.")
    erred = any(verdict.is_mistake for verdict in hand.verdicts)
    outcome = say("A mistake.") if erred else say("No mistake.")
    if hand.unjudged:
        return paragraph(outcome, say("Then a fourth player came in, and the rest is not judged."))
    return outcome


def _method() -> Iterator[Block]:
    yield Explanation(
        say("How a decision is judged"),
        [
            say(
                "Each table is solved as in Preflop, with the sizes of the hand itself. The loss "
                "is what the best action earns, less what yours does, against opponents who follow "
                "that solution. Their real cards and the board play no part."
            ),
            say(
                "A loss is no mistake if the solution mixes your action, or if it is within the "
                "margin of error. That is {least} to {most} big blinds for the solver, and "
                "{flop:percent1} of the pot for each flop that the two actions may lead to.",
                least=LEAST_ERROR,
                most=RERAISE_ERROR,
                flop=flop_model.ERROR,
            ),
            say(
                "Play after the flop is not judged. It is valued by a model, learnt from solved "
                "flops."
            ),
            LEGEND,
        ],
    )
