"""The solution beside a simpler one: for chips, or by counting outs."""

from pyapp.games.potcontrol.lines import CHECK, played_on
from pyapp.games.potcontrol.solve import Play
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.tools.potcontrol.solve import ForChips, Solution
from pyapp.tools.potcontrol.wording import SUBJECTS, brief, verb
from pyapp.view.blocks import Block, Column, Explanation, Table
from pyapp.words import Message, paragraph, say

_SEARCHED = 1e-4
"""The share of the pot that a searched size may lose for chips, and still count as the same."""


def against_chips(solution: Solution) -> list[Block]:
    play, for_chips = solution.play, solution.for_chips
    if for_chips is None:
        return []
    chips, unit = for_chips.play, solution.chosen.stakes.unit
    words = [
        paragraph(_difference(play, chips), *_prices(play, chips)),
        _costs(play, for_chips, unit),
    ]
    table = Table(
        "chips",
        say("The chip solution beside it"),
        [
            Column(say("Measured in"), [unit, say("chips")]),
            Column(say("Best line"), [brief(play.line), brief(chips.line)]),
            Column(say("Made hand's EV"), [p.ev(MADE) for p in (play, chips)], "money"),
            Column(say("Draw's EV"), [p.ev(DRAW) for p in (play, chips)], "money"),
        ],
    )
    return [Explanation("", words), table]


def against_outs(solution: Solution) -> list[Block]:
    play, counted = solution.play, solution.by_outs
    if counted is None:
        return []
    both = (play, counted)
    outs = say("{n:count} {n:out|outs}", n=play.spot.runouts.outs)
    change = play.ev(MADE) - counted.ev(MADE)
    caption = [say("An out is a next card that leaves the draw ahead.")]
    if abs(change) > 1e-9 * play.pot_worth[MADE]:
        caption.append(
            say(
                "Counting them misses redraws, backdoor draws and split pots, which change the "
                "made hand's EV by {change:signed}.",
                change=change,
            )
        )
    else:
        caption.append(say("Here, counting them gives the same EV."))
    table = Table(
        "counted",
        say("What counting outs would have said"),
        [
            Column(say("Worked out from"), [say("Real cards"), outs]),
            Column(say("Best line"), [brief(each.line) for each in both]),
            Column(
                say("Made hand's equity"), [p.spot.runouts.tally.equity for p in both], "percent1"
            ),
            Column("EV", [each.ev(MADE) for each in both], "money"),
        ],
        paragraph(*caption),
    )
    return [table]


def _difference(play: Play, chips: Play) -> Message:
    """The first action of the best line that is a mistake for chips."""
    for turn, action in enumerate(play.line):
        usual = [each for each in chips.round.options(play.line[:turn]) if each.best]
        player = play.round.player(play.line[:turn])
        loss = usual[0].worth[player] - played_on(chips.round, play.line[: turn + 1])[1][player]
        if loss > (_SEARCHED if play.error else 1e-8) * play.spot.pot:
            return say(
                "With these stakes {who} {acts}, where for chips it {would}.",
                who=SUBJECTS[player],
                acts=verb(action),
                would=verb(usual[0].action),
            )
    return say("This round's best line is also best for chips.")


def _prices(play: Play, chips: Play) -> list[Message]:
    """The equity needed to call the last bet of either line."""
    line = next((each.line for each in (play, chips) if each.line[-1] != CHECK), None)
    needed = play.round.needed(line[:-1]) if line else None
    if line is None or needed is None:
        return []
    sentence = say(
        "To call {amount} with no more betting, {who} needs {needed:percent1} equity, "
        "against {usual:percent1} for chips.",
        amount=line[-2].total,
        who=SUBJECTS[play.round.player(line[:-1])],
        needed=needed,
        usual=chips.round.needed(line[:-1]),
    )
    return [sentence]


def _costs(play: Play, for_chips: ForChips, unit: Message) -> Message:
    made, draw = for_chips.costs
    if play.error:
        return say(
            "Taking their first action from the chip line, with best play afterwards, would cost "
            "the made hand {made:money} and the draw {draw:money} in {unit}.",
            made=made,
            draw=draw,
            unit=unit,
        )
    if not made and not draw:
        return say("Playing the chip strategy here would cost neither player anything.")
    return say(
        "Playing the chip strategy to the end of the hand, against an opponent who plays as shown "
        "here, would cost the made hand {made:money} and the draw {draw:money} in {unit}.",
        made=made,
        draw=draw,
        unit=unit,
    )
