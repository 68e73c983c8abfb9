"""The answer worked through with the user's numbers."""

import math
from collections.abc import Iterator
from functools import reduce

from pyapp.games.potcontrol.anysize import AnySizeRound
from pyapp.games.potcontrol.lines import CALL, CHECK, Line, last_amounts
from pyapp.games.potcontrol.runouts import Runouts
from pyapp.games.potcontrol.solve import Play
from pyapp.games.potcontrol.spot import DRAW, MADE
from pyapp.poker.actions import FOLD
from pyapp.tools.potcontrol.solve import Solution
from pyapp.tools.potcontrol.wording import SUBJECTS
from pyapp.view.blocks import Explanation, Formula
from pyapp.words import Message, Text, say, styled

Parts = Iterator[Text | Formula]


def arithmetic(solution: Solution) -> Explanation:
    play = solution.play
    parts = [*_equity(solution)]
    if solution.chosen.stakes.is_linear:
        parts += [*_all_in(play), *_pot_odds(play), *_after_a_miss(solution)]
    else:
        parts += _stakes(solution)
    return Explanation("", [*parts, *_mean(solution), *_balance(play)])


def exact_fraction(ev: float, runouts: Runouts) -> str:
    """The EV as a fraction, if it is a simple one that two decimals cannot show.

    >>> from pyapp.games.potcontrol.runouts import counted_runouts
    >>> exact_fraction(2150 / 33, counted_runouts(15, 45, 2))
    '2150/33'
    """
    below = 200 * sum(runouts.tally)
    above = round(ev * below)
    if abs(ev * below - above) > 1e-6 or above > 1e10 or 100 * above % below == 0:
        return ""
    return _fraction(above, below)


def _fraction(above: int, below: int) -> str:
    common = math.gcd(above, below)
    return f"{above // common}/{below // common}".removesuffix("/1")


def _equity(solution: Solution) -> Parts:
    runouts = solution.play.spot.runouts
    tally, unseen, blanks = runouts.tally, runouts.unseen, runouts.unseen - runouts.outs
    if solution.deal:
        # The tally counts two cards once in each order.
        wins, ties, losses = (ways // runouts.cards_to_come for ways in tally)
        total = wins + ties + losses
        yield say(
            "Of the {total:count} ways to complete the board, the made hand wins {wins:count} and "
            "splits {ties:count}. Its equity is:",
            total=total,
            wins=wins,
            ties=ties,
        )
        sum_text = f"({wins} + {ties} ÷ 2) ÷ {total}" if ties else f"{wins} ÷ {total}"
    else:
        yield say("The made hand wins if no out comes. Its equity is:")
        draws = range(min(runouts.cards_to_come, blanks + 1))
        sum_text = " × ".join(f"{blanks - gone}/{unseen - gone}" for gone in draws)
    yield Formula(say("{sum} = {equity:percent1}", sum=sum_text, equity=tally.equity))


def _all_in(play: Play) -> Parts:
    spot, tally = play.spot, play.spot.runouts.tally
    if play.amounts[-1] < spot.stack:
        return
    yield say("If all the chips went in now, it would win that share of the pot, less its stack:")
    yield Formula(
        say(
            "{equity} × {pot} − {stack} = {ev:money}",
            equity=_fraction(2 * tally.wins + tally.ties, 2 * sum(tally)),
            pot=spot.pot + 2 * spot.stack,
            stack=spot.stack,
            ev=float(play.evs[-1]),
        )
    )


def _pot_odds(play: Play) -> Parts:
    if play.line[-1] == CHECK:
        return
    before, after = last_amounts(play.line)
    player, equity = play.round.player(play.line[:-1]), play.spot.runouts.tally.equity
    yield say(
        "Facing the last bet, {who} has {equity:percent1}. With no more betting to come, the pot "
        "odds would ask for:",
        who=SUBJECTS[player],
        equity=equity if player == MADE else 1 - equity,
    )
    yield Formula(
        say(
            "{call} ÷ {pot} = {needed:percent1}",
            call=after - before,
            pot=play.spot.pot + 2 * after,
            needed=play.round.needed(play.line[:-1]),
        )
    )


def _stakes(solution: Solution) -> Parts:
    play = solution.play
    yield say(
        "Every way that the hand can end is valued in {unit}. Winning the pot now is worth "
        "{made:money} to the made hand and {draw:money} to the draw.",
        unit=solution.chosen.stakes.unit,
        made=play.ev(MADE, play.pot_worth),
        draw=play.ev(DRAW, play.pot_worth),
    )


def _after_a_miss(solution: Solution) -> Parts:
    """The likeliest next card that leaves the hand open."""
    play, spot = solution.play, solution.play.spot
    pairs = zip(spot.runouts.kinds, solution.next_streets, strict=True)
    still_open = [(kind, *rest) for kind, rest in pairs if 0 < kind.tally.equity < 1]
    if not still_open or spot.runouts.cards_to_come == 1:
        return
    kind, next_street, line = max(still_open, key=lambda each: each[0].size)
    if line[-1:] == (FOLD,):
        return
    put_in = last_amounts(play.line)[1] + last_amounts(line)[1]
    yield say(
        "After the likeliest card that leaves the hand open, the made hand has {equity:percent1}, "
        "and each player puts in {put_in} in all. It wins its share of the pot, less that:",
        equity=kind.tally.equity,
        put_in=put_in,
    )
    yield Formula(
        say(
            "{wins}/{ways} × {pot} − {put_in} = {ev:money}",
            wins=f"{kind.tally.wins + kind.tally.ties / 2:g}",
            ways=sum(kind.tally),
            pot=spot.pot + 2 * put_in,
            put_in=put_in,
            ev=play.ev(MADE, next_street.worth),
        )
    )


def _mean(solution: Solution) -> Parts:
    play, runouts = solution.play, solution.play.spot.runouts
    evs = [play.ev(MADE, next_street.worth) for next_street, _ in solution.next_streets]
    called = play.stakes.ev(
        MADE,
        float(
            runouts.chances @ [next_street.worth[MADE] for next_street, _ in solution.next_streets]
        ),
    )
    mean = float(runouts.chances @ evs)
    if play.line[-1] == FOLD:
        yield say("If the last bet were called, the made hand would average over the next cards:")
    else:
        yield say("The made hand's EV is the average over the next cards:")
    terms = [
        say("{size}/{unseen} × {ev}", size=kind.size, unseen=runouts.unseen, ev=_factor(ev))
        for kind, ev in zip(runouts.kinds, evs, strict=True)
    ]
    total = reduce(lambda left, right: say("{left} + {right}", left=left, right=right), terms)
    if solution.chosen.stakes.is_linear and (fraction := exact_fraction(mean, runouts)):
        total = say("{sum} = {fraction}", sum=total, fraction=fraction)
    yield Formula(say("{sum} = {ev:money}", sum=total, ev=mean))
    if abs(mean - called) > 1e-6 * abs(play.pot_worth[MADE]) + play.stakes.noise:
        yield say(
            "To a risk-averse player, that gamble is as good as a sure {ev:money}.", ev=called
        )
    if play.line[-1] == FOLD:
        yield _fold(play)


def _fold(play: Play) -> Message:
    faced: Line = play.line[:-1]
    player = play.round.player(faced)
    evs = {option.action: play.ev(player, option.worth) for option in play.round.options(faced)}
    return say(
        "To {who}, a call is worth {call:money} and a fold {fold:money}, so it folds.",
        who=SUBJECTS[player],
        call=evs[CALL],
        fold=evs[FOLD],
    )


def _factor(ev: float) -> Message:
    return say("({ev:money})", ev=ev) if ev < 0 else styled(ev, "money")


def _balance(play: Play) -> Parts:
    """Why a pot-limit bet stops short of the pot."""
    played = play.round
    if not isinstance(played, AnySizeRound) or play.line[-1] != CALL:
        return
    amount = last_amounts(play.line)[1]
    reach = played.reach(amount)
    level = abs(played.worth_called(reach) - play.ev(MADE)) < 1e-8 * play.spot.pot
    if amount < played.reach(0) and reach < play.spot.stack and level:
        yield say(
            "The bet is the size at which a call and the largest raise leave the made hand the "
            "same {ev:money}. Any more, and the raise would hurt it. That raise is to:",
            ev=play.ev(MADE),
        )
        yield Formula(
            say("{pot} + 3 × {amount} = {reach}", pot=play.spot.pot, amount=amount, reach=reach)
        )
