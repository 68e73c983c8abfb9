"""The library on the Review page: its worst leak first, or one of its tournaments."""

from collections.abc import Iterator
from functools import partial

from pyapp.core.fields import Texts
from pyapp.core.tool import Carry, Change, Event, Focus
from pyapp.panels.quiz import Question, deck_of, is_quizzing, quiz
from pyapp.tools.review import edits
from pyapp.tools.review import view as one
from pyapp.tools.review.digests import Digest
from pyapp.tools.review.edits import FRESH_FOCUS
from pyapp.tools.review.fields import (
    FIRST_LEFT,
    FOR_ONE_TOURNAMENT,
    PRIZES,
    TOURNAMENT,
    typed_for_one,
)
from pyapp.tools.review.filters import filter_menus, ledger_for
from pyapp.tools.review.guesses import prizes_unknown
from pyapp.tools.review.leak_view import (
    AMONG,
    MOST_QUESTIONS,
    OF,
    cost_figure,
    drill_of,
    leak_command,
    leak_in,
    leak_view,
    leaks_tab,
    onward,
    split_in,
    too_few,
)
from pyapp.tools.review.leaks import leaks_in
from pyapp.tools.review.ledger import Ledger
from pyapp.tools.review.library.entries import Opened
from pyapp.tools.review.library.holdings import Library
from pyapp.tools.review.library.importing import MOST_HANDS, MOST_TOURNAMENTS
from pyapp.tools.review.replayer import replay
from pyapp.tools.review.reviewed import Review
from pyapp.tools.review.winnings_view import results_tab
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Explanation,
    Figure,
    Headline,
    Notice,
    Tab,
    Tabs,
    edit,
    focus_on,
    to_library,
)
from pyapp.words import Text, say, styled

ADD = [
    Button(say("Add files"), to_library("files")),
    Button(say("Add a folder"), to_library("folder")),
]
NO_PRIZES = {field.name: "" for field in FOR_ONE_TOURNAMENT}
NOT_PASSED_ON = (FIRST_LEFT.name, PRIZES.bounty_pool.name)
"""These tell of one moment, and not of every tournament of the same name."""


def summary(library: Library) -> Text:
    return library.chosen.tournament.hands.label if library.chosen else say("My library")


def view(library: Library, focus: Focus) -> list[Block]:
    notices = [
        *(Notice(text, "warning") for text in library.troubles),
        *(Notice(text, "good") for text in library.news),
    ]
    if chosen := library.chosen:
        own: list[Block] = [*notices, *_about_prizes(library, chosen), _ways_out(chosen)]
        return one.view(chosen.review(library.streets), focus, own)
    if not (digests := [*library.digests.values()]):
        empty = say(
            "Your library is empty. Drop a folder of hand histories and summaries here, and add "
            "to it whenever you have played."
        )
        return [Headline(empty), *notices, Buttons("adding", "", ADD)]
    if is_quizzing(focus) and (questions := _questions(library, focus)):
        return quiz(deck_of(questions), focus)
    ledger = ledger_for(digests, focus)
    review = review_of(library, focus.get(OF, "")) if focus.get("hand") else None
    if review and (blocks := replay(review, focus, onward(ledger, focus))):
        return blocks
    if leak := leak_in(ledger, focus):
        return leak_view(ledger, leak)
    tabs = [
        Tab("leaks", say("Leaks"), partial(leaks_tab, ledger, focus)),
        Tab("tournament", say("Results"), partial(results_tab, ledger, _choose)),
        Tab("library", say("Library"), _keeping),
        Tab("method", say("Method"), one.method),
    ]
    return [*_answer(ledger, focus), *notices, *filter_menus(digests, focus), Tabs(tabs)]


def review_of(library: Library, tag: str) -> Review | None:
    tournament = library.chosen or library.fetched.get(tag)
    return tournament.review() if tournament else None


def choose(library: Library, _texts: Texts, event: Event) -> Change:
    """The form gets the prizes that are kept for the tournament, to correct."""
    if not (digest := library.digests.get(event["tournament"])):
        return Change(NO_PRIZES | {TOURNAMENT.name: ""}, FRESH_FOCUS | {"tab": "tournament"})
    typed = typed_for_one(digest.typed)
    fields = NO_PRIZES | typed | {TOURNAMENT.name: digest.key}
    return Change(fields, FRESH_FOCUS | {"tab": ""}, subject=digest.key)


def to_solver(library: Library, texts: Texts, event: Event) -> Carry | Change:
    review = review_of(library, event.get("of", ""))
    return edits.to_solver(review, texts, event) if review else Change({})


def _choose(digest: Digest) -> Event:
    return edit("choose", tournament=digest.key)


def _questions(library: Library, focus: Focus) -> list[Question]:
    questions: list[Question] = []
    for name in focus.get(AMONG, "").split("-")[:MOST_QUESTIONS]:
        tag, _, place = name.partition(".")
        if review := review_of(library, tag):
            questions += filter(None, [one.questions_of(review).get(place)])
    return questions


def _answer(ledger: Ledger, focus: Focus) -> Iterator[Block]:
    leaks = leaks_in(ledger, split_in(focus))
    hands, seen = (sum(getattr(it, part) for it in ledger.digests) for part in ("hands", "seen"))
    if leaks:
        sentence = say("Your costliest leak: {leak}", leak=say("{clause}.", clause=leaks[0].clause))
    elif not ledger.digests:
        sentence = say("No tournament fits these filters.")
    elif len(ledger.rows):
        sentence = say("No mistake in your {n:count} {n:decision|decisions}.", n=len(ledger.rows))
    else:
        sentence = say("No decision has been judged yet.")
    judged = say("of {n:count}", n=hands)
    if flops := sum(it.flops + it.flops_left for it in ledger.digests):
        done = sum(it.flops for it in ledger.digests)
        judged = say(
            "of {n:count}, and {done:count} of {m:count} flops", n=hands, done=done, m=flops
        )
    figures = [Figure(say("Hands judged"), styled(seen, "count"), judged)]
    if ledger.hands:
        figures.insert(0, cost_figure(say("All mistakes"), ledger, ledger.cost(ledger.mistakes)))
    for result in ledger.returns[:1]:
        detail = say(
            "in {currency}, over {n:count} {n:tournament|tournaments}",
            currency=result.currency,
            n=len(result.tournaments),
        )
        figures.append(Figure(say("Profit"), styled(result.profit, "signed"), detail))
    yield Headline(sentence, figures)
    offers = ADD[:1]
    for leak in leaks[:1]:
        offers = [
            Button(say("See its hands"), leak_command(leak)),
            Button(say("Drill this leak"), drill_of(ledger, leak)),
            *offers,
        ]
        if not leak.cost.is_sure:
            yield Notice(too_few(leak))
    yield Buttons("adding", "", offers)
    if guessed := sum(it.prizes == "guessed" for it in ledger.digests):
        unknown = prizes_unknown(guessed, len(ledger.digests))
        yield Notice(unknown, offers=[Button(say("See the details"), focus_on(tab="tournament"))])


def _keeping() -> Iterator[Block]:
    about = [
        say(
            "Your hands, verdicts and prizes stay in this browser, on this device. Add the same "
            "folder again whenever you like: no hand counts twice, and none is judged twice."
        ),
        say(
            "Hands are judged while this page is open, the newest first. The library holds "
            "{hands:count} hands, from {most:count} tournaments.",
            hands=MOST_HANDS,
            most=MOST_TOURNAMENTS,
        ),
        say("To import an export, add it like any other file. It joins what is here."),
    ]
    yield Explanation(say("My library"), about)
    others = [
        Button(say("Export"), to_library("export")),
        Button(say("Remove from this device"), to_library("clear")),
    ]
    yield Buttons("keeping", "", [*ADD, *others])


def _about_prizes(library: Library, chosen: Opened) -> Iterator[Notice]:
    key, typed = chosen.entry.key, chosen.entry.typed
    if not (own := library.digests.get(key)):
        return
    alike = [it for it in library.digests.values() if it.key != key and it.is_like(own)]
    if library.is_trial:
        keep = Button(say("Keep these prizes"), _set_prizes([key], typed))
        yield Notice(say("These prizes are not in your library yet."), "warning", offers=[keep])
    elif typed:
        offers = [Button(say("Forget them"), _set_prizes([key], {}, NO_PRIZES))]
        if keys := [it.key for it in alike if it.hands and not it.typed and it.prizes != "known"]:
            label = say("Use them for {n:count} more of this name", n=len(keys))
            offers.insert(0, Button(label, _set_prizes(keys, _lasting(typed))))
        yield Notice(say("The prizes that you gave are kept with this tournament."), offers=offers)
    elif own.prizes != "known" and (given := [it for it in alike if _lasting(it.typed)]):
        latest = max(given, key=lambda it: it.time)
        texts = _lasting(latest.typed)
        use = Button(say("Use them here"), _set_prizes([key], texts, texts))
        offer = say("You gave prizes for {name}, which has the same name.", name=latest.name)
        yield Notice(offer, offers=[use])


def _lasting(typed: Texts) -> Texts:
    return {name: it for name, it in typed.items() if name in NO_PRIZES.keys() - NOT_PASSED_ON}


def _set_prizes(keys: list[str], typed: Texts, fields: Texts | None = None) -> Event:
    return to_library("add", about={"tournaments": keys, "prizes": typed}, fields=fields or {})


def _ways_out(chosen: Opened) -> Buttons:
    whole = NO_PRIZES | {TOURNAMENT.name: ""}
    remove = to_library("remove", about={"remove": chosen.entry.key}, fields=whole)
    buttons = [
        Button(say("The whole library"), edit("choose", tournament="")),
        Button(say("Remove this tournament"), remove),
    ]
    return Buttons("to-library", "", buttons)
