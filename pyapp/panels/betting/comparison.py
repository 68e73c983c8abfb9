"""The solution for chips, beside the one for these stakes."""

from pyapp.games.postflop.mistakes import largest_difference
from pyapp.games.postflop.play import Play
from pyapp.panels.action_words import AGAINST_CHIPS
from pyapp.panels.betting.solution import ForChips
from pyapp.panels.betting.wording import PLAYERS, difference_sentence
from pyapp.view.blocks import Column, Explanation, Group, Table
from pyapp.words import Message, paragraph, say


def comparison(play: Play, for_chips: ForChips, unit: Message) -> Group:
    differences = [largest_difference(play, for_chips.play, player) for player in (0, 1)]
    sentences = [difference_sentence(difference) for difference in differences if difference]
    words = sentences or [say("Both players act as often as they would for chips.")]
    unanswered, answered = (
        [play.settled(play.evs[player] - for_chips.borrowed_evs[player][case]) for player in (0, 1)]
        for case in (0, 1)
    )
    words.append(
        say(
            "Against this solution, the chip strategy would cost OOP {oop:money} and IP "
            "{ip:money}, in {unit}.",
            oop=unanswered[0],
            ip=unanswered[1],
            unit=unit,
        )
    )
    columns = [
        Column(say("Player"), PLAYERS),
        Column(say("If unnoticed"), unanswered, "money"),
        Column(say("If countered"), answered, "money"),
        Column(say("EV for chips"), [*map(for_chips.play.settled, for_chips.play.evs)], "money"),
    ]
    caption = say(
        "The cost while the other keeps to this solution, and once they make their best counter. "
        "It can be negative, since a player known not to back off makes the other do so. "
        "The last column is in chips."
    )
    table = Table("chip-cost", say("The cost of playing as for chips"), columns, caption)
    return Group("chips", AGAINST_CHIPS, [Explanation("", [paragraph(*words)]), table])
