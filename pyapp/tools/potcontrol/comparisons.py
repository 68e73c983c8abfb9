"""The solution beside a simpler one: for chips, or by counting outs."""

from pyapp.cards.deck import NAMES as CARD_NAMES
from pyapp.cards.deck import SYMBOLS
from pyapp.games.potcontrol.lines import CHECK
from pyapp.games.potcontrol.solve import Play
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.panels.action_words import AGAINST_CHIPS
from pyapp.tools.potcontrol.solve import ForChips, Solution
from pyapp.tools.potcontrol.wording import NAMES, SUBJECTS, brief, verb
from pyapp.view.blocks import Block, Cell, Column, Explanation, Grid, Table
from pyapp.view.colours import PLAYERS
from pyapp.view.grids import DECK_ORDER
from pyapp.words import Message, Text, paragraph, say, styled


def against_chips(solution: Solution) -> list[Block]:
    play, for_chips = solution.play, solution.for_chips
    if for_chips is None:
        return []
    chips, unit = for_chips.play, solution.chosen.stakes.unit
    words = [paragraph(_difference(play, chips), *_prices(play, chips)), _costs(for_chips, unit)]
    table = Table(
        "chips",
        say("The chip solution beside it"),
        [
            Column(say("Measured in"), [unit, say("chips")]),
            Column(say("Best line"), [brief(play.line), brief(chips.line)]),
            Column(
                say("Made hand's EV"), [styled(p.ev(MADE), "money") for p in (play, chips)], "money"
            ),
            Column(say("Draw's EV"), [styled(p.ev(DRAW), "money") for p in (play, chips)], "money"),
        ],
    )
    return [Explanation(AGAINST_CHIPS, words), table]


def against_outs(solution: Solution) -> list[Block]:
    if solution.deal is None:
        return []
    play, counted = solution.play, solution.by_outs
    if counted is None:
        return [_card_grid(play)]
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
    return [_card_grid(play), table]


def _card_grid(play: Play) -> Grid:
    runouts = play.spot.runouts
    equities = {card: kind.tally.equity for kind in runouts.kinds for card in kind.cards}
    now = runouts.tally.equity

    def cell(card: int) -> Cell:
        if card not in equities:
            return Cell(CARD_NAMES[card], SYMBOLS[card], weight=0, detail=say("Already dealt"))
        equity = equities[card]
        detail = say(
            "Made hand {made:percent1}, draw {draw:percent1}", made=equity, draw=1 - equity
        )
        return Cell(CARD_NAMES[card], SYMBOLS[card], [equity, 1 - equity], detail=detail)

    caption = say(
        "Each card is coloured by the equity that it leaves. Of the {unseen:count} that can come, "
        "{made:count} help the made hand and {draw:count} help the draw.",
        unseen=runouts.unseen,
        made=sum(equity > now + 1e-12 for equity in equities.values()),
        draw=sum(equity < now - 1e-12 for equity in equities.values()),
    )
    legend: list[tuple[Text, str]] = [*zip(NAMES, PLAYERS, strict=True)]
    return Grid("deck", say("Which cards help whom"), [*map(cell, DECK_ORDER)], legend, caption)


def _difference(play: Play, chips: Play) -> Message:
    """The first action of the best line that is a mistake for chips."""
    for turn, action in enumerate(play.line):
        if action not in (usual := chips.round.best(play.line[:turn])):
            return say(
                "With these stakes {who} {acts}, where for chips it {would}.",
                who=SUBJECTS[play.round.player(play.line[:turn])],
                acts=verb(action),
                would=verb(usual[0]),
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
        amount=line[-2].amount,
        who=SUBJECTS[play.round.player(line[:-1])],
        needed=needed,
        usual=chips.round.needed(line[:-1]),
    )
    return [sentence]


def _costs(for_chips: ForChips, unit: Message) -> Message:
    if not any(for_chips.costs):
        return say("Playing the chip strategy here would cost neither player anything.")
    made, draw = for_chips.costs
    return say(
        "Playing the chip strategy to the end of the hand, against an opponent who plays as shown "
        "here, would cost the made hand {made:money} and the draw {draw:money} in {unit}.",
        made=made,
        draw=draw,
        unit=unit,
    )
