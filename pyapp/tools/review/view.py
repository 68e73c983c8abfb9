"""The verdict on the hands, and their decisions with the worst first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from pyapp.core.tool import Focus
from pyapp.games.grading import Grade
from pyapp.games.preflop import flop_model
from pyapp.games.preflop.margins import LEAST_ERROR, RERAISE_ERROR
from pyapp.panels.action_words import ROUNDS
from pyapp.panels.quiz import Question, deck_of, is_quizzing, quiz
from pyapp.panels.quiz.screen import LEAVE, OPEN
from pyapp.poker.table import MOST_SEATS, seat_names
from pyapp.tools.review import wording
from pyapp.tools.review.digests import Digest, digests_of
from pyapp.tools.review.fields import DEEPEST
from pyapp.tools.review.filters import PER, filter_menus, ledger_for
from pyapp.tools.review.leak_view import AMONG, leak_in, leak_view, leaks_tab, onward
from pyapp.tools.review.leaks import Leak, leaks_in
from pyapp.tools.review.ledger import Ledger
from pyapp.tools.review.replayer import replay, replay_command
from pyapp.tools.review.reviewed import Decided, Review
from pyapp.tools.review.solve import MOST_FLOPS
from pyapp.tools.review.tournament_view import setting_notices, tournament_menu, tournament_tab
from pyapp.tools.review.winnings_view import luck_chart, results_tab
from pyapp.tools.review.wording import SPOTS, UNITS, VERDICTS
from pyapp.view import charts, colours
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Chart,
    Column,
    Command,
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
)
from pyapp.view.choices import menu
from pyapp.words import Message, Text, paragraph, render, say, styled

MOST_QUESTIONS = 100
MOST_REASONS = 8
SEATS = {name: name for name in seat_names(MOST_SEATS)}
STREETS = {str(round): name for round, name in enumerate(ROUNDS)}
FIELD_MARK = "‡"
LEGEND = say("{mark} The players left are estimated.", mark=FIELD_MARK)


def summary(review: Review) -> Text:
    if review.is_of_many:
        return say("All {n:count} tournaments", n=len(review.tournaments))
    return review.tournaments[0].hands.label


def view(review: Review, focus: Focus, extras: Sequence[Block] = ()) -> list[Block]:
    """`extras` go above the tabs."""
    if is_quizzing(focus) and (drill := _drill(review, focus)):
        return drill
    digests = digests_of(review)
    ledger = ledger_for(digests, focus if review.is_of_many else {PER: focus.get(PER, "")})
    if replayed := replay(review, focus, onward(ledger, focus)):
        return replayed
    if leak := leak_in(ledger, focus):
        return leak_view(ledger, leak)

    def filtered(blocks: Iterable[Block]) -> list[Block]:
        return [*filter_menus(digests, focus), *blocks]

    def choose(digest: Digest) -> Command:
        return edit("choose", tournament=digest.key)

    about = [
        Tab("tournament", say("Tournament"), partial(tournament_tab, review)),
        Tab("stack", say("Stack"), lambda: [*_stack(review), *luck_chart(ledger)]),
    ]
    if review.is_of_many:
        about = [Tab("tournament", say("Results"), lambda: filtered(results_tab(ledger, choose)))]
    tabs = [
        Tab("decisions", say("Decisions"), partial(_decisions, review, focus)),
        Tab("leaks", say("Leaks"), lambda: filtered(leaks_tab(ledger, focus))),
        *about,
        Tab("hands", say("All hands"), partial(_every_hand, review)),
        Tab("method", say("Method"), method),
    ]
    above = [*_notices(review, Ledger(digests)), *extras, *tournament_menu(review)]
    if review.to_library:
        above.append(Buttons("adding", "", [Button(say("Add to my library"), review.to_library)]))
    return [_headline(review), *above, Tabs(tabs)]


def drill_command(mistakes: Sequence[Decided]) -> Command:
    """The drill names its decisions, so that its questions stay put while others are judged."""
    return focus_on(**{OPEN: "1", AMONG: "-".join(map(_name_of, mistakes[:MOST_QUESTIONS]))})


def _name_of(decided: Decided) -> str:
    return f"{decided[0].number}.{decided[1].move}"


def questions_of(review: Review) -> dict[str, Question]:
    return {_name_of(pair): pair[0].judged.questions[pair[1].move] for pair in review.mistakes}


def _drill(review: Review, focus: Focus) -> list[Block]:
    known = questions_of(review)
    names = focus.get(AMONG, "").split("-")[:MOST_QUESTIONS]
    if not all(name in known for name in names):
        if not review.is_finished:
            wait = say("Your drill goes on once its hands have been judged again.")
            return [Headline(wait), Buttons("leave", "", [LEAVE])]
        names = [*known][:MOST_QUESTIONS]
    return quiz(deck_of([known[name] for name in names]), focus) if names else []


def _headline(review: Review) -> Headline:
    judged, mistakes = len(review.decisions), len(review.mistakes)
    loss = sum(review.loss_of(verdict) for _, verdict in review.mistakes)
    if mistakes:
        sentence = say(
            "{n:count} of your {judged:count} {judged:decision|decisions} {n:was a mistake|were "
            "mistakes}, which cost {cost}.",
            n=mistakes,
            judged=judged,
            cost=wording.cost(review.unit, loss),
        )
    elif judged:
        sentence = say("No mistake in your {n:count} {n:decision|decisions}.", n=judged)
    else:
        sentence = say("No decision was judged.")
    done, count = len(review.hands), len(review.played)
    if done < count:
        so_far = say("So far, after {done:count} of {count:count} hands:", done=done, count=count)
        sentence = paragraph(so_far, sentence)
    elif left := review.flops_left:
        so_far = say("So far, with {n:count} {n:flop|flops} still to judge:", n=left)
        sentence = paragraph(so_far, sentence)
    skipped = sum(bool(hand.verdict.skipped) for hand in review.hands)
    hands = say("{n:count} of {count:count} hands skipped", n=skipped, count=count)
    figures = [
        Figure(say("Decisions judged"), styled(judged, "count"), hands if skipped else ""),
        Figure(say("Cost"), styled(loss, "money"), say("in {unit}", unit=UNITS[review.unit])),
    ]
    if doubts := Counter(verdict.doubt for _, verdict in review.decisions if verdict.doubt):
        kinds = say("{parts}", parts=[VERDICTS[doubt] for doubt in sorted(doubts)])
        figures.append(Figure(say("Not counted"), styled(doubts.total(), "count"), kinds))
    return Headline(sentence, figures)


def _notices(review: Review, ledger: Ledger) -> Iterator[Notice]:
    yield from setting_notices(review)
    for leak in leaks_in(ledger)[:1]:
        drill = Button(say("Quiz me on my mistakes"), drill_command(review.mistakes))
        worst = say("Your costliest leak: {leak}", leak=_leak_sentence(review, ledger, leak))
        yield Notice(worst, offers=[drill])
    flops = sum(hand.verdict.later not in ("", "multiway") for hand in review.hands)
    if flops > MOST_FLOPS and review.streets == "auto":
        limit = say("Later streets are judged in the largest {most:count} pots.", most=MOST_FLOPS)
        yield Notice(limit)
    if review.is_finished and not review.decisions:
        reasons = Button(say("See why"), focus_on(tab="hands"))
        nothing = say("Every hand was skipped, or gave you no decision.")
        yield Notice(nothing, "warning", DEEPEST.name, [reasons])


def _decisions(review: Review, focus: Focus) -> Iterator[Block]:
    filters: list[tuple[str, Text, Text, Mapping[str, Text], Callable[[Decided], str]]] = [
        ("seat", say("Seat"), say("Every seat"), SEATS, lambda pair: pair[0].verdict.seat or ""),
        ("spot", say("Spot"), say("Every spot"), SPOTS, lambda pair: pair[1].spot),
        ("street", say("Street"), say("Every street"), STREETS, lambda pair: str(pair[1].round)),
    ]
    pairs, menus = review.decisions, []
    for key, title, every, names, value_of in filters:
        present, chosen = {*map(value_of, review.decisions)}, focus.get(key, "")
        offered = {value: name for value, name in names.items() if value in present}
        if chosen in offered:
            pairs = [pair for pair in pairs if value_of(pair) == chosen]
        if len(offered) > 1:
            menus.append(menu(key, title, {"": every, **offered}, focus, ["decisions.page"]))
    if menus:
        yield Group("filters", "", menus, side_by_side=True)
    yield _decision_table(review, pairs) if pairs else Notice(say("There is no such decision."))


def _decision_table(review: Review, pairs: Sequence[Decided]) -> Table:
    taken = [hand.words(verdict, verdict.taken) for hand, verdict in pairs]
    marks = [FIELD_MARK * hand.verdict.is_estimated for hand, _ in pairs]
    best = [
        say("{action}{marks}", action=hand.words(verdict, verdict.usual).label, marks=mark)
        for (hand, verdict), mark in zip(pairs, marks, strict=True)
    ]
    losses = [None if it.grade is Grade.BEST or it.doubt else review.loss_of(it) for _, it in pairs]
    columns = [
        Column(say("Cards"), [hand.cards for hand, _ in pairs]),
        Column(say("Seat"), [hand.verdict.seat or "" for hand, _ in pairs]),
        Column(say("Stack (bb)"), [hand.verdict.stack for hand, _ in pairs], ".1f", minor=True),
        Column(say("Before you"), [wording.story(*pair) for pair in pairs], minor=True),
        Column(say("You"), [it.label for it in taken], colours=[it.colour for it in taken]),
        Column(say("Best"), best),
        Column(say("Loss"), losses, "money"),
        Column(say("Verdict"), [VERDICTS[verdict.word] for _, verdict in pairs], minor=True),
        Column(say("No."), [hand.number for hand, _ in pairs], "count", minor=True),
    ]
    caption = [
        say("Tap a row to replay the hand. Losses are in {unit}.", unit=UNITS[review.unit]),
        say("A close play is part of the solution's mix, or loses too little to be sure of."),
    ]
    caption += [LEGEND] if any(marks) else []
    return Table(
        "decisions",
        say("Your decisions, worst first"),
        columns,
        paragraph(*caption),
        page_size=15,
        keeps_minor=True,
        on_tap=lambda row: replay_command(*pairs[row]),
    )


def _leak_sentence(review: Review, ledger: Ledger, leak: Leak) -> Message:
    places = ledger.rows[leak.rows][["hand", "move"]].tolist()
    verdicts = (review.numbered[number].verdict_at(move) for number, move in places)
    return say(
        "{clause}: {n:count} {n:hand|hands}, {cost}.",
        clause=leak.clause,
        n=leak.hands,
        cost=wording.cost(review.unit, sum(map(review.loss_of, filter(None, verdicts)))),
    )


def _stack(review: Review) -> Iterator[Block]:
    """The whole line is known at once, and the mistakes join it as they are found."""
    chips = {
        number: record.dealt_in[record.hero].stack
        for number, (record, _) in enumerate(review.played, 1)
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
            action=hand.words(verdict, verdict.taken).gerund,
            cost=wording.cost(review.unit, verdict.loss),
        )
        for hand, verdict in marked
    ]
    erring = [hand.number for hand, _ in marked]
    traces = [
        charts.line(say("Your stack"), numbers, [chips[at] for at in numbers], colours.BLUE),
        charts.points(say("Mistakes"), erring, [chips[at] for at in erring], colours.LOSS, labels),
    ]
    across = charts.axis(say("Hand"), ",d", **({"dtick": 1} if len(review.played) < 9 else {}))
    figure = charts.figure(traces, across, charts.axis(say("Chips"), rangemode="tozero"))
    yield Chart("stack", say("Your stack at the start of each hand"), figure)


def _every_hand(review: Review) -> Iterator[Block]:
    hands = review.hands
    skipped = [reason for hand in hands if (reason := wording.why_skipped(review, hand))]
    reasons = {render(reason): reason for reason in skipped}
    counts = Counter(map(render, skipped))
    losses = [
        None if hand.verdict.skipped else sum(map(review.loss_of, hand.counted)) for hand in hands
    ]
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
        Column(say("Seat"), [hand.verdict.seat or "" for hand in hands], minor=True),
        Column(say("Stack (bb)"), [hand.verdict.stack for hand in hands], ".1f", minor=True),
        Column(say("Won (bb)"), [hand.verdict.won for hand in hands], "+.1f", minor=True),
        Column(say("Loss"), losses, "money"),
        Column(say("Verdict"), [wording.outcome(review, hand) for hand in hands]),
    ]
    yield Table(
        "hands",
        say("Every hand, in order of time"),
        columns,
        say("Losses here include those within the solver's error."),
        on_tap=lambda row: replay_command(hands[row]),
    )


def method() -> Iterator[Block]:
    from pyapp.games.postflop.margins import QUICK_ERROR
    from pyapp.games.postflop.played import RANGE_ERROR

    yield Explanation(
        say("How a decision is judged"),
        [
            say(
                "Each table is solved as in Preflop, with the sizes of the hand itself. The loss "
                "is what the best action earns, less what yours does, against opponents who follow "
                "that solution. Their real cards and the cards to come play no part."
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
                "After the flop, a pot between two players is solved as in Postflop, from the "
                "ranges that the solution brings there. Your opponent's real range may differ, so "
                "the margin allows for {range:percent0} of equity, and on the flop for "
                "{quick:percent0} of the pot more.",
                range=RANGE_ERROR,
                quick=QUICK_ERROR,
            ),
            say(
                "Where the prizes or the players left are a guess, each mistake is judged again "
                "under other likely guesses. It counts only if it is a mistake under them all."
            ),
            LEGEND,
        ],
    )
