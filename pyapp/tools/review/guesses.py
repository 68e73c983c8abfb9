"""What was guessed about the tournaments, said so that it can be put right."""

from collections.abc import Iterator
from typing import NamedTuple

from pyapp.core.fields import Texts
from pyapp.reading.lists.writing import number_text, prizes_text
from pyapp.tools.review.fields import ENTRIES, PRIZES
from pyapp.tools.review.reviewed import Review, ReviewedTournament
from pyapp.tools.review.setting import Setting, sound_records
from pyapp.words import Message, say


class Guess(NamedTuple):
    sentence: Message
    field: str = ""
    """The one that would settle it."""
    texts: Texts | None = None
    """The guess as the fields would hold it."""


def guesses_of(review: Review) -> list[Guess]:
    if not review.is_of_many:
        return [*_guesses(review.tournaments[0])]
    guessed = sum(it.setting.is_guessed("prizes") for it in review.tournaments)
    return [Guess(prizes_unknown(guessed, len(review.tournaments)))] if guessed else []


def prizes_unknown(guessed: int, count: int) -> Message:
    return say(
        "The files do not give the prizes of {n:count} of the {count:count} tournaments. Choose "
        "one to see the guess, and to correct it.",
        n=guessed,
        count=count,
    )


def _guesses(tournament: ReviewedTournament) -> Iterator[Guess]:
    setting = tournament.setting
    if setting.is_shapeless:
        return
    if setting.is_guessed("prizes"):
        has_bounties = "bounties" in setting.sources
        text = prizes_text(setting.prizes.tolist(), setting.in_percent and not has_bounties)
        texts = {PRIZES.payouts.name: text, ENTRIES.name: str(setting.entries)}
        yield Guess(_prizes(setting), PRIZES.payouts.name, texts)
    if setting.is_guessed("bounties"):
        yield _bounties(setting)
    sound = sound_records(tournament.records)
    ends = [setting.left(record) for record in (sound[:1] + sound[-1:]) if setting.tiers]
    if any(left.least < left.most for left in ends):
        first, last = (left.likely for left in ends)
        sentence = say("The players left are estimated, at about {n:count}.", n=first)
        if first != last:
            sentence = say(
                "The players left are estimated: {first:count} at the first hand, and {last:count} "
                "at the last.",
                first=first,
                last=last,
            )
        if setting.is_guessed("total_chips") or not setting.total_chips:
            is_sized = setting.starting_stack and setting.is_guessed("entries")
            yield Guess(sentence, (ENTRIES if is_sized else PRIZES.total_chips).name)
        else:
            yield Guess(sentence)


def _prizes(setting: Setting) -> Message:
    entries = say("{n:count} entries", n=setting.entries)
    if setting.is_guessed("entries"):
        entries = say("about {n:count} entries", n=setting.entries)
    if setting.is_satellite:
        return say(
            "The prizes are a guess: {n:count} {n:ticket|tickets} for {entries}.",
            n=setting.paid,
            entries=entries,
        )
    return say(
        "The prizes are a guess: the standard table for {entries}, with {n:count} paid.",
        n=setting.paid,
        entries=entries,
    )


def _bounties(setting: Setting) -> Guess:
    if mystery := setting.mystery:
        sentence = say(
            "The mystery bounties are a guess: {pool:money} in all, from {n:count} players left.",
            pool=mystery.pool,
            n=mystery.start,
        )
        texts = {PRIZES.bounty_pool.name: number_text(round(mystery.pool, 2))}
        name = PRIZES.bounty_from.name
        return Guess(sentence, name, texts | {name: str(mystery.start)})
    sentence = say(
        "The hands show no bounties, so each entry is taken to bring {head:money}.",
        head=setting.first_head,
    )
    return Guess(sentence, PRIZES.bounties.name)
