"""The tapped hand: what playing it gains over folding, and why."""

from pyapp.cards.ranges import CLASSES
from pyapp.games.pushfold.play import Odds, odds_of
from pyapp.tools.pushfold.chosen import Chosen, unit_of
from pyapp.view.blocks import Explanation, Formula
from pyapp.words import Message, Text, paragraph, say


def verdict(chosen: Chosen) -> Message:
    hand, gain = CLASSES[chosen.hand], float(chosen.decision.gain[chosen.hand])
    if not chosen.decision.reach:
        return say("This spot is never reached, so no hand gains or loses here.")
    playing = say("pushing") if chosen.spot.is_push else say("calling")
    if gain == 0:
        return say("With {hand}, {playing} is as good as folding.", hand=hand, playing=playing)
    values = {"hand": hand, "playing": playing, "unit": unit_of(chosen.scenario), "by": abs(gain)}
    if gain > 0:
        return say("With {hand}, {playing} gains {by:money} {unit} over folding.", **values)
    return say("With {hand}, {playing} loses {by:money} {unit} against folding.", **values)


def explanation(chosen: Chosen) -> Explanation:
    odds = odds_of(chosen.solution.play, chosen.spot, chosen.hand)
    reasons = _of_push(odds) if chosen.spot.is_push else _of_call(chosen, odds)
    title = say("Why: {hand} in this spot", hand=CLASSES[chosen.hand])
    counting = say(
        "Each amount below is {unit}, counted from the start of the hand.",
        unit=unit_of(chosen.scenario),
    )
    return Explanation(
        title, [paragraph(verdict(chosen), *reasons), counting, *_sums(chosen, odds)]
    )


def _of_push(odds: Odds) -> list[Message]:
    if odds.equity is None:
        return [say("Nobody ever calls.")]
    return [
        say(
            "It is called {called:percent1} of the time, and then has {equity:percent1} equity.",
            called=1 - odds.chances[0],
            equity=odds.equity,
        )
    ]


def _of_call(chosen: Chosen, odds: Odds) -> list[Message]:
    values = {"pusher": chosen.pusher, "equity": odds.equity, "needed": odds.needed}
    held = say("It holds {equity:percent1} equity against the range of {pusher}.", **values)
    if odds.needed is None:
        return [held, say("Winning and losing are worth the same here.")]
    if odds.needed <= 0:
        return [held, say("It needs none, since even losing is no worse than folding.")]
    if odds.needed > 1:
        return [held, say("No equity is enough, since folding is worth more than winning.")]
    return [held, say("It needs {needed:percent1} to call.", **values)]


def _sums(chosen: Chosen, odds: Odds) -> list[Text | Formula]:
    endings = (say("Everyone folds"), say("Wins the all-in"), say("Ties"), say("Loses the all-in"))
    terms = [
        say(
            "{ending}: {chance:percent1} × {worth:signed}",
            ending=ending,
            chance=chance,
            worth=worth,
        )
        for ending, chance, worth in zip(endings, odds.chances, odds.worths, strict=True)
        if chance
    ]
    totals = say(
        "{action} in all: {playing:signed}. Fold: {folding:signed}.",
        action=chosen.action,
        playing=odds.chances @ odds.worths,
        folding=odds.folding,
    )
    return [Formula(line) for line in (*terms, totals)]
