"""What happens on each kind of next card."""

import numpy as np

from pyapp.cards.deck import SYMBOLS
from pyapp.games.potcontrol.lines import CHECK, Line, Round, last_amounts
from pyapp.games.potcontrol.runouts import Kind, Runouts
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.poker.actions import FOLD
from pyapp.tools.potcontrol.solve import Solution
from pyapp.tools.potcontrol.wording import NAMES, SUBJECTS, brief
from pyapp.view.blocks import Column, Grid, Table
from pyapp.view.colours import PLAYERS
from pyapp.view.grids import card_grid
from pyapp.words import Message, Text, paragraph, say
from pyapp.words.styles import MISSING


def next_card_table(solution: Solution) -> Table:
    play, runouts = solution.play, solution.play.spot.runouts
    evs = [play.ev(MADE, next_street.worth) for next_street, _ in solution.next_streets]
    columns = [
        Column(say("Next card"), [_name(solution, kind) for kind in runouts.kinds]),
        Column(say("Chance"), runouts.chances, "percent1"),
    ]
    if _betting_follows(solution):
        prices = [
            _price(next_street.round, line, kind) if next_street.round else MISSING
            for kind, (next_street, line) in zip(runouts.kinds, solution.next_streets, strict=True)
        ]
        columns += [
            Column(say("Best line"), [brief(line) for _, line in solution.next_streets]),
            Column(say("Equity / pot odds"), prices),
        ]
    else:
        columns.append(Column(say("Made hand's equity"), runouts.equities, "percent1"))
    columns.append(Column("EV", evs, "money"))
    return Table("next", "", columns, _caption(solution), page_size=52)


def next_card_grid(runouts: Runouts) -> Grid:
    equities, now = np.full(52, np.nan), runouts.tally.equity
    for kind in runouts.kinds:
        equities[[*kind.cards]] = kind.tally.equity
    caption = say(
        "Each card is coloured by the equity that it leaves. Of the {unseen:count} that can come, "
        "{made:count} help the made hand and {draw:count} help the draw.",
        unseen=runouts.unseen,
        made=int((equities > now + 1e-12).sum()),
        draw=int((equities < now - 1e-12).sum()),
    )
    return card_grid(
        "deck",
        say("Which cards help whom"),
        equities,
        "percent1",
        centre=now,
        below=(NAMES[DRAW], PLAYERS[DRAW]),
        above=(NAMES[MADE], PLAYERS[MADE]),
        caption=caption,
    )


def _betting_follows(solution: Solution) -> bool:
    return solution.next_streets[0][0].round is not None


def _name(solution: Solution, kind: Kind) -> Text:
    if kind.cards:
        return " ".join(SYMBOLS[card] for card in kind.cards)
    runouts = solution.play.spot.runouts
    if runouts.outs and kind is runouts.kinds[0]:
        return say("{n:count} {n:out|outs}", n=kind.size)
    return say("{n:count} {n:blank|blanks}", n=kind.size)


def _price(played: Round, line: Line, kind: Kind) -> Text:
    """For whoever faces the line's last bet, or if nobody bets, for the underdog facing one."""
    faced = line[:-1]
    if line[-1] == CHECK:
        favourite = MADE if kind.tally.equity >= 0.5 else DRAW
        faced = () if favourite == played.first else (CHECK,)
        faced += (played.options(faced)[1].action,)
    player, needed = played.player(faced), played.needed(faced)
    if needed is None:
        return MISSING
    equity = kind.tally.equity if player == MADE else 1 - kind.tally.equity
    return say("{equity:percent1}\u00a0/ {needed:percent1}", equity=equity, needed=needed)


def _caption(solution: Solution) -> Message:
    play, spot = solution.play, solution.play.spot
    amount = last_amounts(play.line)[1]
    pot, behind = spot.pot + 2 * amount, spot.stack - amount
    sentences = []
    if play.line[-1] == FOLD:
        sentences.append(say("The best line ends in a fold, so this shows a call instead."))
    if _betting_follows(solution):
        sentences.append(
            say(
                "The pot is then {pot}, with {behind} behind, and {first} acts first.",
                pot=pot,
                behind=behind,
                first=SUBJECTS[spot.first],
            )
        )
        sentences.append(
            say("Equity and pot odds are for the player facing a bet, or else for the underdog.")
        )
    else:
        sentences.append(say("The pot is then {pot}, and there is no more betting.", pot=pot))
    return paragraph(*sentences, say("The EVs are the made hand's, and include this round's bets."))
