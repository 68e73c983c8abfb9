"""The tournaments behind the hands: what is known of each, and what was guessed."""

from collections.abc import Iterator
from dataclasses import replace

from pyapp.forms.tournament import prize_table
from pyapp.tools.review.choosing import ALL
from pyapp.tools.review.fields import ENTRIES, PRIZES
from pyapp.tools.review.guesses import guesses_of
from pyapp.tools.review.reviewed import Review
from pyapp.tools.review.setting import Setting
from pyapp.tools.review.wording import UNITS
from pyapp.view.blocks import (
    Block,
    Button,
    Buttons,
    Column,
    Notice,
    Table,
    edit,
    jump_to,
    set_fields,
)
from pyapp.words import Text, paragraph, say, styled

MOST_TOURNAMENTS = 500
SOURCES = {"known": say("From the files"), "typed": say("From you"), "guessed": say("A guess")}


def setting_notices(review: Review) -> Iterator[Notice]:
    """One notice holds every guess, so that the verdicts stay on a phone's first screen."""
    if guesses := guesses_of(review):
        field = next((guess.field for guess in guesses if guess.field), None)
        offers = [Button(say("See the details"), jump_to("setting", tab="tournament"))]
        sentences = paragraph(*(guess.sentence for guess in guesses))
        yield Notice(sentences, "warning" if field else "info", field, offers)
    if review.is_of_many:
        return
    tournament = review.tournaments[0]
    if tournament.setting.counts_chips:
        for_chips = say("This is judged for chips. Near the money, the prizes change the play.")
        yield Notice(for_chips, field=PRIZES.payouts.name)
    if tournament.has_unused_summary:
        offer = Button(say("Use the summary"), set_fields(**{PRIZES.payouts.name: ""}))
        unused = say("Your prizes were used, though the files have this tournament's summary.")
        yield Notice(unused, offers=[offer])


def tournament_menu(review: Review) -> Iterator[Buttons]:
    if len(review.listed) > 1:
        chosen, latest = review.tournaments[0].hands, review.listed[:MOST_TOURNAMENTS]
        every = say("All {n:count} tournaments", n=len(review.listed))
        buttons = [Button(every, edit("choose", tournament=ALL), selected=review.is_of_many)]
        for it in latest if any(it is chosen for it in latest) else [chosen, *latest]:
            is_shown = it is chosen and not review.is_of_many
            buttons.append(Button(it.label, edit("choose", tournament=it.key), selected=is_shown))
        yield Buttons("tournaments", say("Tournament"), buttons, "menu")


def tournament_tab(review: Review) -> Iterator[Block]:
    yield from _setting(review, review.tournaments[0].setting)
    yield _results(review)


def _setting(review: Review, setting: Setting) -> Iterator[Block]:
    if setting.counts_chips:
        return
    rows: dict[str, tuple[Text, Text]] = {
        "prizes": (say("Places paid"), styled(setting.paid, "count")),
        "entries": (ENTRIES.label, styled(setting.entries, "count")),
        "total_chips": (PRIZES.total_chips.label, styled(round(setting.total_chips or 0), "count")),
        "bounties": (PRIZES.bounties.label, say("Counted")),
    }
    parts = [part for part in rows if part in setting.sources]
    columns = [
        Column("", [rows[part][0] for part in parts]),
        Column(say("Used"), [rows[part][1] for part in parts]),
        Column(say("Source"), [SOURCES[setting.sources[part]] for part in parts]),
    ]
    yield Table("setting", say("What the hands were played for"), columns)
    texts = {name: text for it in guesses_of(review) for name, text in (it.texts or {}).items()}
    if texts:
        accept = Button(say("Put the guess in the form, to keep or correct"), set_fields(**texts))
        yield Buttons("accept", "", [accept])
    yield replace(prize_table(setting.prizes), title=say("Prizes"))


def _results(review: Review) -> Table:
    tournament = review.tournaments[0]
    outcome, loss = tournament.outcome, sum(review.loss_of(it) for _, it in review.mistakes)
    columns = [
        Column(say("Tournament"), [tournament.hands.name]),
        Column(say("Hands"), [len(tournament.records)], "count", minor=True),
        Column(say("Buy-ins paid"), [outcome.cost], "amount", minor=True),
        Column(say("Place"), [outcome.place], "place"),
        Column(say("Prize"), [outcome.prize], "amount", minor=True),
        Column(say("Profit"), [outcome.profit], "signed"),
        Column(say("Loss"), [loss], "money"),
    ]
    caption = say("The loss is that of your mistakes, in {unit}.", unit=UNITS[review.unit])
    return Table("results", say("Your results"), columns, caption, keeps_minor=True)
