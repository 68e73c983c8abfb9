"""The solution for chips, beside the one for these stakes."""

from pyapp.games.betting.mistakes import largest_difference
from pyapp.games.betting.play import Play
from pyapp.tools.shared.betting.solution import ForChips
from pyapp.tools.shared.betting.wording import PLAYERS, difference_sentence
from pyapp.view.blocks import Column, Explanation, Group, Table
from pyapp.words import Message, say


def comparison(play: Play, for_chips: ForChips, unit: Message) -> Group:
    differences = [largest_difference(play, for_chips.play, player) for player in (0, 1)]
    sentences = [difference_sentence(difference) for difference in differences if difference]
    words = sentences or [say("Both players act as often as they would for chips.")]
    unanswered, answered = (
        [play.settled(play.evs[player] - for_chips.borrowed_evs[player][case]) for player in (0, 1)]
        for case in (0, 1)
    )
    columns = [
        Column(say("Player"), PLAYERS),
        Column(say("If unnoticed"), unanswered, "money"),
        Column(say("If countered"), answered, "money"),
        Column(say("EV for chips"), [*map(for_chips.play.settled, for_chips.play.evs)], "money"),
    ]
    caption = say(
        "What a player loses, in {unit}, by keeping to the chip strategy: while the other plays "
        "this solution, and once the other makes the best counter. A negative cost is a gain. "
        "The last column is the chip game's own EV, in chips.",
        unit=unit,
    )
    table = Table("chip-cost", say("The cost of playing as for chips"), columns, caption)
    return Group("chips", say("Against playing for chips"), [Explanation("", words), table])
